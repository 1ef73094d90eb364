//! Events to state. An event that could not have happened is refused, so a damaged log cannot
//! pass for a sound one.

use super::{EndReason, Event, Fact, Happening, Phase, Remark, Session, Trial};
use crate::micros::Micros;
use crate::protocol::{Entry, InputRule};
use crate::puzzle::Peg;

/// Why an event does not fit the log before it.
pub type Misfit = &'static str;

impl Session {
    pub fn apply(&mut self, event: &Event) -> Result<(), Misfit> {
        let at = event.at;
        self.latest = self.latest.max(at);
        match event.fact {
            Fact::Lifted { from, input } => {
                let (trial, _) = self.running_trial()?;
                trial
                    .state
                    .top(from)
                    .filter(|_| trial.held.is_none())
                    .ok_or("it lifts a disk that cannot be lifted")?;
                trial.lift(from, input, at);
            }
            Fact::Attempted {
                from,
                to,
                outcome,
                input,
            } => {
                let (trial, entry) = self.running_trial()?;
                let on_board = Some(from).max(to) <= Some(Peg::last(entry.problem.puzzle.pegs));
                let after = trial.after(entry, from, to, outcome).filter(|_| on_board);
                (trial.state, trial.tally) =
                    after.ok_or("its outcome is not the one that the rules give")?;
                trial.record(from, to, outcome, input, at);
            }
            Fact::Other(ref happening) => self.apply_happening(happening, at)?,
        }
        Ok(())
    }

    fn running_trial(&mut self) -> Result<(&mut Trial, &Entry), Misfit> {
        let trial = self
            .trials
            .last_mut()
            .filter(|trial| trial.end.is_none())
            .ok_or("no trial is running")?;
        let entry = &self.plan.entries[trial.entry];
        Ok((trial, entry))
    }

    fn apply_happening(&mut self, happening: &Happening, at: Micros) -> Result<(), Misfit> {
        match *happening {
            Happening::Planned(ref plan) if self.plan.entries.is_empty() => {
                self.plan = (**plan).clone()
            }
            Happening::Planned(_) => return Err("the session has a plan already"),
            Happening::Display(display) => {
                self.latest_display = Some(display);
                if self.trials.is_empty() {
                    self.display = Some(display);
                }
            }
            Happening::Focus { focused } => {
                self.focused = Some(focused);
                if let (Ok((trial, _)), false) = (self.running_trial(), focused) {
                    *trial.focus_losses.get_or_insert(0) += 1;
                }
            }
            Happening::LongFrame { length_us } => {
                self.running_trial()?.0.longest_frame = Some(length_us)
            }
            Happening::Stalled { length_us } => {
                let (trial, _) = self.running_trial()?;
                (trial.paused, trial.floor) =
                    (trial.paused + length_us, (trial.floor + length_us).max(at));
            }
            Happening::Slept { length_us } => {
                let (trial, _) = self.running_trial()?;
                trial.slept = trial.slept + length_us;
            }
            Happening::Continued => {
                self.enter(self.next_screen(at).ok_or("no problem is left")?, at)
            }
            Happening::TrialStarted { entry } => {
                let due = self
                    .current_entry()
                    .filter(|_| entry == self.progress.due() && self.open_trial().is_none());
                let due = due
                    .filter(|due| due.is_puzzle())
                    .ok_or("it starts a trial that is not the next")?;
                let (start, guide) = (due.problem.start, self.guide_for(due));
                let exposure = self.next_exposure(entry);
                let focus_losses = self.focused.map(|focused| u32::from(!focused));
                self.has_just_reacted = false;
                self.trials.push(Trial {
                    focus_losses,
                    guide,
                    ..Trial::new(entry, exposure, start, at)
                });
                self.enter(Phase::Playing, at);
            }
            Happening::Examiner { action, ref text } => {
                let (trial, is_afterwards) = (
                    self.open_trial().map(|_| self.trials.len()),
                    matches!(self.phase, Phase::Ended(_)),
                );
                self.remarks.push(Remark {
                    at,
                    trial,
                    is_afterwards,
                    action,
                    text: text.clone(),
                });
            }
            Happening::ProblemSkipped => {
                let entry = self
                    .current_entry()
                    .filter(|_| self.open_trial().is_none())
                    .ok_or("there is no problem to skip")?;
                self.skipped_unseen += u32::from(entry.is_scored() && !self.is_repeating());
                self.progress = self
                    .progress
                    .after(&self.plan, EndReason::Skipped, 0)
                    .progress;
                self.return_to_boundary(at);
            }
            Happening::RepeatOrdered => {
                self.progress.extra = Some(
                    self.trials
                        .last()
                        .filter(|trial| trial.end.is_some())
                        .ok_or("there is no trial to repeat")?
                        .entry,
                );
                self.return_to_boundary(at);
            }
            Happening::Reopened { ref when } => {
                self.resumed_at.push(when.clone());
                self.return_to_boundary(at);
            }
            Happening::Breach { input, .. } => self.running_trial()?.0.record_breach(input, at),
            Happening::OutOfTime => self.running_trial()?.0.is_out_of_time = true,
            Happening::Corrected => {
                let (trial, entry) = self.running_trial()?;
                trial
                    .void_last(entry, at)
                    .ok_or("there is no attempt to correct")?;
            }
            Happening::Ignored { .. } => self.running_trial()?.0.ignored_presses += 1,
            Happening::Recording { played } => self.recordings_missed += u32::from(!played),
            Happening::SignalShown if self.phase == Phase::Reacting(None) => {
                self.phase = Phase::Reacting(Some(at))
            }
            Happening::SignalShown => return Err("no signal is due"),
            Happening::Reacted { input } => self.apply_reaction(input, at)?,
            Happening::MarkersFailed { ref cause } => self.marker_failures.push(cause.clone()),
            Happening::TrialImported {
                entry,
                ref attempts,
                reason,
            } => self.add_imported(entry, attempts, reason)?,
            Happening::Paused => self.paused_since = Some(at),
            Happening::Resumed => self.end_pause(at),
            Happening::TrialEnded { reason } => self.close_trial(reason, at)?,
            Happening::SessionEnded { status } => {
                self.end_pause(at);
                self.enter(Phase::Ended(status), at);
            }
        }
        Ok(())
    }

