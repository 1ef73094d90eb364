//! Tower to tower on four or more pegs: park some small disks using every peg, move the rest with
//! one peg fewer, and fetch the parked ones.

use super::{Disk, Leg, Peg, Tower};
use crate::prelude::*;

/// `parked[pegs][disks]`: how many disks are best parked.
fn best_splits(pegs: usize, disks: usize) -> Vec<Vec<u8>> {
    let mut parked = vec![vec![0; disks + 1]; pegs + 1];
    let mut with_fewer_pegs: Vec<u128> = (0..=disks).map(|height| (1 << height) - 1).collect();
    for splits in &mut parked[4..] {
        let mut moves = vec![0; disks + 1];
        for height in 1..=disks {
            let ways = (0..height)
                .map(|park| (2 * moves[park] + with_fewer_pegs[height - park], park as u8));
            (moves[height], splits[height]) = ways.min().unwrap_or_default();
        }
        with_fewer_pegs = moves;
    }
    parked
}

pub(super) fn solve(pegs: u8, disks: u8, from: Peg, to: Peg) -> Vec<Leg> {
    let mut legs = Vec::new();
    if from != to {
        let spares: Vec<Peg> = Peg::first(pegs)
            .filter(|&peg| peg != from && peg != to)
            .collect();
        transfer(
            &best_splits(pegs.into(), disks.into()),
            (1, disks),
            (from, to),
            &spares,
            &mut legs,
        );
    }
    legs
}

fn transfer(
    parked: &[Vec<u8>],
    (top, height): (Disk, u8),
    (from, to): (Peg, Peg),
    spares: &[Peg],
    legs: &mut Vec<Leg>,
) {
    match *spares {
        [spare] => legs.push(Leg::Tower(Tower {
            top,
            height,
            from,
            to,
            spare,
        })),
        [parking, ref others @ ..] if height > 0 => {
            let park = parked[spares.len() + 2][usize::from(height)];
            transfer(
                parked,
                (top, park),
                (from, parking),
                &[others, &[to]].concat(),
                legs,
            );
            transfer(
                parked,
                (top + park, height - park),
                (from, to),
                others,
                legs,
            );
            transfer(
                parked,
                (top, park),
                (parking, to),
                &[others, &[from]].concat(),
                legs,
            );
        }
        _ => {}
    }
}
