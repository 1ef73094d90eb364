//! What a merge has brought, and the sentence that says so.

use std::collections::HashSet;

use hanoi_core::text::counted;

use crate::research::study::SessionId;

#[derive(Default)]
pub(super) struct Counts {
    pub(super) added_participants: usize,
    pub(super) added_sessions: usize,
    /// Our sessions that they have too.
    pub(super) known_sessions: HashSet<SessionId>,
    /// Those of the known sessions that have changed.
    pub(super) updated_sessions: HashSet<SessionId>,
    /// Those who were here already, and whose details, group or answers have changed.
    pub(super) updated_participants: usize,
    pub(super) added_allocations: usize,
    pub(super) added_or_changed_studies: usize,
    pub(super) differences_kept: usize,
}

impl Counts {
    pub(super) fn has_changes(&self) -> bool {
        self.added_participants + self.added_sessions + self.updated_sessions.len() > 0
            || !self.other_changes().is_empty()
    }

    pub(super) fn summary(&self) -> String {
        let mut summary = format!(
            "added {} and {}; {} brought up to date, {} here already.",
            counted(self.added_participants, "participant"),
            counted(self.added_sessions, "session"),
            self.updated_sessions.len(),
            self.known_sessions.len() - self.updated_sessions.len()
        );
        let others = self.other_changes();
        if !others.is_empty() {
            summary += &format!(" Also brought: {}.", others.join(", "));
        }
        summary
    }

    fn other_changes(&self) -> Vec<String> {
        let mut phrases = Vec::new();
        if self.added_allocations > 0 {
            phrases.push(counted(self.added_allocations, "allocation"));
        }
        if self.updated_participants > 0 {
            phrases.push(format!(
                "details of {}",
                counted(self.updated_participants, "participant")
            ));
        }
        if self.added_or_changed_studies > 0 {
            phrases.push(counted(self.added_or_changed_studies, "study design"));
        }
        phrases
    }
}
