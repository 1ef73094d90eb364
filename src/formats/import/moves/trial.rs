//! One trial of a file of moves, built up row by row.

use std::sync::Arc;

use hanoi_core::micros::Micros;
use hanoi_core::puzzle::{Problem, ProblemField, State};
use hanoi_core::session::Attempt;

use super::columns::{ImportColumn, Purpose};
use super::times::TimeZero;
use crate::error::ImportError;
use crate::error::import::{CellFault, Column, Origin, Place};
use crate::formats::import::numbers::{parse_whole, without_zero_decimals};
use crate::formats::import::table::{Row, is_missing_mark};
use crate::research::study::{comparison_key, compose_accents};

/// A later try at a problem is a trial of its own, named as in `3, try 2`.
const LATER_TRY: &str = ", try ";

/// The cells that tell one trial from another.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct TrialKey {
    pub(crate) session: SessionKey,
    pub(super) trial: String,
}

/// The cells that tell one session from another. Only the participant must be given.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct SessionKey {
    pub(super) session_id: String,
    pub(super) participant: String,
    pub(crate) visit: String,
}

impl SessionKey {
    pub(super) fn of(row: &Row<'_>) -> Self {
        Self {
            session_id: compose_accents(row.free_text("session_id").unwrap_or_default()),
            participant: compose_accents(row.text("participant")),
            visit: compose_accents(row.free_text("visit").unwrap_or_default()),
        }
    }
}

impl TrialKey {
    pub(super) fn of(row: &Row<'_>) -> Self {
        let session = SessionKey::of(row);
        // A trial's number, unlike a code, is the same however a spreadsheet shows it.
        let mut trial = compose_accents(without_zero_decimals(row.text("trial")));
        if let Some(number @ 2..) = row.plain_value("tries").and_then(parse_whole) {
            trial += &format!("{LATER_TRY}{number}");
        }
        Self { session, trial }
    }

    /// The trial's name without the number of its try.
    pub(super) fn problem_name(&self) -> &str {
        self.trial
            .split_once(LATER_TRY)
            .map_or(&self.trial, |(name, _)| name)
    }

    /// The same trial in a later session that the file does not name.
    pub(super) fn after_restarts(&self, restart_count: usize) -> Self {
        let mut key = self.clone();
        if restart_count > 0 {
            let id = format!("{} run {}", key.session.session_id, restart_count + 1);
            key.session.session_id = id.trim().into();
        }
        key
    }

    /// The cells in the order of `KEY_COLUMNS`.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &String> {
        let session = &self.session;
        [
            &session.session_id,
            &session.participant,
            &session.visit,
            &self.trial,
        ]
        .into_iter()
    }
}

/// Every trial has at least one row.
pub(crate) struct RecordedTrial {
    pub(crate) key: TrialKey,
    pub(super) problem: Problem,
    /// Scoring removes any that came after the goal was met.
    pub(super) attempts: Vec<Attempt>,
    pub(super) first_line: u64,
    /// The line of each attempt, or of the one row that says that there was none.
    pub(in crate::formats::import) lines: Vec<u64>,
    /// Its first row's cells in `ImportColumn::ALL`. Empty if the file is only scored.
    import_cells: Vec<String>,
    latest_time: Micros,
    pub(super) time_zero: TimeZero,
    /// In a log of states, the last one so far.
    pub(super) board: State,
}

impl RecordedTrial {
    /// Takes what holds for the whole trial from its first row. `push` adds that row's attempt.
    pub(super) fn new(
        row: &Row<'_>,
        key: TrialKey,
        problem: Problem,
        purpose: Purpose,
        time_zero: TimeZero,
    ) -> Self {
        let columns = purpose.import_columns().iter();
        Self {
            key,
            board: problem.start,
            problem,
            first_line: row.line,
            time_zero,
            attempts: Vec::new(),
            lines: Vec::new(),
            import_cells: columns
                .map(|&column| import_text(row, column).into())
                .collect(),
            latest_time: Micros::ZERO,
        }
    }

    /// Gives back the room for further rows, which seldom come once another trial has begun.
    pub(super) fn shrink_to_fit(&mut self) {
        self.attempts.shrink_to_fit();
        self.lines.shrink_to_fit();
    }

    pub(super) fn cell(&self, column: ImportColumn) -> &str {
        self.import_cells
            .get(column as usize)
            .map_or("", String::as_str)
    }

