//! A solution from tower to tower that visits every state, where every classic move is allowed.
//!
//! The largest disk stops on every peg. At each stop the smaller disks make a whole tour of their
//! own, which ends on a peg that leaves the largest disk's next move free.

use crate::prelude::*;
use crate::puzzle::{Peg, Problem};

/// The indices of the states in order. None unless the start and the goal are different towers.
pub(super) fn between_towers(problem: &Problem) -> Option<Vec<usize>> {
    let from = problem.start.tower_peg()?;
    let to = problem.goal.state()?.tower_peg()?;
    if from == to {
        return None;
    }
    let mut tour = Tour {
        peg_count: problem.puzzle.pegs,
        indices: Vec::new(),
    };
    tour.extend(problem.piece_count(), from, to, 0);
    Some(tour.indices)
}

struct Tour {
    peg_count: u8,
    indices: Vec<usize>,
}

impl Tour {
    /// Tours the `disk_count` smallest disks. `higher_digits` is the part of the index that comes
    /// from the larger disks, which stand still.
    fn extend(&mut self, disk_count: u8, from: Peg, to: Peg, higher_digits: usize) {
        if disk_count == 0 {
            self.indices.push(higher_digits);
            return;
        }
        let mut stops = vec![from];
        stops.extend(self.pegs_except(&[from, to]));
        stops.push(to);
        let mut smaller_from = from;
        for (place, &stop) in stops.iter().enumerate() {
            let smaller_to = match stops.get(place + 1) {
                Some(&next_stop) => {
                    let taken = [stop, next_stop, smaller_from];
                    self.pegs_except(&taken).next().unwrap_or(to)
                }
                None => to,
            };
            let digits = higher_digits * usize::from(self.peg_count) + stop.index();
            self.extend(disk_count - 1, smaller_from, smaller_to, digits);
            smaller_from = smaller_to;
        }
    }

    fn pegs_except<'a>(&self, taken: &'a [Peg]) -> impl Iterator<Item = Peg> + use<'a> {
        Peg::all_of(self.peg_count).filter(|peg| !taken.contains(peg))
    }
}
