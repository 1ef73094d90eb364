//! The schema's history. A new database is built by the same steps that upgrade an old one.

use rusqlite::{Connection, ErrorCode};

use super::connect::BUSY_TIMEOUT;
use super::{Store, failure};
use crate::error::database::CheckFault;
use crate::error::{DatabaseError, Error, Result};

/// "HANO", in the file's header.
const APPLICATION_ID: i32 = 0x4841_4e4f;

/// The file's `user_version` counts how many of these it has had. Never edit a released one.
const MIGRATIONS: &[&str] = &[
    include_str!("../../migrations/001_sessions.sql"),
    include_str!("../../migrations/002_studies.sql"),
    include_str!("../../migrations/003_home_sites.sql"),
    include_str!("../../migrations/004_summaries.sql"),
    include_str!("../../migrations/005_links.sql"),
    AUDIT_CHAIN_MIGRATION,
];
const AUDIT_CHAIN_MIGRATION: &str = include_str!("../../migrations/006_audit_chain.sql");

pub(crate) struct Schema<'a> {
    pub(super) store: &'a Store,
}

/// What a file says about whose it is.
struct Header {
    application_id: i32,
    version: i64,
    object_count: u32,
}

/// A table, an index or a trigger.
#[derive(PartialEq)]
struct SchemaObject {
    kind: String,
    name: String,
    sql: Option<String>,
}

impl Schema<'_> {
    /// Sets the connection up, and applies the migrations that the file has not had.
    pub(crate) fn migrate(&self) -> Result<()> {
        let store = self.store;
        // This comes first, so that a file which is not ours is refused before anything is written.
        let is_up_to_date = self.pending_migrations()?.is_empty();
        store.run(configure)?;
        if store.key().is_some() {
            store.run(keep_decrypted_pages)?;
        }
        if is_up_to_date {
            return Ok(());
        }
        // Rebuilding a table breaks its links for a moment. They are checked before the commit.
        store.run(|connection| connection.pragma_update(None, "foreign_keys", false))?;
        store.atomically(|| self.apply_pending_migrations())?;
        store.run(configure)
    }

    fn apply_pending_migrations(&self) -> Result<()> {
        // They are read again, because another program may have applied them meanwhile.
        let pending = self.pending_migrations()?;
        self.store.run(|connection| {
            for migration in pending {
                connection.execute_batch(migration)?;
            }
            check_links(connection)?;
            connection.pragma_update(None, "application_id", APPLICATION_ID)?;
            connection.pragma_update(None, "user_version", MIGRATIONS.len() as u32)
        })?;
        // At any later time, an entry without a link has been added by another program.
        if pending.contains(&AUDIT_CHAIN_MIGRATION) {
            self.store.audit_chain().link_every_entry()?;
        }
        self.store.participants().renew_keys()
    }

    /// Whether the file holds data of an earlier release.
    pub(crate) fn is_outdated(&self) -> Result<bool> {
        let pending_count = self.pending_migrations()?.len();
        Ok(pending_count > 0 && pending_count < MIGRATIONS.len())
    }

    /// Refuses another program's file. Accepts one that is damaged, or from a newer release.
    pub(crate) fn check_is_not_foreign(&self) -> Result<()> {
        let Err(Error::Database(error)) = self.pending_migrations() else {
            return Ok(());
        };
        match error {
            DatabaseError::Foreign { .. } => Err(error.into()),
            DatabaseError::NotADatabase { path, .. }
                if self.store.backup_folders().backups().is_empty() =>
            {
                Err(DatabaseError::PerhapsForeign { path }.into())
            }
            _ => Ok(()),
        }
    }

    /// Refuses an empty file too, which is what a failed copy leaves.
    pub(super) fn check_is_ours(&self) -> Result<()> {
        if self.pending_migrations()?.len() == MIGRATIONS.len() {
            let path = self.store.given_path.clone();
            return Err(DatabaseError::EmptyCopy { path }.into());
        }
        Ok(())
    }

    /// Whatever a new database has that this one lacks, such as a trigger that guards the log.
    pub(crate) fn faults(&self) -> Result<Vec<CheckFault>> {
        let store = self.store;
        let present = self.objects()?;
        let new_store = Store::connect_in_memory(&store.given_path, &store.computer_id)?;
        let mut faults = Vec::new();
        for object in new_store.schema().objects()? {
            if !present.contains(&object) {
                faults.push(CheckFault::SchemaChanged {
                    kind: object.kind,
                    name: object.name,
                });
            }
        }
        // If this table is missing, that has been reported above.
        let is_unguarded = store.exists("SELECT 1 FROM erasure_under_way", []);
        if is_unguarded.unwrap_or(false) {
            faults.push(CheckFault::LogUnguarded);
        }
        Ok(faults)
    }

    fn objects(&self) -> Result<Vec<SchemaObject>> {
        // A program that was built on Windows may have written carriage returns.
        let query = "SELECT type, name, replace(sql, char(13), '') FROM sqlite_schema";
        self.store.rows(query, [], |row| {
            Ok(SchemaObject {
                kind: row.get(0)?,
                name: row.get(1)?,
                sql: row.get(2)?,
            })
        })
    }

    fn pending_migrations(&self) -> Result<&'static [&'static str]> {
        let header = self.store.run(read_header)?;
        let path = self.store.given_path.clone();
        let is_blank =
            header.application_id == 0 && header.version == 0 && header.object_count == 0;
        if header.application_id != APPLICATION_ID && !is_blank {
            return Err(DatabaseError::Foreign { path }.into());
        }
        if let Ok(applied_count) = usize::try_from(header.version)
            && let Some(pending) = MIGRATIONS.get(applied_count..)
        {
            return Ok(pending);
        }
        let advice = self.store.backup_folders().restore_advice();
        Err(DatabaseError::FromNewerRelease { path, advice }.into())
    }
}

fn read_header(connection: &Connection) -> rusqlite::Result<Header> {
    connection.query_one(include_str!("sql/select_header.sql"), [], |row| {
        Ok(Header {
            application_id: row.get(0)?,
            version: row.get(1)?,
            object_count: row.get(2)?,
        })
    })
}

/// Fails if a row refers to one that is not there.
pub(super) fn check_links(connection: &Connection) -> rusqlite::Result<()> {
    let query = include_str!("sql/select_broken_links.sql");
    if connection.prepare(query)?.exists([])? {
        return Err(failure::damaged());
    }
    Ok(())
}

/// Decrypting a page again costs far more than reading it again. This holds a large study's summaries.
fn keep_decrypted_pages(connection: &Connection) -> rusqlite::Result<()> {
    const CACHED_PAGES: u32 = 8192;
    connection.pragma_update(None, "cache_size", CACHED_PAGES)
}

fn configure(connection: &Connection) -> rusqlite::Result<()> {
    // A commit survives a power cut only with a full sync, which macOS must be asked for by name.
    connection.execute_batch(
        "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;",
    )?;
    // With a write-ahead log, an export never blocks a session. SQLite does not wait its turn for
    // this one change, so two programs that make a database at once must wait here.
    const TRIES: u32 = 100;
    for _ in 1..TRIES {
        match connection.pragma_update(None, "journal_mode", "WAL") {
            Err(cause) if cause.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
                std::thread::sleep(BUSY_TIMEOUT / TRIES);
            }
            outcome => return outcome,
        }
    }
    connection.pragma_update(None, "journal_mode", "WAL")
}
