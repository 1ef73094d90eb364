//! The scores of one trial. A value that is not defined is `None`, never 0.

use super::{Quality, ScoredAttempt};
use crate::micros::Micros;
use crate::prelude::*;
use crate::puzzle::{Outcome, Problem, Solver, State};

/// What was spent, in moves or in cost, against the least that would have solved the problem.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OptimumComparison {
    pub spent: Option<u64>,
    pub optimal: Option<u64>,
    /// `spent` minus `optimal`, if the trial was solved.
    pub excess: Option<u64>,
    /// `optimal` divided by `spent`, if the trial was solved.
    pub efficiency: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TrialScores {
    /// The number of legal moves.
    pub moves: u64,
    pub solved: bool,
    pub solved_optimally: bool,
    /// This is empty if the routes have costs.
    pub in_moves: OptimumComparison,
    /// This is empty unless the routes have costs.
    pub in_cost: OptimumComparison,
    pub distance_remaining: Option<u64>,
    /// The moves made and still needed, beyond the optimum. Unsolved trials have this too.
    pub wasted_moves: Option<u64>,
    pub rule_violations: u64,
    pub slips: u64,
    pub suboptimal_moves: u64,
    /// The number of that move among the legal moves, from 1.
    pub first_suboptimal_move: Option<u64>,
    /// The moves that undo the move before them.
    pub reversals: u64,
    /// The moves that reach a state that was seen earlier in the trial.
    pub revisits: u64,
    pub first_pickup_time: Option<Micros>,
    /// The drop of the first legal move.
    pub first_move_time: Option<Micros>,
    pub total_time: Option<Micros>,
    /// The median gap between the drops of successive legal moves.
    pub median_intermove_time: Option<Micros>,
    pub time_per_move: Option<Micros>,
    pub time_per_optimal_move: Option<Micros>,
}

impl TrialScores {
    pub fn new(
        problem: &Problem,
        solver: &Solver,
        attempts: &[ScoredAttempt],
        total_time: Option<Micros>,
    ) -> Self {
        let moves: Vec<&ScoredAttempt> = attempts
            .iter()
            .filter(|attempt| attempt.is_move())
            .collect();
        let move_count = moves.len() as u64;
        let optimum = solver.distance(problem.start);
        let distance_remaining = moves.last().map_or(optimum, |last| last.distance_after);
        let solved = distance_remaining == Some(0);

        let comparison = compare_with_optimum(&moves, optimum, distance_remaining);
        let mut in_moves = OptimumComparison::default();
        let mut in_cost = OptimumComparison::default();
        if problem.puzzle.is_weighted() {
            in_cost = comparison;
        } else {
            in_moves = comparison;
        }
        let per_optimal_move = match in_moves.optimal {
            Some(optimal_moves) if solved => time_per(total_time, optimal_moves),
            _ => None,
        };

        Self {
            moves: move_count,
            solved,
            solved_optimally: comparison.excess == Some(0),
            in_moves,
            in_cost,
            distance_remaining,
            wasted_moves: wasted_moves(move_count, distance_remaining, in_moves.optimal),
            rule_violations: count_outcomes(attempts, Outcome::is_violation),
            slips: count_outcomes(attempts, Outcome::is_slip),
            suboptimal_moves: moves.iter().filter(|played| is_suboptimal(played)).count() as u64,
            first_suboptimal_move: first_suboptimal_move(&moves),
            reversals: count_reversals(&moves),
            revisits: count_revisits(problem.start, &moves),
            first_pickup_time: first_pickup_time(attempts),
            first_move_time: moves.first().and_then(|first| first.recorded.drop),
            total_time,
            median_intermove_time: median_intermove_time(&moves),
            time_per_move: time_per(total_time, move_count),
            time_per_optimal_move: per_optimal_move,
        }
    }

    /// The efficiency in moves or in cost, whichever the problem is judged by, if it was solved.
    pub fn efficiency(&self) -> Option<f64> {
        self.in_moves.efficiency.or(self.in_cost.efficiency)
    }
}

fn compare_with_optimum(
    moves: &[&ScoredAttempt],
    optimum: Option<u64>,
    distance_remaining: Option<u64>,
) -> OptimumComparison {
    let spent: u64 = moves.iter().filter_map(|played| played.cost).sum();
    let mut comparison = OptimumComparison {
        spent: Some(spent),
        optimal: optimum,
        excess: None,
        efficiency: None,
    };
    let solved = distance_remaining == Some(0);
    if solved && let Some(optimum) = optimum {
        comparison.excess = Some(spent - optimum);
        if spent > 0 {
            comparison.efficiency = Some(optimum as f64 / spent as f64);
        }
    }
    comparison
}

fn wasted_moves(moves: u64, remaining: Option<u64>, optimum: Option<u64>) -> Option<u64> {
    // Near 2⁶⁴ the sum may wrap, but the difference is small and comes out right.
    Some(moves.wrapping_add(remaining?).wrapping_sub(optimum?))
}

fn not_void(attempts: &[ScoredAttempt]) -> impl Iterator<Item = &ScoredAttempt> {
    attempts.iter().filter(|attempt| !attempt.recorded.void)
}

fn count_outcomes(attempts: &[ScoredAttempt], is_wanted: fn(Outcome) -> bool) -> u64 {
    let wanted = not_void(attempts).filter(|attempt| is_wanted(attempt.outcome));
    wanted.count() as u64
}

fn is_suboptimal(played: &ScoredAttempt) -> bool {
    matches!(played.quality, Some(Quality::Sideways | Quality::Away))
}

fn first_suboptimal_move(moves: &[&ScoredAttempt]) -> Option<u64> {
    let index = moves.iter().position(|played| is_suboptimal(played))?;
    Some(index as u64 + 1)
}

fn count_reversals(moves: &[&ScoredAttempt]) -> u64 {
    let pairs = moves.windows(2);
    let reversals = pairs.filter(|pair| pair[1].state_after == pair[0].state_before);
    reversals.count() as u64
}

fn count_revisits(start: State, moves: &[&ScoredAttempt]) -> u64 {
    let mut states = vec![start];
    states.extend(moves.iter().map(|played| played.state_after));
    let visit_count = states.len();
    states.sort_unstable();
    states.dedup();
    (visit_count - states.len()) as u64
}

/// A press on an empty peg lifts nothing, so it is not a pick-up.
fn first_pickup_time(attempts: &[ScoredAttempt]) -> Option<Micros> {
    let first = not_void(attempts).find(|attempt| attempt.outcome != Outcome::EmptyPeg)?;
    first.recorded.pickup
}

fn median_intermove_time(moves: &[&ScoredAttempt]) -> Option<Micros> {
    // The first move's time is measured from the onset, and not from another move.
    let gaps = moves
        .iter()
        .skip(1)
        .filter_map(|played| played.time_since_move);
    Micros::median(gaps.collect())
}

fn time_per(total_time: Option<Micros>, count: u64) -> Option<Micros> {
    total_time?.per(count)
}
