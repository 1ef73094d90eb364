//! One presentation of a problem, as far as it has got.

use super::attempt::Judgement;
use super::baseline::GuideMoves;
use super::{Attempt, EndReason, Input, SessionError, StatedTrial};
use crate::micros::Micros;
use crate::prelude::*;
use crate::protocol::Entry;
use crate::puzzle::{Outcome, Peg, State};

#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    /// The problem's index in the plan.
    pub entry: usize,
    /// Which presentation of that problem this is, from 1.
    pub exposure: u32,
    /// Which try at it this is, from 1. A repeat that the examiner ordered is none.
    pub(crate) try_number: Option<u32>,
    pub state: State,
    pub held: Option<HeldPiece>,
    pub attempts: Vec<Attempt>,
    pub tally: Tally,
    /// When the trial started, on the session's clock.
    pub onset: Micros,
    /// The time spent in pauses and stalls.
    pub paused: Micros,
    /// It went on after a pause or a stall. A pause in which it ended does not count.
    pub went_on_after_pause: bool,
    /// It went on from the same board after an interruption.
    pub was_continued: bool,
    /// The time for which the computer slept.
    pub slept: Micros,
    pub longest_frame: Option<Micros>,
    /// Being without the focus at the onset counts as one loss.
    pub focus_losses: Option<u32>,
    pub ignored_presses: u32,
    /// The prompt for someone who sits idle is up. It stays until a move has been made.
    pub is_prompted: bool,
    /// Why the trial ended, and what its clock read then.
    pub end: Option<(EndReason, Micros)>,
    /// It was recorded elsewhere, so only its attempts can have times.
    pub is_imported: bool,
    /// What an export said of it, if it was imported from one.
    pub(crate) stated: Option<StatedTrial>,
    /// The moves that a motor baseline shows. Other trials have none.
    pub(super) guide: GuideMoves,
    /// The time limit has passed on a wooden tower, where that does not end the trial by itself.
    pub(super) is_out_of_time: bool,
    /// The drop times of mis-keys that have just been corrected. The earliest is last.
    pub(super) corrected_times: Vec<Micros>,
    /// No input may be timed before this moment of the session's clock.
    pub earliest_input: Micros,
}

/// The piece that has been lifted and not yet dropped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeldPiece {
    pub from: Peg,
    pickup: Micros,
    input: Input,
}

/// The running counts that limits and criteria look at.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub moves: u32,
    pub violations: u32,
    pub cost: u64,
}

impl Tally {
    pub(super) fn after(mut self, judgement: Judgement) -> Self {
        if let Some(step) = judgement.step {
            self.moves += 1;
            self.cost += step.cost;
        } else if judgement.outcome.is_violation() {
            self.violations += 1;
        }
        self
    }
}

