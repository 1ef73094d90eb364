//! Everything that a participant reads, apart from a protocol's own words.

use crate::protocol::{Entry, Plan};
use crate::puzzle::{Goal, Outcome, Problem, Rules};
use crate::session::EndReason;

pub(super) const INSTRUCTIONS_TITLE: &str = "How to play";
pub(super) const HOW_TO_MOVE: &str =
    "Press a peg to lift its top disk, then another to put it down. You can also drag, or use the number keys.";
pub(super) const DEMONSTRATION_TITLE: &str = "How it is solved";
pub(super) const EXAMPLE: &str = "Example";
pub(super) const EXAMPLE_MOVE: &str = "One move at a time.";
pub(super) const EXAMPLE_DONE: &str = "Now it matches the goal.";
pub(super) const GOAL: &str = "Goal";
pub(super) const GOAL_COLOURS_APART: &str = "Goal: each colour on any peg but the first";
pub(super) const PRACTICE: &str = "Practice";
pub(super) const CONTINUE: &str = "Continue";
pub(super) const OR_SPACE: &str = "or press the space bar";
pub(super) const GIVE_UP: &str = "Give up";
pub(super) const GIVE_UP_AGAIN: &str = "Press again to give up";
pub(super) const READY: &str = "Ready for the next one?";
pub(super) const READY_FIRST: &str = "Ready?";
pub(super) const NEXT_PRACTICE: &str = "The next puzzle is for practice.";
pub(super) const PRACTICE_OVER: &str = "That was the practice. The real puzzles begin now.";
pub(super) const SAME_AGAIN: &str = "You will see the same puzzle again.";
pub(super) const USUAL_RULES_AGAIN: &str = "From now on, the usual rules apply.";
pub(super) const BREAK_TITLE: &str = "Take a short break";
pub(super) const CLOSING_TITLE: &str = "Thank you";
pub(super) const CLOSING: &str = "That is the end. Please tell the examiner that you have finished.";
pub(super) const FOR_THE_EXAMINER: &str = "Examiner: press Ctrl+Shift+E, or hold the top left corner for two seconds.";
pub(super) const OTHER_COSTS: &str = "Other moves cost 1";

/// The protocol's own instructions, or else the usual ones.
pub(super) fn opening(plan: &Plan, first: &Entry) -> String {
    let timed = plan.entries.iter().any(|entry| entry.limits.time_us.is_some());
    plan.instructions.clone().unwrap_or_else(|| instructions(first, timed))
}

fn instructions(first: &Entry, timed: bool) -> String {
    let aim = match first.problem.goal {
        Goal::State(_) if first.shown.goal => "Move the disks so that they match the goal picture.",
        Goal::State(_) => "Move the disks to the goal that the examiner describes.",
        Goal::ColoursApart => "Sort the disks by colour.",
    };
    let one_at_a_time = match first.problem.puzzle.rules {
        Rules::Classic => "Move one disk at a time.",
        Rules::Fibonacci => "Move the top disk of a peg.",
    };
    let thrift =
        if first.problem.puzzle.is_weighted() { "Spend as little as you can." } else { "Use as few moves as you can." };
    let time = if timed { " The time is limited." } else { "" };
    format!("{aim}\n\n{one_at_a_time} Never put a larger disk on a smaller one.\n\n{thrift}{time}")
}

/// What this problem asks beyond the usual rules.
pub(super) fn special_rules(problem: &Problem) -> Vec<&'static str> {
    let puzzle = &problem.puzzle;
    let rules = [
        (
            problem.goal == Goal::ColoursApart,
            "Build a red striped tower and a plain blue tower, on any two pegs but the first.",
        ),
        (puzzle.is_restricted(), "Disks may move only along the arrows under the board."),
        (puzzle.is_weighted(), "Each move has a cost, shown under the board. Keep the total low."),
        (
            puzzle.rules == Rules::Fibonacci,
            "The smallest disk moves alone. Any other disk takes the next smaller one with it.",
        ),
    ];
    rules.into_iter().filter(|(applies, _)| *applies).map(|(_, rule)| rule).collect()
}

pub(super) fn refusal(outcome: Outcome) -> Option<&'static str> {
    match outcome {
        Outcome::LargerOnSmaller => Some("A larger disk cannot go on a smaller one."),
        Outcome::ForbiddenRoute => Some("Disks move only along the arrows."),
        Outcome::OtherViolation => Some("That move is against the rules."),
        Outcome::EmptyPeg => Some("That peg has no disk."),
        Outcome::Unfinished | Outcome::PutBack | Outcome::Legal => None,
    }
}

/// A trial that was cut short always says why, so that it is not taken for a fault.
pub(super) fn ending(reason: EndReason, with_feedback: bool) -> &'static str {
    match reason {
        EndReason::Solved if with_feedback => "Well done",
        EndReason::TimeLimit => "Time is up for that one",
        EndReason::MoveLimit | EndReason::ErrorLimit => "That one is over",
        _ => READY,
    }
}

pub(super) fn result(entry: &Entry, spent: u64) -> String {
    let best = entry.optimum;
    match (entry.problem.puzzle.is_weighted(), spent == best) {
        (false, true) => "You solved it in the fewest possible moves.".into(),
        (false, false) => format!("You solved it in {spent} moves. It can be done in {best}."),
        (true, true) => "You solved it at the lowest possible cost.".into(),
        (true, false) => format!("You solved it at a cost of {spent}. It can be done for {best}."),
    }
}

pub(super) fn spent(weighted: bool, amount: u64) -> String {
    format!("{}: {amount}", if weighted { "Cost so far" } else { "Moves" })
}

pub(super) fn optimum(weighted: bool, amount: u64) -> String {
    format!("{} possible: {amount}", if weighted { "Lowest" } else { "Fewest" })
}

pub(super) fn clock(counts_down: bool, seconds: i64) -> String {
    format!("{}: {}:{:02}", if counts_down { "Time left" } else { "Time" }, seconds / 60, seconds % 60)
}

pub(super) fn break_remaining(seconds: i64) -> String {
    format!("You can go on in {}:{:02}", seconds / 60, seconds % 60)
}
