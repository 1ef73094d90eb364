//! Reading what sets an entry apart from a plain problem: its kind, its look and its way of input.

use super::document::Scope;
use super::plan::Signals;
use super::read::Fault;
use super::{Entry, EntryKind, InputRule, Limits, Look, Manner, Repeats, Shown};
use crate::micros::Micros;
use crate::prelude::*;
use crate::puzzle::{Goal, Lesson, Peg, Problem, Puzzle, State};
use crate::text::{closest, quoted};

const MOST_ANIMALS: u8 = 6;
const USUAL_SIGNALS: u32 = 12;
const USUAL_CHECK_TRIES: u32 = 3;

pub(super) fn kind(scope: Scope<'_>) -> EntryKind {
    scope
        .text("kind")
        .and_then(EntryKind::from_name)
        .unwrap_or(EntryKind::Problem)
}

/// The problem of an entry that does not write one out.
pub(super) fn implied_problem(
    scope: Scope<'_>,
    block: &str,
    earlier: &[Entry],
) -> Result<Option<Problem>, Fault> {
    let Some(id) = scope.text("replay") else {
        // Nobody sees it; every entry has a problem.
        let stand_in = || Problem {
            start: State::tower(1, Peg::A),
            goal: Goal::State(State::tower(1, Peg::last(3))),
            puzzle: Puzzle::plain(3),
        };
        return Ok((kind(scope) == EntryKind::Reaction).then(stand_in));
    };
    let problems = || earlier.iter().filter(|entry| !entry.is_motor());
    let why = match problems().find(|entry| entry.id == id) {
        _ if kind(scope) != EntryKind::Baseline => "only a motor baseline replays. Add kind = \"baseline\".".into(),
        Some(source) if source.block == block => {
            "a baseline and its problem are in one block, whose order may change. Give the baseline its own.".into()
        }
        Some(source) => return Ok(Some(source.problem.clone())),
        None => {
            let meant = closest(id, problems().map(|entry| entry.id.as_str()))
                .map(|meant| format!("Did you mean {}?", quoted(meant)));
            format!(
                "no earlier problem has the id {}. {}",
                quoted(id),
                meant.unwrap_or("Give that problem an id.".into())
            )
        }
    };
    Err(("replay", why))
}

/// Gives the entry its manner, and overrules whatever it inherited that its kind cannot have.
pub(super) fn apply(scope: Scope<'_>, mut entry: Entry) -> Result<Entry, Fault> {
    let (own, kind) = (Scope(&scope.0[..1]), kind(scope));
    let look = scope
        .text("look")
        .and_then(Look::from_name)
        .unwrap_or(Look::Disks);
    let input = scope
        .text("input")
        .and_then(InputRule::from_name)
        .unwrap_or(InputRule::Any);
    let problem = &entry.problem;
    let is_plain =
        problem.puzzle == Puzzle::plain(problem.puzzle.pegs) && problem.goal != Goal::ColoursApart;
    if look == Look::Animals
        && (!is_plain || problem.disks() > MOST_ANIMALS || entry.shown.solution)
    {
        return Err((
            "look",
            format!(
                "there are {MOST_ANIMALS} animals, with the usual rules and no demonstration. Use the disks for this problem."
            ),
        ));
    }
    if let Some(key) = ["signals", "wait_min_s", "wait_max_s", "lapse_s"]
        .into_iter()
        .find(|key| kind != EntryKind::Reaction && own.has(key))
    {
        return Err((
            key,
            "it has no effect alone. Add kind = \"reaction\".".into(),
        ));
    }
    entry.manner = Manner {
        kind,
        look,
        input,
        progress: scope.flag("show_progress").unwrap_or(look == Look::Animals),
        delay_us: own.time("delay_s"),
        recording: own
            .text("recording")
            .filter(|name| !name.is_empty())
            .map(String::from),
        replay: own.text("replay").map(String::from),
        ..Manner::default()
    };
    if entry.is_motor() {
        if input == InputRule::Wooden {
            return Err((
                "input",
                "a baseline or reaction block needs the screen. Choose another input for it."
                    .into(),
            ));
        }
        (entry.limits, entry.repeats) = (
            Limits {
                time_us: entry.limits.time_us,
                ..Limits::default()
            },
            Repeats::Times(1),
        );
        (entry.shown, entry.allow_give_up) = (
            Shown {
                error_feedback: true,
                ..Shown::default()
            },
            false,
        );
    }
    match kind {
        EntryKind::Problem => return Ok(entry),
        EntryKind::Interference => {}
        EntryKind::Check => {
            let max_tries = scope.whole("max_tries").unwrap_or(USUAL_CHECK_TRIES);
            (entry.limits.errors, entry.repeats) = (
                Some(1),
                Repeats::ToCriterion {
                    solved_in_a_row: 1,
                    optimally: false,
                    max_tries,
                },
            );
        }
        EntryKind::Baseline => {
            let solution = Lesson::new(&entry.problem)
                .map_err(|why| ("kind", why))?
                .moves;
            entry.manner.route = solution
                .iter()
                .map(|played| [played.from, played.to].map(|peg| peg.index() as u8))
                .collect();
        }
        EntryKind::Reaction => entry.manner.signals = Some(signals(scope)?),
    }
    Ok(Entry {
        points: None,
        ..entry
    })
}

fn signals(scope: Scope<'_>) -> Result<Signals, Fault> {
    let time = |key, usual_ms| scope.time(key).unwrap_or(Micros::from_ms(usual_ms));
    let wait_range_us @ [least, most] = [time("wait_min_s", 1000), time("wait_max_s", 3000)];
    if least > most {
        return Err((
            "wait_min_s",
            "it is longer than wait_max_s, which is 3 unless given. Correct one of them.".into(),
        ));
    }
    let count = scope.whole("signals").unwrap_or(USUAL_SIGNALS) as usize;
    Ok(Signals {
        wait_range_us,
        waits_us: vec![least; count],
        lapse_us: time("lapse_s", 1000),
    })
}
