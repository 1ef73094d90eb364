//! A BIDS behavioural dataset: a folder for each participant and session, with sidecars at the top.

use std::collections::{HashSet, VecDeque};
use std::{io, iter};

use serde_json::{Map, Value, json};

use super::delimited::FileSheet;
use super::{Dialect, Sheet, Sink};
use crate::formats::export::column::Cell;
use crate::formats::export::folder::Staging;
use crate::formats::export::manifest::{MANIFEST, METHODS};
use crate::formats::export::tables::{Layout, Table, Values};
use crate::research::study::{Participant, SessionInfo};
use hanoi_core::text::plain_words;

/// Columns to which BIDS gives a meaning of its own, and which a study's field might be called.
pub(super) const RESERVED: &[&str] = &[
    "participant_id",
    "age",
    "species",
    "strain",
    "strain_rrid",
    "acq_time",
    "pathology",
];
const LONGEST_LABEL_CHARS: usize = 40;
const SESSION_TABLES: [Table; 3] = [Table::Moves, Table::Trials, Table::Reactions];

const README: &str = "Tower of Hanoi data, exported from Hanoi Lab.

participants.tsv has one row per participant, with each visit's scores. Each participant's sessions.tsv has one row per
session. Under beh, acq-trials has one row per trial, acq-moves one per attempt, and acq-reactions one per reaction signal.
The JSON files at the top describe every column. Labels have letters and digits only; the columns participant and visit hold the names as they were given.
Rows with simulated = 1 were played by the program, not by a person.
";

pub(super) struct Dataset<'a> {
    staging: &'a Staging,
    layout: &'a Layout,
    participants: FileSheet,
    subjects: Labels,
    subject: String,
    session_labels: Labels,
    /// The sessions whose own rows are yet to come.
    pending: VecDeque<String>,
    /// In the order of `Table::ALL`: the present session's tables, and the participant's sessions. Each is made for its first row.
    sheets: [Option<FileSheet>; 4],
    /// A sidecar that describes no file is an error.
    tables_used: HashSet<Table>,
}

/// Labels are letters and digits, and must differ in more than case, since they name folders.
#[derive(Default)]
struct Labels(HashSet<String>);

impl Labels {
    fn claim(&mut self, name: &str) -> String {
        let stem: String = plain_words(name)
            .concat()
            .chars()
            .take(LONGEST_LABEL_CHARS)
            .collect();
        // Names in another script have no stem, and would all try every number in turn.
        let first_number = if stem.is_empty() { self.0.len() + 1 } else { 2 };
        let twins = (first_number..).map(|number| format!("{stem}x{number}"));
        let mut labels = iter::once(stem.clone())
            .filter(|stem| !stem.is_empty())
            .chain(twins);
        labels
            .find(|label| self.0.insert(label.to_lowercase()))
            .unwrap_or_default()
    }
}

fn sheet(
    staging: &Staging,
    layout: &Layout,
    name: &str,
    key: Option<&str>,
    table: Table,
) -> io::Result<FileSheet> {
    Sheet::new(
        staging.create(name)?,
        Dialect::BIDS,
        key.into_iter().chain(
            layout
                .headings(table)
                .iter()
                .map(|heading| heading.name.as_str()),
        ),
    )
}

impl<'a> Dataset<'a> {
    pub(super) fn new(staging: &'a Staging, layout: &'a Layout) -> io::Result<Self> {
        let participants = sheet(
            staging,
            layout,
            "participants.tsv",
            Some("participant_id"),
            Table::Wide,
        )?;
        let (subjects, subject, session_labels, pending, sheets, tables_used) = Default::default();
        Ok(Self {
            staging,
            layout,
            participants,
            subjects,
            subject,
            session_labels,
            pending,
            sheets,
            tables_used,
        })
    }

