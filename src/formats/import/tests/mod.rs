//! Tests of the readers, without a database.

mod encodings;
mod fuzz;
mod large_files;
mod limits;
mod moves;
mod notations;
mod programs;
mod references;
mod rosters;
mod sheets;
mod workbooks;

use super::moves::{RecordedSessions, ScoredMoves};
use super::roster::Roster;
use super::{
    Context, FileLimits, Limits, Mapping, REFERENCE_FILE_LIMITS, ROSTER_FILE_LIMITS, RosterTable,
    TableFile, read_references, read_sessions, score_moves,
};
use crate::error::ImportError;
use crate::research::assessment::Reference;
use crate::research::study::{Age, Design};
use crate::testing::{assert_says, at_hour};

/// What messages call every file in these tests.
const FILE: &str = "f.csv";

fn context() -> Context<'static> {
    Context {
        now: at_hour(9),
        offset_at: |_| *at_hour(9).offset(),
        is_stored_code: &|_| false,
    }
}

/// `choices` is the text of a mapping's file, whose lines may be separated by `;`.
fn mapping(choices: &str) -> Mapping {
    toml::from_str(&choices.replace(';', "\n")).unwrap()
}

fn file(
    bytes: impl Into<Vec<u8>>,
    limits: FileLimits,
    mapping: &Mapping,
) -> Result<TableFile, ImportError> {
    TableFile::from_bytes(FILE, bytes.into(), limits, mapping.encoding)
}

fn score(bytes: impl Into<Vec<u8>>) -> Result<ScoredMoves, ImportError> {
    score_with(&Mapping::default(), bytes)
}

fn score_with(mapping: &Mapping, bytes: impl Into<Vec<u8>>) -> Result<ScoredMoves, ImportError> {
    let limits = Limits::default();
    score_moves(
        file(bytes, limits.of_file(), mapping)?,
        mapping,
        limits,
        &context(),
    )
}

fn sessions(bytes: impl Into<Vec<u8>>, limits: Limits) -> Result<RecordedSessions, ImportError> {
    let mapping = Mapping::default();
    let file = file(bytes, limits.of_file(), &mapping)?;
    read_sessions(file, &mapping, limits, &context()).map_err(|error| match error {
        crate::error::Error::Import(error) => error,
        other => panic!("{other}"),
    })
}

fn roster(design: &Design, bytes: impl Into<Vec<u8>>) -> Result<Roster, ImportError> {
    roster_with(design, &Mapping::default(), bytes)
}

fn roster_with(
    design: &Design,
    mapping: &Mapping,
    bytes: impl Into<Vec<u8>>,
) -> Result<Roster, ImportError> {
    let file = file(bytes, ROSTER_FILE_LIMITS, mapping)?;
    RosterTable::propose(&file, mapping, design.clone()).read(&context())
}

fn references(bytes: impl Into<Vec<u8>>) -> Result<Vec<Reference>, ImportError> {
    let mapping = Mapping::default();
    Ok(read_references(&file(bytes, REFERENCE_FILE_LIMITS, &mapping)?, &mapping)?.references)
}

/// Each row as its code and what is known of it, with bars between rows. No row may be refused.
#[track_caller]
fn people(roster: &Roster) -> String {
    assert!(roster.refused_rows.is_empty(), "{:?}", roster.refused_rows);
    let mut rows = Vec::new();
    for row in &roster.rows {
        let details = &row.details;
        let mut facts = vec![row.code.clone()];
        facts.extend(row.group.clone());
        facts.extend(details.age.map(|age| match age {
            Age::Born(date) => date.to_string(),
            Age::Stated { years, .. } => years.to_string(),
        }));
        facts.extend(details.sex.map(|sex| sex.name().into()));
        facts.extend(details.handedness.map(|hand| hand.name().into()));
        facts.extend(details.education_years.map(|years| format!("{years}y")));
        facts.push(details.notes.clone());
        for ((visit, field), value) in &row.answers.0 {
            facts.push(format!("{visit}:{field}={value}"));
        }
        facts.retain(|fact| !fact.is_empty());
        rows.push(facts.join(" "));
    }
    rows.join("|")
}

fn lines(notes: &[impl ToString]) -> String {
    let lines: Vec<String> = notes.iter().map(ToString::to_string).collect();
    lines.join("\n")
}

/// Reads a roster with no study and no help, and checks both its people and one of its notes.
#[track_caller]
fn assert_roster(bytes: impl Into<Vec<u8>>, expected_people: &str, note: &str) {
    let roster = roster(&Design::default(), bytes).unwrap();
    assert_eq!(people(&roster), expected_people);
    assert_says(&lines(&roster.notes), note);
}

/// Why the file as a whole is refused, or else why its rows are.
fn roster_refusal(result: Result<Roster, ImportError>) -> String {
    match result {
        Ok(roster) => lines(
            &roster
                .refused_rows
                .iter()
                .map(|row| &row.error)
                .collect::<Vec<_>>(),
        ),
        Err(error) => error.to_string(),
    }
}
