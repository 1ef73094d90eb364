//! A file of moves that were recorded elsewhere, with one row for each attempt.
//!
//! `reader` gathers the rows into trials, `scoring` scores them, and for an import `sessions`
//! gathers the trials into sessions. `plain_session` makes one from the moves alone. For our own
//! export, `export_tables` reads its other tables, and `exported_session` makes one from both.

mod attempt;
mod columns;
mod export_cells;
mod export_tables;
mod exported_session;
mod plain_session;
mod reader;
mod recorded_session;
mod scoring;
mod sessions;
mod trial;

use std::sync::Arc;

use hanoi_core::scoring::TrialScores;

pub(crate) use columns::KEY_COLUMNS;
pub(crate) use recorded_session::RecordedSession;
pub(crate) use sessions::{RecordedSessions, read_sessions};
pub(crate) use trial::RecordedTrial;

use self::columns::Purpose;
use super::grid::TableFile;
use crate::error::import::{ImportWarning, Origin};
use crate::error::{ImportError, Result};

pub(crate) const MAX_MOVES_FILE_MB: u64 = 300;

/// How much one file may hold. Tests use small values.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(super) rows: usize,
    pub(super) trials: usize,
    pub(super) rows_per_trial: usize,
    /// The total size of the cells that are kept once for each trial.
    pub(super) trial_text_bytes: usize,
    pub(super) searched_states: usize,
    /// It applies only to an import.
    pub(super) sessions: usize,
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
    pub(crate) warnings: Vec<ImportWarning>,
}

/// Scores each trial in a file, or lists the first fault of each bad row.
pub(crate) fn score_moves(file: TableFile, limits: Limits) -> Result<ScoredMoves, ImportError> {
    read_and_score(file, Purpose::Scoring, limits)
}

fn read_and_score(
    file: TableFile,
    purpose: Purpose,
    limits: Limits,
) -> Result<ScoredMoves, ImportError> {
    let unscored = reader::read_trials(&file, purpose, limits)?;
    // The searches need the memory that the file's text takes.
    drop(file);
    scoring::score_trials(unscored, limits)
}
