//! Commands to events. A command that makes no sense at its moment yields none.

use super::{
    Command, Condition, EndReason, Event, Fact, Happening, Input, Phase, Session, Status, Trial,
};
use crate::micros::Micros;
use crate::prelude::*;
use crate::puzzle::{Outcome, Peg};

impl Session {
    pub fn handle(&self, command: Command, at: Micros) -> Vec<Event> {
        if let Command::Note(condition) = command {
            return self
                .news(condition)
                .map(|happening| happening.at(at))
                .into_iter()
                .collect();
        }
        if let Some(events) = self.handle_reaction(command, at) {
            return events;
        }
        match (
            self.phase,
            self.deadline().filter(|&deadline| at > deadline),
        ) {
            (Phase::Ended(_), _) => Vec::new(),
            // The trial ended at its deadline, however late we learn of it.
            (_, Some(deadline)) => {
                let mut events = if self.is_wooden() {
                    vec![Happening::OutOfTime.at(deadline)]
                } else {
                    self.end_trial(EndReason::TimeLimit, deadline)
                };
                if matches!(
                    command,
                    Command::Pause | Command::Interrupt | Command::KeyIn(..)
                ) {
                    let mut after = self.clone();
                    if events.iter().all(|event| after.apply(event).is_ok()) {
                        events.extend(after.handle(command, at));
                    }
                }
                events
            }
            _ => self.handle_in_time(command, at),
        }
    }

    fn handle_in_time(&self, command: Command, at: Micros) -> Vec<Event> {
        // A press belongs to the screen on which it began.
        let attending = !self.is_paused() && at > self.screen_since;
        let playing = self.open_trial().filter(|_| attending);
        // Two sources of stamps may disagree slightly, but a trial's times never run backwards.
        let in_order = self.open_trial().map_or(at, |trial| at.max(trial.floor));
        match (command, playing) {
            (Command::KeyIn(keying, input), Some(trial)) => self
                .key_in(trial, keying, input, in_order)
                .into_iter()
                .collect(),
            (Command::Continue, Some(_)) => self
                .awaiting_confirmation()
                .map(|reason| self.end_trial(reason, in_order))
                .unwrap_or_default(),
            (_, Some(_))
                if self.is_wooden() && matches!(command, Command::Lift(..) | Command::GiveUp) =>
            {
                Vec::new()
            }
            (Command::Lift(from, input), Some(trial)) => self.lift(trial, from, input, in_order),
            (Command::Drop(to, input), Some(trial)) => self.drop(trial, to, input, in_order),
            (Command::Withdraw, Some(_)) => self.release_held(in_order).into_iter().collect(),
            (Command::Ignore(why, input), Some(_)) => {
                vec![Happening::Ignored { why, input }.at(at)]
            }
            (Command::Tick, None) if self.delay_until().is_some_and(|until| at >= until) => {
                vec![Happening::Continued.at(at)]
            }
            (Command::GiveUp, Some(trial)) if self.entry_of(trial).allow_give_up => {
                self.end_trial(EndReason::GaveUp, in_order)
            }
            (Command::Continue, None) if attending && self.may_continue(at) => {
                vec![Happening::Continued.at(at)]
            }
            (Command::Show, _) if self.phase == Phase::Presenting && !self.is_paused() => {
                vec![
                    Happening::TrialStarted {
                        entry: self.progress.due(),
                    }
                    .at(at),
                ]
            }
            (Command::Pause, _) if !self.is_paused() => self
                .release_held(in_order)
                .into_iter()
                .chain([Happening::Paused.at(in_order)])
                .collect(),
            (Command::Resume, _) => self
                .paused_since
                .map(|since| Happening::Resumed.at(at.max(since)))
                .into_iter()
                .collect(),
            (Command::Interrupt, _) => {
                self.break_off(EndReason::Interrupted, Status::Interrupted, in_order)
            }
            _ => Vec::new(),
        }
    }

