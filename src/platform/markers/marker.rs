//! Which events of a session have a marker, and the markers' codes.

use hanoi_core::named_enum;
use hanoi_core::puzzle::Outcome;
use hanoi_core::session::{EventKind, SessionEvent};

named_enum! {
    /// The order gives the codes, so it must not change.
    Marker {
        Onset = "onset",
        Pickup = "pickup",
        Drop = "drop",
        Violation = "violation",
        TrialEnd = "trial_end",
        Slip = "slip",
        Pause = "pause",
        Resume = "resume",
    }
}

impl Marker {
    /// The byte for a trigger box. Each marker has one bit of its own.
    pub(crate) fn code(self) -> u8 {
        1 << self as u8
    }

    pub(super) fn of(fact: &EventKind) -> Option<Self> {
        match fact {
            EventKind::Lifted { .. } => Some(Self::Pickup),
            EventKind::Attempted { outcome, .. } => Self::of_attempt(*outcome),
            EventKind::Other(other) => match other {
                SessionEvent::TrialStarted { .. } | SessionEvent::SignalShown => Some(Self::Onset),
                SessionEvent::Reacted { input: Some(_) } => Some(Self::Pickup),
                SessionEvent::ViolationObserved { .. } => Some(Self::Violation),
                SessionEvent::TrialEnded { .. } => Some(Self::TrialEnd),
                SessionEvent::Paused => Some(Self::Pause),
                SessionEvent::Resumed => Some(Self::Resume),
                _ => None,
            },
        }
    }

    fn of_attempt(outcome: Outcome) -> Option<Self> {
        if outcome == Outcome::Legal {
            Some(Self::Drop)
        } else if outcome.is_violation() {
            Some(Self::Violation)
        } else if outcome.is_slip() {
            Some(Self::Slip)
        } else {
            None
        }
    }
}