    fn sheet_of(&mut self, table: Table) -> io::Result<&mut FileSheet> {
        let (subject, session) = (
            &self.subject,
            self.pending.back().map_or("", String::as_str),
        );
        match &mut self.sheets[table as usize] {
            Some(open) => Ok(open),
            none if table == Table::Sessions => Ok(none.insert(sheet(
                self.staging,
                self.layout,
                &format!("{subject}/{subject}_sessions.tsv"),
                Some("session_id"),
                table,
            )?)),
            none => {
                let name = format!(
                    "{subject}/{session}/beh/{subject}_{session}_task-hanoi_acq-{}_beh.tsv",
                    table.name()
                );
                self.tables_used.insert(table);
                Ok(none.insert(sheet(self.staging, self.layout, &name, None, table)?))
            }
        }
    }

    fn sidecar(&self, table: Table) -> Map<String, Value> {
        let describe = |heading: &crate::formats::export::tables::Heading| {
            let mut about = json!({ "LongName": heading.label, "Description": heading.definition });
            let levels: Map<String, Value> = match &heading.values {
                Values::Words(words) => words
                    .iter()
                    .map(|word| {
                        (
                            crate::formats::formula_guard::guard(word).into(),
                            word.replace('_', " ").into(),
                        )
                    })
                    .collect(),
                other => other
                    .labels()
                    .into_iter()
                    .map(|(code, label)| (code.to_string(), label.into()))
                    .collect(),
            };
            if !levels.is_empty() {
                about["Levels"] = levels.into();
            } else if !heading.unit.is_empty() {
                about["Units"] = heading.unit.into();
            }
            (heading.name.clone(), about)
        };
        self.layout.headings(table).iter().map(describe).collect()
    }

    fn write_json(&self, name: &str, value: Value) -> io::Result<()> {
        self.staging.write(name, format!("{value:#}\n").as_bytes())
    }
}

impl Sink for Dataset<'_> {
    fn begin_participant(&mut self, participant: &Participant) {
        self.subject = format!("sub-{}", self.subjects.claim(&participant.code));
        self.session_labels = Labels::default();
    }

    fn begin_session(&mut self, info: &SessionInfo) -> io::Result<()> {
        self.sheets[..SESSION_TABLES.len()]
            .iter_mut()
            .filter_map(Option::take)
            .try_for_each(Sheet::finish)?;
        self.pending
            .push_back(format!("ses-{}", self.session_labels.claim(&info.visit)));
        // A session's folder must hold something, even if no trial was begun.
        self.sheet_of(Table::Trials).map(drop)
    }

    fn row(&mut self, table: Table, cells: &[Cell<'_>]) -> io::Result<()> {
        if table == Table::Wide {
            self.sheets
                .iter_mut()
                .filter_map(Option::take)
                .try_for_each(Sheet::finish)?;
            return self
                .participants
                .row(iter::once(&Cell::Text(self.subject.clone().into())).chain(cells));
        }
        let key = (table == Table::Sessions)
            .then(|| Cell::Text(self.pending.pop_front().unwrap_or_default().into()));
        if table == Table::Codebook {
            Ok(())
        } else {
            self.sheet_of(table)?.row(key.iter().chain(cells))
        }
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        let made_by = json!([{ "Name": "Hanoi Lab", "Version": env!("CARGO_PKG_VERSION") }]);
        self.write_json(
            "dataset_description.json",
            json!({ "Name": "Tower of Hanoi", "BIDSVersion": "1.10.0", "DatasetType": "raw", "GeneratedBy": made_by }),
        )?;
        self.write_json("participants.json", self.sidecar(Table::Wide).into())?;
        if !self.tables_used.is_empty() {
            self.write_json("sessions.json", self.sidecar(Table::Sessions).into())?;
        }
        for &table in &self.tables_used {
            let mut sidecar = self.sidecar(table);
            sidecar.insert("TaskName".into(), "hanoi".into());
            sidecar.insert(
                "TaskDescription".into(),
                "The Tower of Hanoi: move disks between pegs to reach a goal, in as few moves as possible.".into(),
            );
            self.write_json(
                &format!("task-hanoi_acq-{}_beh.json", table.name()),
                sidecar.into(),
            )?;
        }
        self.staging.write("README", README.as_bytes())?;
        self.staging
            .write(".bidsignore", format!("{MANIFEST}\n{METHODS}\n").as_bytes())?;
        self.participants.finish()
    }
}
