//! Going back to a backup.

use std::path::{Path, PathBuf};

use super::audit::{self, AuditKind, Change};
use super::backups::{self, BackupReason};
use super::{Access, Database, database, examiners, older_copy, protection, sessions};
use crate::error::{BackupError, Result};
use crate::files;
use crate::platform::wall_time;
use crate::store::{CheckDepth, DatabaseKey, FileKind, KeyFile, SessionLock, Store, file_kind};
use hanoi_core::progress::Progress;
use hanoi_core::text::counted;

pub(crate) struct Restored {
    pub(crate) message: String,
    /// What opens the database now.
    pub(crate) access: Access,
}

/// Like `restore`, for a database that is open. It is opened again, whatever the outcome.
pub(crate) fn restore_open(database: &mut Database, backup: &Access) -> Result<String> {
    let access = Access::to(database);
    database.store.close()?;
    let outcome = restore(&access, backup);
    let access = match &outcome {
        Ok(restored) => &restored.access,
        Err(_) => &access,
    };
    database::close_and_reopen(database, access)?;
    Ok(outcome?.message)
}

/// Puts a backup in the place of the database, which may be damaged or gone, and is kept.
///
/// Those who were erased since the backup stay erased, and withdrawn links stay withdrawn.
/// If either file is protected, the result is.
pub(crate) fn restore(ours: &Access, theirs: &Access) -> Result<Restored> {
    let ours = &with_key_of_backup_if_it_fits(ours, theirs);
    let backup_path = theirs.path();
    let backup = database::private_copy(theirs, ours)?;
    backup.file().verify(CheckDepth::Full)?;
    let current = connect_for_replacing(ours)?;
    check_can_replace(&current, &backup)?;
    let is_gaining_key = ours.key.is_none() && theirs.key.is_some();
    let access = if is_gaining_key {
        theirs.for_file(ours.path())
    } else {
        ours.clone()
    };

    // A damaged file gives up no markers, but those in its side file are the same.
    let mut markers = current.erasures().markers().unwrap_or_default();
    markers.extend(current.erasures().markers_in_side_file()?);
    let erasures = older_copy::apply_erasures(&backup, &markers, Some(&current))?;
    for hash in current.links().withdrawn_hashes().unwrap_or_default() {
        backup.links().withdraw_by_hash(&hash)?;
    }
    let trail_warning = carry_over_audit_trail(&current, &backup, &access.examiner)?;
    let name = name_for_audit(&current, &backup);
    let change = Change::new(
        AuditKind::DataIn,
        format!("Restored the database from {name}"),
    );
    backup
        .audit_log()
        .append(&change, &audit::stamp(&access.examiner))?;
    backup.erasures().scrub()?;

    let kept = keep_before_replacing(&current)?;
    match &theirs.key {
        Some(key) if is_gaining_key => overwrite_and_protect(current, &backup, key)?,
        _ => backup.file().overwrite(current)?,
    }

    let has_gained_examiners = adopt_key_file_if_missing(&access, backup_path)?;

    let restored = database::open_existing(&access)?;
    let session_count = sessions::count(&restored)?;
    let mut lines = vec![format!(
        "Restored {} from {}.",
        counted(session_count, "session"),
        backup_path.display()
    )];
    if !erasures.records.is_empty() {
        lines.push(format!("Left out, as erased since: {}.", erasures.records));
    }
    lines.extend(erasures.notes);
    lines.extend(trail_warning);
    if let Some(kept) = kept {
        lines.push(format!(
            "The file that it replaced is kept as {}.",
            kept.display()
        ));
    }
    if is_gaining_key || has_gained_examiners {
        lines.push(format!(
            "The backup was protected, so its passphrases now open this database. Check its examiners: {}.",
            examiners::names(&restored)?.join(", ")
        ));
    }
    if is_gaining_key {
        let encrypted = protection::encrypt_backups(&restored, &Progress::default());
        lines.push(encrypted.unwrap_or_else(|error| error.to_string()));
        lines.extend(protection::plain_copies_warning(&protection::plain_copies(
            &restored,
        )));
    }
    let message = lines.join("\n");
    Ok(Restored { message, access })
}

/// A protected database that has lost only its key file must not be taken for a damaged one.
fn with_key_of_backup_if_it_fits(ours: &Access, theirs: &Access) -> Access {
    let opens_ours = |key| file_kind(ours.path(), Some(key)) == FileKind::Readable;
    if ours.key.is_none() && theirs.key.as_ref().is_some_and(opens_ours) {
        return theirs.for_file(ours.path());
    }
    ours.clone()
}