    /// What is worth logging of a condition.
    fn news(&self, condition: Condition) -> Option<Happening> {
        let timed = self.open_trial().filter(|_| !self.is_paused());
        match condition {
            _ if self.status() != Status::Running => None,
            Condition::Display(display) => {
                (self.latest_display != Some(display)).then_some(Happening::Display(display))
            }
            Condition::Focus(focused) => {
                (self.focused != Some(focused)).then_some(Happening::Focus { focused })
            }
            Condition::Frame(length_us) => (timed?.longest_frame < Some(length_us))
                .then_some(Happening::LongFrame { length_us }),
            Condition::Recording(played) => Some(Happening::Recording { played }),
            Condition::Sleep(length_us) => {
                self.open_trial().map(|_| Happening::Slept { length_us })
            }
            Condition::Stall(length_us) => timed.map(|_| Happening::Stalled { length_us }),
        }
    }

    fn may_continue(&self, at: Micros) -> bool {
        matches!(
            self.phase,
            Phase::Instructions | Phase::Between(_) | Phase::Demonstrating
        ) && self.break_until().is_none_or(|until| at >= until)
    }

    fn lift(&self, trial: &Trial, from: Peg, input: Input, at: Micros) -> Vec<Event> {
        if trial.held.is_some() || !self.has_peg(trial, from) {
            return Vec::new();
        }
        let fact = match trial.state.top(from) {
            Some(_) => Fact::Lifted { from, input },
            None => Fact::Attempted {
                from,
                to: None,
                outcome: Outcome::EmptyPeg,
                input: Some(input),
            },
        };
        vec![Event { at, fact }]
    }

    fn drop(&self, trial: &Trial, to: Option<Peg>, input: Input, at: Micros) -> Vec<Event> {
        let Some(from) = trial
            .held
            .map(|held| held.from)
            .filter(|_| to.is_none_or(|to| self.has_peg(trial, to)))
        else {
            return Vec::new();
        };
        let entry = self.entry_of(trial);
        let outcome = trial.outcome(entry, from, to);
        let mut events = vec![Event {
            at,
            fact: Fact::Attempted {
                from,
                to,
                outcome,
                input: Some(input),
            },
        }];
        if let Some((state, tally)) = trial.after(entry, from, to, outcome)
            && let Some(reason) = trial.verdict(entry, state, tally)
        {
            events.extend(self.conclusion(reason, tally.cost, at));
        }
        events
    }

    pub(super) fn has_peg(&self, trial: &Trial, peg: Peg) -> bool {
        peg <= Peg::last(self.entry_of(trial).problem.puzzle.pegs)
    }

    fn release_held(&self, at: Micros) -> Option<Event> {
        let from = self.open_trial()?.held?.from;
        Some(Event {
            at,
            fact: Fact::Attempted {
                from,
                to: None,
                outcome: Outcome::Unfinished,
                input: None,
            },
        })
    }

    pub(super) fn end_trial(&self, reason: EndReason, at: Micros) -> Vec<Event> {
        let conclusion = self
            .open_trial()
            .map(|trial| self.conclusion(reason, trial.tally.cost, at));
        self.release_held(at)
            .into_iter()
            .chain(conclusion.into_iter().flatten())
            .collect()
    }

    /// The trial's end and, if nothing is left to give, the session's.
    fn conclusion(&self, reason: EndReason, cost: u64, at: Micros) -> Vec<Event> {
        [Happening::TrialEnded { reason }.at(at)]
            .into_iter()
            .chain(self.ending_after(reason, cost, at))
            .collect()
    }

    /// The session's end, if nothing is left to give once the present entry has ended so.
    pub(super) fn ending_after(&self, reason: EndReason, cost: u64, at: Micros) -> Option<Event> {
        let status = self
            .progress
            .after(&self.plan, reason, cost)
            .progress
            .ending(&self.plan)?;
        Some(Happening::SessionEnded { status }.at(at))
    }

    pub(super) fn break_off(&self, reason: EndReason, status: Status, at: Micros) -> Vec<Event> {
        // A trial that lacked only its confirmation has its result, and that may end the session.
        let mut events = self.end_trial(self.awaiting_confirmation().unwrap_or(reason), at);
        if !matches!(
            events.last(),
            Some(Event {
                fact: Fact::Other(Happening::SessionEnded { .. }),
                ..
            })
        ) {
            events.push(Happening::SessionEnded { status }.at(at));
        }
        events
    }
}
