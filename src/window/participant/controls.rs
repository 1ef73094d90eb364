//! What an input means on the screen that is up.

use eframe::egui::Pos2;
use hanoi_core::micros::Micros;
use hanoi_core::protocol::Entry;
use hanoi_core::puzzle::Peg;
use hanoi_core::session::{
    Command, Device, GuidedMove, IgnoreReason, Phase, Session, Teaching, Topic,
};

use super::gesture::{BoardTarget, Gesture, TimedCommand};
use super::stage::Stage;
use super::tremor_filter::TremorFilter;
use super::user_input::UserInput;
use crate::formats::participant::pacing::continue_button_appears_at;
use crate::platform::Stamp;

/// A second press this soon is the rest of a double click, and does not answer the next screen.
const DOUBLE_CLICK_TIME: Micros = Micros::from_ms(400);
const DOUBLE_CLICK_DISTANCE: f32 = 30.0;
const DOUBLE_CLICK_DISTANCE_WITH_TREMOR: f32 = 120.0;
const CORNER_HOLD_TIME: Micros = Micros::from_ms(2000);

pub(super) enum Intent {
    Command(TimedCommand),
    GiveUp,
    ListenAgain,
}

impl Intent {
    fn command(command: Command, at: Micros) -> Self {
        Self::Command(TimedCommand { command, at })
    }
}

#[derive(Clone, Copy)]
struct Press {
    position: Pos2,
    at: Micros,
    /// When the screen that was pressed came up. This tells one screen from the next.
    screen_since: Micros,
}

#[derive(Default)]
pub(super) struct Controls {
    pub(super) gesture: Gesture,
    tremor_filter: TremorFilter,
    last_press: Option<Press>,
    corner_pressed_at: Option<Micros>,
}

impl Controls {
    /// When the press that is being held in the corner will call the examiner.
    pub(super) fn corner_hold_ends_at(&self) -> Option<Micros> {
        Some(self.corner_pressed_at? + CORNER_HOLD_TIME)
    }

    pub(super) fn watch_corner(&mut self, input: UserInput, at: Micros, stage: &Stage<'_>) {
        let corner = stage.examiner_corner();
        match input {
            UserInput::Press(position, _) if corner.contains(position) => {
                self.corner_pressed_at = Some(at);
            }
            UserInput::Slide(position) if corner.contains(position) => {}
            UserInput::Press(..)
            | UserInput::Slide(_)
            | UserInput::Release(..)
            | UserInput::CancelPress => self.corner_pressed_at = None,
            _ => {}
        }
    }

    /// Notes a press, and tells whether it only repeats one that fell on the screen before.
    pub(super) fn is_double_click(
        &mut self,
        position: Pos2,
        at: Micros,
        session: &Session,
    ) -> bool {
        let mut time_limit = DOUBLE_CLICK_TIME;
        let mut distance_limit = DOUBLE_CLICK_DISTANCE;
        if let Some(tremor_time) = session.plan().accommodations.tremor_time() {
            time_limit = time_limit.max(tremor_time);
            distance_limit = DOUBLE_CLICK_DISTANCE_WITH_TREMOR;
        }
        if let Some(first) = self.last_press
            && first.screen_since != session.screen_since()
            && at - first.at < time_limit
            && first.position.distance(position) < distance_limit
        {
            return true;
        }
        self.last_press = Some(Press {
            position,
            at,
            screen_since: session.screen_since(),
        });
        false
    }

    pub(super) fn intent(
        &mut self,
        input: UserInput,
        stamp: Stamp,
        stage: &Stage<'_>,
        session: &Session,
    ) -> Option<Intent> {
        // Two presses with a key between them are no double click.
        if input == UserInput::Space {
            self.last_press = None;
        }
        if let Some(teaching) = session.teaching() {
            return self.teaching_intent(input, stamp, stage, session, teaching);
        }
        let entry = session.current_entry()?;
        let is_side_button = input == UserInput::Zero || input.is_press_in(stage.side_button());
        match session.open_trial() {
            Some(_) if is_side_button => Some(Intent::GiveUp),
            Some(trial) => {
                let target = stage.for_entry(entry).board_layout(&entry.problem).target;
                self.board_intent(
                    input,
                    stamp,
                    entry,
                    &target,
                    trial.held.map(|held| held.from),
                )
            }
            None if matches!(session.phase(), Phase::Reacting(_)) => {
                reaction_intent(input, stamp, entry)
            }
            None if is_side_button => Some(Intent::ListenAgain),
            None => continue_intent(input, stamp, stage, session),
        }
    }

    /// The space bar leaves any teaching screen, so that nobody is trapped in the guided move.
    fn teaching_intent(
        &mut self,
        input: UserInput,
        stamp: Stamp,
        stage: &Stage<'_>,
        session: &Session,
        teaching: Teaching,
    ) -> Option<Intent> {
        let is_guiding = teaching.topic == Topic::GuidedMove && !teaching.is_move_made;
        if !is_guiding || input == UserInput::Space {
            return continue_intent(input, stamp, stage, session);
        }
        let entry = session.taught_entry()?;
        let guided = GuidedMove::for_entry(entry)?;
        let target = stage.for_entry(entry).board_layout(&guided.problem).target;
        self.board_intent(
            input,
            stamp,
            entry,
            &target,
            teaching.is_holding.then_some(guided.from),
        )
    }

    fn board_intent(
        &mut self,
        input: UserInput,
        stamp: Stamp,
        entry: &Entry,
        target: &BoardTarget,
        held_from: Option<Peg>,
    ) -> Option<Intent> {
        if let Some(command) = self.ignore_command(input, stamp, entry, target) {
            return Some(Intent::command(command, stamp.at));
        }
        if let UserInput::Release(position, _) = input {
            self.tremor_filter.note_release(position, stamp.at);
        }
        let timed = self.gesture.command(input, stamp, target, held_from)?;
        Some(Intent::Command(timed))
    }

    /// If the input must not move a piece, returns the command that logs why.
    fn ignore_command(
        &mut self,
        input: UserInput,
        stamp: Stamp,
        entry: &Entry,
        target: &BoardTarget,
    ) -> Option<Command> {
        if input == UserInput::ExtraContact {
            let touch = stamp.input(Device::Touch);
            return Some(Command::Ignore(IgnoreReason::ExtraContact, touch));
        }
        let is_on_board = matches!(input, UserInput::Digit(_)) || input.is_press_in(target.area);
        if !is_on_board {
            return None;
        }
        let device = input.pressing_device()?;
        let reason = if !device.is_allowed_by(entry.options.input) {
            IgnoreReason::OtherDevice
        } else if self.tremor_filter.is_repeat(input, stamp.at, target) {
            IgnoreReason::Tremor
        } else {
            return None;
        };
        Some(Command::Ignore(reason, stamp.input(device)))
    }
}

fn reaction_intent(input: UserInput, stamp: Stamp, entry: &Entry) -> Option<Intent> {
    let device = input.pressing_device()?;
    if !device.is_allowed_by(entry.options.input) {
        return None;
    }
    let command = Command::React(stamp.input(device));
    Some(Intent::command(command, stamp.at))
}

fn continue_intent(
    input: UserInput,
    stamp: Stamp,
    stage: &Stage<'_>,
    session: &Session,
) -> Option<Intent> {
    let is_button_shown = stamp.at >= continue_button_appears_at(session);
    let is_button_pressed = is_button_shown && input.is_press_in(stage.continue_button());
    if input == UserInput::Space || is_button_pressed {
        Some(Intent::command(Command::Continue, stamp.at))
    } else {
        None
    }
}
