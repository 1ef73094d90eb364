//! What tests in several modules share.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use chrono::{DateTime, FixedOffset};
pub(crate) use hanoi_core::testing::*;

use crate::formats::export::{Format, Selection, export};
use crate::research::study::{Participant, SessionInfo, Study};
use crate::store::{NewSession, Store};

/// Puts a scripted session into a database.
pub(crate) trait StoredGame {
    fn store(&self, store: &Store, code: &str, visit: &str, hour: u32) -> SessionInfo;
    fn store_for(
        &self,
        store: &Store,
        participant: &Participant,
        visit: &str,
        hour: u32,
    ) -> SessionInfo;
}

impl StoredGame for Game {
    fn store(&self, store: &Store, code: &str, visit: &str, hour: u32) -> SessionInfo {
        self.store_for(store, &store.enrol(None, code, None).unwrap(), visit, hour)
    }

    fn store_for(
        &self,
        store: &Store,
        participant: &Participant,
        visit: &str,
        hour: u32,
    ) -> SessionInfo {
        let new = NewSession {
            participant,
            visit,
            protocol: &self.protocol,
            language: "en",
            setting: Default::default(),
            seed: 1,
            started_at: at_hour(hour),
        };
        let info = store.add_session(&new).unwrap();
        store.append(info.id, &self.log).unwrap();
        info
    }
}

pub(crate) fn at_hour(hour: u32) -> DateTime<FixedOffset> {
    DateTime::parse_from_rfc3339(&format!("2026-03-01T{hour:02}:00:00+02:00")).unwrap()
}

/// A real database, in a folder with an awkward name.
pub(crate) struct Scratch(tempfile::TempDir);

impl Scratch {
    pub(crate) fn new() -> Self {
        Self(
            tempfile::Builder::new()
                .prefix("Zoë's data ")
                .tempdir()
                .unwrap(),
        )
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn store(&self) -> Store {
        Store::open(&self.path("hanoi.db")).unwrap()
    }

    pub(crate) fn file(&self, name: &str, text: &str) -> PathBuf {
        std::fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    /// Sets up the study `trial` from the rest of its file, whose lines are parted by `;`.
    pub(crate) fn study(&self, text: &str) -> Study {
        let file = self.file(
            "study.toml",
            &format!("name = 'trial'\n{}", text.replace(';', "\n")),
        );
        self.store()
            .save_study(
                None,
                &crate::formats::toml_files::load_study(&file).unwrap(),
            )
            .unwrap()
    }

    /// One of the tables of a CSV export.
    pub(crate) fn exported(&self, table: &str, selection: &Selection) -> Rows {
        export(
            &self.store(),
            &self.path("out"),
            Format::Csv,
            selection,
            &Default::default(),
        )
        .unwrap();
        read_rows(&self.path(&format!("out/{table}.csv")))
    }
}

pub(crate) type Rows = Vec<HashMap<String, String>>;

pub(crate) fn rows(csv: &[u8]) -> Rows {
    csv::Reader::from_reader(csv)
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

pub(crate) fn read_rows(path: &Path) -> Rows {
    rows(&std::fs::read(path).unwrap())
}

pub(crate) fn column<'a>(rows: &'a Rows, name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[name].as_str()).collect()
}

pub(crate) const PRE_POST: &str = "visits = [{ name = 'pre', protocol = 'quick', day = 0 }, { name = 'post', protocol = 'quick', day = 28 }]";
