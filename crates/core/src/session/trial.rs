//! One presentation of a problem, as far as it has got.

use super::baseline::Guide;
use super::{EndReason, Input};
use crate::micros::Micros;
use crate::prelude::*;
use crate::protocol::Entry;
use crate::puzzle::{Outcome, Peg, State, Step};

/// One pick-up and drop. Times are from the trial's onset, without pauses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attempt {
    pub from: Option<Peg>,
    pub to: Option<Peg>,
    /// An outcome that pegs alone cannot tell.
    pub declared: Option<Outcome>,
    pub void: bool,
    pub pickup: Option<Micros>,
    pub drop: Option<Micros>,
    pub input: Option<Input>,
    pub drop_lag: Option<Micros>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Held {
    pub from: Peg,
    pickup: Micros,
    input: Input,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    /// The problem's place in the plan.
    pub entry: usize,
    /// Which presentation of that problem this is, from 1.
    pub exposure: u32,
    pub state: State,
    pub held: Option<Held>,
    pub attempts: Vec<Attempt>,
    pub tally: Tally,
    pub onset: Micros,
    pub paused: Micros,
    pub slept: Micros,
    pub longest_frame: Option<Micros>,
    /// Being without focus at the onset counts as one.
    pub focus_losses: Option<u32>,
    pub ignored_presses: u32,
    /// The moves that a baseline shows.
    pub(super) guide: Guide,
    /// Why it ended, and when by its own clock.
    pub end: Option<(EndReason, Micros)>,
    /// Recorded elsewhere, so that only its attempts say anything of time.
    pub is_imported: bool,
    /// On a wooden tower, where that does not end the trial by itself.
    pub(super) is_out_of_time: bool,
    /// The times of mis-keys that have just been corrected, the earliest last.
    pub(super) freed_times: Vec<Micros>,
    /// No input may be timed before this moment of the session's clock.
    pub(super) floor: Micros,
}

/// The running counts that limits and criteria look at.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub moves: u32,
    pub violations: u32,
    pub cost: u64,
}

impl Trial {
    pub(super) fn new(entry: usize, exposure: u32, state: State, onset: Micros) -> Self {
        let (attempts, tally, paused, longest_frame, focus_losses) = Default::default();
        Self {
            entry,
            exposure,
            state,
            held: None,
            attempts,
            tally,
            onset,
            paused,
            longest_frame,
            focus_losses,
            slept: Micros::ZERO,
            ignored_presses: 0,
            guide: Guide::new(),
            end: None,
            is_imported: false,
            is_out_of_time: false,
            freed_times: Vec::new(),
            floor: onset,
        }
    }

    /// The trial's own clock at this moment of the session's, while it is not paused.
    pub fn elapsed(&self, at: Micros) -> Micros {
        at - self.onset - self.paused
    }

    pub(super) fn deadline(&self, entry: &Entry) -> Option<Micros> {
        entry
            .limits
            .time_us
            .map(|limit| self.onset + self.paused + limit)
    }

    pub(super) fn lift(&mut self, from: Peg, input: Input, at: Micros) {
        self.held = Some(Held {
            from,
            pickup: self.elapsed(at),
            input,
        });
        self.floor = at;
    }

    /// By the puzzle's rules and, in a baseline, by the move that is shown.
    pub(super) fn judge(&self, entry: &Entry, from: Peg, to: Option<Peg>) -> Result<Step, Outcome> {
        let step = entry.problem.puzzle.attempt(self.state, from, to)?;
        self.guided_move()
            .is_none_or(|shown| shown == (from, step.played.to))
            .then_some(step)
            .ok_or(Outcome::OtherViolation)
    }

    pub(super) fn outcome(&self, entry: &Entry, from: Peg, to: Option<Peg>) -> Outcome {
        self.judge(entry, from, to).err().unwrap_or(Outcome::Legal)
    }

    /// Why the trial is over in this position, if it is. Solving comes before any limit.
    pub(super) fn verdict(&self, entry: &Entry, state: State, tally: Tally) -> Option<EndReason> {
        // A baseline that replays an unsolved trial ends where that did.
        let move_limit = if self.guide.is_empty() {
            entry.limits.moves
        } else {
            Some(self.guide.len() as u32)
        };
        if entry.problem.goal.is_met_by(state) {
            Some(EndReason::Solved)
        } else if reached(move_limit, tally.moves) {
            Some(EndReason::MoveLimit)
        } else {
            reached(entry.limits.errors, tally.violations).then_some(EndReason::ErrorLimit)
        }
    }

