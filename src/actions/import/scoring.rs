//! Scoring a file of moves without storing anything.

use std::path::Path;

use hanoi_core::progress::Progress;
use hanoi_core::text::counted;

use super::with_warnings;
use crate::error::Result;
use crate::files::write_new;
use crate::formats::export::write_recorded_scores;
use crate::formats::import::{Limits, MAX_MOVES_FILE_MB, ScoredMoves, TableFile, score_moves};

pub(crate) fn score_moves_file(path: &Path) -> Result<ScoredMoves> {
    let file = TableFile::read(path, MAX_MOVES_FILE_MB)?;
    Ok(score_moves(file, Limits::default())?)
}

/// Scores a file of moves into a new CSV file, and returns the message to show.
pub(crate) fn save_scores(
    moves_path: &Path,
    scores_path: &Path,
    progress: &Progress,
) -> Result<String> {
    let scored = score_moves_file(moves_path)?;
    // Nothing is written if the user cancelled during the scoring.
    progress.advance(0)?;
    write_new(scores_path, |file| {
        write_recorded_scores(file, &scored.trials)
    })?;
    let trials = counted(scored.trials.len(), "trial");
    let summary = format!("Scored {trials} into {}.", scores_path.display());
    Ok(with_warnings(&summary, &scored.warnings))
}
