//! Simple reaction time: a wait, a signal, a press.

use super::apply::Misfit;
use super::{Command, EndReason, Event, Happening, Input, Phase, Session};
use crate::micros::Micros;
use crate::prelude::*;

/// A second press this soon is the bounce of the first.
const BOUNCE: Micros = Micros::from_ms(300);
/// A signal waits this long for its response, or twice the time of a lapse if that is longer.
const PATIENCE: Micros = Micros::from_ms(3000);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reaction {
    /// Its block's place in the plan.
    pub entry: usize,
    /// As planned.
    pub wait: Micros,
    /// From the signal to the press. None if either never came.
    pub time: Option<Micros>,
    /// None if no response came.
    pub input: Option<Input>,
}

impl Session {
    /// The waits of the present block that are still to come.
    fn waits_left(&self) -> &[Micros] {
        let done = self
            .reactions
            .iter()
            .rev()
            .take_while(|reaction| reaction.entry == self.progress.due())
            .count();
        self.current_entry()
            .and_then(|entry| entry.manner.signals.as_ref()?.waits_us.get(done..))
            .unwrap_or_default()
    }

    /// When the next signal is to be drawn, or was.
    pub fn signal_due(&self) -> Option<Micros> {
        let wait = self
            .waits_left()
            .first()
            .filter(|_| matches!(self.phase, Phase::Reacting(_)) && !self.is_paused())?;
        Some(self.screen_since + *wait)
    }

    /// When the signal that is up stops waiting.
    pub(super) fn signal_deadline(&self) -> Option<Micros> {
        let Phase::Reacting(Some(shown)) = self.phase else {
            return None;
        };
        let lapse = self.current_entry()?.manner.signals.as_ref()?.lapse_us;
        (!self.is_paused()).then(|| shown + PATIENCE.max(lapse + lapse))
    }

    pub(super) fn handle_reaction(&self, command: Command, at: Micros) -> Option<Vec<Event>> {
        let due = self.signal_due()?;
        let (input, at) = match (
            command,
            self.signal_deadline().filter(|&deadline| at > deadline),
        ) {
            (Command::Tick | Command::React(_), Some(deadline)) => (None, deadline),
            (Command::React(input), None)
                if at > self.screen_since + BOUNCE.min(due - self.screen_since) =>
            {
                (Some(input), at)
            }
            (Command::Show, _) if at >= due && self.phase == Phase::Reacting(None) => {
                return Some(vec![Happening::SignalShown.at(at)]);
            }
            _ => return None,
        };
        let is_last = self.waits_left().len() == 1;
        let ending = is_last
            .then(|| self.ending_after(EndReason::Solved, 0, at))
            .flatten();
        Some(
            [Happening::Reacted { input }.at(at)]
                .into_iter()
                .chain(ending)
                .collect(),
        )
    }

    pub(super) fn apply_reaction(
        &mut self,
        input: Option<Input>,
        at: Micros,
    ) -> Result<(), Misfit> {
        let (Phase::Reacting(shown), Some(&wait)) = (self.phase, self.waits_left().first()) else {
            return Err("no signal is awaited");
        };
        // A press may be stamped before the frame that showed the signal, and handled after it.
        let time = input
            .and(shown)
            .map(|shown| at - shown)
            .filter(|&time| time >= Micros::ZERO);
        self.reactions.push(Reaction {
            entry: self.progress.due(),
            wait,
            time,
            input,
        });
        if self.waits_left().is_empty() {
            (self.progress, self.has_just_reacted) = (
                self.progress
                    .after(&self.plan, EndReason::Solved, 0)
                    .progress,
                true,
            );
            self.enter(Phase::Between(at), at);
        } else {
            self.enter(Phase::Reacting(None), at);
        }
        Ok(())
    }
}
