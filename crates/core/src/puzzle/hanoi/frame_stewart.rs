//! The Frame–Stewart algorithm, which moves a tower on four or more pegs: park some small disks
//! using every peg, move the rest with one peg fewer, and then fetch the parked disks.

use super::{Tower, three_pegs};
use crate::prelude::*;
use crate::puzzle::search::searched_state_count;
use crate::puzzle::{Leg, Peg, Piece, Problem, Proof, Solution};

/// The algorithm is proven optimal on this many pegs. On more, that is a conjecture.
const PROVEN_PEG_COUNT: u8 = 4;

/// None unless the problem leads from a tower to a tower on plain pegs. Also None where a search
/// can give a solution that is certain, and this one would not be.
pub(super) fn solution(problem: &Problem) -> Option<Solution> {
    let puzzle = &problem.puzzle;
    if !puzzle.is_plain() {
        return None;
    }
    let from = problem.start.tower_peg()?;
    let to = problem.goal.state()?.tower_peg()?;
    let proof = if puzzle.pegs == PROVEN_PEG_COUNT {
        Proof::FrameStewartProven
    } else if searched_state_count(problem).is_err() {
        Proof::BestKnown
    } else {
        return None;
    };
    let mut legs = Vec::new();
    if from != to {
        let height = problem.piece_count();
        let spares: Vec<Peg> = puzzle
            .all_pegs()
            .filter(|&peg| peg != from && peg != to)
            .collect();
        let whole_tower = Transfer {
            top: 1,
            height,
            from,
            to,
        };
        Splits::best(puzzle.pegs, height).add_legs(whole_tower, &spares, &mut legs);
    }
    Some(Solution::unweighted(legs, proof))
}

/// Disks of consecutive sizes to be moved, of which `top` is the smallest.
#[derive(Clone, Copy)]
struct Transfer {
    top: Piece,
    height: u8,
    from: Peg,
    to: Peg,
}

/// How many disks are best parked.
struct Splits {
    /// Indexed by the number of pegs, and then by the tower's height.
    parked: Vec<Vec<u8>>,
}

impl Splits {
    fn best(peg_count: u8, disk_count: u8) -> Self {
        let max_height = usize::from(disk_count);
        let mut parked = vec![vec![0; max_height + 1]; usize::from(peg_count) + 1];
        let on_three_pegs = (0..=max_height).map(|height| (1u128 << height) - 1);
        let mut moves_with_peg_fewer: Vec<u128> = on_three_pegs.collect();
        for by_height in &mut parked[usize::from(three_pegs::PEG_COUNT) + 1..] {
            let mut moves = vec![0; max_height + 1];
            for height in 1..=max_height {
                let total =
                    |&count: &usize| 2 * moves[count] + moves_with_peg_fewer[height - count];
                let best_count = (0..height).min_by_key(total).unwrap_or(0);
                moves[height] = total(&best_count);
                by_height[height] = best_count as u8;
            }
            moves_with_peg_fewer = moves;
        }
        Self { parked }
    }

    fn add_legs(&self, transfer: Transfer, spares: &[Peg], legs: &mut Vec<Leg>) {
        let Transfer {
            top,
            height,
            from,
            to,
        } = transfer;
        if let [spare] = *spares {
            legs.push(Leg::Tower(Tower {
                top,
                height,
                from,
                to,
                spare,
            }));
            return;
        }
        if height == 0 {
            return;
        }
        let parking_peg = spares[0];
        let other_spares = &spares[1..];
        let peg_count = spares.len() + 2;
        let parked_count = self.parked[peg_count][usize::from(height)];
        let park = Transfer {
            height: parked_count,
            to: parking_peg,
            ..transfer
        };
        let move_the_rest = Transfer {
            top: top + parked_count,
            height: height - parked_count,
            ..transfer
        };
        let fetch = Transfer {
            height: parked_count,
            from: parking_peg,
            ..transfer
        };
        self.add_legs(park, &[other_spares, &[to]].concat(), legs);
        self.add_legs(move_the_rest, other_spares, legs);
        self.add_legs(fetch, &[other_spares, &[from]].concat(), legs);
    }
}
