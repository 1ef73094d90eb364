//! A block of simple reaction time: a wait, a signal and a press, several times over.

use serde::{Deserialize, Serialize};

use super::{Command, EndReason, Event, Input, Phase, Session, SessionError, SessionEvent};
use crate::micros::Micros;
use crate::prelude::*;
use crate::protocol::Signals;

/// A press this soon after the last one is taken for a bounce of the key or finger.
pub const BOUNCE_TIME: Micros = Micros::from_ms(300);
/// A signal waits this long for its response, or twice the time of a lapse if that is longer.
const MIN_RESPONSE_WINDOW: Micros = Micros::from_ms(3000);

/// What came of one signal. An imported one is stored in this form.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reaction {
    /// The index of its block in the plan.
    pub entry: usize,
    /// The planned wait before the signal.
    #[serde(rename = "wait_us")]
    pub wait: Micros,
    /// The time from the signal to the press, unless the press came first or never came.
    #[serde(rename = "time_us")]
    pub time: Option<Micros>,
    /// The press, if one came.
    pub input: Option<Input>,
    /// An imported signal is a lapse if its file says so, since the protocol's limit is not known.
    pub is_stated_lapse: bool,
}

impl Session {
    fn current_signals(&self) -> Option<&Signals> {
        self.current_entry()?.options.signals.as_ref()
    }

    /// The waits of the current block whose signals have not been answered.
    pub fn remaining_waits(&self) -> &[Micros] {
        let Some(signals) = self.current_signals() else {
            return &[];
        };
        let block = self.position.current_entry();
        let newest_first = self.reactions.iter().rev();
        let answered = newest_first
            .take_while(|reaction| reaction.entry == block)
            .count();
        signals.waits_us.get(answered..).unwrap_or_default()
    }

    /// When the present signal is due on the screen. That moment may have passed.
    pub fn signal_due(&self) -> Option<Micros> {
        if !matches!(self.phase, Phase::Reacting(_)) || self.is_paused() {
            return None;
        }
        let wait = *self.remaining_waits().first()?;
        Some(self.screen_since + wait)
    }

    /// When the signal that is on the screen stops waiting for its response.
    pub(super) fn response_deadline(&self) -> Option<Micros> {
        let Phase::Reacting(Some(signal_onset)) = self.phase else {
            return None;
        };
        if self.is_paused() {
            return None;
        }
        Some(signal_onset + self.response_window()?)
    }

    /// How long each signal of the current block waits for its response.
    pub fn response_window(&self) -> Option<Micros> {
        let lapse = self.current_signals()?.lapse_us;
        Some(MIN_RESPONSE_WINDOW.max(lapse + lapse))
    }

    /// Returns `None` if the command does nothing to a reaction block, so it is handled as usual.
    pub(super) fn handle_in_reaction_block(
        &self,
        command: Command,
        at: Micros,
    ) -> Option<Vec<Event>> {
        let signal_due = self.signal_due()?;
        if let Command::Tick | Command::React(_) = command
            && let Some(deadline) = self.response_deadline()
            && at > deadline
        {
            return Some(self.events_to_end_signal(None, deadline));
        }
        let bounce_until = signal_due.min(self.screen_since + BOUNCE_TIME);
        match command {
            Command::React(input) if at > bounce_until => {
                Some(self.events_to_end_signal(Some(input), at))
            }
            Command::Onset if at >= signal_due && self.phase == Phase::Reacting(None) => {
                Some(vec![SessionEvent::SignalShown.at(at)])
            }
            _ => None,
        }
    }

    fn events_to_end_signal(&self, input: Option<Input>, at: Micros) -> Vec<Event> {
        let mut events = vec![SessionEvent::Reacted { input }.at(at)];
        let is_last_signal = self.remaining_waits().len() == 1;
        if is_last_signal {
            self.push_session_end_if_last(&mut events, EndReason::Solved, 0, at);
        }
        events
    }

    pub(super) fn show_signal(&mut self, at: Micros) -> Result<(), SessionError> {
        if self.phase != Phase::Reacting(None) {
            return Err(SessionError::NoSignalDue);
        }
        self.delivery.note_use();
        self.phase = Phase::Reacting(Some(at));
        Ok(())
    }

    pub(super) fn add_reaction(
        &mut self,
        input: Option<Input>,
        at: Micros,
    ) -> Result<(), SessionError> {
        let Phase::Reacting(signal_onset) = self.phase else {
            return Err(SessionError::NoSignalAwaited);
        };
        let Some(&wait) = self.remaining_waits().first() else {
            return Err(SessionError::NoSignalAwaited);
        };
        // A press may be stamped before the frame that showed the signal, and handled after it.
        let time = match signal_onset {
            Some(onset) if input.is_some() && at >= onset => Some(at - onset),
            _ => None,
        };
        self.reactions.push(Reaction {
            entry: self.position.current_entry(),
            wait,
            time,
            input,
            is_stated_lapse: false,
        });

        if self.remaining_waits().is_empty() {
            self.position.advance(&self.plan, EndReason::Solved, 0);
            self.reaction_block_came_last = true;
            self.enter(Phase::BetweenTrials(at), at);
        } else {
            self.enter(Phase::Reacting(None), at);
        }
        Ok(())
    }
}
