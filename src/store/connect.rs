//! Making a connection. Nothing here writes to the user's file.

use std::cell::RefCell;
use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::file::{copy_pages, size_bytes};
use super::{DatabaseKey, SideFile, Store, failure};
use crate::error::{DatabaseError, Result};
use crate::files;

/// How long to wait for another program that is writing.
pub(super) const BUSY_TIMEOUT: Duration = Duration::from_secs(3);
const CACHED_STATEMENTS: usize = 64;

impl Store {
    /// Connects to a file that must be there. It may still be empty, damaged or another program's.
    pub(crate) fn connect(
        path: &Path,
        key: Option<&DatabaseKey>,
        computer_id: &str,
    ) -> Result<Self> {
        Self::connect_with(path, key, computer_id, open_for_writing)
    }

    /// Like `connect`, but nothing is written to the file or beside it.
    pub(crate) fn connect_for_reading(
        path: &Path,
        key: Option<&DatabaseKey>,
        computer_id: &str,
    ) -> Result<Self> {
        Self::connect_with(path, key, computer_id, open_without_writing)
    }

    /// An empty database that is gone when it is closed. Its side files are named after `path`.
    pub(crate) fn connect_in_memory(path: &Path, computer_id: &str) -> Result<Self> {
        let connection = Connection::open_in_memory()
            .map_err(|cause| failure::explain(cause, path, computer_id))?;
        let store = Self::new(connection, path, path, computer_id);
        store.schema().migrate()?;
        Ok(store)
    }

    /// Goes on with a private copy of the database, brought up to date.
    ///
    /// `copy_key` should be thrown away afterwards, so that nobody can read what a kill leaves.
    pub(crate) fn into_private_copy(mut self, copy_key: Option<DatabaseKey>) -> Result<Self> {
        self.schema().check_is_ours()?;
        self.connection = match &copy_key {
            None => self.run(|original| {
                // Given no name, SQLite uses a file that nobody else can open and that leaves no trace.
                let mut copy = Connection::open("")?;
                copy_pages(original, &mut copy)?;
                Ok(copy)
            })?,
            // A file with no name cannot be encrypted.
            Some(key) => {
                let folder = self.copy_folder.insert(files::temporary_folder()?);
                let path = folder.path().join("copy.db");
                files::create_private_file(&path)?;
                self.file().fill(&path, Some(key), &path)?;
                self.run(|_| open_for_writing(&path, Some(key)))?
            }
        };
        self.key = copy_key;
        self.schema().migrate()?;
        Ok(self)
    }

    /// Lets go of the file. Whatever is asked of this store afterwards fails.
    pub(crate) fn close(&mut self) -> Result<()> {
        self.connection = self.run(|_| Connection::open_in_memory())?;
        Ok(())
    }

    fn connect_with(
        path: &Path,
        key: Option<&DatabaseKey>,
        computer_id: &str,
        open: fn(&Path, Option<&DatabaseKey>) -> rusqlite::Result<Connection>,
    ) -> Result<Self> {
        if !path.exists() {
            return Err(DatabaseError::Missing { path: path.into() }.into());
        }
        if !path.is_file() {
            return Err(DatabaseError::NotAFile { path: path.into() }.into());
        }
        let real_path = files::real_path(path)?;
        let connection =
            open(&real_path, key).map_err(|cause| failure::explain(cause, path, computer_id))?;
        connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        let store = Self {
            key: key.cloned(),
            ..Self::new(connection, path, &real_path, computer_id)
        };

        // Merely closing a file writes a left-over write-ahead log into it. That must not happen
        // to a file that is then refused.
        let wal = SideFile::WriteAheadLog.beside(&real_path);
        if wal.metadata().is_ok_and(|metadata| metadata.len() > 0) {
            store.skip_checkpoint_on_close()?;
        }
        store.run(|connection| connection.busy_timeout(BUSY_TIMEOUT))?;
        Ok(store)
    }

