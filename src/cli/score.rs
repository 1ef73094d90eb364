//! `hanoi score`.

use std::path::Path;

use hanoi_core::text::bounded_lines;

use super::output;
use crate::actions::import::score_moves_file;
use crate::error::Result;
use crate::formats::export::write_recorded_scores;

pub(super) fn execute(moves_path: &Path) -> Result<()> {
    let scored = score_moves_file(moves_path)?;
    if !scored.warnings.is_empty() {
        output::message(bounded_lines(scored.warnings.iter()));
    }
    output::results(|out| write_recorded_scores(out, &scored.trials))
}
