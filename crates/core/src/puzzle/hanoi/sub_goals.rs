//! A solution as nested sub-goals.
//!
//! The moves of the largest disk cut a solution into runs that concern only smaller disks, and each
//! run is cut again in the same way. For a whole tower, that is the textbook recursion.

use core::ops::Range;

use crate::prelude::*;
use crate::puzzle::{Lesson, Peg, Piece, State, SubGoal, SubGoalOrder};

pub(super) fn of_move(lesson: &Lesson, move_index: usize) -> Vec<SubGoal> {
    let mut sub_goals = Vec::new();
    let mut run = lesson.span();
    let mut position = SubGoalOrder::Whole;
    while run.len() > 1 {
        let moved_disks = lesson.moves[run.clone()].iter().map(|played| played.piece);
        let largest = moved_disks.max().unwrap_or(1);
        sub_goals.push(SubGoal {
            order: position,
            smallest: 1,
            largest,
            pegs: pegs_holding(lesson.states[run.end], largest),
        });
        let part = part_around(lesson, move_index, &run, largest);
        position = SubGoalOrder::within(&part, &run);
        run = part;
    }
    sub_goals.push(SubGoal::of_move(lesson.moves[move_index], position));
    sub_goals
}

/// The pegs that hold disks 1 to `largest`, from the left.
fn pegs_holding(state: State, largest: Piece) -> Vec<Peg> {
    let mut pegs: Vec<Peg> = state.pegs().take(largest.into()).collect();
    pegs.sort();
    pegs.dedup();
    pegs
}

/// The part that holds a move, once the run has been cut at each move of its largest disk.
fn part_around(
    lesson: &Lesson,
    move_index: usize,
    run: &Range<usize>,
    largest: Piece,
) -> Range<usize> {
    let is_cut = |&index: &usize| lesson.moves[index].piece == largest;
    if is_cut(&move_index) {
        return move_index..move_index + 1;
    }
    let cut_before = (run.start..move_index).rfind(is_cut);
    let cut_after = (move_index..run.end).find(is_cut);
    let start = cut_before.map_or(run.start, |cut| cut + 1);
    let end = cut_after.unwrap_or(run.end);
    start..end
}
