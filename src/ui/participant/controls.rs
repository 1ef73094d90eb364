//! What a signal means on the screen that is up.

use eframe::egui::Pos2;

use super::gesture::Gesture;
use super::signal::Signal;
use super::stage::Stage;
use crate::devices::Stamp;
use crate::micros::Micros;
use crate::session::{Command, Phase, Session};

/// A second press this soon is the rest of a double click, and does not answer the next screen.
const DOUBLE_CLICK: Micros = Micros::from_ms(400);
const DOUBLE_CLICK_REACH: f32 = 30.0;
const CORNER_HOLD: Micros = Micros::from_ms(2000);

/// The button lies where a peg was, so it waits until a hand that was making a move has stopped.
const BUTTON_DELAY_AFTER_TRIAL: Micros = Micros::from_ms(1200);

pub(super) fn button_appears_at(session: &Session) -> Micros {
    match session.phase() {
        Phase::Between(since) if !session.trials().is_empty() => since + BUTTON_DELAY_AFTER_TRIAL,
        _ => Micros::ZERO,
    }
}

pub(super) enum Intent {
    Command(Command),
    GiveUp,
}

#[derive(Default)]
pub(super) struct Controls {
    gesture: Gesture,
    /// The last press: where, when, and since when its screen had been up.
    last_press: Option<(Pos2, Micros, Micros)>,
    corner_pressed_at: Option<Micros>,
}

impl Controls {
    pub(super) fn dragged_to(&self) -> Option<Pos2> {
        self.gesture.dragged_to()
    }

    /// When the press that is being held in the corner will have called the examiner.
    pub(super) fn corner_held_at(&self) -> Option<Micros> {
        self.corner_pressed_at.map(|pressed| pressed + CORNER_HOLD)
    }

    pub(super) fn watch_corner(&mut self, signal: Signal, at: Micros, stage: &Stage) {
        match signal {
            Signal::Press(pos, _) => self.corner_pressed_at = stage.examiner_corner().contains(pos).then_some(at),
            Signal::Slide(pos) if stage.examiner_corner().contains(pos) => {}
            Signal::Slide(_) | Signal::Release(..) => self.corner_pressed_at = None,
            _ => {}
        }
    }

    pub(super) fn intent(&mut self, signal: Signal, stamp: Stamp, stage: &Stage, session: &Session) -> Option<Intent> {
        // With a key between them, two presses are no double click.
        self.last_press = self.last_press.filter(|_| signal != Signal::Space);
        let Some(trial) = session.open_trial() else {
            let on_button = matches!(signal, Signal::Press(pos, _) if stamp.at >= button_appears_at(session) && stage.continue_button().contains(pos));
            return (on_button || signal == Signal::Space).then_some(Intent::Command(Command::Continue));
        };
        if signal == Signal::GiveUpKey
            || matches!(signal, Signal::Press(pos, _) if stage.give_up_button().contains(pos))
        {
            return Some(Intent::GiveUp);
        }
        let target = stage.board(&session.entry_of(trial).problem, false).target;
        self.gesture.command(signal, stamp, &target, trial.held.map(|held| held.from)).map(Intent::Command)
    }

    /// Notes a press, and tells whether it only repeats one that fell on the screen before.
    pub(super) fn is_echo(&mut self, pos: Pos2, at: Micros, session: &Session) -> bool {
        let is_first_half = |&(first, then, screen): &(Pos2, Micros, Micros)| {
            screen != session.screen_since() && at - then < DOUBLE_CLICK && first.distance(pos) < DOUBLE_CLICK_REACH
        };
        let is_echo = self.last_press.as_ref().is_some_and(is_first_half);
        if !is_echo {
            self.last_press = Some((pos, at, session.screen_since()));
        }
        is_echo
    }
}
