//! The scores that a protocol can name as its headline, each with the range in which it must lie.

use serde::{Deserialize, Serialize};

use super::ScoredTrial;
use crate::collections::BTreeMap;
use crate::protocol::{Entry, Points};
use crate::session::{EndReason, Session};

/// A score if all that is undecided were failed, and if all of it went as well as it can.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoreRange {
    pub min: f64,
    pub max: f64,
}

/// A whole-number score of a session that may be unfinished.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) earned: u64,
    /// What is undecided could add this much.
    pub(super) open: u64,
    /// Of a flawless session.
    pub(super) possible: u64,
}

impl Bounds {
    pub(super) fn range(self) -> ScoreRange {
        ScoreRange {
            min: self.earned as f64,
            max: (self.earned + self.open) as f64,
        }
    }

    pub(super) fn settled(self) -> Option<u64> {
        (self.open == 0).then_some(self.earned)
    }
}

/// Each scored problem, and whether it was passed.
fn passes(session: &Session) -> impl Iterator<Item = (&Entry, Option<bool>)> {
    let entries = session.plan().entries.iter().enumerate();
    let scored = entries.filter(|(_, entry)| entry.is_scored());
    scored.map(|(index, entry)| (entry, session.is_passed(index)))
}

pub(super) fn problems_passed(session: &Session, planned: u64) -> Bounds {
    let mut bounds = Bounds {
        earned: 0,
        open: 0,
        possible: planned,
    };
    for (_, is_passed) in passes(session) {
        bounds.earned += u64::from(is_passed == Some(true));
        bounds.open += u64::from(is_passed.is_none());
    }
    bounds
}

/// None if the protocol awards no points.
pub(super) fn points(session: &Session, trials: &[ScoredTrial]) -> Option<Bounds> {
    let earned = trials.iter().filter_map(|trial| trial.points).sum();
    if let Some(stated) = session.stated {
        // An export states the possible points only when all are settled.
        return Some(Bounds {
            earned,
            open: 0,
            possible: stated.points_possible?,
        });
    }
    let entries = session.plan().entries.iter();
    let awarded = entries.filter_map(|entry| entry.points.as_ref());
    Some(Bounds {
        earned,
        possible: awarded
            .map(Points::possible)
            .reduce(|sum, points| sum + points)?,
        open: open_points(session),
    })
}

fn open_points(session: &Session) -> u64 {
    let mut open = 0;
    for (index, entry) in session.plan().entries.iter().enumerate() {
        let Some(points) = &entry.points else {
            continue;
        };
        let is_settled = if entry.has_points_by_try() {
            session.is_passed(index).is_some()
        } else {
            session.is_discontinued(index) || session.first_result(index).is_some()
        };
        if !is_settled {
            open += points_still_possible(session, index, points);
        }
    }
    open
}

/// The points of a try that has been used can no longer be earned.
fn points_still_possible(session: &Session, entry_index: usize, points: &Points) -> u64 {
    let own_trials = session
        .trials()
        .iter()
        .filter(|trial| trial.entry == entry_index);
    let with_result =
        own_trials.filter(|trial| trial.end_reason().is_some_and(EndReason::is_result));
    let used_count = with_result
        .filter(|trial| trial.try_number.is_some())
        .count();
    let best_left = points.by_try.iter().skip(used_count).max();
    match best_left {
        Some(&best) if session.first_result(entry_index).is_some() => {
            u64::from(best) + u64::from(points.optimal_bonus) + u64::from(points.speed_bonus)
        }
        _ => points.possible(),
    }
}

#[derive(Default)]
struct LevelCounts {
    passed: u32,
    undecided: u32,
}

/// It is 0 if no level was passed, and None if there are no levels.
pub(super) fn highest_level(session: &Session) -> Option<Bounds> {
    let mut levels: BTreeMap<u32, LevelCounts> = BTreeMap::new();
    for (entry, is_passed) in passes(session) {
        let counts = levels.entry(entry.level?).or_default();
        counts.passed += u32::from(is_passed == Some(true));
        counts.undecided += u32::from(is_passed.is_none());
    }
    let mut surely = 0;
    let mut at_best = 0;
    for (&level, counts) in &levels {
        let needed = session.plan().passes_needed(level);
        if counts.passed >= needed {
            surely = level;
        }
        if counts.passed + counts.undecided >= needed {
            at_best = level;
        }
    }
    Some(Bounds {
        earned: surely.into(),
        open: (at_best - surely).into(),
        possible: (*levels.last_key_value()?.0).into(),
    })
}
