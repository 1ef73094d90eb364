//! Whether an event could have come next, given the screen, the clock and the piece in hand.
//!
//! These rules must accept every log that `handle` has ever written, in any release. What depends
//! on the board is checked as the event is applied.

use super::{
    EndReason, Event, EventKind, ExaminerAction, Phase, Session, SessionError, SessionEvent,
    Status, Trial,
};
use crate::micros::Micros;
use crate::puzzle::{Outcome, Peg};

type Checked = Result<(), SessionError>;

fn require(condition: bool, fault: SessionError) -> Checked {
    if condition { Ok(()) } else { Err(fault) }
}

impl Session {
    pub(super) fn check_possible(&self, event: &Event) -> Checked {
        match event.kind {
            EventKind::Lifted { .. } => {
                let trial = self.trial_taking_input(event.at)?;
                require(!self.is_wooden(), SessionError::WrongTower)?;
                self.check_is_undecided(trial)
            }
            EventKind::Attempted { from, outcome, .. } => {
                self.check_attempt(from, outcome, event.at)
            }
            EventKind::Other(ref other) => {
                self.check_place_in_log(other)?;
                self.check_other(other, event.at)
            }
        }
    }

    /// The open trial, if its clock is running and reads no more than its limit at this moment.
    fn trial_taking_input(&self, at: Micros) -> Result<&Trial, SessionError> {
        let trial = self.open_trial().ok_or(SessionError::NoOpenTrial)?;
        require(!self.is_paused(), SessionError::DuringPause)?;
        require(at >= trial.earliest_input, SessionError::TimeRunsBackwards)?;
        if let Some(deadline) = self.trial_deadline() {
            // After a stall, a press that came in time can be dated at the stall's end.
            require(
                at <= deadline.max(trial.earliest_input),
                SessionError::AfterTimeLimit,
            )?;
        }
        Ok(trial)
    }

    fn check_is_undecided(&self, trial: &Trial) -> Checked {
        let reason = trial.reason_to_end(self.entry_of(trial), trial.state, trial.tally);
        require(reason.is_none(), SessionError::TrialWasDecided)
    }

    fn check_attempt(&self, from: Peg, outcome: Outcome, at: Micros) -> Checked {
        let trial = match outcome {
            // Nobody made this one, so it has the time of whatever caused it.
            Outcome::Unfinished => self.open_trial().ok_or(SessionError::NoOpenTrial)?,
            _ => self.trial_taking_input(at)?,
        };
        if let Some(held) = trial.held {
            return require(held.from == from, SessionError::NotLifted);
        }
        let is_keyed_in = self.is_wooden() && outcome != Outcome::Unfinished;
        require(
            is_keyed_in || outcome == Outcome::EmptyPeg,
            SessionError::NotLifted,
        )?;
        self.check_is_undecided(trial)
    }

    /// The plan comes first, and only notes and a reopening come after the end.
    fn check_place_in_log(&self, event: &SessionEvent) -> Checked {
        if let SessionEvent::Planned(_) = event {
            return require(!self.has_plan, SessionError::SecondPlan);
        }
        require(self.has_plan, SessionError::NoPlan)?;
        match event {
            SessionEvent::Examiner {
                action: ExaminerAction::Note,
                ..
            }
            | SessionEvent::NoteCorrected { .. }
            | SessionEvent::MarkersFailed { .. }
            | SessionEvent::PressesRefused { .. } => Ok(()),
            SessionEvent::Reopened { .. } => {
                let can_reopen = self.status() == Status::Interrupted && !self.is_imported;
                require(can_reopen, SessionError::NotInterrupted)
            }
            _ => require(
                !matches!(self.phase, Phase::Ended(_)),
                SessionError::AfterEnd,
            ),
        }
    }

