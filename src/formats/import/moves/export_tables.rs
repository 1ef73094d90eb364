//! What an export's tables of sessions, trials, problems and reactions add to its moves.

use std::collections::HashMap;

use hanoi_core::protocol::{Accommodations, Entry, EntryKind, Headline, InputRule, Repeats, Side};
use hanoi_core::puzzle::SearchBudget;
use hanoi_core::scoring::{InputMethod, ProblemResult, Response};
use hanoi_core::session::{
    Delivery, Device, DeviceKind, EndReason, Input, Medium, Reaction, StampSource, StatedTrial,
    Status,
};

use super::Limits;
use super::export_cells::{Cells, TableSpec, for_each_row};
use super::notation::Notation;
use super::trial::SessionKey;
use crate::error::import::{CellFault, Place};
use crate::error::{ImportError, Result};
use crate::formats::import::{FileLimits, Mapping, TableFile};
use crate::research::study::{Administration, Hand, Inclusion};

#[rustfmt::skip]
const SESSIONS: TableSpec = TableSpec {
    required: &["session_id", "participant", "visit", "status", "problems_planned", "complete"],
    optional: &[
        "study", "group", "simulated", "protocol", "standing", "started_at", "in_wide_table",
        "examiner", "site", "hand_used", "language", "translation", "input_method",
        "points_possible", "tremor_filter_ms", "narrow_board", "large_text", "high_contrast",
        "numbered_disks", "reduced_motion", "headline", "passes_per_level", "delivery",
        "device_kind",
    ],
};
#[rustfmt::skip]
const TRIALS: TableSpec = TableSpec {
    required: &[
        "session_id", "trial", "problem_id", "start", "goal", "end_reason", "moves",
        "rule_violations", "slips", "total_ms",
    ],
    optional: &[
        "block", "practice", "kind", "pegs", "routes", "costs", "rules", "optimal_moves",
        "optimal_cost", "exposure", "points", "criterion_met", "trials_to_criterion",
        "baseline_trial", "input_method", "continued", "capacities", "level", "passed",
    ],
};
const PROBLEMS: TableSpec = TableSpec {
    required: &["session_id", "problem_id", "start", "goal", "result"],
    optional: &[
        "block",
        "pegs",
        "routes",
        "costs",
        "rules",
        "optimal_moves",
        "optimal_cost",
        "capacities",
        "level",
        "item_points",
    ],
};
const REACTIONS: TableSpec = TableSpec {
    required: &["session_id", "wait_ms", "reaction_ms", "response"],
    optional: &["block", "practice", "input_device", "stamp_source"],
};

pub(super) struct ExportedSession {
    /// Its row of the table of sessions.
    pub(super) place: Place,
    pub(super) key: SessionKey,
    pub(super) study: String,
    pub(super) group: String,
    pub(super) is_simulated: bool,
    pub(super) protocol: String,
    pub(super) inclusion: Inclusion,
    pub(super) started_at: String,
    pub(super) is_in_wide_table: bool,
    pub(super) administration: Administration,
    pub(super) language: String,
    pub(super) translation: String,
    pub(super) accommodations: Accommodations,
    pub(super) is_wooden: bool,
    pub(super) medium: Option<Medium>,
    pub(super) status: Status,
    pub(super) is_complete: bool,
    pub(super) problems_planned: u16,
    pub(super) points_possible: Option<u64>,
    pub(super) headline: Headline,
    pub(super) passes_per_level: Option<u32>,
    pub(super) trials: Vec<ExportedTrial>,
    /// There are none in an export of the first release, which had no such table.
    pub(super) problems: Vec<ExportedProblem>,
    pub(super) reactions: Vec<ExportedReaction>,
}

pub(super) struct ExportedTrial {
    /// Its row of the table of trials.
    pub(super) place: Place,
    pub(super) number: u64,
    pub(super) entry: Entry,
    pub(super) end_reason: Option<EndReason>,
    pub(super) counts: AttemptCounts,
    pub(super) stated: StatedTrial,
}

/// They show whether the file of moves still has all of a trial's rows.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct AttemptCounts {
    pub(super) moves: u64,
    pub(super) rule_violations: u64,
    pub(super) slips: u64,
}

pub(super) struct ExportedProblem {
    pub(super) entry: Entry,
    pub(super) is_discontinued: bool,
    /// Its table has a column for its points, and that is empty.
    pub(super) has_blank_points: bool,
}