    fn new(connection: Connection, given_path: &Path, real_path: &Path, computer_id: &str) -> Self {
        Self {
            connection,
            key: None,
            copy_folder: None,
            given_path: given_path.into(),
            real_path: real_path.into(),
            computer_id: computer_id.into(),
            last_design: RefCell::default(),
            last_plan: RefCell::default(),
        }
    }

    /// Lets SQLite write its write-ahead log into the file when the connection closes.
    pub(crate) fn checkpoint_on_close(&self) -> Result<()> {
        self.run(|connection| connection.set_db_config(NO_CHECKPOINT_ON_CLOSE, false))?;
        Ok(())
    }

    pub(crate) fn skip_checkpoint_on_close(&self) -> Result<()> {
        self.run(|connection| connection.set_db_config(NO_CHECKPOINT_ON_CLOSE, true))?;
        Ok(())
    }
}

/// What the start of a file shows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FileKind {
    MissingOrEmpty,
    /// The key that was given opens it. With no key, it is not encrypted.
    Readable,
    /// It is encrypted with another key, or damaged, or no database at all.
    Unreadable,
}

/// SQLite does the reading, because on Unix closing a file drops this program's locks on it.
pub(crate) fn file_kind(path: &Path, key: Option<&DatabaseKey>) -> FileKind {
    if size_bytes(path) == 0 {
        return FileKind::MissingOrEmpty;
    }
    let version = open_read_only(path, "immutable=1", key).and_then(|connection| {
        connection.query_one("PRAGMA user_version", [], |row| row.get::<_, i64>(0))
    });
    match version {
        Err(cause) if cause.sqlite_error_code() == Some(ErrorCode::NotADatabase) => {
            FileKind::Unreadable
        }
        // Any other failure is explained when the file is opened.
        _ => FileKind::Readable,
    }
}

pub(super) fn open_for_writing(
    path: &Path,
    key: Option<&DatabaseKey>,
) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    with_key(Connection::open_with_flags(path, flags)?, key)
}

/// Even a read-only connection would make `-wal` and `-shm` files, and fail where it cannot.
fn open_without_writing(path: &Path, key: Option<&DatabaseKey>) -> rusqlite::Result<Connection> {
    if !SideFile::WriteAheadLog.beside(path).exists() {
        // No program has it open, so nothing can change it while it is copied.
        return open_read_only(path, "immutable=1", key);
    }
    if SideFile::SharedMemory.beside(path).exists() {
        return open_read_only(path, "readonly_shm=1", key);
    }
    // The log was copied along with the file. In exclusive mode SQLite indexes it in memory, and
    // without locks it can do so for a read-only file.
    let without_locks = if cfg!(windows) {
        "vfs=multipleciphers-win32-none"
    } else {
        "vfs=multipleciphers-unix-none"
    };
    let connection = open_read_only(path, without_locks, key)?;
    connection.set_db_config(NO_CHECKPOINT_ON_CLOSE, true)?;
    connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    Ok(connection)
}

fn open_read_only(
    path: &Path,
    parameter: &str,
    key: Option<&DatabaseKey>,
) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY
        | OpenFlags::SQLITE_OPEN_URI
        | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(file_uri(path, parameter), flags)?;
    with_key(connection, key)
}

fn with_key(connection: Connection, key: Option<&DatabaseKey>) -> rusqlite::Result<Connection> {
    if let Some(key) = key {
        key.apply_to(&connection)?;
    }
    Ok(connection)
}

/// Every byte of the path is escaped, so that none can be taken for a part of the URI.
pub(super) fn file_uri(path: &Path, parameter: &str) -> String {
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    let escaped: String = bytes.map(|byte| format!("%{byte:02X}")).collect();
    format!("file:{escaped}?{parameter}")
}

const NO_CHECKPOINT_ON_CLOSE: DbConfig = DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