/// Returns true if it did.
fn adopt_key_file_if_missing(access: &Access, backup: &Path) -> Result<bool> {
    let key_file_of = |path: &Path| KeyFile::load_for(path, access.key.as_ref()?);
    let path = files::real_path(access.path())?;
    match (key_file_of(&path), key_file_of(backup)) {
        (None, Some(key_file)) => key_file.save(&path).map(|()| true),
        _ => Ok(false),
    }
}

/// Otherwise a restore would wipe out the record of what has been done since the backup.
///
/// Entries about what the backup lacks stay in the file that is replaced, and a merge brings them back.
/// Returns a warning if none could be carried over.
fn carry_over_audit_trail(
    current: &Store,
    backup: &Store,
    examiner: &str,
) -> Result<Option<String>> {
    let session_in_backup = |uid: &str| Ok(backup.sessions().by_uid(uid)?.map(|info| info.id));
    let participant_in_backup = |id| {
        for identity in current.participants().identities(id).unwrap_or_default() {
            if let Some(participant) = backup.participants().by_identity(&identity.uid)? {
                return Ok(Some(participant.id));
            }
        }
        Ok(None)
    };
    if current.file().size_bytes() == 0 {
        return Ok(None);
    }
    // An altered trail is not given sound links, and a damaged one gives up nothing.
    if current.audit_chain().faults() != Ok(Vec::new()) {
        let warning = "Audit entries since the backup were left out, because the trail of the \
                       replaced file was altered or could not be checked";
        let change = Change::new(AuditKind::DataIn, warning);
        backup
            .audit_log()
            .append(&change, &audit::stamp(examiner))?;
        return Ok(Some(format!("{warning}.")));
    }
    backup.atomically(|| {
        for entry in current.audit_log().all().unwrap_or_default() {
            // With these, a merge would take the backup for having seen the changes of filing.
            if entry.kind != AuditKind::Filing {
                let trail = backup.audit_log();
                trail.adopt(entry, session_in_backup, participant_in_backup)?;
            }
        }
        Ok(None)
    })
}

/// Replaces a plain file with an encrypted one, which has the backup's key and examiners.
fn overwrite_and_protect(mut current: Store, backup: &Store, key: &DatabaseKey) -> Result<()> {
    if !current.file().is_damaged() {
        current.file().take_sole_use()?;
    }
    let draft = backup.file().draft(current.path(), Some(key))?;
    KeyFile::load_for(backup.path(), key)
        .unwrap_or_else(|| KeyFile::without_examiners(key))
        .save(current.path())?;
    current.replace_file(draft)
}

/// Makes an empty file if the database is gone.
fn connect_for_replacing(access: &Access) -> Result<Store> {
    let path = access.path();
    // A link may have outlived the file that it leads to.
    match std::fs::read_link(path) {
        Ok(target) => files::create_private_file(&files::folder_of(path).join(target))?,
        Err(_) => files::create_private_file(path)?,
    }
    database::connect(access)
}

fn check_can_replace(current: &Store, backup: &Store) -> Result<()> {
    if current.path() == backup.path() {
        return Err(BackupError::RestoreFromItself {
            path: backup.given_path().into(),
        }
        .into());
    }
    current.schema().check_is_not_foreign()?;
    let holders = SessionLock::holders(current.path());
    if holders.contains(&SessionLock::OF_SERVER) {
        return Err(BackupError::RestoreWhileServing.into());
    }
    if !holders.is_empty() {
        return Err(BackupError::RestoreDuringSession.into());
    }
    Ok(())
}

/// A name of the user's own could name a participant, so it stays out of the trail.
fn name_for_audit(current: &Store, backup: &Store) -> String {
    let own_backups = current.backup_folders().backups();
    if !own_backups.iter().any(|own| own.path == backup.path()) {
        return "a copy".into();
    }
    backup
        .given_path()
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

/// Keeps the file as a backup if it can be one, or else byte for byte. An empty one is not kept.
fn keep_before_replacing(current: &Store) -> Result<Option<PathBuf>> {
    if current.file().size_bytes() == 0 {
        return Ok(None);
    }
    if !current.file().is_damaged() {
        return backups::write_backup(current, BackupReason::Replaced).map(Some);
    }
    let folders = current.backup_folders();
    let lock = folders.lock()?;
    let path = folders.next_path(&lock, BackupReason::Damaged, wall_time().naive_local());
    current.file().write_raw_copy(&path)?;
    Ok(Some(path))
}
