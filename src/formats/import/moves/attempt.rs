//! The problem and the attempt that one row of a file of moves describes.

use hanoi_core::micros::Micros;
use hanoi_core::puzzle::{Outcome, Peg, Problem, ProblemText};
use hanoi_core::session::{Attempt, Device, Input, StampSource};
use hanoi_core::text::closest;

use super::columns::canonical_name;
use crate::error::ImportError;
use crate::error::import::{CellDoubt, CellFault, ImportWarning};
use crate::formats::import::grid::Row;
use crate::formats::import::numbers::{NumberReader, parse_whole, parse_yes_or_no};

/// About 300 years, which a float still holds exactly in microseconds.
const MAX_TIME_MS: f64 = 9e12;
const MAX_CELL_WARNINGS: usize = 5000;
/// The outcomes that pegs alone cannot show. Any other is worked out, whatever the file says.
const DECLARED_OUTCOMES: [Outcome; 2] = [Outcome::Unfinished, Outcome::OtherViolation];

pub(super) fn read_problem(row: &Row<'_>) -> Result<Problem, ImportError> {
    let text = ProblemText {
        start: row.text("start").into(),
        goal: row.text("goal").into(),
        pegs: read_peg_count(row)?,
        routes: row.value("routes").unwrap_or_default().into(),
        costs: row.value("costs").unwrap_or_default().into(),
        rules: row.value("rules").unwrap_or_default().into(),
    };
    text.to_problem()
        .map_err(|error| row.error(error.field.name(), CellFault::Notation(error.cause.into())))
}

fn read_peg_count(row: &Row<'_>) -> Result<Option<i64>, ImportError> {
    let Some(text) = row.value("pegs") else {
        return Ok(None);
    };
    match parse_whole(text) {
        Some(count) => Ok(Some(count)),
        None => Err(row.error("pegs", CellFault::NotAPegCount { text: text.into() })),
    }
}

/// Reads the attempts of one file, and collects the warnings about them.
pub(super) struct AttemptReader {
    numbers: NumberReader,
    warnings: Vec<ImportWarning>,
    omitted_warning_count: usize,
}

impl AttemptReader {
    pub(super) fn new(numbers: NumberReader) -> Self {
        Self {
            numbers,
            warnings: Vec::new(),
            omitted_warning_count: 0,
        }
    }

    /// A row with neither peg stands for a trial without an attempt.
    pub(super) fn read(
        &mut self,
        row: &Row<'_>,
        peg_count: u8,
    ) -> Result<Option<Attempt>, ImportError> {
        let outcome_text = row.value("outcome").unwrap_or_default();
        let outcome = Outcome::from_name(&canonical_name(outcome_text));
        let declared = outcome.filter(|outcome| DECLARED_OUTCOMES.contains(outcome));
        let from = read_peg(row, "from", peg_count)?;
        let to = read_peg(row, "to", peg_count)?;
        if from.is_none() && declared.is_none() {
            // A line that was cut off must not pass for a trial in which nothing was done.
            if to.is_some() || outcome.is_some() || row.lacks_cell("to") {
                return Err(row.error("from", CellFault::EmptyFromPeg));
            }
            return Ok(None);
        }

        if outcome.is_none() {
            self.warn_if_misspelt(row, outcome_text);
        }
        if row.is_cut_short() {
            self.warn(row, "to", CellDoubt::ShortRow);
        }
        let can_lack_target = declared.is_some() || outcome.is_some_and(Outcome::is_slip);
        if to.is_none() && !can_lack_target {
            self.warn(row, "to", CellDoubt::EmptyToPeg);
        }

        let void_text = row.value("void").unwrap_or_default();
        Ok(Some(Attempt {
            from,
            to,
            declared_outcome: declared,
            void: parse_yes_or_no(void_text).map_err(|cause| row.error("void", cause))?,
            pickup: read_time(row, "pickup_ms", &self.numbers)?,
            drop: read_time(row, "drop_ms", &self.numbers)?,
            input: self.read_input(row),
            drop_lag: self.read_lag(row, "drop_lag_ms"),
        }))
    }

    /// No score depends on it, so anything other than what an export writes is ignored.
    fn read_input(&self, row: &Row<'_>) -> Option<Input> {
        Some(Input {
            device: Device::from_name(row.text("input_device"))?,
            stamp: StampSource::from_name(row.text("stamp_source"))?,
            lag: self.read_lag(row, "pickup_lag_ms").unwrap_or_default(),
        })
    }

    fn read_lag(&self, row: &Row<'_>, column: &str) -> Option<Micros> {
        read_time(row, column, &self.numbers).ok()?
    }

    fn warn_if_misspelt(&mut self, row: &Row<'_>, outcome_text: &str) {
        if let Some(suggestion) = closest(outcome_text, DECLARED_OUTCOMES.map(Outcome::name)) {
            let text = outcome_text.into();
            self.warn(
                row,
                "outcome",
                CellDoubt::MisspeltOutcome { text, suggestion },
            );
        }
    }

    fn warn(&mut self, row: &Row<'_>, column: &str, cause: CellDoubt) {
        if self.warnings.len() == MAX_CELL_WARNINGS {
            self.omitted_warning_count += 1;
            return;
        }
        self.warnings.push(ImportWarning::Cell {
            place: row.place(),
            column: row.column(column),
            cause,
        });
    }

    pub(super) fn into_warnings(mut self, file_name: &str) -> Vec<ImportWarning> {
        if self.omitted_warning_count > 0 {
            self.warnings.push(ImportWarning::MoreCells {
                file: file_name.into(),
                count: self.omitted_warning_count,
            });
        }
        self.warnings
    }
}

fn read_peg(row: &Row<'_>, column: &str, peg_count: u8) -> Result<Option<Peg>, ImportError> {
    let Some(letter) = row.value(column) else {
        return Ok(None);
    };
    match Peg::from_name(letter, peg_count) {
        Ok(peg) => Ok(Some(peg)),
        Err(cause) => Err(row.error(column, CellFault::Notation(cause.into()))),
    }
}

pub(super) fn read_time(
    row: &Row<'_>,
    column: &str,
    numbers: &NumberReader,
) -> Result<Option<Micros>, ImportError> {
    let Some(text) = row.value(column) else {
        return Ok(None);
    };
    let in_column = |cause| row.error(column, cause);
    let time_ms = numbers.parse(text).map_err(in_column)?;
    if !(0.0..=MAX_TIME_MS).contains(&time_ms) {
        return Err(in_column(CellFault::TimeOutOfRange { text: text.into() }));
    }
    Ok(Some(Micros::from_fractional_ms(time_ms)))
}
