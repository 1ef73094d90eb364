//! SQLite: one file that holds participants, protocols and every session's log.

mod allocations;
mod audit;
mod backup;
mod check;
mod erase;
mod events;
mod fault;
mod live;
mod merge;
mod migrations;
mod participants;
mod pin;
mod references;
mod sessions;
mod settings;
mod shelf;
mod studies;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, Params, Row, Transaction, TransactionBehavior};

pub(crate) use allocations::Assignment;
pub(crate) use audit::{Amendment, AuditEntry, Change};
pub(crate) use live::LiveSession;
pub(crate) use merge::{Differences, MergeRules, SameCode};
pub(crate) use participants::code_key;
pub(crate) use sessions::NewSession;
pub(crate) use shelf::{Backup, NEWEST_KEPT, Occasion, Shelf};

use crate::error::{Error, Result};
use crate::files::{self, MEGABYTE};
use crate::formats::locale::Languages;
use crate::research::study::Design;
use fault::Fault;

const BUSY_TIMEOUT: Duration = Duration::from_secs(3);
/// A larger file would take too long to look through at every start. Its backups are still verified.
const LARGEST_CHECKED_AT_START_MB: u64 = 8;
/// Beyond the room for a backup. A session takes far less, but other programs fill disks too.
const SPARE_SPACE_MB: u64 = 100;

pub(crate) struct Store {
    connection: Connection,
    /// As the user gave it, for messages.
    given_path: PathBuf,
    /// The same for every way of naming the file.
    real_path: PathBuf,
    /// The study file that was last read, and what it says.
    last_design: RefCell<(String, Design)>,
}

impl Store {
    /// The database in the user's local data folder, which is neither synced nor roamed.
    pub(crate) fn default_path() -> Result<PathBuf> {
        let folders = directories::BaseDirs::new();
        let folders = folders.ok_or_else(|| {
            Error::new("This account has no home folder. Name a database with --db FILE.")
        })?;
        Ok(folders.data_local_dir().join("hanoi-lab").join("hanoi.db"))
    }

