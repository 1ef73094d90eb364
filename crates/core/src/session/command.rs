//! What can be asked of a session. The serialised names are stored in events, so they are fixed.

use serde::{Deserialize, Serialize};

use super::WoodenInput;
use crate::micros::Micros;
use crate::named_enum;
use crate::protocol::InputRule;
use crate::puzzle::Peg;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Leaves the instructions or a screen between trials, or confirms a wooden trial's ending.
    Continue,
    /// The problem or the reaction signal has reached the screen, so its clock starts.
    Onset,
    Lift(Peg, Input),
    /// Lets the disk go over a peg, or away from all of them.
    Drop(Option<Peg>, Input),
    /// The contact that lifted a disk turned out not to be a finger.
    CancelLift,
    /// Logs a press that does nothing.
    Ignore(IgnoreReason, Input),
    /// Responds to a reaction signal.
    React(Input),
    GiveUp,
    /// The examiner keys in what happened on a wooden tower.
    KeyIn(WoodenInput, Input),
    /// Time has passed without any input.
    Tick,
    Pause,
    Resume,
    /// The program that ran this session has stopped.
    Interrupt,
    /// Tells the session how the computer behaved.
    Report(SystemReport),
}

/// Where a press came from, and how well it was timed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub device: Device,
    pub stamp: StampSource,
    /// The time from the stamp to the frame that handled the input.
    #[serde(rename = "lag_us")]
    pub lag: Micros,
}

named_enum! {
    Device {
        Mouse = "mouse",
        Touch = "touch",
        Keyboard = "keyboard",
        /// Keyed in from a wooden tower.
        Examiner = "examiner",
        Simulated = "simulated",
    }
}

impl Device {
    pub fn is_allowed_by(self, rule: InputRule) -> bool {
        match rule {
            InputRule::Any => true,
            InputRule::Mouse => self == Self::Mouse,
            InputRule::Touch => self == Self::Touch,
            InputRule::Keyboard => self == Self::Keyboard,
            InputRule::Wooden => false,
        }
    }
}

named_enum! {
    /// What gave an input its time. Add to the end, since SPSS and Stata files number them.
    StampSource {
        XInput = "xinput2",
        Wayland = "wayland",
        RawInput = "raw_input",
        Frame = "frame",
        Simulated = "simulated",
        /// Windows' own date of a touch.
        Pointer = "win_pointer",
        /// macOS' own date of an event.
        AppKit = "nsevent",
        /// The date that a browser gives an event.
        Browser = "browser",
    }
}

impl StampSource {
    /// The one that says how far a time taken from both can be trusted.
    pub(super) fn less_exact(self, other: Self) -> Self {
        if matches!(self, Self::Frame | Self::Simulated) {
            self
        } else {
            other
        }
    }
}

named_enum! {
    /// Why a press did nothing.
    IgnoreReason {
        Tremor = "tremor",
        /// A palm, or a second finger.
        ExtraContact = "extra_contact",
        /// The protocol asks for another device.
        OtherDevice = "other_device",
    }
}

/// How the computer behaved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SystemReport {
    Display(DisplaySize),
    /// Whether the participant's window has the focus.
    Focus(bool),
    /// A frame took this long.
    Frame(Micros),
    /// The program stood still for this long, and nothing could time the input meanwhile.
    Stall(Micros),
    /// The computer slept for this long.
    Sleep(Micros),
    /// Whether a recorded instruction could be played.
    Recording(bool),
}

/// The size and scale of the participant's window.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DisplaySize {
    pub width_px: u32,
    pub height_px: u32,
    pub scale: f32,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_with_one_time_from_a_frame_says_so_whatever_gave_the_other() {
        for &source in StampSource::ALL
            .iter()
            .filter(|&&source| source != StampSource::Simulated)
        {
            assert_eq!(source.less_exact(StampSource::Frame), StampSource::Frame);
            assert_eq!(StampSource::Frame.less_exact(source), StampSource::Frame);
        }
    }
}
