//! What each attempt would come to, written out so that a page can answer a press without the rules.
//!
//! The table only predicts. The session judges each press again, with the same function.

use super::{GuidedMove, Phase, Session, Trial};
use crate::collections::BTreeMap;
use crate::micros::Micros;
use crate::prelude::*;
use crate::protocol::Entry;
use crate::puzzle::{Outcome, Peg, State};

/// Names a position within one trial.
pub type PositionId = usize;

#[derive(Clone, Debug, PartialEq)]
pub struct MoveTable {
    pub current: PositionId,
    pub positions: BTreeMap<PositionId, Position>,
    /// If the table is not whole, it holds every position within this many moves of `current`.
    pub reach_in_moves: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub state: State,
    pub is_goal: bool,
    /// The move that a motor baseline asks for here.
    pub guide: Option<(Peg, Peg)>,
    /// At `from * pegs + to`: where the attempt leads, or why it moves nothing. A goal has none.
    pub attempts: Vec<Result<PositionId, Outcome>>,
}

impl Session {
    /// The trial that is open, or else the one that starts when its board reaches the screen.
    pub fn trial_on_board(&self) -> Option<Trial> {
        if let Some(trial) = self.open_trial() {
            return Some(trial.clone());
        }
        if self.phase != Phase::Presenting {
            return None;
        }
        let entry = self.current_entry()?;
        let index = self.current_entry_index();
        let mut trial = Trial::new(index, 0, entry.problem.start, Micros::ZERO);
        trial.guide = self.guide_for(entry);
        Some(trial)
    }
}

impl MoveTable {
    /// The positions nearest to the trial's own, until the table has about `max_attempts`.
    pub fn around(trial: &Trial, entry: &Entry, max_attempts: usize) -> Self {
        let peg_count = usize::from(entry.problem.puzzle.pegs);
        let max_positions = max_attempts / (peg_count * peg_count);
        // Only its board and its count of moves change as the table is explored.
        let mut probe = trial.clone();
        let mut table = Self {
            current: position_id(&probe, entry),
            positions: BTreeMap::new(),
            reach_in_moves: None,
        };
        let mut layer = vec![trial.state];
        for depth in 0.. {
            let mut next_layer = Vec::new();
            for state in layer {
                probe.state = state;
                probe.tally.moves = trial.tally.moves + depth;
                let id = position_id(&probe, entry);
                if table.positions.contains_key(&id) {
                    continue;
                }
                if table.positions.len() == max_positions {
                    table.reach_in_moves = Some(depth.saturating_sub(1));
                    return table;
                }
                let position = Position::of(&mut probe, entry, &mut next_layer);
                table.positions.insert(id, position);
            }
            if next_layer.is_empty() {
                break;
            }
            layer = next_layer;
        }
        table
    }

    /// Only the move that is pointed out leads anywhere.
    pub fn of_guided_move(guided: &GuidedMove) -> Self {
        let peg_count = usize::from(guided.problem.puzzle.pegs);
        let mut attempts = vec![Err(Outcome::PutBack); peg_count * peg_count];
        attempts[guided.from.index() * peg_count + guided.to.index()] = Ok(1);
        let before = Position {
            state: guided.problem.start,
            is_goal: false,
            guide: Some((guided.from, guided.to)),
            attempts,
        };
        let after = Position {
            state: guided.after,
            is_goal: true,
            guide: None,
            attempts: Vec::new(),
        };
        Self {
            current: 0,
            positions: BTreeMap::from([(0, before), (1, after)]),
            reach_in_moves: None,
        }
    }
}

impl Position {
    /// Adds the state after each legal move to `next_states`.
    fn of(probe: &mut Trial, entry: &Entry, next_states: &mut Vec<State>) -> Self {
        let state = probe.state;
        let moves_made = probe.tally.moves;
        let mut position = Self {
            state,
            is_goal: entry.problem.goal.is_met_by(state),
            guide: probe.guided_move(),
            attempts: Vec::new(),
        };
        let is_end_of_guide = !probe.guide.is_empty() && position.guide.is_none();
        if position.is_goal || is_end_of_guide {
            return position;
        }
        let puzzle = &entry.problem.puzzle;
        for from in puzzle.all_pegs() {
            for to in puzzle.all_pegs() {
                let judgement = probe.judge(entry, from, Some(to));
                if judgement.step.is_none() {
                    position.attempts.push(Err(judgement.outcome));
                    continue;
                }
                probe.update_board(judgement);
                position.attempts.push(Ok(position_id(probe, entry)));
                next_states.push(probe.state);
                probe.state = state;
                probe.tally.moves = moves_made;
            }
        }
        position
    }
}

/// A baseline can pass through one state twice, and ask for another move each time.
fn position_id(trial: &Trial, entry: &Entry) -> PositionId {
    if trial.guide.is_empty() {
        entry.problem.puzzle.index_of(trial.state)
    } else {
        trial.tally.moves as usize
    }
}
