//! Works out how a problem is solved, to be shown move by move.

use hanoi_core::protocol::MAX_PLAYED_DISKS;
use hanoi_core::puzzle::{Lesson, Problem};

use crate::error::{LessonError, Result};

/// Refuses a problem that does not fit on the board.
pub(crate) fn prepare_lesson(problem: &Problem) -> Result<Lesson> {
    if problem.piece_count() > MAX_PLAYED_DISKS {
        return Err(LessonError::TooManyDisks.into());
    }
    Lesson::of(problem).map_err(|cause| LessonError::NoLesson { cause }.into())
}
