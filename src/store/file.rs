//! The database as a whole file: verifying its pages, copying it and replacing it.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, OpenFlags};

use super::schema::check_links;
use super::{SideFile, Store, failure};
use crate::error::{Error, Result};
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

    /// Writes one closed file that needs no other beside it. It appears only once it is verified.
    pub(crate) fn write_copy(&self, path: &Path) -> Result<()> {
        let store = self.store;
        let draft = AtomicFile::new(path)?;
        match write_verified_copy(&store.connection, draft.path()) {
            Ok(()) => draft.commit(),
            // Damage comes from the original. Any other failure is at the copy's place.
            Err(cause) if failure::is_damage(&cause) => Err(store.explain(cause)),
            Err(cause) => Err(failure::explain(cause, path, &store.computer_id)),
        }
    }

    /// Copies the file and its write-ahead log byte for byte, which works even if they are damaged.
    pub(crate) fn write_raw_copy(&self, path: &Path) -> Result<()> {
        let original = &self.store.real_path;
        let wal = SideFile::WriteAheadLog;
        copy_bytes(&wal.beside(original), &wal.beside(path))?;
        copy_bytes(original, path)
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
        let path = target.real_path.clone();
        drop(target);
        // A write-ahead log that was left beside the new file would be taken for its own.
        remove_if_there(&SideFile::WriteAheadLog.beside(&path))?;
        remove_if_there(&SideFile::SharedMemory.beside(&path))?;
        self.write_copy(&path)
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

fn write_verified_copy(original: &Connection, path: &Path) -> rusqlite::Result<()> {
    let mut copy = Connection::open(path)?;
    copy.pragma_update(None, "journal_mode", "OFF")?;
    copy_pages(original, &mut copy)?;
    copy.pragma_update(None, "journal_mode", "DELETE")?;
    drop(copy);
    let written = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    verify_pages(&written, CheckDepth::Full)
}

/// A file that is not there has a size of 0.
fn size_bytes(path: &Path) -> u64 {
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

fn remove_if_there(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
            Err(Error::file("remove", path, &cause))
        }
        _ => Ok(()),
    }
}
