//! Opening a database, with the chores of a start, and the warnings about where it is kept.

use std::path::{Path, PathBuf};

use super::backups::{self, BackupReason};
use super::{Access, Database, erasure, sessions, unlocking};
use crate::error::{BackupError, DatabaseError, Error, ProtectionError, Result};
use crate::files::{self, MEGABYTE};
use crate::formats::locale::Languages;
use crate::platform::{computer_id, local_data_folder, new_uid, random_bytes};
use crate::store::{CheckDepth, DatabaseKey, Store};

/// A larger file would take too long to look through at every start. Its backups are still verified.
const LARGEST_CHECKED_AT_START_MB: u64 = 8;
/// Decrypting and looking through this much takes as long.
const LARGEST_ENCRYPTED_CHECKED_AT_START_MB: u64 = 3;
/// Beyond the room for a backup. A session takes far less, but other programs fill disks too.
const SPARE_SPACE_MB: u64 = 100;

/// The database in the user's local data folder, which is neither synced nor roamed.
pub(crate) fn default_path() -> Result<PathBuf> {
    let folder = local_data_folder().ok_or(DatabaseError::NoHomeFolder)?;
    Ok(folder.join("hanoi-lab").join("hanoi.db"))
}

/// Opens the database, making it if need be.
pub(crate) fn open(access: &Access) -> Result<Database> {
    let path = access.path();
    if path.exists() {
        return open_existing(access);
    }
    check_has_key(access)?;
    files::create_private_file(path)?;
    backups::folders_of(path).keep_latest_for_good()?;
    prepare_for_use(connect(access)?, access)
}

/// Opens a database that must be there.
pub(crate) fn open_existing(access: &Access) -> Result<Database> {
    let store = connect(access)?;
    if store.file().size_bytes() == 0 && store.backup_folders().latest().is_some() {
        let advice = store.backup_folders().restore_advice();
        return Err(DatabaseError::Emptied {
            path: access.path().into(),
            advice,
        }
        .into());
    }
    prepare_for_use(store, access).map_err(|error| explain_refusal(error, access))
}

/// Opens the database. If there is none yet, an empty one in memory stands in for it.
pub(crate) fn open_or_stand_in(access: &Access) -> Result<Database> {
    if access.path().exists() {
        open_existing(access)
    } else {
        in_memory()
    }
}

/// A further connection to a database that this program has open, for another thread.
pub(crate) fn reopen(access: &Access) -> Result<Database> {
    finish_opening(connect(access)?, access)
}

/// For after the file has been replaced. If this fails, nothing more can be stored.
pub(super) fn close_and_reopen(database: &mut Database, access: &Access) -> Result<()> {
    database.store.close()?;
    *database = reopen(access).map_err(|cause| ProtectionError::NotReopened {
        cause: cause.into(),
    })?;
    Ok(())
}

/// A database that is gone when it is closed.
pub(crate) fn in_memory() -> Result<Database> {
    let path = std::env::temp_dir().join(format!("hanoi-try-{}", new_uid()));
    Ok(Database {
        store: Store::connect_in_memory(&path, &computer_id())?,
        examiner: String::new(),
    })
}

pub(super) fn connect(access: &Access) -> Result<Store> {
    check_has_key(access)?;
    Store::connect(access.path(), access.key.as_ref(), &computer_id())
}

/// A private copy of another file, brought up to date. The file itself is only read.
///
/// The copy is encrypted if either that file or our own database is.
pub(super) fn private_copy(other: &Access, ours: &Access) -> Result<Store> {
    check_has_key(other)?;
    let mut copy_key = None;
    if other.key.is_some() || ours.key.is_some() {
        copy_key = Some(DatabaseKey::new(random_bytes()?));
    }
    Store::connect_for_reading(other.path(), other.key.as_ref(), &computer_id())?
        .into_private_copy(copy_key)
        .map_err(|error| explain_refusal(error, other))
}

fn check_has_key(access: &Access) -> Result<()> {
    if access.key.is_none() && unlocking::is_protected(access.path()) {
        let path = access.path().into();
        return Err(ProtectionError::NeedsPassphrase { path }.into());
    }
    Ok(())
}