impl Trial {
    pub(super) fn new(entry: usize, exposure: u32, state: State, onset: Micros) -> Self {
        Self {
            entry,
            exposure,
            try_number: None,
            state,
            held: None,
            attempts: Vec::new(),
            tally: Tally::default(),
            onset,
            paused: Micros::ZERO,
            went_on_after_pause: false,
            was_continued: false,
            slept: Micros::ZERO,
            longest_frame: None,
            focus_losses: None,
            ignored_presses: 0,
            is_prompted: false,
            end: None,
            is_imported: false,
            stated: None,
            guide: GuideMoves::new(),
            is_out_of_time: false,
            corrected_times: Vec::new(),
            earliest_input: onset,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    pub fn end_reason(&self) -> Option<EndReason> {
        self.end.map(|(reason, _)| reason)
    }

    /// What the trial's clock read at its end.
    pub fn total_time(&self) -> Option<Micros> {
        self.end.map(|(_, total_time)| total_time)
    }

    /// The trial's clock at this moment of the session's clock. It ignores a pause in progress.
    pub fn elapsed(&self, at: Micros) -> Micros {
        at - self.onset - self.paused
    }

    /// Judges an attempt by the puzzle's rules and, in a baseline, by the move that is shown.
    pub(super) fn judge(&self, entry: &Entry, from: Peg, to: Option<Peg>) -> Judgement {
        let judgement = Judgement::by_rules(&entry.problem.puzzle, self.state, from, to);
        if let Some(step) = judgement.step
            && let Some(guided_move) = self.guided_move()
            && guided_move != (from, step.played.to)
        {
            return Judgement::without_move(Outcome::OtherViolation);
        }
        judgement
    }

    pub(super) fn state_after(&self, judgement: Judgement) -> State {
        judgement.step.map_or(self.state, |step| step.after)
    }

    pub(super) fn update_board(&mut self, judgement: Judgement) {
        self.state = self.state_after(judgement);
        self.tally = self.tally.after(judgement);
    }

    /// A baseline that replays an unsolved trial ends where that trial did.
    pub fn move_limit(&self, entry: &Entry) -> Option<u32> {
        if self.guide.is_empty() {
            entry.limits.moves
        } else {
            Some(self.guide.len() as u32)
        }
    }

    /// Why this state and tally would end the trial, if they would. Solving comes before any limit.
    pub(super) fn reason_to_end(
        &self,
        entry: &Entry,
        state: State,
        tally: Tally,
    ) -> Option<EndReason> {
        if entry.problem.goal.is_met_by(state) {
            Some(EndReason::Solved)
        } else if has_reached(self.move_limit(entry), tally.moves) {
            Some(EndReason::MoveLimit)
        } else if has_reached(entry.limits.errors, tally.violations) {
            Some(EndReason::ErrorLimit)
        } else {
            None
        }
    }

    /// Ends the trial, provided that it is called solved exactly if the goal is met.
    pub(super) fn finish(
        &mut self,
        entry: &Entry,
        reason: EndReason,
        total_time: Micros,
    ) -> Result<(), SessionError> {
        let is_called_solved = reason == EndReason::Solved;
        if is_called_solved != entry.problem.goal.is_met_by(self.state) {
            return Err(SessionError::WrongEndReason);
        }
        self.end = Some((reason, total_time));
        Ok(())
    }

    pub(super) fn lift(&mut self, from: Peg, input: Input, at: Micros) -> Result<(), SessionError> {
        if self.held.is_some() || self.state.top(from).is_none() {
            return Err(SessionError::CannotLift);
        }
        self.held = Some(HeldPiece {
            from,
            pickup: self.elapsed(at),
            input,
        });
        self.earliest_input = at;
        Ok(())
    }

    /// Adds an attempt, provided that the rules give it this outcome.
    pub(super) fn add_attempt(
        &mut self,
        entry: &Entry,
        from: Peg,
        to: Option<Peg>,
        outcome: Outcome,
        drop_input: Option<Input>,
        at: Micros,
    ) -> Result<(), SessionError> {
        let judgement = match outcome {
            Outcome::Unfinished => Judgement::without_move(outcome),
            _ => self.judge(entry, from, to),
        };
        if judgement.outcome != outcome || !has_pegs(entry, from, to) {
            return Err(SessionError::WrongOutcome);
        }
        self.update_board(judgement);
        self.is_prompted &= outcome != Outcome::Legal;

        let held = self.held.take();
        let drop = self.take_drop_time(at);
        let pickup = match held {
            Some(held) => Some(held.pickup),
            // A press on an empty peg is a whole attempt.
            None if to.is_none() => Some(drop),
            None => None,
        };
        let must_be_declared = matches!(outcome, Outcome::Unfinished | Outcome::OtherViolation);
        self.attempts.push(Attempt {
            from: Some(from),
            to,
            declared_outcome: must_be_declared.then_some(outcome),
            void: false,
            pickup,
            drop: Some(drop),
            input: combine_inputs(held.map(|held| held.input), drop_input),
            drop_lag: drop_input.map(|input| input.lag),
        });
        self.earliest_input = at;
        Ok(())
    }
}

/// The pick-up names the device. The attempt is only as exact as the worse of its two stamps.
fn combine_inputs(pickup: Option<Input>, drop: Option<Input>) -> Option<Input> {
    let Some(mut combined) = pickup else {
        return drop;
    };
    if let Some(drop) = drop {
        combined.stamp = combined.stamp.less_exact(drop.stamp);
    }
    Some(combined)
}

/// Whether the entry's board has both of these pegs.
pub(super) fn has_pegs(entry: &Entry, from: Peg, to: Option<Peg>) -> bool {
    let last_peg = Peg::last(entry.problem.puzzle.pegs);
    from <= last_peg && to.is_none_or(|to| to <= last_peg)
}

/// Whether there is a limit, and the count has reached it.
pub(super) fn has_reached(limit: Option<u32>, count: u32) -> bool {
    limit.is_some_and(|limit| count >= limit)
}
