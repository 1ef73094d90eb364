//! A trial's table of moves, in the short form in which it is sent.

use std::collections::BTreeMap;

use hanoi_core::puzzle::{Outcome, Problem};
use hanoi_core::session::{MoveTable, PositionId, Session};
use serde::Serialize;

use super::{PegPair, Stacks, stacks_of};

/// It holds all of 8 disks on three pegs, or of 6 on four.
const MAX_ATTEMPTS: usize = 65_536;

#[derive(Serialize)]
pub(in crate::web) struct Table {
    current: PositionId,
    reach_in_moves: Option<u32>,
    positions: BTreeMap<PositionId, Row>,
    goals: Vec<PositionId>,
    guides: BTreeMap<PositionId, PegPair>,
}

/// A position's stacks, and for each attempt the next position or else `-1 - index` of its outcome
/// in `Outcome::ALL`. It has no names, since there are thousands.
#[derive(Serialize)]
struct Row(Stacks, Vec<i64>);

impl Table {
    pub(in crate::web) fn of_session(session: &Session) -> Option<Self> {
        let trial = session.trial_on_board()?;
        let entry = session.entry_of(&trial);
        let table = MoveTable::around(&trial, entry, MAX_ATTEMPTS);
        Some(Self::new(&entry.problem, &table))
    }

    pub(super) fn new(problem: &Problem, moves: &MoveTable) -> Self {
        let mut table = Self {
            current: moves.current,
            reach_in_moves: moves.reach_in_moves,
            positions: BTreeMap::new(),
            goals: Vec::new(),
            guides: BTreeMap::new(),
        };
        for (&id, position) in &moves.positions {
            let attempts = position.attempts.iter().map(|&attempt| code_of(attempt));
            let row = Row(stacks_of(problem, position.state), attempts.collect());
            table.positions.insert(id, row);
            table.goals.extend(position.is_goal.then_some(id));
            if let Some(guide) = position.guide {
                table.guides.insert(id, guide.into());
            }
        }
        table
    }
}

fn code_of(attempt: Result<PositionId, Outcome>) -> i64 {
    match attempt {
        Ok(next) => next as i64,
        Err(outcome) => -1 - outcome as i64,
    }
}
