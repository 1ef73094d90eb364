//! A site's file of reference values: one row for each score and sample.

use std::collections::BTreeSet;

use hanoi_core::scoring::InputMethod;
use hanoi_core::session::DeviceKind;

use super::numbers::NumberReader;
use super::table::{Role, Roles, Row, Table};
use super::{DecimalMark, FileLimits, Mapping, TableFile, TableView};
use crate::error::ImportError;
use crate::error::import::{CellFault, ImportNote, NumberRange};
use crate::formats::formula_guard::guard;
use crate::formats::reference_columns::{
    FIT_COLUMNS, REQUIRED_COLUMNS, RETEST_COLUMNS, all_columns, correlation_column,
    optional_columns, term_column,
};
use crate::research::assessment::{
    Adjustment, Band, MEASURES, Measure, Predictor, Reference, ReferenceProtocol, Retest,
};
use crate::research::statistics::{Regression, RegressionTerm, RetestStatistics, SampleSummary};

pub(crate) const REFERENCE_FILE_LIMITS: FileLimits = FileLimits {
    size_mb: 2,
    rows: 200_000,
};
/// Room for a full citation, which the report prints.
const MAX_TEXT_CHARS: usize = 1000;
const MAX_MAGNITUDE: f64 = 1e12;

/// The columns whose numbers show which decimal mark the file uses.
const DECIMAL_COLUMNS: &[&str] = &[
    "n",
    "mean",
    "sd",
    "skew",
    "reliability",
    "practice_gain",
    "retest_sd",
];
const TEXT_COLUMNS: &[&str] = &[
    "source",
    "protocol",
    "input",
    "device",
    "score",
    "retest_protocol",
    "protocol_sha256",
    "retest_protocol_sha256",
];

pub(crate) struct ReferenceFile {
    pub(crate) references: Vec<Reference>,
    /// The same as plain CSV, which `read_stored_references` reads without a mapping.
    pub(crate) plain_text: String,
    pub(crate) notes: Vec<ImportNote>,
}

fn propose_table<'a>(file: &'a TableFile, mapping: &'a Mapping) -> Table<'a> {
    let roles = Roles {
        main: Role::named(REQUIRED_COLUMNS),
        others: Role::named(&optional_columns()),
    };
    Table::propose(file, mapping, roles)
}

pub(crate) fn view_references(
    file: &TableFile,
    mapping: &Mapping,
    marked_lines: &BTreeSet<u64>,
) -> Result<TableView, ImportError> {
    propose_table(file, mapping).view(marked_lines)
}

/// Reads every row, or lists the first fault of each bad one.
pub(crate) fn read_references(
    file: &TableFile,
    mapping: &Mapping,
) -> Result<ReferenceFile, ImportError> {
    let table = propose_table(file, mapping);
    table.require(REQUIRED_COLUMNS)?;
    // Ignoring a misspelt `age_max`, for example, would apply a reference to the wrong people.
    table.check_spelling()?;
    let mut numbers = NumberReader::new(&table);
    let survey = table.survey(|row| {
        DECIMAL_COLUMNS
            .iter()
            .chain(FIT_COLUMNS)
            .for_each(|column| numbers.observe(row, column));
        Ok(())
    })?;
    if survey.row_count == 0 {
        let file = file.name().into();
        return Err(ImportError::EmptyReferences { file });
    }

    let columns = all_columns();
    let mut read = ReferenceFile {
        references: Vec::new(),
        plain_text: columns.join(",") + "\n",
        notes: survey.notes,
    };
    read.notes.extend(numbers.note());
    let mut faults = Vec::new();
    let mut rows = table.rows();
    while let Some(row) = rows.next_row()? {
        let row = ReferenceRow {
            row,
            numbers: &numbers,
        };
        read.plain_text += &row.plain_line(&columns);
        match row.reference() {
            Ok(reference) => read.references.push(reference),
            Err(fault) => faults.push(fault),
        }
    }
    if !faults.is_empty() {
        return Err(ImportError::Several(faults));
    }
    Ok(read)
}

