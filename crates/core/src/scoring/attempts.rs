//! What each attempt did, and how good it was.

use crate::micros::Micros;
use crate::named_enum;
use crate::prelude::*;
use crate::puzzle::{Disk, Outcome, Problem, Solver, State};
use crate::session::Attempt;

named_enum! {
    Quality {
        Optimal = "optimal",
        Sideways = "sideways",
        Away = "away",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ScoredAttempt {
    /// From 1.
    pub number: u64,
    pub made: Attempt,
    pub outcome: Outcome,
    pub disk: Option<Disk>,
    /// The partner that the rules moved along.
    pub second_disk: Option<Disk>,
    pub quality: Option<Quality>,
    /// Present exactly where the attempt counts as a move.
    pub cost: Option<u64>,
    pub state_before: State,
    pub state_after: State,
    pub distance_before: Option<u64>,
    pub distance_after: Option<u64>,
    pub think: Option<Micros>,
    pub carry: Option<Micros>,
    pub since_move: Option<Micros>,
}

impl ScoredAttempt {
    pub fn is_move(&self) -> bool {
        self.cost.is_some()
    }
}

/// Judges attempts in order, and stops at the one that first meets the goal.
pub fn score_attempts(
    problem: &Problem,
    solver: &Solver,
    attempts: &[Attempt],
) -> Vec<ScoredAttempt> {
    let (mut state, mut distance) = (problem.start, solver.distance(problem.start));
    let (mut last_drop, mut last_move) = (Some(Micros::ZERO), Some(Micros::ZERO));
    let between = |from: Option<Micros>, to: Option<Micros>| Some(to? - from?);
    let mut scored = Vec::with_capacity(attempts.len());
    for (&made, number) in attempts.iter().zip(1..) {
        if distance == Some(0) {
            break;
        }
        let judged = match (made.declared, made.from) {
            (Some(declared), _) => Err(declared),
            (None, Some(from)) => problem.puzzle.attempt(state, from, made.to),
            (None, None) => Err(Outcome::EmptyPeg),
        };
        let step = judged.ok().filter(|_| !made.void);
        let distance_after = step.map_or(distance, |step| solver.distance(step.after));
        scored.push(ScoredAttempt {
            number,
            made,
            outcome: judged.err().unwrap_or(Outcome::Legal),
            disk: made.from.and_then(|from| state.top(from)),
            second_disk: step.and_then(|step| {
                state
                    .differences(step.after)
                    .find(|&disk| disk != step.played.disk)
            }),
            quality: step.and_then(|step| quality(distance?, step.cost, distance_after).into()),
            cost: step.map(|step| step.cost),
            state_before: state,
            state_after: step.map_or(state, |step| step.after),
            distance_before: distance,
            distance_after,
            think: between(last_drop, made.pickup),
            carry: between(made.pickup, made.drop),
            since_move: between(last_move, made.drop),
        });
        if !made.void {
            last_drop = made.drop;
        }
        if let Some(step) = step {
            (state, distance, last_move) = (step.after, distance_after, made.drop);
        }
    }
    scored
}

/// All that a file of moves tells of a trial's length.
pub fn last_drop(attempts: &[ScoredAttempt]) -> Option<Micros> {
    attempts
        .iter()
        .rfind(|attempt| !attempt.made.void)?
        .made
        .drop
}

fn quality(before: u64, cost: u64, after: Option<u64>) -> Quality {
    match after {
        Some(after) if after.checked_add(cost) == Some(before) => Quality::Optimal,
        Some(after) if after <= before => Quality::Sideways,
        // Into a dead end is as far away as a move can go.
        _ => Quality::Away,
    }
}
