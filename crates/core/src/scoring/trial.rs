//! The scores of one trial. A value that is not defined is `None`, never 0.

use crate::collections::HashSet;
use crate::prelude::*;

use super::{Quality, ScoredAttempt};
use crate::micros::Micros;
use crate::puzzle::{Outcome, Problem, Solver};

/// What was spent against the least that would have done, in moves or in cost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Economy {
    pub spent: Option<u64>,
    pub optimal: Option<u64>,
    pub excess: Option<u64>,
    pub efficiency: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TrialScores {
    pub moves: u64,
    pub solved: bool,
    pub solved_optimally: bool,
    /// Empty where routes have costs.
    pub in_moves: Economy,
    /// Empty where they have none.
    pub in_cost: Economy,
    pub distance_remaining: Option<u64>,
    pub wasted_moves: Option<u64>,
    pub rule_violations: u64,
    pub slips: u64,
    pub suboptimal_moves: u64,
    pub first_suboptimal_move: Option<u64>,
    pub reversals: u64,
    pub revisits: u64,
    pub first_pickup: Option<Micros>,
    pub first_move: Option<Micros>,
    pub total: Option<Micros>,
    pub median_intermove: Option<Micros>,
    pub per_move: Option<Micros>,
    pub per_optimal_move: Option<Micros>,
}

impl TrialScores {
    pub fn new(
        problem: &Problem,
        solver: &Solver,
        attempts: &[ScoredAttempt],
        total: Option<Micros>,
    ) -> Self {
        let counted = || attempts.iter().filter(|attempt| !attempt.made.void);
        let count = |test: fn(Outcome) -> bool| {
            counted().filter(|attempt| test(attempt.outcome)).count() as u64
        };
        let legal: Vec<&ScoredAttempt> = attempts
            .iter()
            .filter(|attempt| attempt.is_move())
            .collect();
        let moves = legal.len() as u64;
        let optimal = solver.distance(problem.start);
        let distance_remaining = legal.last().map_or(optimal, |last| last.distance_after);
        let solved = distance_remaining == Some(0);

        let spent: u64 = legal.iter().filter_map(|played| played.cost).sum();
        let beaten = optimal.filter(|_| solved);
        let economy = Economy {
            spent: Some(spent),
            optimal,
            excess: beaten.map(|optimal| spent - optimal),
            efficiency: beaten
                .filter(|_| spent > 0)
                .map(|optimal| optimal as f64 / spent as f64),
        };
        let none = Economy::default();
        let (in_moves, in_cost) = if problem.puzzle.is_weighted() {
            (none, economy)
        } else {
            (economy, none)
        };

        let is_suboptimal = |played: &&ScoredAttempt| {
            matches!(played.quality, Some(Quality::Sideways | Quality::Away))
        };
        let mut seen = HashSet::with_capacity(legal.len() + 1);
        seen.insert(problem.start);
        let gaps = legal.iter().skip(1).filter_map(|played| played.since_move);
        Self {
            moves,
            solved,
            solved_optimally: economy.excess == Some(0),
            in_moves,
            in_cost,
            distance_remaining,
            wasted_moves: in_moves
                .optimal
                .zip(distance_remaining)
                .map(|(optimal, remaining)| {
                    // Near 2⁶⁴ the sum may wrap, but the difference is small and comes out right.
                    moves.wrapping_add(remaining).wrapping_sub(optimal)
                }),
            rule_violations: count(Outcome::is_violation),
            slips: count(Outcome::is_slip),
            suboptimal_moves: legal.iter().copied().filter(is_suboptimal).count() as u64,
            first_suboptimal_move: legal
                .iter()
                .position(is_suboptimal)
                .map(|place| place as u64 + 1),
            reversals: legal
                .windows(2)
                .filter(|pair| pair[1].state_after == pair[0].state_before)
                .count() as u64,
            revisits: legal
                .iter()
                .filter(|played| !seen.insert(played.state_after))
                .count() as u64,
            first_pickup: counted()
                .find(|attempt| attempt.outcome != Outcome::EmptyPeg)
                .and_then(|attempt| attempt.made.pickup),
            first_move: legal.first().and_then(|played| played.made.drop),
            total,
            median_intermove: Micros::median(gaps.collect()),
            per_move: total.and_then(|total| total.per(moves)),
            per_optimal_move: total
                .zip(in_moves.optimal.filter(|_| solved))
                .and_then(|(total, optimal)| total.per(optimal)),
        }
    }

    /// In moves or in cost, whichever the problem is judged by. Empty if unsolved.
    pub fn efficiency(&self) -> Option<f64> {
        self.in_moves.efficiency.or(self.in_cost.efficiency)
    }
}
