//! What tests in several modules share.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use chrono::{DateTime, FixedOffset};

pub(crate) use hanoi_core::testing::*;

use crate::actions::examiners::NewPassphrase;
use crate::actions::export::{Selection, export_tables};
use crate::actions::participant_edits::{self, Edit, EditSource};
use crate::actions::protection::{self, ProtectionPlan};
use crate::actions::sessions::{self, NewSession};
use crate::actions::unlocking::{self, Credentials};
use crate::actions::{Access, Database, database, enrolment, store_of, studies};
use crate::error::Result;
use crate::formats::export::Format;
use crate::formats::toml_files::load_study;
use crate::research::study::{Administration, Details, Participant, SessionInfo, Study};
use hanoi_core::progress::Progress;

/// Part of a study file: two visits, four weeks apart.
pub(crate) const PRE_POST: &str = "visits = [{ name = 'pre', protocol = 'quick', day = 0 }, \
                                   { name = 'post', protocol = 'quick', day = 28 }]";

/// Puts a scripted session into a database. `hour` is passed to `at_hour`.
pub(crate) trait StoredGame {
    /// Enrols the participant, in no study, if they are new.
    fn store(&self, database: &Database, code: &str, visit: &str, hour: u32) -> SessionInfo;

    fn store_for(
        &self,
        database: &Database,
        participant: &Participant,
        visit: &str,
        hour: u32,
    ) -> SessionInfo;
}

impl StoredGame for ScriptedSession {
    fn store(&self, database: &Database, code: &str, visit: &str, hour: u32) -> SessionInfo {
        let participant = enrolment::enrol(database, None, code, None).unwrap();
        self.store_for(database, &participant, visit, hour)
    }

    fn store_for(
        &self,
        database: &Database,
        participant: &Participant,
        visit: &str,
        hour: u32,
    ) -> SessionInfo {
        let new = NewSession {
            participant,
            visit,
            protocol: &self.protocol,
            language: "en",
            setting: Administration::default(),
            seed: 1,
            started_at: at_hour(hour),
        };
        let info = sessions::add(database, &new).unwrap();
        store_of(database)
            .events()
            .append(info.id, &self.log)
            .unwrap();
        info
    }
}

/// Replaces someone's details, as a form does. Returns the participant as they now are.
pub(crate) fn set_details(
    database: &Database,
    participant: &Participant,
    details: Details,
) -> Participant {
    let edit = Edit {
        details,
        ..Edit::keeping(participant)
    };
    participant_edits::edit(database, &edit, EditSource::Form).unwrap()
}

/// Restores a plain backup. Returns the message.
pub(crate) fn restore(database_path: &Path, backup: &Path) -> Result<String> {
    let ours = Access::plain(database_path);
    Ok(crate::actions::restore::restore(&ours, &Access::plain(backup))?.message)
}

/// That hour of one fixed day.
pub(crate) fn at_hour(hour: u32) -> DateTime<FixedOffset> {
    DateTime::parse_from_rfc3339(&format!("2026-03-01T{hour:02}:00:00+02:00")).unwrap()
}

/// A temporary folder with an awkward name, for a real database and other files.
pub(crate) struct Scratch(tempfile::TempDir);

impl Scratch {
    pub(crate) fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("Zoë's data ").tempdir();
        Self(folder.unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        // The temporary folder is behind a link on macOS, and may have a short name on Windows.
        crate::files::real_path(self.0.path()).unwrap().join(name)
    }

    /// Opens `hanoi.db` anew, as a program does when it starts.
    pub(crate) fn database(&self) -> Database {
        database::open(&self.access()).unwrap()
    }

    /// To `hanoi.db`, without a key.
    pub(crate) fn access(&self) -> Access {
        Access::plain(self.path("hanoi.db"))
    }

    /// Writes a file, and returns its path.
    pub(crate) fn file(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        std::fs::write(&path, text).unwrap();
        path
    }

    /// Sets up the study `trial` from the rest of its file, whose lines are separated by `;`.
    pub(crate) fn study(&self, lines: &str) -> Study {
        let text = format!("name = 'trial'\n{}", lines.replace(';', "\n"));
        let design = load_study(&self.file("study.toml", &text)).unwrap();
        studies::save(&self.database(), None, &design).unwrap()
    }

    /// One of the tables of a CSV export.
    pub(crate) fn exported(&self, table: &str, selection: &Selection) -> Rows {
        let folder = self.path("out");
        export_tables(
            &self.database(),
            &folder,
            Format::Csv,
            selection,
            &Progress::default(),
        )
        .unwrap();
        read_rows(&folder.join(format!("{table}.csv")))
    }
}

/// The rows of a CSV file, each with its cells by heading.
pub(crate) type Rows = Vec<HashMap<String, String>>;

pub(crate) fn rows(csv: &[u8]) -> Rows {
    let mut reader = csv::Reader::from_reader(csv);
    reader.deserialize().map(Result::unwrap).collect()
}

pub(crate) fn read_rows(path: &Path) -> Rows {
    rows(&std::fs::read(path).unwrap())
}

pub(crate) fn column<'a>(rows: &'a Rows, name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[name].as_str()).collect()
}

/// The passphrase of the examiner `first`, in a database that `protect` has protected.
pub(crate) const PASSPHRASE: &str = "four words will do";

/// Returns the recovery key.
pub(crate) fn protect(database: &mut Database) -> String {
    let plan = ProtectionPlan::new("first", &NewPassphrase::from_file(PASSPHRASE)).unwrap();
    protection::protect(database, &plan).unwrap();
    plan.recovery_key()
}

/// `typed` is a passphrase or the recovery key.
pub(crate) fn unlock(path: &Path, typed: &str) -> Result<Access> {
    let credentials = Credentials {
        name: None,
        passphrase: typed.into(),
    };
    unlocking::unlock(path, &credentials)
}

/// What each entry of the audit trail says, the oldest first.
pub(crate) fn audited_changes(database: &Database) -> Vec<String> {
    let trail = crate::actions::audit::trail(database).unwrap();
    trail.into_iter().map(|entry| entry.change).collect()
}

/// Asserts that some entry of the audit trail has these words.
#[track_caller]
pub(crate) fn assert_audited(database: &Database, words: &str) {
    assert_says(&audited_changes(database).join("\n"), words);
}
