//! A file of moves that were recorded elsewhere, with one row for each attempt or for each state.
//!
//! `notation` and `times` put other laboratories' pegs and times into our terms.
//! `reader` gathers the rows into trials, `scoring` scores them, and for an import `sessions`
//! gathers the trials into sessions. `plain_session` makes one from the moves alone. For our own
//! export, `export_tables` reads its other tables, and `exported_session` makes one from both.

mod attempt;
mod columns;
mod export_cells;
mod export_tables;
mod exported_session;
mod notation;
mod pebl_london;
mod plain_session;
mod reader;
mod recorded_session;
mod scoring;
mod sessions;
mod state_log;
mod times;
mod trial;
mod trial_keys;

use std::collections::BTreeSet;
use std::sync::Arc;

use hanoi_core::puzzle::Problem;
use hanoi_core::scoring::TrialScores;

pub(crate) use columns::{KEY_COLUMNS, Purpose};
pub(crate) use recorded_session::RecordedSession;
#[cfg(test)]
pub(super) use sessions::RecordedSessions;
pub(crate) use sessions::read_sessions;
pub(crate) use trial::RecordedTrial;

use super::{Context, FileLimits, Mapping, TableFile, TableView};
use crate::error::ImportError;
use crate::error::import::{ImportNote, ImportWarning, Origin};
use crate::research::study::Design;

const MAX_FILE_MB: u64 = 300;
const MAX_OUTLINED_TRIALS: usize = 200;

/// How much one file may hold. Tests use small values.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) rows: usize,
    pub(crate) trials: usize,
    pub(super) rows_per_trial: usize,
    /// The total size of the cells that are kept once for each trial.
    pub(super) trial_text_bytes: usize,
    pub(super) searched_states: usize,
    /// It applies only to an import.
    pub(crate) sessions: usize,
}

impl Limits {
    pub(crate) fn of_file(self) -> FileLimits {
        FileLimits {
            size_mb: MAX_FILE_MB,
            rows: self.rows,
        }
    }
}

impl Default for Limits {
    /// Together these keep the reading of any file within a gigabyte of memory.
    fn default() -> Self {
        Self {
            rows: 2_000_000,
            trials: 200_000,
            rows_per_trial: 100_000,
            trial_text_bytes: 40_000_000,
            searched_states: 100_000_000,
            sessions: 50_000,
        }
    }
}

pub(crate) struct ScoredMoves {
    origin: Arc<Origin>,
    /// In the order of their first rows.
    pub(crate) trials: Vec<(RecordedTrial, TrialScores)>,
    pub(crate) notes: Vec<ImportNote>,
    pub(crate) warnings: Vec<ImportWarning>,
}

/// Enough of a trial for the user to see that it was read rightly.
pub(crate) struct TrialOutline {
    pub(crate) participant: String,
    pub(crate) visit: String,
    pub(crate) trial: String,
    pub(crate) problem: Problem,
    pub(crate) scores: TrialScores,
}

impl ScoredMoves {
    pub(crate) fn attempt_count(&self) -> usize {
        self.trials
            .iter()
            .map(|(trial, _)| trial.attempts.len())
            .sum()
    }

    pub(crate) fn first_trials(&self) -> Vec<TrialOutline> {
        let mut outlines = Vec::new();
        for (trial, scores) in self.trials.iter().take(MAX_OUTLINED_TRIALS) {
            outlines.push(TrialOutline {
                participant: trial.key.session.participant.clone(),
                visit: trial.key.session.visit.clone(),
                trial: trial.key.trial.clone(),
                problem: trial.problem.clone(),
                scores: scores.clone(),
            });
        }
        outlines
    }
}

/// `marked_lines` are shown even if they are far down.
pub(crate) fn view_moves(
    file: &TableFile,
    mapping: &Mapping,
    purpose: Purpose,
    design: &Design,
    marked_lines: &BTreeSet<u64>,
) -> Result<TableView, ImportError> {
    let table = columns::propose_table(file, mapping, purpose);
    let mut view = table.view(marked_lines)?;
    let codings = [
        table.coding("visit", design.visit_names(), |text| {
            design.find_visit(text).is_some()
        }),
        table.coding("group", design.groups.clone(), |text| {
            design.resolve_group(text).is_ok()
        }),
    ];
    view.codings = codings.into_iter().flatten().collect();
    if design.is_blinded {
        view.hide_groups();
    }
    Ok(view)
}

/// Scores each trial in a file, or lists the first fault of each bad row.
pub(crate) fn score_moves(
    file: TableFile,
    mapping: &Mapping,
    limits: Limits,
    context: &Context<'_>,
) -> Result<ScoredMoves, ImportError> {
    let purpose = Purpose::Scoring;
    let table = columns::propose_table(&file, mapping, purpose);
    let unscored = reader::read_trials(&table, purpose, limits, context)?;
    // The searches need the memory that the file's text takes.
    drop(table);
    drop(file);
    scoring::score_trials(unscored, limits)
}
