//! A site's file of reference values: one row for each score and sample.

use hanoi_core::scoring::InputMethod;

use super::grid::{ColumnSpec, Columns, Row, Table, TableFile};
use super::numbers::{NumberReader, parse_whole};
use crate::error::import::{CellFault, NumberRange};
use crate::error::{ImportError, Result};
use crate::research::assessment::{Band, MEASURES, Measure, Reference, ReferenceProtocol, Retest};
use crate::research::statistics::{RetestStatistics, SampleSummary};

pub(crate) const MAX_REFERENCE_FILE_MB: u64 = 2;
/// Room for a full citation, which the report prints.
const MAX_TEXT_CHARS: usize = 1000;
const MAX_MAGNITUDE: f64 = 1e12;

const REQUIRED_COLUMNS: &[&str] = &["source", "protocol", "input", "score", "n", "mean", "sd"];
/// A row that has any of these describes a retest.
const RETEST_COLUMNS: &[&str] = &[
    "retest_protocol",
    "retest_days_min",
    "retest_days_max",
    "reliability",
    "practice_gain",
    "retest_sd",
];
const OTHER_COLUMNS: &[&str] = &[
    "protocol_sha256",
    "retest_protocol_sha256",
    "skew",
    "age_min",
    "age_max",
    "education_min",
    "education_max",
];
/// The columns whose numbers show which decimal mark the file uses.
const DECIMAL_COLUMNS: &[&str] = &[
    "mean",
    "sd",
    "skew",
    "reliability",
    "practice_gain",
    "retest_sd",
];

/// Reads every row, or lists the first fault of each bad one. `file_name` is for messages.
/// `text` comes from `read_text`, so its lines end in `\n`.
pub(crate) fn read_references(file_name: &str, text: &str) -> Result<Vec<Reference>> {
    let columns = Columns {
        required: ColumnSpec::named(REQUIRED_COLUMNS),
        optional: ColumnSpec::named(&[RETEST_COLUMNS, OTHER_COLUMNS].concat()),
    };
    let file = TableFile::from_text(file_name, text.into());
    let table = file.table(&columns)?;
    // Ignoring a misspelt `age_max`, for example, would apply a reference to the wrong people.
    table.check_spelling(&columns.optional)?;
    let numbers = &observe_numbers(&table)?;

    let mut references = Vec::new();
    let mut faults = Vec::new();
    let mut rows = table.rows();
    while let Some(row) = rows.next_row()? {
        let row = ReferenceRow { row, numbers };
        match row.reference() {
            Ok(reference) => references.push(reference),
            Err(fault) => faults.push(fault),
        }
    }
    if !faults.is_empty() {
        return Err(ImportError::Several(faults).into());
    }
    if references.is_empty() {
        let file = file_name.into();
        return Err(ImportError::EmptyReferences { file }.into());
    }
    Ok(references)
}

fn observe_numbers(table: &Table<'_>) -> Result<NumberReader, ImportError> {
    let mut numbers = NumberReader::new(table.separator());
    let mut rows = table.rows();
    while let Some(row) = rows.next_row()? {
        for text in DECIMAL_COLUMNS
            .iter()
            .filter_map(|column| row.value(column))
        {
            numbers.observe(text);
        }
    }
    Ok(numbers)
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
            source: self.required("source", self.text("source"))?,
            protocol: self.protocol("protocol")?,
            input: self.input_method()?,
            measure: self.measure()?,
            sample: SampleSummary { n, mean, sd },
            skew: self.number("skew", NumberRange::Any)?,
            ages: self.band("age_min", "age_max")?,
            education: self.band("education_min", "education_max")?,
            retest: self.retest(sd)?,
        })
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

    fn sample_size(&self) -> Result<u32, ImportError> {
        let size = self.row.value("n").and_then(parse_whole);
        match size.map(u32::try_from) {
            Some(Ok(size)) if size > 0 => Ok(size),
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
        let Some(text) = self.row.value(column) else {
            return Ok(None);
        };
        let in_column = |cause| self.row.error(column, cause);
        let number = self.numbers.parse(text).map_err(in_column)?;
        if !is_in_range(number, expected) {
            let text = text.into();
            return Err(in_column(CellFault::OutOfRange { text, expected }));
        }
        Ok(Some(number))
    }

    fn text(&self, column: &str) -> Option<String> {
        match self.row.text(column) {
            "" => None,
            text => Some(text.into()),
        }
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
