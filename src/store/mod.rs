//! SQLite: one file that holds participants, protocols and every session's log.
//!
//! `Store` is the connection and its transactions. Each subject has a small handle, such as
//! `store.participants()`. The store makes no decision about what a user may do, and reads no
//! clock: times, random ids and names are handed in.

mod allocations;
mod audit_chain;
mod audit_log;
mod backup_folders;
mod cells;
mod connect;
mod containment;
mod database_key;
mod erasures;
mod events;
mod failure;
mod file;
mod key_file;
mod links;
mod pages;
mod participants;
mod passphrase_hash;
mod references;
mod schema;
mod session_lock;
mod sessions;
mod settings;
mod side_file;
mod studies;
mod summaries;

use std::cell::RefCell;
use std::path::{Path, PathBuf};

// It has no Rust in it. Naming it links the SQLite that rusqlite calls.
use hanoi_sqlite as _;
use rusqlite::{Connection, Params, Row, Transaction, TransactionBehavior};

pub(crate) use allocations::{Assignment, Origin, SiteSeed};
pub(crate) use audit_log::{AuditEntry, AuditKind, AuditStamp, Change};
pub(crate) use backup_folders::{Backup, BackupFolders, BackupReason, NEWEST_KEPT};
pub(crate) use connect::{FileKind, file_kind};
pub(crate) use database_key::DatabaseKey;
pub(crate) use erasures::{ErasedRecords, erasure_marker, moved_marker};
pub(crate) use file::CheckDepth;
pub(crate) use key_file::{KeyFile, SealedKey};
pub(crate) use links::{Link, LinkId, LinkTerms, LinkedProtocol};
pub(crate) use pages::{NewPage, Page, PageState};
pub(crate) use participants::Identity;
pub(crate) use passphrase_hash::HashSettings;
pub(crate) use session_lock::SessionLock;
pub(crate) use side_file::SideFile;
pub(crate) use summaries::PackedSummary;

use crate::error::Result;

pub(crate) struct Store {
    connection: Connection,
    /// What the connection's file is encrypted with.
    key: Option<DatabaseKey>,
    /// Where an encrypted private copy is. It is removed after the connection has closed.
    copy_folder: Option<tempfile::TempDir>,
    /// The path as the user gave it, for messages.
    given_path: PathBuf,
    /// The path that is the same for every way of naming the file.
    real_path: PathBuf,
    /// Tells this computer's backups from those of a copy of the database elsewhere.
    computer_id: String,
    last_design: RefCell<studies::ParsedDesign>,
    last_plan: RefCell<events::LastPlan>,
}

/// The subjects.
impl Store {
    pub(crate) fn participants(&self) -> participants::Participants<'_> {
        participants::Participants { store: self }
    }

    pub(crate) fn sessions(&self) -> sessions::Sessions<'_> {
        sessions::Sessions { store: self }
    }

    pub(crate) fn events(&self) -> events::Events<'_> {
        events::Events { store: self }
    }

    pub(crate) fn links(&self) -> links::Links<'_> {
        links::Links { store: self }
    }

    pub(crate) fn pages(&self) -> pages::Pages<'_> {
        pages::Pages { store: self }
    }

    pub(crate) fn summaries(&self) -> summaries::Summaries<'_> {
        summaries::Summaries { store: self }
    }

    pub(crate) fn studies(&self) -> studies::Studies<'_> {
        studies::Studies { store: self }
    }

    pub(crate) fn allocations(&self) -> allocations::Allocations<'_> {
        allocations::Allocations { store: self }
    }

    pub(crate) fn audit_log(&self) -> audit_log::AuditLog<'_> {
        audit_log::AuditLog { store: self }
    }

    pub(crate) fn audit_chain(&self) -> audit_chain::AuditChain<'_> {
        audit_chain::AuditChain { store: self }
    }

    pub(crate) fn settings(&self) -> settings::Settings<'_> {
        settings::Settings { store: self }
    }

    pub(crate) fn references(&self) -> references::References<'_> {
        references::References { store: self }
    }

    pub(crate) fn erasures(&self) -> erasures::Erasures<'_> {
        erasures::Erasures { store: self }
    }

    pub(crate) fn schema(&self) -> schema::Schema<'_> {
        schema::Schema { store: self }
    }

    pub(crate) fn file(&self) -> file::DatabaseFile<'_> {
        file::DatabaseFile { store: self }
    }

    pub(crate) fn backup_folders(&self) -> BackupFolders {
        BackupFolders::load(&self.real_path, &self.computer_id)
    }

    /// The path that is the same for every way of naming the file.
    pub(crate) fn path(&self) -> &Path {
        &self.real_path
    }

    /// The path as the user gave it, for messages.
    pub(crate) fn given_path(&self) -> &Path {
        &self.given_path
    }

    /// `None` unless the database is protected.
    pub(crate) fn key(&self) -> Option<&DatabaseKey> {
        self.key.as_ref()
    }

    /// Lets a test do what another program could do to the file.
    #[cfg(test)]
    pub(crate) fn connection(&self) -> &Connection {
        &self.connection
    }
}

