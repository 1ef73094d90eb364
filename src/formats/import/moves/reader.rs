//! Gathering the rows of a file of moves into trials.

use std::collections::HashMap;
use std::sync::Arc;

use hanoi_core::puzzle::Problem;

use super::Limits;
use super::attempt::{AttemptReader, read_problem};
use super::columns::{KEY_COLUMNS, Purpose};
use super::trial::{RecordedTrial, TrialKey};
use crate::error::ImportError;
use crate::error::import::{CellFault, ImportWarning, Origin, Quantity};
use crate::formats::import::grid::{Row, Table, TableFile};
use crate::formats::import::numbers::NumberReader;
use crate::research::study::MAX_NAME_CHARS;

const MAX_FAULTS: usize = 100_000;

pub(super) struct UnscoredMoves {
    pub(super) origin: Arc<Origin>,
    /// In the order of their first rows.
    pub(super) trials: Vec<RecordedTrial>,
    pub(super) warnings: Vec<ImportWarning>,
}

pub(super) fn read_trials(
    file: &TableFile,
    purpose: Purpose,
    limits: Limits,
) -> Result<UnscoredMoves, ImportError> {
    let table = file.table(&purpose.columns())?;
    let numbers = count_rows_and_observe_times(&table, limits)?;
    let mut reader = TrialReader::new(purpose, numbers);
    let mut faults = Vec::new();
    let mut rows = table.rows();
    while let Some(row) = rows.next_row()? {
        if let Err(fault) = reader.add_row(&row) {
            faults.push(fault);
        }
        reader.check_limits(&row, limits)?;
        if faults.len() == MAX_FAULTS {
            break;
        }
    }
    if !faults.is_empty() {
        return Err(ImportError::Several(faults));
    }

    let mut warnings = reader.attempts.into_warnings(file.name());
    if reader.trials.is_empty() {
        let file = file.name().into();
        warnings.push(ImportWarning::NoMoves { file });
    }
    Ok(UnscoredMoves {
        origin: Arc::clone(table.origin),
        trials: reader.trials,
        warnings,
    })
}

fn count_rows_and_observe_times(
    table: &Table<'_>,
    limits: Limits,
) -> Result<NumberReader, ImportError> {
    let mut numbers = NumberReader::new(table.separator());
    let mut row_count = 0;
    let mut rows = table.rows();
    while let Some(row) = rows.next_row()? {
        row_count += 1;
        row.check_limit(Quantity::Rows, row_count, limits.rows)?;
        for column in ["pickup_ms", "drop_ms"] {
            if let Some(text) = row.value(column) {
                numbers.observe(text);
            }
        }
    }
    Ok(numbers)
}

struct TrialReader {
    purpose: Purpose,
    attempts: AttemptReader,
    trials: Vec<RecordedTrial>,
    trial_indices: HashMap<TrialKey, usize>,
    trial_text_bytes: usize,
    longest_trial_rows: usize,
}

impl TrialReader {
    fn new(purpose: Purpose, numbers: NumberReader) -> Self {
        Self {
            purpose,
            attempts: AttemptReader::new(numbers),
            trials: Vec::new(),
            trial_indices: HashMap::new(),
            trial_text_bytes: 0,
            longest_trial_rows: 0,
        }
    }

    fn add_row(&mut self, row: &Row<'_>) -> Result<(), ImportError> {
        row.check_shape()?;
        self.check_names(row)?;
        let problem = read_problem(row)?;
        let attempt = self.attempts.read(row, problem.puzzle.pegs)?;
        let key = TrialKey::of(row);
        let index = match self.trial_indices.get(&key) {
            Some(&index) => {
                self.trials[index].check_agrees(row, &problem)?;
                index
            }
            None => self.start_trial(row, key, problem),
        };
        let trial = &mut self.trials[index];
        self.longest_trial_rows = self.longest_trial_rows.max(trial.lines.len() + 1);
        trial.push(row, attempt)
    }

    fn check_names(&self, row: &Row<'_>) -> Result<(), ImportError> {
        for column in ["participant", "trial"] {
            if row.text(column).is_empty() {
                return Err(row.error(column, CellFault::EmptyTrialKey));
            }
        }
        for column in name_columns(self.purpose) {
            row.check_length(column, MAX_NAME_CHARS)?;
        }
        Ok(())
    }

    /// Returns the new trial's index.
    fn start_trial(&mut self, row: &Row<'_>, key: TrialKey, problem: Problem) -> usize {
        for column in name_columns(self.purpose).chain(["routes", "costs"]) {
            self.trial_text_bytes += row.text(column).len();
        }
        let index = self.trials.len();
        self.trial_indices.insert(key.clone(), index);
        self.trials
            .push(RecordedTrial::new(row, key, problem, self.purpose));
        index
    }

    fn check_limits(&self, row: &Row<'_>, limits: Limits) -> Result<(), ImportError> {
        if self.longest_trial_rows > limits.rows_per_trial {
            let limit = limits.rows_per_trial;
            return Err(row.error("trial", CellFault::TrialTooLong { limit }));
        }
        row.check_limit(Quantity::Trials, self.trials.len(), limits.trials)?;
        row.check_limit(
            Quantity::TrialTextBytes,
            self.trial_text_bytes,
            limits.trial_text_bytes,
        )
    }
}

/// The columns whose text each trial keeps a copy of.
fn name_columns(purpose: Purpose) -> impl Iterator<Item = &'static str> {
    let import_columns = purpose.import_columns().iter().map(|column| column.name());
    KEY_COLUMNS.into_iter().chain(import_columns)
}
