//! Exact distances and solutions on three plain pegs, in time linear in the disks.
//!
//! Only the largest misplaced disk offers a choice: it goes straight to its goal, or by way of the
//! third peg. Everything else is gathering the smaller disks into a tower, which has one best way.

use super::{Disk, Leg, Move, Peg, State, Tower};
use crate::prelude::*;

/// The moves that gather disks 1 to `disks` on `target`.
fn gathering_moves(state: State, disks: Disk, mut target: Peg) -> u128 {
    let mut moves = 0;
    for disk in (1..=disks).rev() {
        let peg = state.peg_of(disk);
        if peg != target {
            moves += 1 << (disk - 1);
            target = peg.third(target);
        }
    }
    moves
}

fn gathering_legs(state: State, disks: Disk, mut to: Peg) -> Vec<Leg> {
    let mut legs = Vec::new();
    for disk in (1..=disks).rev() {
        let from = state.peg_of(disk);
        if from != to {
            let spare = from.third(to);
            legs.extend([
                Leg::Tower(Tower::smallest(disk - 1, spare, to)),
                Leg::Move(Move { disk, from, to }),
            ]);
            to = spare;
        }
    }
    legs.reverse();
    legs
}

/// The largest misplaced disk, with the length of each way to place it.
struct Choice {
    largest: Move,
    straight_moves: u128,
    detour_moves: u128,
}

fn choice(start: State, goal: State) -> Option<Choice> {
    let disk = start.differences(goal).last()?;
    let (from, to) = (start.peg_of(disk), goal.peg_of(disk));
    let gather = |state, peg| gathering_moves(state, disk - 1, peg);
    Some(Choice {
        largest: Move { disk, from, to },
        straight_moves: gather(start, from.third(to)) + 1 + gather(goal, from.third(to)),
        detour_moves: gather(start, to) + (1 << (disk - 1)) + 1 + gather(goal, from),
    })
}

pub(super) fn distance(start: State, goal: State) -> u64 {
    // The straight way takes at most 2⁶⁴ − 1 moves, so the shorter one fits.
    choice(start, goal).map_or(0, |choice| {
        choice.straight_moves.min(choice.detour_moves) as u64
    })
}

pub(super) fn solve(start: State, goal: State) -> Vec<Leg> {
    let Some(Choice {
        largest,
        straight_moves,
        detour_moves,
    }) = choice(start, goal)
    else {
        return Vec::new();
    };
    let Move { disk, from, to } = largest;
    let spare = from.third(to);
    let (first_peg, middle, last_peg) = if straight_moves <= detour_moves {
        (spare, vec![Leg::Move(largest)], spare)
    } else {
        let (out, back) = (
            Move {
                to: spare,
                ..largest
            },
            Move {
                from: spare,
                ..largest
            },
        );
        (
            to,
            vec![
                Leg::Move(out),
                Leg::Tower(Tower::smallest(disk - 1, to, from)),
                Leg::Move(back),
            ],
            from,
        )
    };
    let mut legs = gathering_legs(start, disk - 1, first_peg);
    legs.extend(middle);
    legs.extend(
        gathering_legs(goal, disk - 1, last_peg)
            .into_iter()
            .rev()
            .map(Leg::reversed),
    );
    legs
}