/// Reads the text that a database keeps. The first release kept each file as it was written.
pub(crate) fn read_stored_references(
    name: &str,
    text: &str,
) -> Result<Vec<Reference>, ImportError> {
    let file = TableFile::from_bytes(name, text.into(), REFERENCE_FILE_LIMITS, None)?;
    let unaided = Mapping::default();
    if let Ok(read) = read_references(&file, &unaided) {
        return Ok(read.references);
    }
    // That release did not ask about `1,000`, and nobody can be asked now.
    let separator = propose_table(&file, &unaided).separator();
    let by_custom = Mapping {
        decimal: Some(DecimalMark::customary_with(separator)),
        ..Mapping::default()
    };
    Ok(read_references(&file, &by_custom)?.references)
}

struct ReferenceRow<'a> {
    row: Row<'a>,
    numbers: &'a NumberReader,
}

impl ReferenceRow<'_> {
    fn reference(&self) -> Result<Reference, ImportError> {
        self.row.check_shape()?;
        for column in ["source", "protocol", "retest_protocol"] {
            self.row.check_length(column, MAX_TEXT_CHARS)?;
        }
        let n = self.sample_size()?;
        let mean = self.required("mean", self.number("mean", NumberRange::NotNegative)?)?;
        let sd = self.required("sd", self.number("sd", NumberRange::Positive)?)?;
        Ok(Reference {
            sample_caveat: None,
            source: self.required("source", self.text("source"))?,
            protocol: self.protocol("protocol")?,
            input: self.input_method()?,
            device: self.device()?,
            measure: self.measure()?,
            sample: SampleSummary { n, mean, sd },
            skew: self.number("skew", NumberRange::Any)?,
            ages: self.band("age_min", "age_max")?,
            education: self.band("education_min", "education_max")?,
            adjustment: self.adjustment(n)?,
            retest: self.retest(sd)?,
        })
    }

    /// A cell with a fault is left empty. `reference` reports it.
    fn plain_line(&self, columns: &[&str]) -> String {
        let mut cells = Vec::new();
        for column in columns {
            cells.push(if TEXT_COLUMNS.contains(column) {
                let text = self.text(column).unwrap_or_default();
                format!("\"{}\"", guard(&text).replace('"', "\"\""))
            } else {
                let number = self.numbers.read(&self.row, column).unwrap_or_default();
                number.map(|number| number.to_string()).unwrap_or_default()
            });
        }
        cells.join(",") + "\n"
    }

    fn retest(&self, first_sd: f64) -> Result<Option<Retest>, ImportError> {
        if RETEST_COLUMNS
            .iter()
            .all(|column| self.row.value(column).is_none())
        {
            return Ok(None);
        }
        let reliability = self.number("reliability", NumberRange::Correlation)?;
        let practice_gain = self.number("practice_gain", NumberRange::Any)?;
        let second_sd = self.number("retest_sd", NumberRange::Positive)?;
        let protocol = self.protocol("retest_protocol")?;
        let days = self.band("retest_days_min", "retest_days_max")?;
        Ok(Some(Retest {
            protocol,
            days: self.required("retest_days_min", days)?,
            statistics: RetestStatistics {
                first_sd,
                reliability: self.required("reliability", reliability)?,
                practice_gain,
                second_sd,
            },
        }))
    }

    fn adjustment(&self, n: u32) -> Result<Option<Adjustment>, ImportError> {
        let has_value = |column: &str| self.row.value(column).is_some();
        if !FIT_COLUMNS.iter().any(|column| has_value(column)) {
            return Ok(None);
        }
        let figure = |column: &str, range| self.required(column, self.number(column, range)?);
        let mut predictors = Predictor::ALL.to_vec();
        predictors.retain(|&predictor| {
            let mut figures = ["slope", "mean", "sd"].into_iter();
            figures.any(|name| has_value(&term_column(predictor, name)))
        });
        let mut regression = Regression {
            n,
            intercept: figure("fit_intercept", NumberRange::Any)?,
            residual_sd: figure("fit_residual_sd", NumberRange::Positive)?,
            terms: Vec::new(),
            correlations: vec![vec![1.0; predictors.len()]; predictors.len()],
        };
        for (index, &predictor) in predictors.iter().enumerate() {
            regression.terms.push(RegressionTerm {
                slope: figure(&term_column(predictor, "slope"), NumberRange::Any)?,
                mean: figure(&term_column(predictor, "mean"), NumberRange::NotNegative)?,
                sd: figure(&term_column(predictor, "sd"), NumberRange::Positive)?,
            });
            // A regression must never be carried beyond the people that it was fitted to.
            if predictor != Predictor::Sex {
                for end in ["min", "max"] {
                    figure(
                        &format!("{}_{end}", predictor.name()),
                        NumberRange::NotNegative,
                    )?;
                }
            }
            for (earlier_index, &earlier) in predictors[..index].iter().enumerate() {
                let r = figure(&correlation_column(earlier, predictor), NumberRange::Any)?;
                regression.correlations[index][earlier_index] = r;
                regression.correlations[earlier_index][index] = r;
            }
        }
        if regression
            .expectation(&vec![0.0; predictors.len()])
            .is_none()
        {
            return Err(self.row.error("fit_intercept", CellFault::ImpossibleFit));
        }
        Ok(Some(Adjustment {
            predictors,
            regression,
        }))
    }

    fn sample_size(&self) -> Result<u32, ImportError> {
        let size = self.numbers.read(&self.row, "n");
        match size {
            Ok(Some(size))
                if size.fract() == 0.0 && (1.0..=f64::from(u32::MAX)).contains(&size) =>
            {
                Ok(size as u32)
            }
            Err(cause @ CellFault::AmbiguousNumber { .. }) => Err(self.row.error("n", cause)),
            _ => Err(self.row.error("n", CellFault::NotASampleSize)),
        }
    }

    fn protocol(&self, column: &str) -> Result<ReferenceProtocol, ImportError> {
        let name = self.required(column, self.text(column))?;
        let sha256 = self.text(&format!("{column}_sha256"));
        Ok(ReferenceProtocol::named(name, sha256))
    }

    fn input_method(&self) -> Result<InputMethod, ImportError> {
        let index = self.choice("input", InputMethod::NAMES.to_vec())?;
        Ok(InputMethod::ALL[index])
    }

    fn device(&self) -> Result<DeviceKind, ImportError> {
        if self.text("device").is_none() {
            return Ok(DeviceKind::Window);
        }
        Ok(DeviceKind::ALL[self.choice("device", DeviceKind::NAMES.to_vec())?])
    }

    fn measure(&self) -> Result<&'static Measure, ImportError> {
        let names = MEASURES.iter().map(|measure| measure.column).collect();
        let index = self.choice("score", names)?;
        Ok(&MEASURES[index])
    }

    /// The index of the choice that the cell names, in any letter case.
    fn choice(&self, column: &str, choices: Vec<&'static str>) -> Result<usize, ImportError> {
        let text = self.row.text(column);
        let index = choices
            .iter()
            .position(|choice| choice.eq_ignore_ascii_case(text));
        index.ok_or_else(|| {
            let text = text.into();
            self.row
                .error(column, CellFault::NotAChoice { text, choices })
        })
    }

    /// Either end may be left open.
    fn band(&self, min_column: &str, max_column: &str) -> Result<Option<Band>, ImportError> {
        let min = self.number(min_column, NumberRange::NotNegative)?;
        let max = self.number(max_column, NumberRange::NotNegative)?;
        if min.is_none() && max.is_none() {
            return Ok(None);
        }
        let min = min.unwrap_or(0.0);
        let max = max.unwrap_or(f64::INFINITY);
        if min > max {
            return Err(self.row.error(min_column, CellFault::MinimumAboveMaximum));
        }
        Ok(Some(Band { min, max }))
    }

    fn number(&self, column: &str, expected: NumberRange) -> Result<Option<f64>, ImportError> {
        let in_column = |cause| self.row.error(column, cause);
        let Some(number) = self.numbers.read(&self.row, column).map_err(in_column)? else {
            return Ok(None);
        };
        if !is_in_range(number, expected) {
            let text = self.row.text(column).into();
            return Err(in_column(CellFault::OutOfRange { text, expected }));
        }
        Ok(Some(number))
    }

    fn text(&self, column: &str) -> Option<String> {
        self.row.free_text(column).map(String::from)
    }

    fn required<T>(&self, column: &str, value: Option<T>) -> Result<T, ImportError> {
        value.ok_or_else(|| self.row.error(column, CellFault::EmptyRequired))
    }
}

fn is_in_range(number: f64, range: NumberRange) -> bool {
    if number.abs() > MAX_MAGNITUDE {
        return false;
    }
    match range {
        NumberRange::Any => true,
        NumberRange::NotNegative => number >= 0.0,
        NumberRange::Positive => number > 0.0,
        NumberRange::Correlation => number > 0.0 && number < 1.0,
    }
}
