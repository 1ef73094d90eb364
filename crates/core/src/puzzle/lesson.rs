//! A shortest solution as nested sub-goals, for teaching.
//!
//! The moves of its largest disk cut a solution into stretches that concern only smaller disks,
//! and each stretch is cut again in the same way. For a whole tower that is the textbook recursion.

use core::ops::Range;

use super::{Disk, Move, Peg, Problem, Solution, State};
use crate::prelude::*;

const MOST_MOVES: u64 = 5000;

pub struct Lesson {
    pub moves: Vec<Move>,
    /// Before each move, and after the last.
    pub states: Vec<State>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turn {
    Whole,
    First,
    Then,
    Last,
}

/// Bring disks 1 to `largest` onto these pegs.
#[derive(Clone, Debug, PartialEq)]
pub struct SubGoal {
    /// Its place within the goal above it.
    pub turn: Turn,
    pub smallest: Disk,
    pub largest: Disk,
    pub pegs: Vec<Peg>,
}

impl Lesson {
    pub fn new(problem: &Problem) -> Result<Self, String> {
        let solution = Solution::find(problem)?;
        if solution.move_count() > MOST_MOVES {
            return Err(format!(
                "the solution has {} moves, which is too many to show. Use fewer disks.",
                solution.move_count()
            ));
        }
        let moves: Vec<Move> = solution.legs.iter().flat_map(|leg| leg.moves()).collect();
        let later = moves.iter().scan(problem.start, |state, played| {
            *state = problem
                .puzzle
                .attempt(*state, played.from, Some(played.to))
                .ok()?
                .after;
            Some(*state)
        });
        Ok(Self {
            states: core::iter::once(problem.start).chain(later).collect(),
            moves,
        })
    }

    /// What the move at this place is for, from the whole problem down to the move itself.
    pub fn sub_goals(&self, place: usize) -> Vec<SubGoal> {
        let Some(&played) = self.moves.get(place) else {
            return Vec::new();
        };
        let (mut goals, mut stretch, mut turn) = (Vec::new(), 0..self.moves.len(), Turn::Whole);
        while stretch.len() > 1 {
            let largest = self.moves[stretch.clone()]
                .iter()
                .map(|one| one.disk)
                .max()
                .unwrap_or(1);
            let mut pegs: Vec<Peg> = self.states[stretch.end]
                .pegs()
                .take(largest.into())
                .collect();
            pegs.sort();
            pegs.dedup();
            goals.push(SubGoal {
                turn,
                smallest: 1,
                largest,
                pegs,
            });
            let part = self.part_around(place, &stretch, largest);
            turn = match (part.start == stretch.start, part.end == stretch.end) {
                (true, _) => Turn::First,
                (_, true) => Turn::Last,
                _ => Turn::Then,
            };
            stretch = part;
        }
        goals.push(SubGoal {
            turn,
            smallest: played.disk,
            largest: played.disk,
            pegs: vec![played.to],
        });
        goals
    }

    fn part_around(&self, place: usize, stretch: &Range<usize>, largest: Disk) -> Range<usize> {
        let is_cut = |at: &usize| self.moves[*at].disk == largest;
        if is_cut(&place) {
            return place..place + 1;
        }
        let start = (stretch.start..place)
            .rfind(is_cut)
            .map_or(stretch.start, |cut| cut + 1);
        start..(place..stretch.end).find(is_cut).unwrap_or(stretch.end)
    }
}
