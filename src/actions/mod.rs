//! One function for each thing that a user does, with its checks, its transaction and its audit entry.

mod access;
pub(crate) mod allocation;
pub(crate) mod amendment_form;
pub(crate) mod amendments;
pub(crate) mod audit;
pub(crate) mod backups;
pub(crate) mod check;
pub(crate) mod computer_check;
pub(crate) mod database;
pub(crate) mod design_draft;
pub(crate) mod enrolment;
pub(crate) mod erasure;
pub(crate) mod examiners;
pub(crate) mod export;
pub(crate) mod goal_cards;
pub(crate) mod import;
pub(crate) mod languages;
pub(crate) mod lessons;
pub(crate) mod links;
pub(crate) mod live_session;
pub(crate) mod marker_check;
pub(crate) mod mathematics;
pub(crate) mod media;
pub(crate) mod merge;
pub(crate) mod norms;
mod older_copy;
pub(crate) mod outcomes;
pub(crate) mod own_protocols;
pub(crate) mod pages;
pub(crate) mod participant_edits;
pub(crate) mod participant_entry;
pub(crate) mod participants;
pub(crate) mod pin;
mod pipeline;
pub(crate) mod preferences;
mod presentation;
pub(crate) mod protection;
pub(crate) mod protocols;
mod record_changes;
pub(crate) mod references;
pub(crate) mod report;
pub(crate) mod restore;
pub(crate) mod retest;
mod session_draws;
pub(crate) mod session_lookup;
pub(crate) mod session_setup;
pub(crate) mod session_start;
pub(crate) mod sessions;
pub(crate) mod simulate;
mod stale_edits;
pub(crate) mod studies;
pub(crate) mod study_files;
mod summaries;
#[cfg(test)]
mod tests;
pub(crate) mod unlocking;
mod visit_spellings;
pub(crate) mod withdrawals;

pub(crate) use access::Access;

/// The open database, as the doors hold it. Only an action can reach the store inside.
pub(crate) struct Database {
    store: crate::store::Store,
    /// Who has unlocked it, for the audit trail. It is empty unless the database is protected.
    examiner: String,
}

impl Database {
    fn store(&self) -> &crate::store::Store {
        &self.store
    }
}

/// Lets a test outside the actions set its scene, or look at what was stored.
#[cfg(test)]
pub(crate) fn store_of(database: &Database) -> &crate::store::Store {
    database.store()
}
