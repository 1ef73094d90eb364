//! Gathering the rows of a file of moves into trials.

use std::collections::HashMap;
use std::sync::Arc;

use hanoi_core::puzzle::Problem;

use super::Limits;
use super::attempt::AttemptReader;
use super::columns::{KEY_COLUMNS, Purpose, is_state_log, required_roles, trial_cells};
use super::notation::NotationSurvey;
use super::state_log::{self, StateRow};
use super::times::TimeReader;
use super::trial::{RecordedTrial, TrialKey};
use super::trial_keys::TrialKeys;
use crate::error::ImportError;
use crate::error::import::{CellFault, ImportNote, ImportWarning, Origin, Quantity};
use crate::formats::import::Context;
use crate::formats::import::codes::check_code;
use crate::formats::import::table::{RepeatedCells, Row, Table};
use crate::research::study::MAX_NAME_CHARS;

const MAX_FAULTS: usize = 100_000;

pub(super) struct UnscoredMoves {
    pub(super) origin: Arc<Origin>,
    /// In the order of their first rows.
    pub(super) trials: Vec<RecordedTrial>,
    pub(super) notes: Vec<ImportNote>,
    pub(super) warnings: Vec<ImportWarning>,
}

pub(super) fn read_trials(
    table: &Table<'_>,
    purpose: Purpose,
    limits: Limits,
    context: &Context<'_>,
) -> Result<UnscoredMoves, ImportError> {
    table.require(required_roles(table))?;
    let mut notation = NotationSurvey::new(table);
    let mut times = TimeReader::new(table);
    let survey = table.survey(|row| {
        // A row whose cells are out of line proves nothing. It is refused in the second pass.
        if row.check_shape().is_ok() {
            notation.observe(row);
            times.observe(row);
        }
        state_log::check_has_states(row)
    })?;
    let mut notes = survey.notes;
    notes.extend(notation.note(table));
    let notation = notation.settle(table)?;
    notes.extend(times.settle(table)?);

    let mut reader = TrialReader::new(table, purpose, AttemptReader::new(notation, times), context);
    reader.add_rows(table, limits)?;
    let file_name = table.file.name();
    notes.extend(reader.notes(table));
    let mut warnings = reader.attempts.into_warnings(file_name);
    if reader.trials.is_empty() {
        let file = file_name.into();
        warnings.push(ImportWarning::NoMoves { file });
    }
    Ok(UnscoredMoves {
        origin: Arc::clone(table.origin()),
        trials: reader.trials,
        notes,
        warnings,
    })
}

struct TrialReader<'a> {
    purpose: Purpose,
    context: &'a Context<'a>,
    is_state_log: bool,
    attempts: AttemptReader,
    trials: Vec<RecordedTrial>,
    trial_indices: HashMap<TrialKey, usize>,
    keys: TrialKeys,
    trial_cells: RepeatedCells,
    /// The index of the trial that `trial_cells` describe, if they are those of the row above.
    trial_above: Option<usize>,
    unchanged_lines: Vec<u64>,
    trial_text_bytes: usize,
    longest_trial_rows: usize,
}

impl<'a> TrialReader<'a> {
    fn new(
        table: &Table<'_>,
        purpose: Purpose,
        attempts: AttemptReader,
        context: &'a Context<'a>,
    ) -> Self {
        Self {
            purpose,
            context,
            is_state_log: is_state_log(table),
            attempts,
            trials: Vec::new(),
            trial_indices: HashMap::new(),
            keys: TrialKeys::default(),
            trial_cells: trial_cells(table),
            trial_above: None,
            unchanged_lines: Vec::new(),
            trial_text_bytes: 0,
            longest_trial_rows: 0,
        }
    }

    fn add_rows(&mut self, table: &Table<'_>, limits: Limits) -> Result<(), ImportError> {
        let mut faults = Vec::new();
        let mut rows = table.rows();
        while faults.len() < MAX_FAULTS
            && let Some(row) = rows.next_row()?
        {
            faults.extend(self.add_row(&row).err());
            self.check_limits(&row, limits)?;
        }
        if !faults.is_empty() {
            return Err(ImportError::Several(faults));
        }
        Ok(())
    }

