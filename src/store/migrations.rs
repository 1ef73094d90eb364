//! The schema's history. A new database is built by the same steps that upgrade an old one.

use rusqlite::{Connection, ErrorCode};

use super::{BUSY_TIMEOUT, Fault, Store};
use crate::error::Result;

/// "HANO", in the file's header.
const APPLICATION_ID: i32 = 0x4841_4e4f;

/// The file's `user_version` counts how many of these it has had. Never edit a released one.
const MIGRATIONS: &[&str] = &[
    include_str!("../../migrations/001_sessions.sql"),
    include_str!("../../migrations/002_studies.sql"),
];

impl Store {
    pub(super) fn migrate(&self) -> Result<()> {
        // Looked at first, so that a file which is not ours is refused before anything is written.
        let up_to_date = self.read(pending_migrations)?.is_empty();
        self.read(configure)?;
        if up_to_date {
            return Ok(());
        }
        // Rebuilding a table breaks its links for a moment. They are checked before the commit.
        self.read(|connection| Ok(connection.pragma_update(None, "foreign_keys", false)?))?;
        self.write(|connection| {
            for migration in pending_migrations(connection)? {
                connection.execute_batch(migration)?;
            }
            if connection.prepare("PRAGMA foreign_key_check")?.exists([])? {
                return Err(Fault::damaged());
            }
            connection.pragma_update(None, "application_id", APPLICATION_ID)?;
            Ok(connection.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?)
        })?;
        self.read(configure)
    }

    /// Whether it holds data of an earlier release.
    pub(super) fn is_outdated(&self) -> Result<bool> {
        Ok((1..MIGRATIONS.len()).contains(&self.read(pending_migrations)?.len()))
    }

    /// Lets through a file that is damaged, or from a newer release.
    pub(super) fn check_is_not_foreign(&self) -> Result<()> {
        self.read(|connection| match pending_migrations(connection) {
            Err(foreign @ Fault::Content(_)) => Err(foreign),
            Err(Fault::Sqlite(cause))
                if cause.sqlite_error_code() == Some(ErrorCode::NotADatabase) && self.shelf().backups().is_empty() =>
            {
                Err(Fault::Content(
                    "this may not be a database at all, and was left as it is. To replace it, move it away first."
                        .into(),
                ))
            }
            _ => Ok(()),
        })
    }

    /// Refuses an empty file too, which is what a copy that failed leaves.
    pub(super) fn check_is_ours(&self) -> Result<()> {
        self.read(|connection| match pending_migrations(connection)?.len() {
            pending if pending == MIGRATIONS.len() => Err(Fault::Content(
                "this file is empty. Copy the database again.".into(),
            )),
            _ => Ok(()),
        })
    }
}

fn pending_migrations(connection: &Connection) -> Result<&'static [&'static str], Fault> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) \
                 FROM pragma_application_id, pragma_user_version";
    let (application, version, tables): (i32, i64, u32) =
        connection.query_one(query, [], |row| row.try_into())?;
    if application != APPLICATION_ID && (application, version, tables) != (0, 0, 0) {
        return Err(Fault::Content(
            "this database belongs to another program. It was left as it is; choose another file."
                .into(),
        ));
    }
    usize::try_from(version).ok().and_then(|version| MIGRATIONS.get(version..)).ok_or_else(|| {
        Fault::Unusable(
            "this database was made by a newer Hanoi Lab. It was left as it is; update the program to open it.".into(),
        )
    })
}

fn configure(connection: &Connection) -> Result<(), Fault> {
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
                std::thread::sleep(BUSY_TIMEOUT / TRIES)
            }
            done => return Ok(done?),
        }
    }
    Ok(connection.pragma_update(None, "journal_mode", "WAL")?)
}