    /// Refuses a later row that describes the trial differently from its first row.
    pub(super) fn check_agrees(&self, row: &Row<'_>, problem: &Problem) -> Result<(), ImportError> {
        let column = if let Some(field) = differing_field(&self.problem, problem) {
            field.name()
        } else if let Some(column) = self.differing_import_column(row) {
            column.name()
        } else {
            return Ok(());
        };
        let first_line = self.first_line;
        Err(row.error(column, CellFault::DiffersWithinTrial { first_line }))
    }

    /// A later row may leave these columns empty.
    fn differing_import_column(&self, row: &Row<'_>) -> Option<ImportColumn> {
        for (&column, first_text) in ImportColumn::ALL.iter().zip(&self.import_cells) {
            let text = import_text(row, column);
            if !is_missing(text) && !is_same_name(text, first_text) && !column.is_lenient() {
                return Some(column);
            }
        }
        None
    }

    /// Adds a row's attempt, and refuses it if its times go backwards.
    ///
    /// A row without an attempt must be its trial's only one.
    pub(super) fn push(
        &mut self,
        row: &Row<'_>,
        attempt: Option<Attempt>,
    ) -> Result<(), ImportError> {
        let has_earlier_rows = !self.lines.is_empty();
        if has_earlier_rows && self.attempts.is_empty() {
            // Keeping this row's attempt reports the empty row only once.
            self.attempts.extend(attempt);
            return Err(self.error(&row.place().origin, "from", CellFault::EmptyFromPeg));
        }
        if has_earlier_rows && attempt.is_none() {
            return Err(row.error("from", CellFault::EmptyFromPeg));
        }
        self.lines.push(row.line);
        let Some(attempt) = attempt else {
            return Ok(());
        };
        self.attempts.push(attempt);
        if attempt.void {
            return Ok(());
        }
        self.advance_time(row, "pickup_ms", attempt.pickup)?;
        self.advance_time(row, "drop_ms", attempt.drop)
    }

    fn advance_time(
        &mut self,
        row: &Row<'_>,
        column: &str,
        time: Option<Micros>,
    ) -> Result<(), ImportError> {
        let Some(time) = time else {
            return Ok(());
        };
        // A refused time is kept too, so that one wrong time does not fault every later row.
        let previous = std::mem::replace(&mut self.latest_time, time);
        if time < previous {
            return Err(row.error(column, CellFault::TimeOutOfOrder { time, previous }));
        }
        Ok(())
    }

    /// A fault of the whole trial, placed on its first row.
    pub(super) fn error(
        &self,
        origin: &Arc<Origin>,
        column: &str,
        cause: CellFault,
    ) -> ImportError {
        cell_error(&Place::new(origin, self.first_line), column, cause)
    }
}

/// It is empty for a missing value. A group such as `NA` is kept, because a study may list it.
fn import_text<'a>(row: &Row<'a>, column: ImportColumn) -> &'a str {
    let role = column.name();
    match column {
        ImportColumn::Group if is_missing_mark(row.text(role)) => row.text(role),
        _ => row.free_text(role).unwrap_or_default(),
    }
}

pub(super) fn is_missing(text: &str) -> bool {
    text.is_empty() || is_missing_mark(text)
}

pub(super) fn is_same_name(left: &str, right: &str) -> bool {
    left == right || comparison_key(left) == comparison_key(right)
}

/// A fault that was found after its row had been read, when the column's number is no longer known.
pub(super) fn cell_error(place: &Place, column: &str, cause: CellFault) -> ImportError {
    ImportError::Cell {
        place: place.clone(),
        column: Column {
            name: column.into(),
            number: None,
        },
        cause,
    }
}

fn differing_field(first: &Problem, later: &Problem) -> Option<ProblemField> {
    if first.start != later.start {
        Some(ProblemField::Start)
    } else if first.goal != later.goal {
        Some(ProblemField::Goal)
    } else if first.puzzle.pegs != later.puzzle.pegs {
        Some(ProblemField::Pegs)
    } else if first.puzzle.routes != later.puzzle.routes {
        Some(ProblemField::Routes)
    } else if first.puzzle.costs != later.puzzle.costs {
        Some(ProblemField::Costs)
    } else if first.puzzle.rules != later.puzzle.rules {
        Some(ProblemField::Rules)
    } else if first.puzzle.capacities != later.puzzle.capacities {
        Some(ProblemField::Capacities)
    } else {
        None
    }
}