    /// Opens the database, making it if need be.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        if !path.exists() {
            files::create_private(path)?;
            Shelf::of(path).keep_latest_for_good()?;
            return Self::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?.take_into_use();
        }
        Self::open_existing(path)
    }

    /// A database that is gone when it is closed, for trying a protocol.
    pub(crate) fn in_memory() -> Result<Self> {
        let path = std::env::temp_dir().join(format!("hanoi-try-{}", uuid::Uuid::new_v4()));
        let connection =
            Connection::open_in_memory().map_err(|cause| Fault::from(cause).explain(&path))?;
        let store = Self {
            connection,
            real_path: path.clone(),
            given_path: path,
            last_design: RefCell::default(),
        };
        store.migrate().map(|()| store)
    }

    /// Opens a database that must be there, and marks as interrupted any session whose program died.
    pub(crate) fn open_existing(path: &Path) -> Result<Self> {
        let store = Self::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        if store.size_bytes() == 0 && store.shelf().latest().is_some() {
            return Err(
                Fault::Unusable("the file is empty, though it once held data.".into())
                    .explain(path),
            );
        }
        store.take_into_use()
    }

    /// A further connection to a database that this program has open.
    pub(crate) fn reopen(path: &Path) -> Result<Self> {
        let store = Self::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        store.migrate()?;
        store.fold_log_in_on_close(true)?;
        store.close_abandoned_sessions().map(|()| store)
    }

    /// Nothing is written until the file is known to be ours, and whole.
    fn take_into_use(self) -> Result<Self> {
        let is_outdated = self.is_outdated()?;
        if self.size_bytes() <= LARGEST_CHECKED_AT_START_MB * MEGABYTE {
            self.read(|connection| check::verify_pages(connection, check::Depth::Quick))?;
        }
        if is_outdated {
            self.back_up(Occasion::Upgrade).map_err(|error| {
                format!(
                    "The database must be upgraded, and is backed up first. That failed: {error}"
                )
            })?;
        }
        self.migrate()?;
        self.fold_log_in_on_close(true)?;
        self.close_abandoned_sessions()?;
        self.settle_erasures().map(|()| self)
    }

    fn fold_log_in_on_close(&self, fold: bool) -> Result<()> {
        self.read(|connection| {
            Ok(connection
                .set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !fold)
                .map(drop)?)
        })
    }

    fn size_bytes(&self) -> u64 {
        [self.real_path.clone(), self.side_file("wal")]
            .iter()
            .filter_map(|path| path.metadata().ok())
            .map(|about| about.len())
            .sum()
    }

    /// A private copy of a database, brought up to date. The file itself is only read.
    fn open_copy(path: &Path) -> Result<Self> {
        let mut store = Self::connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        store.check_is_ours()?;
        store.connection = store.read(|original| {
            // With no name, SQLite keeps it in a file that nobody else can open and that leaves no trace.
            let mut copy = Connection::open("")?;
            copy_pages(original, &mut copy).map(|()| copy)
        })?;
        store.migrate().map(|()| store)
    }

    fn connect(path: &Path, access: OpenFlags) -> Result<Self> {
        if !path.is_file() {
            let cause = if path.exists() {
                "this is not a file"
            } else {
                "there is no database here"
            };
            return Err(format!(
                "{}: {cause}. Check the name, or give a session first.",
                path.display()
            )
            .into());
        }
        let real_path = files::real_path(path)?;
        let connection =
            Connection::open_with_flags(&real_path, access | OpenFlags::SQLITE_OPEN_NO_MUTEX);
        let connection = connection.map_err(|cause| Fault::from(cause).explain(path))?;
        connection.set_prepared_statement_cache_capacity(64);
        let store = Self {
            connection,
            given_path: path.into(),
            real_path,
            last_design: RefCell::default(),
        };
        // Merely closing a file would write a left-over log into it, even one that is then refused.
        store.fold_log_in_on_close(
            !store
                .side_file("wal")
                .metadata()
                .is_ok_and(|log| log.len() > 0),
        )?;
        store
            .read(|connection| Ok(connection.busy_timeout(BUSY_TIMEOUT)?))
            .map(|()| store)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.real_path
    }

    /// Advice, if the file seems to be in a folder that another program copies while it is open.
    pub(crate) fn location_warning(&self) -> Option<String> {
        files::looks_synced_or_remote(&self.real_path).then(|| {
            format!(
                "{} seems to be in a synced or network folder, where databases can be damaged. \
                 Keep it on this computer's own disk, and share exports instead.",
                self.given_path.display()
            )
        })
    }

    /// What could keep a session or its backup from being stored.
    pub(crate) fn storage_warnings(&self) -> Vec<String> {
        let shelf = self.shelf();
        let backups = Some(shelf.folder()).filter(|folder| shelf.is_chosen() && folder.is_dir());
        let low_space = [
            (
                "database",
                Some(files::folder_of(&self.real_path).to_owned()),
            ),
            ("backups", backups),
        ]
        .into_iter()
        .filter_map(|(what, folder)| {
            space_warning(what, fs4::available_space(folder?).ok()?, self.size_bytes())
        });
        low_space.chain(shelf.warning()).collect()
    }

    /// A folder of the site's own files, such as `locales`, beside the database.
    pub(crate) fn site_folder(&self, name: &str) -> PathBuf {
        files::folder_of(&self.real_path).join(name)
    }

    pub(crate) fn languages(&self) -> Languages {
        Languages::find(&self.site_folder("locales"))
    }

    fn side_file(&self, suffix: &str) -> PathBuf {
        side_file(&self.real_path, suffix)
    }

    fn rows<T>(
        &self,
        query: &str,
        values: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        self.read(|connection| {
            Ok(connection
                .prepare_cached(query)?
                .query_map(values, read)?
                .collect::<Result<_, _>>()?)
        })
    }

    fn change(&self, statement: &str, values: impl Params) -> Result<()> {
        self.write(|connection| {
            Ok(connection
                .prepare_cached(statement)?
                .execute(values)
                .map(drop)?)
        })
    }

    fn read<T>(&self, query: impl FnOnce(&Connection) -> Result<T, Fault>) -> Result<T> {
        query(&self.connection).map_err(|fault| fault.explain(&self.given_path))
    }

    /// Everything that `work` stores is committed together, and synced, or none of it is.
    pub(crate) fn atomically<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Immediate, work)
    }

    /// Everything that `work` reads is of one moment, whatever is being written meanwhile.
    pub(crate) fn snapshot<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Deferred, work)
    }

    pub(crate) fn is_in_transaction(&self) -> bool {
        !self.connection.is_autocommit()
    }

    /// Does `work` to see what would come of it, and keeps nothing.
    pub(crate) fn rehearse<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let mut outcome = None;
        let undone = self.atomically(|| {
            outcome = Some(work());
            Err(Error::new("A rehearsal is never committed."))
        });
        outcome.unwrap_or(undone)
    }

    fn transaction<T>(
        &self,
        behaviour: TransactionBehavior,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if self.is_in_transaction() {
            return work();
        }
        let explain = |cause| Fault::from(cause).explain(&self.given_path);
        let transaction =
            Transaction::new_unchecked(&self.connection, behaviour).map_err(explain)?;
        let result = work()?;
        transaction.commit().map_err(explain)?;
        Ok(result)
    }

    fn write<T>(&self, change: impl FnOnce(&Connection) -> Result<T, Fault>) -> Result<T> {
        self.atomically(|| self.read(change))
    }
}

fn side_file(database: &Path, suffix: &str) -> PathBuf {
    let mut path = database.to_owned();
    path.as_mut_os_string().push(format!("-{suffix}"));
    path
}

fn space_warning(what: &str, free_bytes: u64, database_bytes: u64) -> Option<String> {
    (free_bytes < SPARE_SPACE_MB * MEGABYTE + database_bytes).then(|| {
        format!(
            "Only {} MB is free on the disk of the {what}. Free some space before the session.",
            free_bytes / MEGABYTE
        )
    })
}

/// Copies one moment of a database, whatever is being written to it meanwhile.
fn copy_pages(from: &Connection, to: &mut Connection) -> Result<(), Fault> {
    match rusqlite::backup::Backup::new(from, to)?.step(-1)? {
        rusqlite::backup::StepResult::Done => Ok(()),
        _ => Err(Fault::busy()),
    }
}