pub(super) struct ExportedReaction {
    pub(super) block: String,
    pub(super) is_practice: bool,
    /// Its `entry` is yet to be filled in.
    pub(super) reaction: Reaction,
}

/// In the order of their rows. There are none unless both `sessions` and `trials` are at hand.
pub(super) fn read_beside(
    moves: &TableFile,
    mapping: &Mapping,
    limits: Limits,
) -> Result<Vec<ExportedSession>> {
    let companion = |name, rows| {
        moves.companion(
            name,
            FileLimits {
                rows,
                ..limits.of_file()
            },
            mapping.encoding,
        )
    };
    let Some(sessions_file) = companion("sessions", limits.sessions)? else {
        return Ok(Vec::new());
    };
    let Some(trials_file) = companion("trials", limits.trials)? else {
        return Ok(Vec::new());
    };
    let mut sessions = SessionList::default();
    for_each_row(&sessions_file, &SESSIONS, |cells| sessions.add(cells))?;
    let mut searches = SearchBudget::at_most(limits.searched_states);
    for_each_row(&trials_file, &TRIALS, |cells| {
        if let Some(session) = sessions.of_row(cells) {
            session.trials.push(read_trial(cells, &mut searches)?);
        }
        Ok(())
    })?;
    drop(trials_file);
    if let Some(file) = companion("problems", limits.trials)? {
        for_each_row(&file, &PROBLEMS, |cells| {
            if let Some(session) = sessions.of_row(cells) {
                session.problems.extend(read_planned_problem(cells)?);
            }
            Ok(())
        })?;
    }
    if let Some(file) = companion("reactions", limits.rows)? {
        for_each_row(&file, &REACTIONS, |cells| {
            if let Some(session) = sessions.of_row(cells) {
                session.reactions.push(read_reaction(cells)?);
            }
            Ok(())
        })?;
    }
    Ok(sessions.sessions)
}

#[derive(Default)]
struct SessionList {
    sessions: Vec<ExportedSession>,
    indices_by_id: HashMap<String, usize>,
}

impl SessionList {
    fn add(&mut self, cells: &Cells<'_>) -> Result<(), ImportError> {
        let id = cells.text("session_id")?;
        if self.indices_by_id.insert(id, self.sessions.len()).is_some() {
            return Err(cells.unexpected("session_id"));
        }
        self.sessions.push(read_session(cells)?);
        Ok(())
    }

    fn of_row(&mut self, cells: &Cells<'_>) -> Option<&mut ExportedSession> {
        let index = self.indices_by_id.get(cells.row.text("session_id"))?;
        self.sessions.get_mut(*index)
    }
}

fn read_session(cells: &Cells<'_>) -> Result<ExportedSession, ImportError> {
    let status = cells.parsed("status", Status::from_name)?;
    let inclusion = cells.parsed("standing", Inclusion::from_name)?;
    let delivery = cells.parsed("delivery", Delivery::from_name)?;
    let device = cells.parsed("device_kind", DeviceKind::from_name)?;
    Ok(ExportedSession {
        place: cells.row.place(),
        key: SessionKey::of(cells.row),
        study: cells.text("study")?,
        group: cells.text("group")?,
        is_simulated: cells.flag("simulated")?,
        protocol: cells.text("protocol")?,
        inclusion: inclusion.unwrap_or(Inclusion::Included),
        started_at: cells.text("started_at")?,
        is_in_wide_table: cells.flag("in_wide_table")?,
        administration: Administration {
            examiner: cells.text("examiner")?,
            site: cells.text("site")?,
            hand: cells.parsed("hand_used", Hand::from_name)?,
        },
        language: cells.text("language")?,
        translation: cells.text("translation")?,
        accommodations: Accommodations {
            tremor_ms: cells.count("tremor_filter_ms")?,
            narrow_board: cells.parsed("narrow_board", Side::from_name)?,
            large_text: cells.flag("large_text")?,
            high_contrast: cells.flag("high_contrast")?,
            numbered_disks: cells.flag("numbered_disks")?,
            reduced_motion: cells.flag("reduced_motion")?,
        },
        is_wooden: is_wooden(cells),
        medium: delivery
            .zip(device)
            .map(|(delivery, device)| Medium { delivery, device }),
        status: status.ok_or_else(|| cells.unexpected("status"))?,
        is_complete: cells.flag("complete")?,
        problems_planned: cells.count("problems_planned")?.unwrap_or(0),
        points_possible: cells.count("points_possible")?,
        headline: cells
            .parsed("headline", Headline::from_name)?
            .unwrap_or_default(),
        passes_per_level: cells.count("passes_per_level")?,
        trials: Vec::new(),
        problems: Vec::new(),
        reactions: Vec::new(),
    })
}

