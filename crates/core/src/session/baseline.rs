//! A motor baseline: the movements of a problem without the planning, since each move is shown.

use super::{Phase, Session, Trial};
use crate::prelude::*;
use crate::protocol::Entry;
use crate::puzzle::{Peg, Problem};

/// The source and the target of each move that a baseline shows.
pub(super) type GuideMoves = Vec<(Peg, Peg)>;

impl Session {
    /// The source and the target of the move that the screen must show now.
    pub fn guided_move(&self) -> Option<(Peg, Peg)> {
        if let Some(trial) = self.open_trial() {
            return trial.guided_move();
        }
        if self.phase != Phase::Presenting {
            return None;
        }
        self.guide_for(self.current_entry()?).first().copied()
    }

    /// The moves to show for an entry. There are none unless it is a baseline.
    ///
    /// They are the participant's own if the baseline replays a trial that has any moves.
    /// Otherwise they are the plan's shortest solution.
    pub(super) fn guide_for(&self, entry: &Entry) -> GuideMoves {
        if let Some(trial) = self.trial_replayed_by(entry) {
            let moves = trial.legal_moves(&self.entry_of(trial).problem);
            if !moves.is_empty() {
                return moves;
            }
        }
        planned_guide(entry)
    }

    /// The first presentation of the problem that this entry replays.
    fn trial_replayed_by(&self, entry: &Entry) -> Option<&Trial> {
        let replayed = self.plan.index_of_replayed(entry)?;
        self.trials.iter().find(|trial| trial.entry == replayed)
    }
}

fn planned_guide(entry: &Entry) -> GuideMoves {
    let peg_count = entry.problem.puzzle.pegs;
    let mut moves = GuideMoves::new();
    for &[from, to] in &entry.options.guide_moves {
        if let Some(from) = Peg::at(from.into(), peg_count)
            && let Some(to) = Peg::at(to.into(), peg_count)
        {
            moves.push((from, to));
        }
    }
    moves
}

impl Trial {
    pub(super) fn guided_move(&self) -> Option<(Peg, Peg)> {
        self.guide.get(self.tally.moves as usize).copied()
    }

    fn legal_moves(&self, problem: &Problem) -> GuideMoves {
        let mut state = problem.start;
        let mut moves = GuideMoves::new();
        for attempt in &self.attempts {
            if let Some(step) = attempt.judge(&problem.puzzle, state).step {
                moves.push((step.played.from, step.played.to));
                state = step.after;
            }
        }
        moves
    }
}