    /// Someone who has seen no trial yet gets the instructions.
    fn return_to_boundary(&mut self, at: Micros) {
        self.end_pause(at);
        self.enter(
            if self.trials.is_empty() && self.reactions.is_empty() {
                Phase::Instructions
            } else {
                Phase::Between(at)
            },
            at,
        );
    }

    fn next_screen(&self, at: Micros) -> Option<Phase> {
        let entry = self.current_entry()?;
        let manner = &entry.manner;
        let needs_a_word = entry.introduction.is_some()
            || manner.recording.is_some()
            || entry.is_motor()
            || ![InputRule::Any, InputRule::Wooden].contains(&manner.input);
        Some(match self.phase {
            Phase::Instructions if entry.break_before_us.is_some() || needs_a_word => {
                Phase::Between(at)
            }
            Phase::Instructions | Phase::Between(_)
                if entry.shown.solution && !self.is_repeating() =>
            {
                Phase::Demonstrating
            }
            Phase::Instructions | Phase::Between(_) | Phase::Demonstrating
                if manner.delay_us.is_some() && !self.is_repeating() =>
            {
                Phase::Waiting(at)
            }
            _ if entry.is_puzzle() => Phase::Presenting,
            _ => Phase::Reacting(None),
        })
    }

    pub(super) fn enter(&mut self, phase: Phase, at: Micros) {
        (self.phase, self.screen_since) = (phase, at);
    }

    fn end_pause(&mut self, at: Micros) {
        let Some(since) = self.paused_since.take() else {
            return;
        };
        self.screen_since = at;
        // A signal that a pause cut into is given afresh.
        if let Phase::Reacting(shown) = &mut self.phase {
            *shown = None;
        }
        if let Ok((trial, _)) = self.running_trial() {
            trial.paused = trial.paused + (at - since).max(Micros::ZERO);
            trial.floor = at;
        }
    }

    fn close_trial(&mut self, reason: EndReason, at: Micros) -> Result<(), Misfit> {
        let at = self.paused_since.map_or(at, |since| at.max(since));
        self.end_pause(at);
        let confirmed_total = self.unconfirmed_total();
        let (trial, entry) = self.running_trial()?;
        if (reason == EndReason::Solved) != entry.problem.goal.is_met_by(trial.state) {
            return Err("its reason does not agree with the board");
        }
        trial.end = Some((reason, confirmed_total.unwrap_or(trial.elapsed(at))));
        let (entry, cost) = (trial.entry, trial.tally.cost);
        let advance = self.progress.after(&self.plan, reason, cost);
        self.progress = advance.progress;
        self.tries_to_criterion
            .extend(advance.criterion_met_on_try.map(|tries| (entry, tries)));
        self.enter(Phase::Between(at), at);
        Ok(())
    }
}