fn is_wooden(cells: &Cells<'_>) -> bool {
    cells.row.text("input_method") == InputMethod::Wooden.name()
}

fn read_entry(cells: &Cells<'_>) -> Result<Entry, ImportError> {
    let optimum = cells
        .count("optimal_moves")?
        .or(cells.count("optimal_cost")?);
    let mut entry = Entry::recorded_elsewhere(
        cells.text("problem_id")?,
        &cells.text("block")?,
        cells.flag("practice")?,
        Notation::default().problem(cells.row, "start", None)?,
        optimum.ok_or_else(|| cells.unexpected("optimal_moves"))?,
    );
    entry.options.kind = cells
        .parsed("kind", EntryKind::from_name)?
        .unwrap_or_default();
    if is_wooden(cells) {
        entry.options.input = InputRule::Wooden;
    }
    if cells.row.value("criterion_met").is_some() {
        // The tables say only that there was a criterion, and on which try it was met.
        entry.repeats = Repeats::until_solved(1);
    }
    entry.level = cells.count("level")?;
    Ok(entry)
}

fn read_trial(
    cells: &Cells<'_>,
    searches: &mut SearchBudget,
) -> Result<ExportedTrial, ImportError> {
    // A trial without an attempt has not been scored with the moves, but must be scorable later.
    let entry = read_entry(cells)?;
    if let Err(cause) = searches.reserve(&entry.problem) {
        return Err(cells.row.error("start", CellFault::Search(cause.into())));
    }
    if entry.problem.goal.is_met_by(entry.problem.start) {
        return Err(cells.row.error("goal", CellFault::UnusableGoal));
    }
    let points: Option<u32> = cells.count("points")?;
    Ok(ExportedTrial {
        place: cells.row.place(),
        number: cells
            .count("trial")?
            .ok_or_else(|| cells.unexpected("trial"))?,
        entry,
        end_reason: cells.parsed("end_reason", EndReason::from_name)?,
        counts: AttemptCounts {
            moves: cells.count("moves")?.unwrap_or(0),
            rule_violations: cells.count("rule_violations")?.unwrap_or(0),
            slips: cells.count("slips")?.unwrap_or(0),
        },
        stated: StatedTrial {
            exposure: cells.count("exposure")?.unwrap_or(0),
            total_us: cells.time("total_ms")?,
            points: points.map(u64::from),
            tries_to_criterion: cells.count("trials_to_criterion")?,
            baseline_trial: cells.count("baseline_trial")?,
            was_continued: cells.count::<u8>("continued")?.map(|flag| flag != 0),
            is_passed: cells.count::<u8>("passed")?.map(|flag| flag != 0),
        },
    })
}

/// A row without a start stands for a problem of which nothing is known.
fn read_planned_problem(cells: &Cells<'_>) -> Result<Option<ExportedProblem>, ImportError> {
    if cells.row.text("start").is_empty() {
        return Ok(None);
    }
    let result = cells.parsed("result", ProblemResult::from_name)?;
    Ok(Some(ExportedProblem {
        entry: read_entry(cells)?,
        is_discontinued: result == Some(ProblemResult::Discontinued),
        has_blank_points: cells.row.table().has("item_points")
            && cells.row.value("item_points").is_none(),
    }))
}

fn read_reaction(cells: &Cells<'_>) -> Result<ExportedReaction, ImportError> {
    let device = cells.parsed("input_device", Device::from_name)?;
    let stamp = cells.parsed("stamp_source", StampSource::from_name)?;
    let response = cells.parsed("response", Response::from_name)?;
    Ok(ExportedReaction {
        block: cells.text("block")?,
        is_practice: cells.flag("practice")?,
        reaction: Reaction {
            entry: 0,
            wait: cells.time("wait_ms")?.unwrap_or_default(),
            time: cells.time("reaction_ms")?,
            input: device.zip(stamp).map(|(device, stamp)| Input {
                device,
                stamp,
                lag: Default::default(),
            }),
            is_stated_lapse: response == Some(Response::Lapse),
        },
    })
}
