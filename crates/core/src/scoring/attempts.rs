//! What each attempt did, and how good it was.

use alloc::sync::Arc;

use crate::micros::Micros;
use crate::named_enum;
use crate::prelude::*;
use crate::puzzle::{Decision, Outcome, Piece, Problem, Solver, State, Step};
use crate::session::Attempt;

named_enum! {
    /// What a legal move did to the distance from the goal.
    Quality {
        Optimal = "optimal",
        Sideways = "sideways",
        Away = "away",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ScoredAttempt {
    /// Counts the trial's attempts from 1.
    pub number: u64,
    pub recorded: Attempt,
    pub outcome: Outcome,
    pub disk: Option<Piece>,
    /// The disk that a variant's rules moved along with `disk`.
    pub second_disk: Option<Piece>,
    pub quality: Option<Quality>,
    /// There is a cost exactly if the attempt counts as a move.
    pub cost: Option<u64>,
    /// Only a legal move of a `ScoredTrial` has one. It describes `state_before`.
    pub decision: Option<Arc<Decision>>,
    /// As `Decision::begins_subgoal` has it.
    pub begins_subgoal: bool,
    pub state_before: State,
    pub state_after: State,
    /// There is no distance in a state from which the goal cannot be reached.
    pub distance_before: Option<u64>,
    pub distance_after: Option<u64>,
    /// The time from the previous attempt's drop, or the onset, to this pick-up.
    pub think_time: Option<Micros>,
    /// The time from this pick-up to this drop.
    pub carry_time: Option<Micros>,
    /// The time from the previous legal move's drop, or the onset, to this drop.
    pub time_since_move: Option<Micros>,
}

impl ScoredAttempt {
    pub fn is_move(&self) -> bool {
        self.cost.is_some()
    }
}

/// Judges attempts in order, and stops after the first that meets the goal.
pub fn score_attempts(
    problem: &Problem,
    solver: &Solver,
    attempts: &[Attempt],
) -> Vec<ScoredAttempt> {
    let mut state = problem.start;
    let mut distance = solver.distance(state);
    let mut previous_drop = Some(Micros::ZERO);
    let mut previous_move = Some(Micros::ZERO);
    let mut scored_attempts = Vec::with_capacity(attempts.len());
    for (&attempt, number) in attempts.iter().zip(1..) {
        if distance == Some(0) {
            break;
        }
        let judgement = attempt.judge(&problem.puzzle, state);
        let mut scored = ScoredAttempt {
            number,
            recorded: attempt,
            outcome: judgement.outcome,
            disk: attempt.from.and_then(|from| state.top(from)),
            second_disk: None,
            quality: None,
            cost: None,
            decision: None,
            begins_subgoal: false,
            state_before: state,
            state_after: state,
            distance_before: distance,
            distance_after: distance,
            think_time: interval(previous_drop, attempt.pickup),
            carry_time: interval(attempt.pickup, attempt.drop),
            time_since_move: interval(previous_move, attempt.drop),
        };
        if let Some(step) = judgement.step {
            score_move(&mut scored, step, solver);
            state = scored.state_after;
            distance = scored.distance_after;
            previous_move = attempt.drop;
        }
        if !attempt.void {
            previous_drop = attempt.drop;
        }
        scored_attempts.push(scored);
    }
    scored_attempts
}

/// Fills in what only a legal move has.
fn score_move(scored: &mut ScoredAttempt, step: Step, solver: &Solver) {
    let mut moved_disks = scored.state_before.differences(step.after);
    scored.second_disk = moved_disks.find(|&disk| disk != step.played.piece);
    scored.cost = Some(step.cost);
    scored.state_after = step.after;
    scored.distance_after = solver.distance(step.after);
    if let Some(distance_before) = scored.distance_before {
        scored.quality = Some(quality(distance_before, step.cost, scored.distance_after));
    }
}

fn quality(distance_before: u64, cost: u64, distance_after: Option<u64>) -> Quality {
    let Some(distance_after) = distance_after else {
        // A dead end is as far away as a move can go.
        return Quality::Away;
    };
    if distance_after.checked_add(cost) == Some(distance_before) {
        Quality::Optimal
    } else if distance_after <= distance_before {
        Quality::Sideways
    } else {
        Quality::Away
    }
}

/// `end` minus `start`, if both are known.
pub(super) fn interval(start: Option<Micros>, end: Option<Micros>) -> Option<Micros> {
    Some(end? - start?)
}

/// The drop of the last attempt that counts. A file of moves says no more about a trial's length.
pub fn last_drop(attempts: &[ScoredAttempt]) -> Option<Micros> {
    let last = attempts.iter().rfind(|attempt| !attempt.recorded.void)?;
    last.recorded.drop
}