    /// The state and counts after such an attempt. None if the rules would not give that outcome.
    pub(super) fn after(
        &self,
        entry: &Entry,
        from: Peg,
        to: Option<Peg>,
        outcome: Outcome,
    ) -> Option<(State, Tally)> {
        let Tally {
            moves,
            violations,
            cost,
        } = self.tally;
        match self.judge(entry, from, to) {
            _ if outcome == Outcome::Unfinished => Some((self.state, self.tally)),
            Ok(step) if outcome == Outcome::Legal => Some((
                step.after,
                Tally {
                    moves: moves + 1,
                    violations,
                    cost: cost + step.cost,
                },
            )),
            Err(judged) if judged == outcome => Some((
                self.state,
                Tally {
                    violations: violations + u32::from(outcome.is_violation()),
                    ..self.tally
                },
            )),
            _ => None,
        }
    }

    pub(super) fn record(
        &mut self,
        from: Peg,
        to: Option<Peg>,
        outcome: Outcome,
        input: Option<Input>,
        at: Micros,
    ) {
        let (held, drop) = (self.held.take(), self.take_drop_time(at));
        let drop_lag = input.map(|input| input.lag);
        // The pick-up names the device; the attempt is as exact as the worse of its two stamps.
        let input = match (held.map(|held| held.input), input) {
            (Some(first), Some(last)) => Some(Input {
                stamp: first.stamp.max(last.stamp),
                ..first
            }),
            (first, last) => first.or(last),
        };
        self.attempts.push(Attempt {
            from: Some(from),
            to,
            declared: Some(outcome)
                .filter(|outcome| matches!(outcome, Outcome::Unfinished | Outcome::OtherViolation)),
            void: false,
            pickup: held
                .map(|held| held.pickup)
                .or(to.is_none().then_some(drop)),
            drop: Some(drop),
            input,
            drop_lag,
        });
        self.floor = at;
    }

    /// A move keyed straight after a correction is the one that was mis-keyed, and takes its time.
    pub(super) fn freed_time(&self, at: Micros) -> Option<Micros> {
        const STRAIGHT_AFTER: Micros = Micros::from_ms(5000);
        self.freed_times
            .last()
            .copied()
            .filter(|_| at - self.floor <= STRAIGHT_AFTER)
    }

    fn take_drop_time(&mut self, at: Micros) -> Micros {
        let freed = self.freed_time(at);
        self.freed_times.truncate(if freed.is_some() {
            self.freed_times.len() - 1
        } else {
            0
        });
        freed.unwrap_or(self.elapsed(at))
    }

    pub(super) fn record_breach(&mut self, input: Input, at: Micros) {
        let (declared, drop) = (Some(Outcome::OtherViolation), Some(self.take_drop_time(at)));
        self.attempts.push(Attempt {
            declared,
            drop,
            input: Some(input),
            drop_lag: Some(input.lag),
            ..Attempt::default()
        });
        (self.tally.violations, self.floor) = (self.tally.violations + 1, at);
    }

    /// Marks the last attempt that counts, and works the board out again without it.
    pub(super) fn void_last(&mut self, entry: &Entry, at: Micros) -> Option<()> {
        if self.freed_time(at).is_none() {
            self.freed_times.clear();
        }
        self.freed_times.extend(self.last_drop());
        self.attempts
            .iter_mut()
            .rfind(|attempt| !attempt.void)?
            .void = true;
        (self.state, self.tally, self.floor) = (entry.problem.start, Tally::default(), at);
        for attempt in self
            .attempts
            .clone()
            .into_iter()
            .filter(|attempt| !attempt.void)
        {
            let Some(from) = attempt.from else {
                self.tally.violations += 1;
                continue;
            };
            let outcome = self.outcome(entry, from, attempt.to);
            (self.state, self.tally) = self.after(entry, from, attempt.to, outcome)?;
        }
        Some(())
    }

    pub(super) fn last_drop(&self) -> Option<Micros> {
        self.attempts.iter().rfind(|attempt| !attempt.void)?.drop
    }
}

pub(super) fn reached(limit: Option<u32>, count: u32) -> bool {
    limit.is_some_and(|limit| count >= limit)
}
