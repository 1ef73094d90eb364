//! Erasing a participant and all their data, for good.

use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};

use super::audit::{self, AuditKind, Change};
use super::backups::{self, BackupReason};
use super::{Database, older_copy, sessions};
use crate::error::{BackupError, Result};
use crate::research::study::Participant;
use crate::store::{erasure_marker, moved_marker};
use hanoi_core::text::counted;

/// What is said of backups, both before an erasure and after it.
pub(crate) const BACKUPS_ADVICE: &str = "Earlier backups hold their data until they are deleted.";

/// What is gone, and where it may still be. It is displayed as a message for the user.
#[derive(Clone)]
pub(crate) struct Erased {
    /// What has been done so far, and what has failed.
    lines: Vec<String>,
    backup_folder: PathBuf,
    /// They hold the person, and nothing else that the database lacks.
    redundant_copies: Vec<PathBuf>,
    /// They hold the person and more, or cannot be read.
    doubtful_copies: Vec<PathBuf>,
    unreachable_copies: Vec<PathBuf>,
    /// The redundant copies that are this database's own. It is empty if no new backup could be made.
    pub(crate) deletable_backups: Vec<PathBuf>,
}

impl Erased {
    /// Whether no known copy is left that could hold their data.
    pub(crate) fn is_complete(&self) -> bool {
        self.redundant_copies.is_empty()
            && self.doubtful_copies.is_empty()
            && self.unreachable_copies.is_empty()
    }
}

impl fmt::Display for Erased {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = self.lines.clone();
        if self.redundant_copies.is_empty() && self.doubtful_copies.is_empty() {
            lines.push(format!(
                "No backup in {}, or in any earlier place, holds their data.",
                self.backup_folder.display()
            ));
        }
        let heading = format!("{BACKUPS_ADVICE} Delete these:");
        lines.extend(backups::listed(&heading, &self.redundant_copies));
        let heading = "These may hold their data, but also data that this database lacks, or they \
                       cannot be read. Merge any that you need, and then delete them yourself:";
        lines.extend(backups::listed(heading, &self.doubtful_copies));
        let heading = "These could not be reached, and may hold it:";
        lines.extend(backups::listed(heading, &self.unreachable_copies));
        lines.push("Exports, reports and other computers' databases are not touched.".into());
        formatter.write_str(&lines.join("\n"))
    }
}

/// `typed_code` is the examiner's confirmation.
pub(crate) fn erase(
    database: &Database,
    participant: &Participant,
    typed_code: &str,
) -> Result<Erased> {
    let store = database.store();
    // The code that was typed must be theirs now, and not only when the page was opened.
    let participant = &store.participants().by_id(participant.id)?;
    if typed_code.trim() != participant.code {
        return Err(BackupError::ErasureNotConfirmed {
            code: participant.code.clone(),
        }
        .into());
    }
    sessions::check_none_is_running(database, "erasing")?;
    let sessions = store.sessions().of(participant.id)?;
    let identities = store.participants().identities(participant.id)?;
    let mut markers = Vec::new();
    markers.extend(
        identities
            .iter()
            .map(|identity| erasure_marker(&identity.uid)),
    );
    markers.extend(sessions.iter().map(|session| erasure_marker(&session.uid)));
    let moved_away = store.erasures().sessions_moved_from(participant.id)?;
    markers.extend(moved_away.iter().map(|uid| moved_marker(uid)));

    // The side file comes first, so that an erasure which is cut short is finished at the next start.
    store.erasures().add_to_side_file(&markers)?;
    let description = format!(
        "Erased a participant and {}",
        counted(sessions.len(), "session")
    );
    let deleted = store.atomically(|| {
        store.erasures().apply(&markers)?;
        audit::record(database, &Change::new(AuditKind::Record, &description))
    });
    deleted.map_err(|cause| BackupError::ErasurePostponed {
        cause: cause.into(),
    })?;

    let mut lines = vec![format!("{description}.")];
    if let Err(error) = store.erasures().scrub() {
        lines.push(format!(
            "Traces stay in the file until it is next opened: {error}"
        ));
    }
    let new_backup = backups::back_up(database, BackupReason::Erasure);
    if let Err(error) = &new_backup {
        lines.push(format!("No new backup could be made: {error}"));
    }
    let folders = store.backup_folders();
    let copies = folders.known_copies();
    let mut redundant_copies = Vec::new();
    let mut doubtful_copies = Vec::new();
    for copy in copies.present {
        match judge_copy(database, &copy, participant, &markers) {
            Ok(CopyHolds::NothingOfTheirs) => {}
            Ok(CopyHolds::OnlyTheirsBeyondOurs) => redundant_copies.push(copy),
            // A copy that cannot be read may hold anything.
            Ok(CopyHolds::TheirsAndMore) | Err(_) => doubtful_copies.push(copy),
        }
    }
    let mut deletable_backups = redundant_copies.clone();
    deletable_backups.retain(|copy| new_backup.is_ok() && folders.is_own(copy));
    Ok(Erased {
        lines,
        backup_folder: folders.folder(),
        redundant_copies,
        doubtful_copies,
        unreachable_copies: copies.unreachable,
        deletable_backups,
    })
}