    fn check_other(&self, event: &SessionEvent, at: Micros) -> Checked {
        match *event {
            SessionEvent::Continued => self.check_screen(matches!(
                self.phase,
                Phase::Instructions
                    | Phase::BetweenTrials(_)
                    | Phase::Demonstrating
                    | Phase::Delay(_)
            )),
            SessionEvent::TrialStarted { .. } => self.check_screen(self.phase == Phase::Presenting),
            SessionEvent::SignalShown | SessionEvent::Reacted { .. } => {
                self.check_screen(matches!(self.phase, Phase::Reacting(_)))
            }
            SessionEvent::TrialEnded { reason } => self.check_trial_end(reason, at),
            SessionEvent::SessionEnded { status } => self.check_session_end(status),
            SessionEvent::TrialImported { .. }
            | SessionEvent::ReactionImported(_)
            | SessionEvent::SessionImported(_) => {
                let is_unplayed =
                    self.phase == Phase::Instructions && self.latest_event_time == Micros::ZERO;
                require(is_unplayed, SessionError::ImportedAndPlayed)
            }
            SessionEvent::Taught { .. } => {
                let is_clock_running = self.open_trial().is_some() && !self.is_paused();
                require(
                    self.plan.has_teaching && !is_clock_running,
                    SessionError::WrongScreen,
                )
            }
            SessionEvent::TeachingEnded => {
                require(self.teaching.is_some(), SessionError::WrongScreen)
            }
            SessionEvent::PracticeOrdered | SessionEvent::PracticeWaived => {
                require(self.awaits_practice_decision(), SessionError::WrongScreen)
            }
            SessionEvent::Paused => require(!self.is_paused(), SessionError::DuringPause),
            SessionEvent::Resumed | SessionEvent::ProblemSkipped | SessionEvent::RepeatOrdered => {
                require(self.is_paused(), SessionError::NotPaused)
            }
            SessionEvent::Examiner { action, .. } => {
                require(self.allows(action), SessionError::ActionNotAllowed)
            }
            SessionEvent::ViolationObserved { .. } | SessionEvent::Corrected => {
                self.trial_taking_input(at)?;
                require(self.is_wooden(), SessionError::WrongTower)
            }
            SessionEvent::OutOfTime => {
                require(self.is_wooden(), SessionError::WrongTower)?;
                self.check_time_is_up(at)
            }
            SessionEvent::Stalled { length_us } | SessionEvent::Slept { length_us } => {
                require(length_us >= Micros::ZERO, SessionError::TimeRunsBackwards)
            }
            _ => Ok(()),
        }
    }

    fn check_screen(&self, is_right_screen: bool) -> Checked {
        require(!self.is_imported, SessionError::ImportedAndPlayed)?;
        require(!self.is_paused(), SessionError::DuringPause)?;
        require(is_right_screen, SessionError::WrongScreen)
    }

    fn check_time_is_up(&self, at: Micros) -> Checked {
        let is_up = self.trial_deadline().is_some_and(|deadline| at >= deadline);
        require(is_up, SessionError::BeforeTimeLimit)
    }

    fn check_trial_end(&self, reason: EndReason, at: Micros) -> Checked {
        let trial = self.open_trial().ok_or(SessionError::NoOpenTrial)?;
        require(trial.held.is_none(), SessionError::StillInHand)?;
        let by_board = trial.reason_to_end(self.entry_of(trial), trial.state, trial.tally);
        if let Some(due) = by_board.or(self.awaiting_confirmation()) {
            return require(reason == due, SessionError::WrongEndReason);
        }
        match reason {
            EndReason::TimeLimit => self.check_time_is_up(at),
            EndReason::GaveUp
            | EndReason::Skipped
            | EndReason::Aborted
            | EndReason::Interrupted => {
                require(at >= trial.earliest_input, SessionError::TimeRunsBackwards)
            }
            EndReason::Solved
            | EndReason::MoveLimit
            | EndReason::ErrorLimit
            | EndReason::Unsolved => Err(SessionError::WrongEndReason),
        }
    }

    fn check_session_end(&self, status: Status) -> Checked {
        require(self.open_trial().is_none(), SessionError::TrialStillRunning)?;
        let is_right = match status {
            Status::Running => false,
            _ if self.is_imported => true,
            Status::Aborted | Status::Interrupted => true,
            _ => self.position.final_status(&self.plan) == Some(status),
        };
        require(is_right, SessionError::WrongStatus)
    }
}
