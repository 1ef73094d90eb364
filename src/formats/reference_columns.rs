//! The columns of a file of reference values, and writing one.

use std::io::{self, Write};

use super::export::{Cell, write_table};
use crate::files::SIGNATURE;
use crate::research::assessment::{Adjustment, Band, Predictor, Reference};

/// Follows the signature in a file that was built here, so that a later save may replace it.
pub(crate) const NORMS_KIND: &str = "local norms";

pub(super) const REQUIRED_COLUMNS: &[&str] =
    &["source", "protocol", "input", "score", "n", "mean", "sd"];
/// A row that has any of these describes a retest.
pub(super) const RETEST_COLUMNS: &[&str] = &[
    "retest_protocol",
    "retest_days_min",
    "retest_days_max",
    "reliability",
    "practice_gain",
    "retest_sd",
];
pub(super) const OTHER_COLUMNS: &[&str] = &[
    "protocol_sha256",
    "retest_protocol_sha256",
    "skew",
    "age_min",
    "age_max",
    "education_min",
    "education_max",
];
/// A row that has any of these describes a regression.
pub(super) const FIT_COLUMNS: &[&str] = &[
    "fit_intercept",
    "fit_residual_sd",
    "fit_age_slope",
    "fit_age_mean",
    "fit_age_sd",
    "fit_education_slope",
    "fit_education_mean",
    "fit_education_sd",
    "fit_male_slope",
    "fit_male_mean",
    "fit_male_sd",
    "fit_age_education_r",
    "fit_age_male_r",
    "fit_education_male_r",
];

/// It comes last, so that the columns of an earlier release keep their places.
const DEVICE_COLUMN: &[&str] = &["device"];

pub(super) fn optional_columns() -> Vec<&'static str> {
    [RETEST_COLUMNS, OTHER_COLUMNS, FIT_COLUMNS, DEVICE_COLUMN].concat()
}

pub(super) fn all_columns() -> Vec<&'static str> {
    [REQUIRED_COLUMNS, &optional_columns()].concat()
}

fn stem(predictor: Predictor) -> &'static str {
    match predictor {
        Predictor::Sex => "male",
        _ => predictor.name(),
    }
}

/// `figure` is `slope`, `mean` or `sd`.
pub(super) fn term_column(predictor: Predictor, figure: &str) -> String {
    format!("fit_{}_{figure}", stem(predictor))
}

/// The predictors are in the order of `Predictor::ALL`.
pub(super) fn correlation_column(earlier: Predictor, later: Predictor) -> String {
    format!("fit_{}_{}_r", stem(earlier), stem(later))
}

pub(crate) fn write_references<'a>(
    out: impl Write,
    references: impl Iterator<Item = &'a Reference>,
) -> io::Result<()> {
    let header = all_columns();
    let mut rows = Vec::new();
    for reference in references {
        let cells = named_cells(reference);
        let cell_of = |column: &&str| {
            let named = cells.iter().find(|(name, _)| name == column);
            named.map_or(Cell::Empty, |(_, cell)| cell.clone())
        };
        rows.push(header.iter().map(cell_of).collect());
    }
    write_table(out, &header, &rows)
}

fn named_cells(reference: &Reference) -> Vec<(String, Cell<'_>)> {
    let source = format!("{} ({SIGNATURE} {NORMS_KIND})", reference.source);
    let sha256 = |hash: &Option<String>| Cell::text(hash.clone().unwrap_or_default());
    let mut cells = vec![
        ("source", Cell::text(source)),
        ("protocol", Cell::text(&reference.protocol.name)),
        ("protocol_sha256", sha256(&reference.protocol.sha256)),
        ("input", Cell::text(reference.input.name())),
        ("device", Cell::text(reference.device.name())),
        ("score", Cell::text(reference.measure.column)),
        ("n", Cell::Count(reference.sample.n.into())),
        ("mean", figure(reference.sample.mean)),
        ("sd", figure(reference.sample.sd)),
        ("skew", figure(reference.skew)),
    ];
    cells.extend(band_cells(["age_min", "age_max"], reference.ages));
    cells.extend(band_cells(
        ["education_min", "education_max"],
        reference.education,
    ));
    if let Some(retest) = &reference.retest {
        cells.extend(band_cells(
            ["retest_days_min", "retest_days_max"],
            Some(retest.days),
        ));
        cells.extend([
            ("retest_protocol", Cell::text(&retest.protocol.name)),
            ("retest_protocol_sha256", sha256(&retest.protocol.sha256)),
            ("reliability", figure(retest.statistics.reliability)),
            ("practice_gain", figure(retest.statistics.practice_gain)),
            ("retest_sd", figure(retest.statistics.second_sd)),
        ]);
    }
    let named = cells.into_iter().map(|(name, cell)| (name.into(), cell));
    let mut cells: Vec<(String, Cell<'_>)> = named.collect();
    if let Some(adjustment) = &reference.adjustment {
        cells.extend(fit_cells(adjustment));
    }
    cells
}

fn fit_cells(adjustment: &Adjustment) -> Vec<(String, Cell<'_>)> {
    let Adjustment {
        predictors,
        regression,
    } = adjustment;
    let mut cells = vec![
        ("fit_intercept".into(), figure(regression.intercept)),
        ("fit_residual_sd".into(), figure(regression.residual_sd)),
    ];
    for (index, (&predictor, term)) in predictors.iter().zip(&regression.terms).enumerate() {
        for (name, value) in [("slope", term.slope), ("mean", term.mean), ("sd", term.sd)] {
            cells.push((term_column(predictor, name), figure(value)));
        }
        for (&earlier, &r) in predictors[..index]
            .iter()
            .zip(&regression.correlations[index])
        {
            cells.push((correlation_column(earlier, predictor), figure(r)));
        }
    }
    cells
}

fn band_cells(names: [&str; 2], band: Option<Band>) -> [(&str, Cell<'_>); 2] {
    let [min_name, max_name] = names;
    [
        (min_name, figure(band.map(|band| band.min))),
        (max_name, figure(band.map(|band| band.max))),
    ]
}

/// Eight decimals keep a small slope exact enough.
fn figure(value: impl Into<Option<f64>>) -> Cell<'static> {
    let rounded = value.into().map(|value| (value * 1e8).round() / 1e8);
    rounded.map_or(Cell::Empty, Cell::Entered)
}
