//! The database file, and what SQLite reports.

use std::fmt;
use std::path::PathBuf;

use chrono::NaiveDateTime;
use hanoi_core::scoring::ScoringError;
use hanoi_core::session::SessionError;
use hanoi_core::text::{bounded_lines, counted, quoted};

use super::Error;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum DatabaseError {
    #[error("This account has no home folder. Name a database with --db FILE.")]
    NoHomeFolder,
    #[error("{path}: there is no database here. Check the name, or give a session first.")]
    Missing { path: PathBuf },
    #[error("{path}: this is not a file. Check the name, or give a session first.")]
    NotAFile { path: PathBuf },
    #[error("{path}: the disk is full. Free some space, and try again.")]
    DiskFull { path: PathBuf },
    #[error("{path}: another program has the database locked. Close that program, and try again.")]
    Locked { path: PathBuf },
    #[error(
        "{path}: the database or its folder cannot be written. Check their permissions, and try \
         again."
    )]
    Unwritable { path: PathBuf },
    #[error(
        "{path}: this is not a Hanoi Lab database, or its start is damaged. It was left as it is. \
         {advice} A protected database needs its key file, {path}-keys, or its recovery key."
    )]
    NotADatabase {
        path: PathBuf,
        advice: RestoreAdvice,
    },
    #[error("{path}: the database is damaged. It was left as it is. {advice}")]
    Damaged {
        path: PathBuf,
        advice: RestoreAdvice,
    },
    #[error("{path}: the file is empty, though it once held data. {advice}")]
    Emptied {
        path: PathBuf,
        advice: RestoreAdvice,
    },
    #[error(
        "{path}: this database was made by a newer Hanoi Lab. It was left as it is; update the \
         program to open it. {advice}"
    )]
    FromNewerRelease {
        path: PathBuf,
        advice: RestoreAdvice,
    },
    #[error(
        "{path}: this database belongs to another program. It was left as it is; choose another \
         file."
    )]
    Foreign { path: PathBuf },
    #[error(
        "{path}: this may not be a database at all, and was left as it is. To replace it, move it \
         away first."
    )]
    PerhapsForeign { path: PathBuf },
    #[error("{path}: this file is empty. Copy the database again.")]
    EmptyCopy { path: PathBuf },
    /// Any other failure that SQLite reports.
    #[error(
        "{path}: the database failed: {cause}. Check that its disk is connected and has space, and \
         try again."
    )]
    Sqlite { path: PathBuf, cause: String },
    /// One session cannot be read. The rest of the database may be whole.
    #[error("{path}: {log} To go on without it, mark it as excluded. {advice}")]
    DamagedLog {
        path: PathBuf,
        log: Box<DamagedLog>,
        advice: RestoreAdvice,
    },
    #[error(
        "{path}: {}.\n{}\n{advice}",
        counted(faults.len(), "fault"),
        bounded_lines(faults.iter())
    )]
    FailedCheck {
        path: PathBuf,
        faults: Vec<CheckFault>,
        advice: RestoreAdvice,
    },
    #[error(
        "{path}: {}.\n{}\nThose scores have been thrown away, and will be worked out again from \
         the logs. Save any study report again. Exports never use them.",
        counted(faults.len(), "fault"),
        bounded_lines(faults.iter())
    )]
    SummariesDiffered {
        path: PathBuf,
        faults: Vec<CheckFault>,
    },
    /// `work` is a word such as "merging".
    #[error(
        "A session is being given with this database, and {work} could hold it up. Wait for its \
         end."
    )]
    SessionRunning { work: &'static str },
    #[error(
        "{path}: another copy of Hanoi Lab is using an older file of this name. Close it first."
    )]
    OlderFileInUse { path: PathBuf },
    #[error("Hanoi Lab made an event that it cannot accept: {cause}. Please report this.")]
    RejectedEvent { cause: SessionError },
    #[error("That cannot be stored: {cause}. Choose a plainer name.")]
    UnstorableSetting { cause: String },
}

/// What to do about a database that cannot be used.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum RestoreAdvice {
    LatestBackup {
        made_at: NaiveDateTime,
        path: PathBuf,
    },
    NoBackup,
}

/// How the time of a backup is shown to the user.
pub(crate) const BACKUP_TIME_FORMAT: &str = "%-d %b %Y, %H:%M";

impl fmt::Display for RestoreAdvice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LatestBackup { made_at, path } => write!(
                out,
                "Its latest backup, of {}, is {}. Restore it in the window, or with hanoi restore.",
                made_at.format(BACKUP_TIME_FORMAT),
                path.display()
            ),
            Self::NoBackup => {
                out.write_str("No backup of it is known. Keep the file, and use another copy.")
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error(
    "The log of session {session_uid} of {} is damaged ({fault}).",
    quoted(code)
)]
pub(crate) struct DamagedLog {
    pub(crate) session_uid: String,
    pub(crate) code: String,
    pub(crate) fault: LogFault,
}

/// Events are numbered from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum LogFault {
    #[error("it is empty")]
    Empty,
    #[error("event {number}: it is missing")]
    MissingEvent { number: i64 },
    #[error("event {number}: it cannot be read")]
    UnreadableEvent { number: i64 },
    /// The event cannot follow those before it.
    #[error("event {number}: {cause}")]
    ImpossibleEvent { number: i64, cause: SessionError },
    #[error("{cause}")]
    Unscorable { cause: ScoringError },
}

/// One thing that a check of the whole database found.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum CheckFault {
    /// `kind` is SQLite's word, such as "table" or "trigger".
    #[error("The {kind} {name} has been removed or changed.")]
    SchemaChanged { kind: String, name: String },
    #[error("The guard of the log has been switched off.")]
    LogUnguarded,
    #[error("The audit trail cannot be checked: {0}")]
    UnreadableAudit(Box<Error>),
    #[error("The audit trail's entry of {made_at} has been changed.")]
    AuditEntryChanged { made_at: String },
    #[error("The audit trail's entry of {made_at} was added by another program.")]
    AuditEntryAdded { made_at: String },
    #[error("The audit trail has lost {count} of its entries.")]
    AuditEntriesRemoved { count: usize },
    #[error("The audit trail's chain of hashes is broken at link {position}.")]
    AuditChainBroken { position: i64 },
    #[error("The text of the protocol {name} no longer has its hash {sha256}.")]
    ProtocolAltered { name: String, sha256: String },
    #[error(transparent)]
    UnreadableStudy(Box<Error>),
    #[error(transparent)]
    Log(Box<DamagedLog>),
    #[error(
        "The stored scores of {}'s session {session_uid} differ from its log.",
        quoted(code)
    )]
    SummaryDiffers { session_uid: String, code: String },
}
