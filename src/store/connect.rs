//! Making a connection. Nothing here writes to the user's file.

use std::cell::RefCell;
use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::file::copy_pages;
use super::{SideFile, Store, failure};
use crate::error::{DatabaseError, Result};
use crate::files;

/// How long to wait for another program that is writing.
pub(super) const BUSY_TIMEOUT: Duration = Duration::from_secs(3);
const CACHED_STATEMENTS: usize = 64;

impl Store {
    /// Connects to a file that must be there. It may still be empty, damaged or another program's.
    pub(crate) fn connect(path: &Path, computer_id: &str) -> Result<Self> {
        Self::connect_with(path, computer_id, |real_path| {
            let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
            Connection::open_with_flags(real_path, flags)
        })
    }

    /// An empty database that is gone when it is closed. Its side files are named after `path`.
    pub(crate) fn connect_in_memory(path: &Path, computer_id: &str) -> Result<Self> {
        let connection = Connection::open_in_memory()
            .map_err(|cause| failure::explain(cause, path, computer_id))?;
        let store = Self::new(connection, path, path, computer_id);
        store.schema().migrate()?;
        Ok(store)
    }

    /// A private copy of a database, brought up to date. The file itself is only read.
    pub(crate) fn connect_to_copy(path: &Path, computer_id: &str) -> Result<Self> {
        let mut store = Self::connect_with(path, computer_id, open_without_writing)?;
        store.schema().check_is_ours()?;
        store.connection = store.run(|original| {
            // Given no name, SQLite uses a file that nobody else can open and that leaves no trace.
            let mut copy = Connection::open("")?;
            copy_pages(original, &mut copy)?;
            Ok(copy)
        })?;
        store.schema().migrate()?;
        Ok(store)
    }

    fn connect_with(
        path: &Path,
        computer_id: &str,
        open: fn(&Path) -> rusqlite::Result<Connection>,
    ) -> Result<Self> {
        if !path.exists() {
            return Err(DatabaseError::Missing { path: path.into() }.into());
        }
        if !path.is_file() {
            return Err(DatabaseError::NotAFile { path: path.into() }.into());
        }
        let real_path = files::real_path(path)?;
        let connection =
            open(&real_path).map_err(|cause| failure::explain(cause, path, computer_id))?;
        connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        let store = Self::new(connection, path, &real_path, computer_id);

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

/// Even a read-only connection would make `-wal` and `-shm` files, and fail where it cannot.
fn open_without_writing(path: &Path) -> rusqlite::Result<Connection> {
    let open = |parameter: &str| {
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY
            | OpenFlags::SQLITE_OPEN_URI
            | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        Connection::open_with_flags(format!("{}?{parameter}", file_uri(path)), flags)
    };
    if !SideFile::WriteAheadLog.beside(path).exists() {
        // No program has it open, so nothing can change it while it is copied.
        return open("immutable=1");
    }
    if SideFile::SharedMemory.beside(path).exists() {
        return open("readonly_shm=1");
    }
    // The log was copied along with the file. In exclusive mode SQLite indexes it in memory, and
    // without locks it can do so for a read-only file.
    let connection = open(if cfg!(windows) {
        "vfs=win32-none"
    } else {
        "vfs=unix-none"
    })?;
    connection.set_db_config(NO_CHECKPOINT_ON_CLOSE, true)?;
    connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    Ok(connection)
}

/// Every byte is escaped, so that none can be taken for a part of the URI.
fn file_uri(path: &Path) -> String {
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    let escaped: String = bytes.map(|byte| format!("%{byte:02X}")).collect();
    format!("file:{escaped}")
}

const NO_CHECKPOINT_ON_CLOSE: DbConfig = DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
