//! How the participant moved the pieces in a trial or a session.

use super::{ScoredAttempt, ScoredTrial};
use crate::named_enum;
use crate::prelude::*;
use crate::protocol::{Entry, Plan};
use crate::session::Device;

named_enum! {
    InputMethod {
        Mouse = "mouse",
        Touch = "touch",
        Keyboard = "keyboard",
        Wooden = "wooden",
        /// No device made nine in ten of the attempts.
        Mixed = "mixed",
        Simulated = "simulated",
    }
}

impl InputMethod {
    pub(super) fn of_trial(plan: &Plan, entry: &Entry, attempts: &[ScoredAttempt]) -> Option<Self> {
        if plan.is_wooden(entry) {
            return Some(Self::Wooden);
        }
        Self::of_attempts(attempts.iter())
    }

    /// Practice is looked at only if there is nothing else.
    pub(super) fn of_session(plan: &Plan, trials: &[ScoredTrial]) -> Option<Self> {
        if plan.has_wooden_tower {
            return Some(Self::Wooden);
        }
        let test_trials = trials.iter().filter(|trial| !trial.entry.is_practice);
        let practice_trials = trials.iter().filter(|trial| trial.entry.is_practice);
        Self::of_trials(test_trials).or_else(|| Self::of_trials(practice_trials))
    }

    fn of_trials<'a>(trials: impl Iterator<Item = &'a ScoredTrial>) -> Option<Self> {
        Self::of_attempts(trials.flat_map(|trial| &trial.attempts))
    }

    fn of_attempts<'a>(attempts: impl Iterator<Item = &'a ScoredAttempt>) -> Option<Self> {
        let inputs = attempts.filter_map(|attempt| attempt.recorded.input);
        let devices_used: Vec<Device> = inputs.map(|input| input.device).collect();
        if devices_used.is_empty() {
            return None;
        }
        for &device in Device::ALL {
            let uses = devices_used.iter().filter(|&&used| used == device).count();
            if 10 * uses >= 9 * devices_used.len() {
                return Some(Self::of_device(device));
            }
        }
        Some(Self::Mixed)
    }

    fn of_device(device: Device) -> Self {
        match device {
            Device::Mouse => Self::Mouse,
            Device::Touch => Self::Touch,
            Device::Keyboard => Self::Keyboard,
            Device::Examiner => Self::Wooden,
            Device::Simulated => Self::Simulated,
        }
    }
}
