//! Writing out an examiner's remark.

use hanoi_core::micros::Micros;
use hanoi_core::session::{ExaminerAction, ExaminerNote};

/// For example, `2:05, trial 3, skipped: could not see the disks`.
pub(crate) fn remark_line(remark: &ExaminerNote) -> String {
    let when = if remark.is_afterwards {
        "Afterwards".into()
    } else if let Some(number) = remark.trial {
        format!("{}, trial {number}", minutes_and_seconds(remark.at))
    } else {
        format!("{}, between trials", minutes_and_seconds(remark.at))
    };
    let action = match remark.action {
        ExaminerAction::Note => "",
        ExaminerAction::Pause => ", paused",
        ExaminerAction::GaveUp => ", gave up",
        ExaminerAction::Skip => ", skipped",
        ExaminerAction::Repeat => ", repeated",
        ExaminerAction::Abort => ", ended",
    };
    format!("{when}{action}: {}", remark.text)
}

fn minutes_and_seconds(time: Micros) -> String {
    let seconds = time.to_duration().as_secs();
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
