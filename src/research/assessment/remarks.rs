//! Writing out an examiner's remark.

use hanoi_core::micros::Micros;
use hanoi_core::session::{Action, Remark};

const MICROS_PER_S: i64 = 1_000_000;

/// For example, `2:05, trial 3, skipped: could not see the disks`.
pub(crate) fn remark_line(remark: &Remark) -> String {
    let when = if remark.is_afterwards {
        "Afterwards".into()
    } else if let Some(number) = remark.trial {
        format!("{}, trial {number}", minutes_and_seconds(remark.at))
    } else {
        format!("{}, between trials", minutes_and_seconds(remark.at))
    };
    let action = match remark.action {
        Action::Note => "",
        Action::Pause => ", paused",
        Action::GaveUp => ", gave up",
        Action::Skip => ", skipped",
        Action::Repeat => ", repeated",
        Action::Abort => ", ended",
    };
    format!("{when}{action}: {}", remark.text)
}

fn minutes_and_seconds(time: Micros) -> String {
    let seconds = time.0 / MICROS_PER_S;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
