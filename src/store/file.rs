//! The database as a whole file: verifying its pages, copying it and replacing it.

use std::fs::File;
use std::io;
use std::path::Path;

use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};

use super::connect::{file_uri, open_for_writing};
use super::schema::check_links;
use super::{DatabaseKey, KeyFile, SideFile, Store, failure};
use crate::error::{DatabaseError, Error, ProtectionError, Result};
use crate::files::{self, AtomicFile};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CheckDepth {
    /// Every page is well formed.
    Quick,
    /// Indexes agree with their tables too, and every link leads somewhere.
    Full,
}

pub(crate) struct DatabaseFile<'a> {
    pub(super) store: &'a Store,
}

impl DatabaseFile<'_> {
    /// The size of the file and its write-ahead log together.
    pub(crate) fn size_bytes(&self) -> u64 {
        let path = &self.store.real_path;
        size_bytes(path) + size_bytes(&SideFile::WriteAheadLog.beside(path))
    }

    pub(crate) fn verify(&self, depth: CheckDepth) -> Result<()> {
        self.store.run(|connection| verify_pages(connection, depth))
    }

    /// A failure for another reason, such as a lock, does not count as damage.
    pub(crate) fn is_damaged(&self) -> bool {
        let outcome = verify_pages(&self.store.connection, CheckDepth::Full);
        outcome.is_err_and(|cause| failure::is_damage(&cause))
    }

    /// Writes one closed file, and the key file of a protected one. It appears only once it is verified.
    pub(crate) fn write_copy(&self, path: &Path) -> Result<()> {
        let draft = self.draft(path, self.store.key())?;
        self.copy_key_file(path)?;
        draft.commit()
    }

    /// A verified copy that is encrypted with `key`, or plain. Committing it puts it at `path`.
    pub(crate) fn draft(&self, path: &Path, key: Option<&DatabaseKey>) -> Result<AtomicFile> {
        let draft = AtomicFile::new(path)?;
        self.fill(draft.path(), key, path)?;
        open_for_writing(draft.path(), key)
            .and_then(|copy| verify_pages(&copy, CheckDepth::Full))
            .map_err(|cause| self.explain_copy_failure(cause, path))?;
        Ok(draft)
    }

    /// Copies the database into an empty file, which messages call `name`.
    pub(super) fn fill(&self, file: &Path, key: Option<&DatabaseKey>, name: &Path) -> Result<()> {
        let original = &self.store.connection;
        // Encrypted pages hold less than plain ones, so one kind cannot be copied onto the other.
        let outcome = if self.store.key.is_some() == key.is_some() {
            copy_pages_into(original, file, key)
        } else {
            copy_rows_into(original, file, key)
        };
        outcome.map_err(|cause| self.explain_copy_failure(cause, name))
    }

    /// Damage comes from the original. Any other failure is at the copy's place.
    fn explain_copy_failure(&self, cause: rusqlite::Error, copy: &Path) -> Error {
        if failure::is_damage(&cause) {
            return self.store.explain(cause);
        }
        failure::explain(cause, copy, &self.store.computer_id)
    }

    /// A database that has lost its key file is still copied. The recovery key opens both.
    fn copy_key_file(&self, copy: &Path) -> Result<()> {
        let Some(key) = self.store.key() else {
            return Ok(());
        };
        match KeyFile::load_for(&self.store.real_path, key) {
            Some(key_file) => key_file.save(copy),
            None => Ok(()),
        }
    }

    /// Copies the file and its write-ahead log byte for byte, which works even if they are damaged.
    pub(crate) fn write_raw_copy(&self, path: &Path) -> Result<()> {
        let original = &self.store.real_path;
        let wal = SideFile::WriteAheadLog;
        copy_bytes(&wal.beside(original), &wal.beside(path))?;
        self.copy_key_file(path)?;
        copy_bytes(original, path)
    }

    /// Keeps every other connection out until this one closes. Fails if another is open.
    ///
    /// A program that still had a replaced file open would store its sessions where nobody looks.
    pub(crate) fn take_sole_use(&self) -> Result<()> {
        // SQLite gives up its write-ahead log only if no other connection has it.
        let statements = "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = MEMORY; \
                          BEGIN EXCLUSIVE; COMMIT";
        match self
            .store
            .run(|connection| connection.execute_batch(statements))
        {
            Err(Error::Database(DatabaseError::Locked { path })) => {
                Err(ProtectionError::InUse { path }.into())
            }
            outcome => outcome,
        }
    }

    /// Puts this database's contents in the place of `target`'s, which may be damaged.
    pub(crate) fn overwrite(&self, mut target: Store) -> Result<()> {
        // Copying through SQLite lets programs that have the target open see the new contents.
        let Err(cause) = copy_pages(&self.store.connection, &mut target.connection) else {
            return Ok(());
        };
        if !failure::is_damage(&cause) {
            return Err(target.explain(cause));
        }
        let draft = self.draft(&target.real_path, target.key())?;
        target.replace_file(draft)
    }
}