/// Transactions. One that is started inside another becomes part of the outer one.
impl Store {
    /// Everything that `work` stores is committed together and synced, or none of it is.
    pub(crate) fn atomically<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Immediate, work)
    }

    /// Everything that `work` reads is of one moment, whatever is being written meanwhile.
    pub(crate) fn snapshot<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Deferred, work)
    }

    /// Does `work` to see what would come of it, and keeps nothing.
    ///
    /// This must be the outermost transaction.
    pub(crate) fn dry_run<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let _rolled_back_on_drop = self.begin(TransactionBehavior::Immediate)?;
        work()
    }

    /// SQLite ends a transaction by itself after some failures, such as a full disk.
    pub(crate) fn is_in_transaction(&self) -> bool {
        !self.connection.is_autocommit()
    }

    fn transaction<T>(
        &self,
        behaviour: TransactionBehavior,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if self.is_in_transaction() {
            return work();
        }
        let transaction = self.begin(behaviour)?;
        let value = work()?;
        transaction.commit().map_err(|cause| self.explain(cause))?;
        Ok(value)
    }

    fn begin(&self, behaviour: TransactionBehavior) -> Result<Transaction<'_>> {
        Transaction::new_unchecked(&self.connection, behaviour).map_err(|cause| self.explain(cause))
    }
}

/// How the handles run their SQL.
impl Store {
    /// Runs `work` on the connection, and turns SQLite's error into ours.
    fn run<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        work(&self.connection).map_err(|cause| self.explain(cause))
    }

    /// Like `run`, but in a transaction.
    fn write<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        self.atomically(|| self.run(work))
    }

    fn execute(&self, statement: &str, values: impl Params) -> Result<()> {
        self.write(|connection| connection.prepare_cached(statement)?.execute(values))?;
        Ok(())
    }

    /// Returns the id of the new row.
    fn insert(&self, statement: &str, values: impl Params) -> Result<i64> {
        self.write(|connection| connection.prepare_cached(statement)?.insert(values))
    }

    fn rows<T>(
        &self,
        query: &str,
        values: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        self.run(|connection| {
            connection
                .prepare_cached(query)?
                .query_map(values, read)?
                .collect()
        })
    }

    /// The first column of every row.
    fn column<T: rusqlite::types::FromSql>(
        &self,
        query: &str,
        values: impl Params,
    ) -> Result<Vec<T>> {
        self.rows(query, values, |row| row.get(0))
    }

    /// The value of a query that has one column and at most one row.
    fn value<T: rusqlite::types::FromSql>(
        &self,
        query: &str,
        values: impl Params,
    ) -> Result<Option<T>> {
        Ok(self.column(query, values)?.pop())
    }

    fn exists(&self, query: &str, values: impl Params) -> Result<bool> {
        self.run(|connection| connection.prepare_cached(query)?.exists(values))
    }
}
