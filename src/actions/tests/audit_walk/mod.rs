//! Does every action once, and fails if one changes a record without an audit entry.
//!
//! The actions are found by reading the source, so a new one fails this test until `steps` has it.

// One step to a line is easier to check than the five lines that the formatter would make of it.
#[rustfmt::skip]
mod steps;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use rusqlite::types::Value;

use crate::actions::audit::{self, AuditKind};
use crate::actions::{Database, enrolment};
use crate::store::SideFile;
use crate::testing::Scratch;

/// A session's own log has every press and every intervention, with its time.
const TABLES_OF_A_RUNNING_SESSION: [&str; 4] =
    ["events", "open_sessions", "pages", "resume_offers"];
/// The trail itself, and scores that are only a copy.
const TABLES_WITHOUT_RECORDS: [&str; 3] = ["audit", "audit_chain", "summaries"];
/// Parts of other actions, which add the entry. No door may call them.
const PARTS_OF_ACTIONS: [&str; 5] = [
    "enrolment::add",
    "enrolment::add_simulated",
    "enrolment::enrol",
    "sessions::add",
    "simulate::run_at",
];

/// A call that has been made.
struct Done<T> {
    /// Such as `studies::save`.
    action: String,
    value: T,
}

/// Makes a call, and keeps its name. A method is called on a variable with its module's name.
macro_rules! call {
    ($call:expr) => {
        Done {
            action: action_named_in(stringify!($call)),
            value: $call,
        }
    };
}
use call;

fn action_named_in(call: &str) -> String {
    let before_arguments = call.split('(').next().unwrap();
    let mut names = before_arguments.split([':', '.']).map(str::trim);
    format!("{}::{}", names.next().unwrap(), names.next_back().unwrap())
}

#[derive(Default)]
struct Walk {
    /// The contents of each table and side file after the last step, by its name.
    records: BTreeMap<String, String>,
    entry_uids: BTreeSet<String>,
    walked: BTreeSet<String>,
}

/// What a step has done.
struct Effect {
    changed: Vec<String>,
    entry_kinds: Vec<AuditKind>,
}

impl Walk {
    /// The call must have added an entry of this kind.
    #[track_caller]
    fn audited<T>(&mut self, done: Done<T>, kind: AuditKind, database: &Database) -> T {
        let kinds = self.effect_of(&done.action, database).entry_kinds;
        assert!(kinds.contains(&kind), "{} added {kinds:?}", done.action);
        done.value
    }

    /// The call may have changed only what a running session does.
    #[track_caller]
    fn logged<T>(&mut self, done: Done<T>, database: &Database) -> T {
        let mut changed = self.effect_of(&done.action, database).changed;
        changed.retain(|table| !TABLES_OF_A_RUNNING_SESSION.contains(&table.as_str()));
        assert!(changed.is_empty(), "{} changed {changed:?}", done.action);
        done.value
    }

    /// The call must have changed nothing.
    #[track_caller]
    fn read<T>(&mut self, done: Done<T>, database: &Database) -> T {
        let changed = self.effect_of(&done.action, database).changed;
        assert!(changed.is_empty(), "{} changed {changed:?}", done.action);
        done.value
    }

    fn effect_of(&mut self, action: &str, database: &Database) -> Effect {
        self.walked.insert(action.into());
        let records = records_of(database);
        let mut changed: Vec<String> = records.keys().cloned().collect();
        changed.retain(|name| self.records.get(name) != records.get(name));
        self.records = records;
        let mut entries = audit::trail(database).unwrap();
        entries.retain(|entry| self.entry_uids.insert(entry.stamp.uid.clone()));
        Effect {
            changed,
            entry_kinds: entries.iter().map(|entry| entry.kind).collect(),
        }
    }

    fn starting_from(database: &Database) -> Self {
        Self {
            records: records_of(database),
            ..Self::default()
        }
    }
}

fn records_of(database: &Database) -> BTreeMap<String, String> {
    let mut records = BTreeMap::new();
    for row in rows(
        database,
        "SELECT name FROM sqlite_schema WHERE type = 'table'",
    ) {
        if let Value::Text(table) = &row[0]
            && !TABLES_WITHOUT_RECORDS.contains(&table.as_str())
        {
            let contents = rows(database, &format!("SELECT * FROM {table}"));
            records.insert(table.clone(), format!("{contents:?}"));
        }
    }
    for side_file in [SideFile::Keys, SideFile::Pin] {
        let path = side_file.beside(database.store().path());
        let text = fs::read_to_string(&path).unwrap_or_default();
        records.insert(path.display().to_string(), text);
    }
    records
}

fn rows(database: &Database, query: &str) -> Vec<Vec<Value>> {
    let mut statement = database.store().connection().prepare(query).unwrap();
    let columns = 0..statement.column_count();
    let rows = statement.query_map([], |row| columns.clone().map(|at| row.get(at)).collect());
    rows.unwrap().map(Result::unwrap).collect()
}

/// The text of a file, or of all the files in a folder, without tests.
fn source_of(path: &Path) -> String {
    if path
        .file_stem()
        .unwrap()
        .to_string_lossy()
        .ends_with("tests")
    {
        return String::new();
    }
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        return entries
            .map(|entry| source_of(&entry.unwrap().path()))
            .collect();
    }
    let text = String::from_utf8_lossy(&fs::read(path).unwrap()).replace('\r', "");
    text.split("#[cfg(test)]\nmod tests {")
        .next()
        .unwrap()
        .into()
}

fn source_folder() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src"))
}

/// Every function of the actions that a door could call with a database.
fn every_action() -> BTreeSet<String> {
    let mut actions = BTreeSet::new();
    for entry in fs::read_dir(source_folder().join("actions")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_string_lossy();
        if module == "mod" || module == "access" {
            continue;
        }
        for function in source_of(&path).split("pub(crate) fn ").skip(1) {
            let signature = function.split(['{', '-']).next().unwrap();
            let name = signature.split(['(', '<']).next().unwrap();
            if signature.contains("Database") || signature.contains("Access") {
                actions.insert(format!("{module}::{name}"));
            }
        }
    }
    actions
}

#[test]
fn every_action_is_audited_or_logged_or_changes_nothing() {
    let scratch = Scratch::new();
    let mut database = scratch.database();
    let mut walk = Walk::starting_from(&database);
    steps::take_all(&mut walk, &scratch, &mut database);

    walk.walked.extend(PARTS_OF_ACTIONS.map(String::from));
    assert_eq!(
        every_action()
            .symmetric_difference(&walk.walked)
            .collect::<Vec<_>>(),
        Vec::<&String>::new()
    );
}

#[test]
fn no_door_calls_a_part_of_an_action() {
    for door in ["cli", "web", "window"] {
        let source = source_of(&source_folder().join(door));
        for part in PARTS_OF_ACTIONS {
            assert!(!source.contains(&format!("{part}(")), "{door} calls {part}");
        }
    }
}

#[test]
#[should_panic(expected = "enrolment::enrol changed [\"identities\", \"participants\"")]
fn a_change_without_an_entry_is_noticed() {
    let database = &crate::actions::database::in_memory().unwrap();
    let mut walk = Walk::starting_from(database);
    walk.read(
        call!(enrolment::enrol(database, None, "P1", None).unwrap()),
        database,
    );
}
