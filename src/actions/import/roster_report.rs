//! What the import of a roster did, or would do.

use hanoi_core::text::{counted, quoted};

use crate::error::Error;
use crate::formats::import::RosterRow;

const MAX_HEADINGS_SHOWN: usize = 20;

/// What one row does to the database.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RowEffect {
    Added,
    Changed,
    Unchanged,
}

pub(crate) struct RosterReport {
    /// Those that have no fault. In a blinded study, every group reads "hidden".
    pub(crate) rows: Vec<(RosterRow, RowEffect)>,
    /// The faults of the other rows. If there are any, the roster cannot be imported.
    pub(crate) refusal: Option<Error>,
    pub(crate) unread_columns: Vec<String>,
    pub(super) is_blinded: bool,
    pub(super) new_study_notice: String,
}

impl RosterReport {
    pub(crate) fn count(&self, wanted: RowEffect) -> usize {
        self.rows
            .iter()
            .filter(|(_, effect)| *effect == wanted)
            .count()
    }

    pub(super) fn hide_groups_if_blinded(&mut self) {
        if !self.is_blinded {
            return;
        }
        for (row, _) in &mut self.rows {
            if let Some(group) = &mut row.group {
                *group = "hidden".into();
            }
        }
    }

    pub(super) fn message(&self) -> String {
        let mut message = format!(
            "{}Added {}; {} added to or changed a known one; {} had nothing new.",
            self.new_study_notice,
            counted(self.count(RowEffect::Added), "participant"),
            counted(self.count(RowEffect::Changed), "row"),
            counted(self.count(RowEffect::Unchanged), "row")
        );
        if self.is_blinded {
            message +=
                " The study is blinded, so groups that it had were neither compared nor changed.";
        }
        if !self.unread_columns.is_empty() {
            let shown = self.unread_columns.iter().take(MAX_HEADINGS_SHOWN);
            let headings: Vec<String> = shown.map(|heading| quoted(heading)).collect();
            message += &format!(
                "\nNot read, as neither a detail nor a field of the study: {}.",
                headings.join(", ")
            );
        }
        message
    }
}