impl Store {
    /// Puts the draft in the place of this store's file, and closes the store.
    pub(crate) fn replace_file(&mut self, draft: AtomicFile) -> Result<()> {
        let wal = SideFile::WriteAheadLog.beside(&self.real_path);
        // Windows cannot replace an open file. Elsewhere, its lock keeps others out to the end.
        if cfg!(windows) || wal.exists() {
            self.close()?;
        }
        // A write-ahead log that was left beside the new file would be taken for its own.
        files::remove_if_there(&wal)?;
        files::remove_if_there(&SideFile::SharedMemory.beside(&self.real_path))?;
        draft.commit()?;
        self.close()
    }
}

/// Copies one moment of a database, whatever is being written to it meanwhile.
pub(super) fn copy_pages(from: &Connection, to: &mut Connection) -> rusqlite::Result<()> {
    const ALL_PAGES: i32 = -1;
    match Backup::new(from, to)?.step(ALL_PAGES)? {
        StepResult::Done => Ok(()),
        _ => Err(failure::busy()),
    }
}

fn verify_pages(connection: &Connection, depth: CheckDepth) -> rusqlite::Result<()> {
    let query = match depth {
        CheckDepth::Quick => "PRAGMA quick_check(1)",
        CheckDepth::Full => "PRAGMA integrity_check(1)",
    };
    let verdict: String = connection.query_row(query, [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(failure::damaged());
    }
    if depth == CheckDepth::Full {
        check_links(connection)?;
    }
    Ok(())
}

fn copy_pages_into(
    original: &Connection,
    file: &Path,
    key: Option<&DatabaseKey>,
) -> rusqlite::Result<()> {
    let mut copy = open_for_writing(file, key)?;
    copy.pragma_update(None, "journal_mode", "OFF")?;
    copy_pages(original, &mut copy)?;
    copy.pragma_update(None, "journal_mode", "DELETE")
}

fn copy_rows_into(
    original: &Connection,
    file: &Path,
    key: Option<&DatabaseKey>,
) -> rusqlite::Result<()> {
    let raw_key = key.map(DatabaseKey::to_raw_key).unwrap_or_default();
    let uri = file_uri(file, &format!("key={raw_key}"));
    original.pragma_update(None, "temp_store", "MEMORY")?;
    match original.execute("VACUUM INTO ?1", [uri]) {
        Ok(_) => Ok(()),
        // SQLite's own words may quote the URI, and so the key.
        Err(rusqlite::Error::SqliteFailure(code, _)) => {
            Err(rusqlite::Error::SqliteFailure(code, None))
        }
        Err(cause) => Err(cause),
    }
}

/// A file that is not there has a size of 0.
pub(super) fn size_bytes(path: &Path) -> u64 {
    path.metadata().map_or(0, |metadata| metadata.len())
}

/// Does nothing if `from` is empty or is not there.
fn copy_bytes(from: &Path, to: &Path) -> Result<()> {
    if size_bytes(from) == 0 {
        return Ok(());
    }
    let mut original = File::open(from).map_err(|cause| Error::file("read", from, &cause))?;
    files::write_replacing(to, |copy| {
        io::copy(&mut original, copy)?;
        Ok(())
    })?;
    // On Unix, closing any handle to a file drops every lock that this program has on it.
    #[cfg(unix)]
    std::mem::forget(original);
    Ok(())
}
