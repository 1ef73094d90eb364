//! The examiner's screen for a wooden tower, on which they key in what the participant does.

mod set_up_view;
mod trial_view;

use eframe::egui::{Key, Rect, vec2};
use hanoi_core::puzzle::Peg;
use hanoi_core::session::{Command, Device, ObservedViolation, Session, Trial, WoodenInput};

use super::stage::Stage;
use super::user_input::UserInput;
use crate::formats::participant::pacing::continue_button_appears_at;
use crate::platform::Stamp;

/// A key for something other than a move. Each has a button too.
struct SpecialKey {
    key: Key,
    /// From what a piece is called.
    label: fn(&str) -> String,
    wooden_input: WoodenInput,
}

const SPECIAL_KEYS: [SpecialKey; 3] = [
    SpecialKey {
        key: Key::T,
        label: |piece| format!("T: two {piece}s at once"),
        wooden_input: WoodenInput::Violation(ObservedViolation::TwoDisks),
    },
    SpecialKey {
        key: Key::D,
        label: |piece| format!("D: {piece} on the table"),
        wooden_input: WoodenInput::Violation(ObservedViolation::DiskOnTable),
    },
    SpecialKey {
        key: Key::Backspace,
        label: |_| "Backspace: mis-key".into(),
        wooden_input: WoodenInput::Correction,
    },
];

/// A move is keyed as two pegs. This is the first of them.
#[derive(Clone, Copy)]
struct FirstKey {
    from: Peg,
    /// A key that is left over from an earlier trial does not count.
    trial_number: usize,
}

#[derive(Default)]
pub(super) struct Keypad {
    first_key: Option<FirstKey>,
    /// Shows the board as the examiner sees it from across the table.
    pub(super) is_mirrored: bool,
}

impl Keypad {
    pub(super) fn forget_first_key(&mut self) {
        self.first_key = None;
    }

    /// The source of the move that is half keyed.
    fn source_peg(&self, session: &Session) -> Option<Peg> {
        let first_key = self.first_key?;
        let is_of_this_trial = first_key.trial_number == session.trials().len();
        is_of_this_trial.then_some(first_key.from)
    }

    pub(super) fn command(
        &mut self,
        input: UserInput,
        stamp: Stamp,
        stage: &Stage<'_>,
        session: &Session,
    ) -> Option<Command> {
        let Some(trial) = session.open_trial() else {
            return self.set_up_command(input, stamp, stage, session);
        };
        if input == UserInput::Space || input.is_press_in(message_area(stage)) {
            return Some(Command::Continue);
        }
        let wooden_input = match special_input(input, stage) {
            Some(wooden_input) => self.key_special(wooden_input, session)?,
            None => self.key_peg(keyed_peg(input, stage, session, trial)?, session)?,
        };
        Some(Command::KeyIn(wooden_input, stamp.input(Device::Examiner)))
    }

    fn set_up_command(
        &mut self,
        input: UserInput,
        stamp: Stamp,
        stage: &Stage<'_>,
        session: &Session,
    ) -> Option<Command> {
        if input == UserInput::OtherKey(Key::M) || input.is_press_in(button_area(stage, 0)) {
            self.is_mirrored = !self.is_mirrored;
        }
        // Space has just confirmed a trial. A second press must not start the next at once.
        if stamp.at < continue_button_appears_at(session) {
            return None;
        }
        let is_continue = input == UserInput::Space || input.is_press_in(stage.continue_button());
        is_continue.then_some(Command::Continue)
    }

    /// A correction in the middle of a move takes back only that move's first key.
    fn key_special(&mut self, wooden_input: WoodenInput, session: &Session) -> Option<WoodenInput> {
        let is_half_keyed = self.source_peg(session).is_some();
        let is_unconfirmed = session.awaiting_confirmation().is_some();
        self.first_key = None;
        match wooden_input {
            WoodenInput::Correction if is_half_keyed && !is_unconfirmed => None,
            _ => Some(wooden_input),
        }
    }

    fn key_peg(&mut self, peg: Peg, session: &Session) -> Option<WoodenInput> {
        if let Some(from) = self.source_peg(session) {
            self.first_key = None;
            return Some(WoodenInput::Move(from, peg));
        }
        self.first_key = Some(FirstKey {
            from: peg,
            trial_number: session.trials().len(),
        });
        None
    }
}

fn special_input(input: UserInput, stage: &Stage<'_>) -> Option<WoodenInput> {
    for (index, special) in SPECIAL_KEYS.iter().enumerate() {
        if input == UserInput::OtherKey(special.key) || input.is_press_in(button_area(stage, index))
        {
            return Some(special.wooden_input);
        }
    }
    None
}

fn keyed_peg(input: UserInput, stage: &Stage<'_>, session: &Session, trial: &Trial) -> Option<Peg> {
    let target = stage.board_layout(&session.entry_of(trial).problem).target;
    match input {
        UserInput::Digit(digit) => Peg::at(digit - 1, target.geometry.peg_count),
        UserInput::Press(position, _) => target.peg_at(position),
        _ => None,
    }
}

/// The buttons stand in a column at the top right.
fn button_area(stage: &Stage<'_>, index: usize) -> Rect {
    let top = stage.side_button();
    let first = top.with_max_y(top.top() + 42.0 * stage.scale);
    first.translate(vec2(0.0, 50.0 * stage.scale * index as f32))
}

fn message_area(stage: &Stage<'_>) -> Rect {
    stage.part(0.03..=0.97, 0.325..=0.4)
}