/// Returns how the erasure stands afterwards.
pub(crate) fn delete_backups(database: &Database, erased: &Erased) -> Result<Erased> {
    let mut erased = erased.clone();
    let deleted = std::mem::take(&mut erased.deletable_backups);
    if !deleted.is_empty() {
        erased.lines.push(backups::delete(database, &deleted)?);
        erased
            .redundant_copies
            .retain(|copy| !deleted.contains(copy));
    }
    Ok(erased)
}

enum CopyHolds {
    NothingOfTheirs,
    OnlyTheirsBeyondOurs,
    TheirsAndMore,
}

fn judge_copy(
    database: &Database,
    copy: &Path,
    participant: &Participant,
    markers: &[String],
) -> Result<CopyHolds> {
    let copy = backups::open_copy(database, copy)?;
    let namesakes = copy
        .participants()
        .with_code_in_any_study(&participant.code)?;
    let has_namesake = namesakes
        .iter()
        .any(|namesake| namesake.study_name() == participant.study_name());
    if !has_namesake && copy.erasures().find(markers)?.is_empty() {
        Ok(CopyHolds::NothingOfTheirs)
    } else if backups::is_redundant(database, &copy)? {
        Ok(CopyHolds::OnlyTheirsBeyondOurs)
    } else {
        Ok(CopyHolds::TheirsAndMore)
    }
}

/// Finishes an erasure that was cut short, or undone by copying an older file into this one's place.
pub(super) fn finish_pending(database: &Database) -> Result<()> {
    let erasures = database.store().erasures();
    let in_database: HashSet<String> = erasures.markers()?.into_iter().collect();
    let in_side_file: HashSet<String> = erasures.markers_in_side_file()?.into_iter().collect();
    let unapplied: Vec<String> = in_side_file.difference(&in_database).cloned().collect();
    if !unapplied.is_empty() {
        apply_late(database, &unapplied)?;
    }
    if !in_database.is_subset(&in_side_file) {
        erasures.add_to_side_file(&erasures.markers()?)?;
    }
    if erasures.needs_scrubbing()? && sessions::check_none_is_running(database, "erasing").is_ok() {
        // It is tried again at every start, and must not keep a session from being given.
        let _ = erasures.scrub();
    }
    Ok(())
}

fn apply_late(database: &Database, markers: &[String]) -> Result<()> {
    let store = database.store();
    store.atomically(|| {
        if older_copy::apply_erasures(store, markers, None)?
            .records
            .is_empty()
        {
            return Ok(());
        }
        audit::record(
            database,
            &Change::new(
                AuditKind::Record,
                "Finished an erasure that was ordered earlier",
            ),
        )
    })
}
