//! A BIDS behavioural dataset: a folder for each participant and session, with sidecars at the top.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::{io, iter};

use hanoi_core::text::ascii_words;
use serde_json::{Map, Value, json};

use super::FormatWriter;
use super::delimited::{DelimitedFile, Dialect};
use crate::formats::export::cell::Cell;
use crate::formats::export::heading::{Heading, Values};
use crate::formats::export::layout::Layout;
use crate::formats::export::output_folder::{MANIFEST_FILE, METHODS_FILE, OutputFolder};
use crate::formats::export::tables::Table;
use crate::formats::formula_guard::guard;

const MAX_LABEL_CHARS: usize = 40;
/// The tables that have a file for each session.
const TASK_TABLES: [Table; 4] = [
    Table::Moves,
    Table::Trials,
    Table::Problems,
    Table::Reactions,
];
const TASK_DESCRIPTION: &str =
    "The Tower of Hanoi: move disks between pegs to reach a goal, in as few moves as possible.";

const README: &str = "Tower of Hanoi data, exported from Hanoi Lab.

participants.tsv has one row per participant, with each visit's scores. Each participant's sessions.tsv has one row per
session. Under beh, acq-trials has one row per trial, acq-moves one per attempt, acq-problems one per planned problem, and acq-reactions one per reaction signal.
The JSON files at the top describe every column. Labels have letters and digits only; the columns participant and visit hold the names as they were given.
Rows with simulated = 1 were played by the program, not by a person.
";

pub(super) struct BidsWriter<'a> {
    folder: &'a OutputFolder,
    layout: &'a Layout,
    subject_labels: UniqueLabels,
    /// The present participant, such as `sub-P01`.
    subject: String,
    session_labels: UniqueLabels,
    /// The sessions, such as `ses-pre`, that have no row in the sessions table yet. The last is
    /// the present one.
    unlisted_sessions: VecDeque<String>,
    /// Each table's file for the present session or participant. It is made for its first row.
    open_files: [Option<Box<DelimitedFile>>; Table::COUNT],
    /// The task tables that have a file. To the validator, a sidecar without one is an error.
    used_task_tables: BTreeSet<Table>,
}

impl<'a> BidsWriter<'a> {
    pub(super) fn new(folder: &'a OutputFolder, layout: &'a Layout) -> io::Result<Self> {
        let mut writer = Self {
            folder,
            layout,
            subject_labels: UniqueLabels::default(),
            subject: String::new(),
            session_labels: UniqueLabels::default(),
            unlisted_sessions: VecDeque::new(),
            open_files: Default::default(),
            used_task_tables: BTreeSet::new(),
        };
        // Even a dataset without participants has their table.
        writer.file_of(Table::Wide)?;
        Ok(writer)
    }

    fn file_name(&self, table: Table) -> String {
        let subject = &self.subject;
        match table {
            Table::Wide => "participants.tsv".into(),
            Table::Sessions => format!("{subject}/{subject}_sessions.tsv"),
            _ => {
                let session = self.unlisted_sessions.back().map_or("", String::as_str);
                let task = task_file_stem(table);
                format!("{subject}/{session}/beh/{subject}_{session}_{task}.tsv")
            }
        }
    }

    fn file_of(&mut self, table: Table) -> io::Result<&mut DelimitedFile> {
        let file = match self.open_files[table.index()].take() {
            Some(file) => file,
            None => Box::new(self.create_file(table)?),
        };
        Ok(self.open_files[table.index()].insert(file))
    }

    fn create_file(&mut self, table: Table) -> io::Result<DelimitedFile> {
        let key_column = match table {
            Table::Wide => Some("participant_id"),
            Table::Sessions => Some("session_id"),
            _ => None,
        };
        if TASK_TABLES.contains(&table) {
            self.used_task_tables.insert(table);
        }
        let header = key_column
            .into_iter()
            .chain(self.layout.column_names(table));
        let file = self.folder.create_file(&self.file_name(table))?;
        DelimitedFile::new(file, Dialect::BIDS, header)
    }

    fn close_files(&mut self, tables: &[Table]) -> io::Result<()> {
        for table in tables {
            if let Some(file) = self.open_files[table.index()].take() {
                file.finish()?;
            }
        }
        Ok(())
    }

