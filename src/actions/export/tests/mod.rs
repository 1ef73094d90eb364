//! Exports from real databases, read back from their files.

mod folder;
mod formats;
mod graph;
mod listings;
mod other_programs;
mod selection;
mod tables;

use std::collections::HashSet;
use std::fs;

use hanoi_core::progress::Progress;

use super::{ExportSummary, Selection, export_tables};
use crate::actions::simulate::run_at;
use crate::error::Result;
use crate::formats::export::{Format, Table};
use crate::research::simulation::SimulationRequest;
use crate::research::study::SessionInfo;
use crate::testing::{Rows, Scratch, ScriptedSession, StoredGame, at_hour, column, read_rows};

/// Exports into the folder `out`.
fn try_export(scratch: &Scratch, format: Format, selection: &Selection) -> Result<ExportSummary> {
    let folder = scratch.path("out");
    export_tables(
        &scratch.database(),
        &folder,
        format,
        selection,
        &Progress::default(),
    )
}

fn export_as(scratch: &Scratch, format: Format) -> ExportSummary {
    try_export(scratch, format, &Selection::default()).unwrap()
}

fn export_selected(scratch: &Scratch, selection: &Selection) -> ExportSummary {
    try_export(scratch, Format::Csv, selection).unwrap()
}

fn with_simulated() -> Selection {
    Selection {
        include_simulated: true,
        ..Selection::default()
    }
}

fn read_table(scratch: &Scratch, table: Table) -> Rows {
    read_rows(&scratch.path(&format!("out/{}.csv", table.name())))
}

/// An exported file, with any bytes that are not text replaced.
fn read_file(scratch: &Scratch, name: &str) -> String {
    let bytes = fs::read(scratch.path("out").join(name)).unwrap();
    String::from_utf8_lossy(&bytes).into_owned()
}

fn read_manifest(scratch: &Scratch) -> serde_json::Value {
    serde_json::from_str(&read_file(scratch, "manifest.json")).unwrap()
}

fn distinct<'a>(rows: &'a Rows, name: &str) -> HashSet<&'a str> {
    column(rows, name).into_iter().collect()
}

/// A session of one problem, which is to move a single disk from A to C.
fn one_disk_game() -> ScriptedSession {
    ScriptedSession::new("", &["A C"])
}

fn store_played(scratch: &Scratch, moves: &str, code: &str, visit: &str, hour: u32) -> SessionInfo {
    one_disk_game()
        .start()
        .play(moves)
        .store(&scratch.database(), code, visit, hour)
}

fn store_aborted(scratch: &Scratch, code: &str, visit: &str, hour: u32) -> SessionInfo {
    one_disk_game()
        .start()
        .examiner(5, hanoi_core::session::ExaminerAction::Abort)
        .store(&scratch.database(), code, visit, hour)
}

/// Gives each participant the visits `pre` and `post`, in the groups `a` and `b` by turns.
fn simulate(scratch: &Scratch, participants: u32, seed: u64) {
    let request = SimulationRequest {
        participants,
        visits: vec!["pre".into(), "post".into()],
        groups: vec!["a".into(), "b".into()],
        seed: Some(seed),
        ..SimulationRequest::default()
    };
    run_at(
        &scratch.database(),
        &request,
        at_hour(9),
        &Progress::default(),
    )
    .unwrap();
}
