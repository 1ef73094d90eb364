//! What the benchmarks cannot reach from outside. Built only with the `bench` feature.

use std::hint::black_box;
use std::path::Path;

use hanoi_core::micros::Micros;
use hanoi_core::progress::Progress;

use crate::actions::participant_entry::{self, TypedReason};
use crate::actions::{
    Access, Database, database, outcomes, participants, report, sessions, studies,
};
use crate::error::Result;
use crate::platform::Clock;

/// An odd number, so that the median is one of the measured times.
const RUNS: usize = 101;
const PARTICIPANTS_LISTED: u32 = 50;

/// One of the examiner's pages.
struct Page {
    name: &'static str,
    /// Loads what the page shows. It is given a participant's code.
    load: fn(&Database, &str) -> Result<()>,
}

const PAGES: [Page; 4] = [
    Page {
        name: "list of sessions",
        load: |database, _code| load_sessions(database, ""),
    },
    Page {
        name: "list of sessions, searched",
        load: load_sessions,
    },
    Page {
        name: "list of participants",
        load: |database, _code| load_participants(database),
    },
    Page {
        name: "one participant's results",
        load: load_latest_results,
    },
];

/// The name of each page, with the median milliseconds that its data take to load.
///
/// `code` is that of a participant who has a session and is in no study.
pub fn time_pages(database: &Path, code: &str) -> Result<Vec<(&'static str, f64)>, String> {
    let mut times_ms = Vec::new();
    for page in PAGES {
        let median = median_load_time(&page, database, code).map_err(|error| error.to_string())?;
        times_ms.push((page.name, median.as_s() * 1000.0));
    }
    Ok(times_ms)
}

/// The median milliseconds that saving one cell of a study's grid takes, with reading its row again.
pub fn time_saving_a_cell(database: &Path, study_name: &str) -> Result<f64, String> {
    let median = median_saving_time(database, study_name).map_err(|error| error.to_string())?;
    Ok(median.as_ms())
}

fn median_saving_time(database_path: &Path, study_name: &str) -> Result<Micros> {
    let database = database::reopen(&Access::plain(database_path))?;
    let study = studies::by_name(&database, study_name)?;
    let mut cohort = outcomes::cohort(&database, study.id, &Progress::default())?;
    let participant = cohort.members[0].participant.clone();
    let visit = &study.design.visits[0].name;
    let clock = Clock::start();
    let mut times = Vec::new();
    let mut seen = None;
    for run in 0..RUNS {
        let text = format!("reason {run}");
        let reason = TypedReason {
            seen: seen.replace(text.clone()),
            text,
        };
        let began = clock.now();
        participant_entry::save_visit(&database, &participant, visit, &[], &reason)?;
        outcomes::reload_member(&database, &mut cohort, participant.id)?;
        times.push(clock.now() - began);
    }
    Ok(Micros::median(times).unwrap_or_default())
}

/// Each run opens and closes a connection of its own, as a page's background job does.
fn median_load_time(page: &Page, database_path: &Path, code: &str) -> Result<Micros> {
    let clock = Clock::start();
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let began = clock.now();
        (page.load)(&database::reopen(&Access::plain(database_path))?, code)?;
        times.push(clock.now() - began);
    }
    Ok(Micros::median(times).unwrap_or_default())
}

fn load_sessions(database: &Database, search: &str) -> Result<()> {
    black_box(sessions::page(database, search, 0)?);
    Ok(())
}

fn load_participants(database: &Database) -> Result<()> {
    black_box(participants::search(database, "", PARTICIPANTS_LISTED)?);
    Ok(())
}

fn load_latest_results(database: &Database, code: &str) -> Result<()> {
    let no_study = "";
    let participant = participants::in_study(database, no_study, code)?;
    let latest = report::choose_session(database, participant.id, code, None)?;
    let results = report::load(database, &latest, Vec::new(), &Progress::default())?;
    black_box(results);
    Ok(())
}