/// SQLite says the same of a wrong key as of a damaged start. Here the key is known to be right.
fn explain_refusal(error: Error, access: &Access) -> Error {
    match error {
        Error::Database(DatabaseError::NotADatabase { path, advice }) if access.key.is_some() => {
            ProtectionError::DamagedStart { path, advice }.into()
        }
        error => error,
    }
}

/// Nothing is written until the file is known to be ours, and whole.
fn prepare_for_use(store: Store, access: &Access) -> Result<Database> {
    let is_outdated = store.schema().is_outdated()?;
    let largest_checked_mb = match store.key() {
        None => LARGEST_CHECKED_AT_START_MB,
        Some(_) => LARGEST_ENCRYPTED_CHECKED_AT_START_MB,
    };
    if store.file().size_bytes() <= largest_checked_mb * MEGABYTE {
        store.file().verify(CheckDepth::Quick)?;
    }
    if is_outdated {
        backups::write_backup(&store, BackupReason::Upgrade).map_err(|cause| {
            BackupError::BeforeUpgrade {
                cause: cause.into(),
            }
        })?;
    }
    let database = finish_opening(store, access)?;
    erasure::finish_pending(&database)?;
    Ok(database)
}

fn finish_opening(store: Store, access: &Access) -> Result<Database> {
    store.schema().migrate()?;
    store.checkpoint_on_close()?;
    let examiner = access.examiner.clone();
    let database = Database { store, examiner };
    sessions::close_abandoned(&database)?;
    Ok(database)
}

/// The path that is the same for every way of naming the file.
pub(crate) fn path(database: &Database) -> &Path {
    database.store().path()
}

/// The folder of the site's own Fluent files.
pub(super) fn languages_folder(database: &Database) -> PathBuf {
    site_folder(database, "locales")
}

/// A folder of the site's own files, such as `locales`, beside the database.
pub(crate) fn site_folder(database: &Database, name: &str) -> PathBuf {
    files::folder_of(path(database)).join(name)
}

/// The built-in languages and the site's own.
pub(crate) fn languages(database: &Database) -> Languages {
    Languages::find(&languages_folder(database))
}

/// Advice, if the file seems to be in a folder that another program copies while it is open.
pub(crate) fn location_warning(database: &Database) -> Option<String> {
    if !files::looks_synced_or_remote(path(database)) {
        return None;
    }
    Some(format!(
        "{} seems to be in a synced or network folder, where databases can be damaged. \
         Keep it on this computer's own disk, and share exports instead.",
        database.store().given_path().display()
    ))
}

/// What could keep a session or its backup from being stored.
pub(crate) fn storage_warnings(database: &Database) -> Vec<String> {
    let database_bytes = database.store().file().size_bytes();
    let mut warnings = Vec::new();
    if let Ok(free_bytes) = fs4::available_space(files::folder_of(path(database))) {
        warnings.extend(space_warning("database", free_bytes, database_bytes));
    }
    let location = backups::location(database);
    if location.is_chosen
        && let Ok(free_bytes) = fs4::available_space(&location.folder)
    {
        warnings.extend(space_warning("backups", free_bytes, database_bytes));
    }
    warnings.extend(location.warning);
    warnings
}

fn space_warning(what: &str, free_bytes: u64, database_bytes: u64) -> Option<String> {
    if free_bytes >= SPARE_SPACE_MB * MEGABYTE + database_bytes {
        return None;
    }
    let free_mb = free_bytes / MEGABYTE;
    Some(format!(
        "Only {free_mb} MB is free on the disk of the {what}. Free some space before the session."
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_says;

    #[test]
    fn low_space_is_what_leaves_no_room_for_a_backup() {
        assert_eq!(
            space_warning("database", 150 * MEGABYTE, 40 * MEGABYTE),
            None
        );
        let warning = space_warning("database", 150 * MEGABYTE, 60 * MEGABYTE);
        assert_says(&warning.unwrap(), "Only 150 MB is free");
    }
}
