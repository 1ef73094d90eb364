//! A site's file of reference values: one row per score and sample.

use super::numbers::{self, Evidence};
use super::table::{Row, Table};
use crate::error::{Error, Result};
use crate::research::assessment::{Band, Form, MEASURES, Reference, Retest};
use crate::research::statistics::{Sample, Stability};
use hanoi_core::scoring::InputMethod;
use hanoi_core::text::quoted;

pub(crate) const LARGEST_REFERENCE_FILE_MB: u64 = 2;
/// Room for a full citation, which the report prints.
const LONGEST_TEXT_CHARS: usize = 1000;
const REQUIRED: &[&str] = &["source", "protocol", "input", "score", "n", "mean", "sd"];
const FRACTIONAL: &[&str] = &[
    "mean",
    "sd",
    "skew",
    "reliability",
    "practice_gain",
    "retest_sd",
];
const RETEST: &[&str] = &[
    "retest_protocol",
    "retest_days_min",
    "retest_days_max",
    "reliability",
    "practice_gain",
    "retest_sd",
];
const OTHER: &[&str] = &[
    "protocol_sha256",
    "retest_protocol_sha256",
    "skew",
    "age_min",
    "age_max",
    "education_min",
    "education_max",
];

pub(crate) fn read_references(origin: &str, text: &str) -> Result<Vec<Reference>> {
    let optional = [RETEST, OTHER].concat();
    let table = Table::find(origin, text, false, REQUIRED, &optional)?;
    table.refuse_near_misses(&optional)?;
    let mut decimals = Evidence::default();
    table.for_each_row(|row| {
        FRACTIONAL
            .iter()
            .for_each(|column| decimals.note(row.value(column)))
    })?;
    let (mut references, mut faults) = (Vec::new(), Vec::new());
    table.for_each_row(|row| {
        match (Cells {
            row,
            decimals: &decimals,
            separator: table.separator,
        })
        .reference()
        {
            Ok(reference) => references.push(reference),
            Err(fault) => faults.push(fault),
        }
    })?;
    match (faults.is_empty(), references.is_empty()) {
        (false, _) => Err(Error::list(faults.into_iter())),
        (true, true) => Err(format!(
            "{origin}: there are no rows under the header. Add one for each score."
        )
        .into()),
        (true, false) => Ok(references),
    }
}

struct Cells<'a> {
    row: &'a Row<'a>,
    decimals: &'a Evidence,
    separator: u8,
}

impl Cells<'_> {
    fn required<T>(&self, column: &str, value: Option<T>) -> Result<T, String> {
        value.ok_or_else(|| {
            self.row
                .fault(column, "it is empty, and this row needs it. Fill it in.")
        })
    }

    fn text(&self, column: &str) -> Option<String> {
        Some(self.row.text(column).to_owned()).filter(|text| !text.is_empty())
    }

    fn number(
        &self,
        column: &str,
        what: &str,
        fits: fn(f64) -> bool,
    ) -> Result<Option<f64>, String> {
        let text = self.row.value(column);
        let number = (!text.is_empty())
            .then(|| self.decimals.parse(text, self.separator))
            .transpose();
        match number.map_err(|why| self.row.fault(column, &why))? {
            Some(number) if !fits(number) || number.abs() > 1e12 => Err(self.row.fault(
                column,
                &format!("{} cannot be used. Give {what}.", quoted(text)),
            )),
            number => Ok(number),
        }
    }

    fn band(&self, stem: &str) -> Result<Option<Band>, String> {
        let end = |suffix| {
            self.number(&format!("{stem}_{suffix}"), "a number from 0 up", |value| {
                value >= 0.0
            })
        };
        let (least, most) = (end("min")?, end("max")?);
        let band = least.or(most).map(|_| Band {
            least: least.unwrap_or(0.0),
            most: most.unwrap_or(f64::INFINITY),
        });
        match band {
            Some(Band { least, most }) if least > most => Err(self.row.fault(
                &format!("{stem}_min"),
                "it is above the maximum. Swap them.",
            )),
            band => Ok(band),
        }
    }

    fn one_of<T>(
        &self,
        column: &str,
        choices: impl Iterator<Item = (&'static str, T)> + Clone,
    ) -> Result<T, String> {
        let given = self.row.text(column);
        choices
            .clone()
            .find(|(name, _)| name.eq_ignore_ascii_case(given))
            .map(|(_, choice)| choice)
            .ok_or_else(|| {
                let names: Vec<&str> = choices.map(|(name, _)| name).collect();
                self.row.fault(
                    column,
                    &format!(
                        "{} is not one of {}. Use one of those.",
                        quoted(given),
                        names.join(", ")
                    ),
                )
            })
    }

    fn form(&self, column: &str) -> Result<Form, String> {
        Ok(Form::named(
            self.required(column, self.text(column))?,
            self.text(&format!("{column}_sha256")),
        ))
    }

    fn reference(&self) -> Result<Reference, String> {
        self.row.check_shape()?;
        let is_too_long =
            |column: &&str| self.row.text(column).chars().count() > LONGEST_TEXT_CHARS;
        if let Some(column) = ["source", "protocol", "retest_protocol"]
            .into_iter()
            .find(is_too_long)
        {
            return Err(self.row.fault(
                column,
                &format!("it is longer than {LONGEST_TEXT_CHARS} characters. Shorten it."),
            ));
        }
        let n = numbers::whole(self.row.value("n"))
            .and_then(|n| u32::try_from(n).ok())
            .filter(|&n| n > 0);
        let n = n.ok_or_else(|| {
            self.row.fault(
                "n",
                "it must be the number of people in the sample, such as 30.",
            )
        })?;
        let mean = self.required(
            "mean",
            self.number("mean", "a number from 0 up", |mean| mean >= 0.0)?,
        )?;
        let sd = self.required("sd", self.number("sd", "a number above 0", |sd| sd > 0.0)?)?;
        let is_retest = RETEST
            .iter()
            .any(|column| !self.row.value(column).is_empty());
        Ok(Reference {
            source: self.required("source", self.text("source"))?,
            protocol: self.form("protocol")?,
            input: self.one_of(
                "input",
                InputMethod::ALL.iter().map(|&input| (input.name(), input)),
            )?,
            measure: self.one_of(
                "score",
                MEASURES.iter().map(|measure| (measure.column, measure)),
            )?,
            sample: Sample { n, mean, sd },
            skew: self.number("skew", "a number", |_| true)?,
            ages: self.band("age")?,
            education: self.band("education")?,
            retest: is_retest.then(|| self.retest(sd)).transpose()?,
        })
    }

    fn retest(&self, first_sd: f64) -> Result<Retest, String> {
        let reliability = self.number("reliability", "a correlation above 0 and below 1", |r| {
            r > 0.0 && r < 1.0
        })?;
        let (practice_gain, second_sd) = (
            self.number("practice_gain", "a number", |_| true)?,
            self.number("retest_sd", "a number above 0", |sd| sd > 0.0)?,
        );
        Ok(Retest {
            protocol: self.form("retest_protocol")?,
            days: self.required("retest_days_min", self.band("retest_days")?)?,
            stability: Stability {
                first_sd,
                reliability: self.required("reliability", reliability)?,
                practice_gain,
                second_sd,
            },
        })
    }
}
