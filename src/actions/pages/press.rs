//! What a page can send, and the commands that it stands for. Nothing else reaches a session.

use hanoi_core::micros::Micros;
use hanoi_core::puzzle::{MAX_PEGS, Peg};
use hanoi_core::session::{
    Command, Device, DisplaySize, IgnoreReason, Input, Session, StampSource, SystemReport,
};
use serde::Deserialize;

const MAX_LAG: Micros = Micros::from_ms(3_600_000);
const MAX_DISPLAY_PX: u32 = 100_000;
const MAX_DISPLAY_SCALE: f32 = 100.0;

/// Anything that happened on the page, whether or not a finger did it.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Press {
    /// On the session's clock.
    pub(super) at_us: Micros,
    #[serde(flatten)]
    pub(super) kind: PressKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum PressKind {
    Continue,
    Onset,
    Lift {
        peg: u8,
        input: PageInput,
    },
    Drop {
        peg: Option<u8>,
        input: PageInput,
    },
    CancelLift,
    Ignore {
        reason: IgnoreReason,
        input: PageInput,
    },
    React {
        input: PageInput,
    },
    GiveUp,
    Tick,
    Pause,
    /// The pause that the examiner asked for.
    Hold,
    Resume,
    Focus {
        has_focus: bool,
    },
    Display {
        size: DisplaySize,
    },
    Recording {
        was_played: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(super) struct PageInput {
    device: Device,
    /// From the event's stamp to its handling.
    lag_us: Micros,
}

impl PageInput {
    fn checked(self) -> Option<Input> {
        let is_of_a_page = matches!(
            self.device,
            Device::Mouse | Device::Touch | Device::Keyboard
        );
        let is_possible = (Micros::ZERO..=MAX_LAG).contains(&self.lag_us);
        (is_of_a_page && is_possible).then_some(Input {
            device: self.device,
            stamp: StampSource::Browser,
            lag: self.lag_us,
        })
    }
}

impl PressKind {
    /// Whether a score could have depended on it.
    pub(super) fn is_response(self) -> bool {
        matches!(
            self,
            Self::Lift { .. } | Self::Drop { .. } | Self::React { .. } | Self::GiveUp
        )
    }

    /// It is `None` for what no page could have seen.
    pub(super) fn command(self) -> Option<Command> {
        let peg_at = |index: u8| Peg::at(index.into(), MAX_PEGS);
        Some(match self {
            Self::Continue => Command::Continue,
            Self::Onset => Command::Onset,
            Self::Lift { peg, input } => Command::Lift(peg_at(peg)?, input.checked()?),
            Self::Drop { peg: None, input } => Command::Drop(None, input.checked()?),
            Self::Drop {
                peg: Some(peg),
                input,
            } => Command::Drop(Some(peg_at(peg)?), input.checked()?),
            Self::CancelLift => Command::CancelLift,
            Self::Ignore { reason, input } => Command::Ignore(reason, input.checked()?),
            Self::React { input } => Command::React(input.checked()?),
            Self::GiveUp => Command::GiveUp,
            Self::Tick => Command::Tick,
            Self::Pause | Self::Hold => Command::Pause,
            Self::Resume => Command::Resume,
            Self::Focus { has_focus } => Command::Report(SystemReport::Focus(has_focus)),
            Self::Display { size } => Command::Report(SystemReport::Display(checked_size(size)?)),
            Self::Recording { was_played } => Command::Report(SystemReport::Recording(was_played)),
        })
    }
}

fn checked_size(size: DisplaySize) -> Option<DisplaySize> {
    let is_possible = size.width_px.max(size.height_px) <= MAX_DISPLAY_PX
        && (0.0..=MAX_DISPLAY_SCALE).contains(&size.scale);
    is_possible.then_some(size)
}

pub(super) fn input_of(command: Command) -> Option<Input> {
    match command {
        Command::Lift(_, input) | Command::Drop(_, input) | Command::React(input) => Some(input),
        _ => None,
    }
}

/// A page ignores a device that the protocol does not allow, but is not trusted to.
pub(super) fn with_input_rule(command: Command, session: &Session) -> Command {
    let entry = match session.teaching() {
        Some(_) => session.taught_entry(),
        None => session.current_entry(),
    };
    match (input_of(command), entry) {
        (Some(input), Some(entry)) if !input.device.is_allowed_by(entry.options.input) => {
            Command::Ignore(IgnoreReason::OtherDevice, input)
        }
        _ => command,
    }
}