    fn add_row(&mut self, row: &Row<'_>) -> Result<(), ImportError> {
        row.check_shape()?;
        let index = match self.trial_above.take() {
            Some(index) if self.trial_cells.are_in(row) => index,
            _ => {
                self.check_names(row)?;
                self.trial_cells.remember(row);
                self.trial_of(row)?
            }
        };
        // In a log of states, the same cells can start a trial again.
        self.trial_above = (!self.is_state_log).then_some(index);
        let trial = &mut self.trials[index];
        self.longest_trial_rows = self.longest_trial_rows.max(trial.lines.len() + 1);
        if !self.is_state_log {
            let attempt =
                self.attempts
                    .read(row, trial.problem.puzzle.pegs, &mut trial.time_zero)?;
            return trial.push(row, attempt);
        }
        if state_log::add_state(trial, row, &self.attempts)? == StateRow::Unchanged {
            self.unchanged_lines.push(row.line);
        }
        Ok(())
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

    /// The index of the row's trial, which is started if this is its first row.
    fn trial_of(&mut self, row: &Row<'_>) -> Result<usize, ImportError> {
        let notation = self.attempts.notation;
        let start_role = state_log::start_role(row.table());
        let key = self
            .keys
            .of(row, |key| self.trial_indices.contains_key(key))?;
        let Some(&index) = self.trial_indices.get(&key) else {
            check_code(row, self.context).map_err(|cause| row.error("participant", cause))?;
            let problem = notation.problem(row, start_role, None)?;
            return Ok(self.start_trial(row, key, problem));
        };
        let trial = &self.trials[index];
        let known_start = (start_role != "start").then_some(trial.problem.start);
        trial.check_agrees(row, &notation.problem(row, start_role, known_start)?)?;
        Ok(index)
    }

    /// Returns the new trial's index.
    fn start_trial(&mut self, row: &Row<'_>, key: TrialKey, problem: Problem) -> usize {
        for column in name_columns(self.purpose).chain(["routes", "costs"]) {
            self.trial_text_bytes += row.text(column).len();
        }
        if let Some(earlier) = self.trials.last_mut() {
            earlier.shrink_to_fit();
        }
        let index = self.trials.len();
        self.trial_indices.insert(key.clone(), index);
        let time_zero = self.attempts.times.zero_of_new_trial();
        self.trials.push(RecordedTrial::new(
            row,
            key,
            problem,
            self.purpose,
            time_zero,
        ));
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

    /// Only a log of states has any.
    fn notes(&self, table: &Table<'_>) -> Vec<ImportNote> {
        if !self.is_state_log {
            return Vec::new();
        }
        let file = || table.file.name().to_owned();
        let mut notes = vec![ImportNote::StatesShowNoErrors { file: file() }];
        if state_log::start_role(table) == "state_after" && !table.has("step") {
            notes.push(ImportNote::FirstStateIsStart { file: file() });
        }
        // A program that is closed can leave the start of a trial that nobody saw.
        let unplayed = self.trials.iter().filter(|trial| trial.attempts.is_empty());
        let lines: Vec<u64> = unplayed.map(|trial| trial.first_line).collect();
        if !lines.is_empty() {
            notes.push(ImportNote::TrialsWithoutMoves {
                file: file(),
                lines,
            });
        }
        if !self.unchanged_lines.is_empty() {
            let lines = self.unchanged_lines.clone();
            notes.push(ImportNote::UnchangedStates {
                file: file(),
                lines,
            });
        }
        if !self.keys.restart_lines.is_empty() {
            let lines = self.keys.restart_lines.clone();
            notes.push(ImportNote::Restarts {
                file: file(),
                lines,
            });
        }
        notes
    }
}

/// The columns whose text each trial keeps a copy of.
fn name_columns(purpose: Purpose) -> impl Iterator<Item = &'static str> {
    let import_columns = purpose.import_columns().iter().map(|column| column.name());
    KEY_COLUMNS.into_iter().chain(import_columns)
}