    fn write_keyed_row(&mut self, table: Table, key: String, cells: &[Cell<'_>]) -> io::Result<()> {
        let key = Cell::text(key);
        self.file_of(table)?
            .write_row(iter::once(&key).chain(cells))
    }

    fn write_sidecars(&self) -> io::Result<()> {
        self.write_json("participants.json", &self.sidecar(Table::Wide))?;
        let has_sessions = !self.used_task_tables.is_empty();
        if has_sessions {
            self.write_json("sessions.json", &self.sidecar(Table::Sessions))?;
        }
        for &table in &self.used_task_tables {
            let mut sidecar = self.sidecar(table);
            sidecar["TaskName"] = "hanoi".into();
            sidecar["TaskDescription"] = TASK_DESCRIPTION.into();
            self.write_json(&format!("{}.json", task_file_stem(table)), &sidecar)?;
        }
        Ok(())
    }

    fn sidecar(&self, table: Table) -> Value {
        let mut columns = Map::new();
        for heading in self.layout.headings(table) {
            columns.insert(heading.name.clone(), column_description(heading));
        }
        columns.into()
    }

    fn write_json(&self, name: &str, value: &Value) -> io::Result<()> {
        self.folder.write_file(name, &format!("{value:#}\n"))
    }
}

impl FormatWriter for BidsWriter<'_> {
    fn begin_participant(&mut self, code: &str) {
        self.subject = format!("sub-{}", self.subject_labels.claim(code));
        self.session_labels = UniqueLabels::default();
    }

    fn begin_session(&mut self, visit: &str) -> io::Result<()> {
        self.close_files(&TASK_TABLES)?;
        let session = format!("ses-{}", self.session_labels.claim(visit));
        self.unlisted_sessions.push_back(session);
        // A session's folder must hold something, even if no trial was begun.
        self.file_of(Table::Trials)?;
        Ok(())
    }

    fn write_row(&mut self, table: Table, cells: &[Cell<'_>]) -> io::Result<()> {
        match table {
            Table::Moves | Table::Trials | Table::Problems | Table::Reactions => {
                self.file_of(table)?.write_row(cells)
            }
            Table::Sessions => {
                let session = self.unlisted_sessions.pop_front().unwrap_or_default();
                self.write_keyed_row(table, session, cells)
            }
            Table::Wide => {
                // This is the participant's last row.
                self.close_files(&TASK_TABLES)?;
                self.close_files(&[Table::Sessions])?;
                self.write_keyed_row(table, self.subject.clone(), cells)
            }
            // The sidecars take its place.
            Table::Codebook => Ok(()),
        }
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        let description = json!({
            "Name": "Tower of Hanoi",
            "BIDSVersion": "1.10.0",
            "DatasetType": "raw",
            "GeneratedBy": [{ "Name": "Hanoi Lab", "Version": env!("CARGO_PKG_VERSION") }],
        });
        self.write_json("dataset_description.json", &description)?;
        self.write_sidecars()?;
        self.folder.write_file("README", README)?;
        let ignored_files = format!("{MANIFEST_FILE}\n{METHODS_FILE}\n");
        self.folder.write_file(".bidsignore", &ignored_files)?;
        self.close_files(Table::ALL)
    }
}

fn task_file_stem(table: Table) -> String {
    format!("task-hanoi_acq-{}_beh", table.name())
}

fn column_description(heading: &Heading) -> Value {
    let mut description = json!({ "LongName": heading.label, "Description": heading.definition });
    let levels = levels(&heading.values);
    if !levels.is_empty() {
        description["Levels"] = levels.into();
    } else if !heading.unit.is_empty() {
        description["Units"] = heading.unit.into();
    }
    description
}

/// Each value as the tables spell it, with what it means.
fn levels(values: &Values) -> Map<String, Value> {
    let mut levels = Map::new();
    if let Values::Choices(choices) = values {
        for choice in choices {
            levels.insert(guard(choice).into(), choice.replace('_', " ").into());
        }
    } else {
        for label in values.labels() {
            levels.insert(label.code.to_string(), label.text.into());
        }
    }
    levels
}

/// Labels are letters and digits. They name folders, so they must differ in more than case.
#[derive(Default)]
struct UniqueLabels {
    taken_lowercase: HashSet<String>,
}

impl UniqueLabels {
    fn claim(&mut self, name: &str) -> String {
        let stem: String = ascii_words(name)
            .concat()
            .chars()
            .take(MAX_LABEL_CHARS)
            .collect();
        if !stem.is_empty() && self.taken_lowercase.insert(stem.to_lowercase()) {
            return stem;
        }
        // Names in another script all have an empty stem, and would each try every number in turn.
        let mut number = if stem.is_empty() {
            self.taken_lowercase.len() + 1
        } else {
            2
        };
        loop {
            let label = format!("{stem}x{number}");
            if self.taken_lowercase.insert(label.to_lowercase()) {
                return label;
            }
            number += 1;
        }
    }
}
