//! What a signal means on the screen that is up.

use eframe::egui::{Pos2, Rect};

use super::gesture::{Gesture, Target};
use super::signal::Signal;
use super::stage::Stage;
use crate::platform::Stamp;
use hanoi_core::micros::Micros;
use hanoi_core::protocol::InputRule;
use hanoi_core::session::{Command, Device, Ignored, Phase, Session};

/// A second press this soon is the rest of a double click, and does not answer the next screen.
const DOUBLE_CLICK: Micros = Micros::from_ms(400);
const DOUBLE_CLICK_REACH: f32 = 30.0;
const CORNER_HOLD: Micros = Micros::from_ms(2000);

/// The button lies where a peg was, so it waits until a hand that was making a move has stopped.
const BUTTON_DELAY_AFTER_TRIAL: Micros = Micros::from_ms(1200);

pub(super) fn button_appears_at(session: &Session) -> Micros {
    match session.phase() {
        Phase::Between(since) if !session.trials().is_empty() || !session.reactions.is_empty() => {
            since + BUTTON_DELAY_AFTER_TRIAL
        }
        _ => Micros::ZERO,
    }
}

pub(super) enum Intent {
    Command(Command, Micros),
    GiveUp,
    ListenAgain,
}

#[derive(Default)]
pub(super) struct Controls {
    pub(super) gesture: Gesture,
    /// The last press: where, when, and since when its screen had been up.
    last_press: Option<(Pos2, Micros, Micros)>,
    /// For the tremor filter: the last press or key on the board, and when it or its release last came.
    last_on_board: Option<(Signal, Micros)>,
    corner_pressed_at: Option<Micros>,
}

/// The device, if the signal is a press or a key that could act.
fn pressing_device(signal: Signal) -> Option<Device> {
    match signal {
        Signal::Press(_, device) => Some(device),
        Signal::Digit(_) | Signal::Space => Some(Device::Keyboard),
        _ => None,
    }
}

fn allows(rule: InputRule, device: Device) -> bool {
    matches!(
        (rule, device),
        (InputRule::Any, _)
            | (InputRule::Mouse, Device::Mouse)
            | (InputRule::Touch, Device::Touch)
            | (InputRule::Keyboard, Device::Keyboard)
    )
}

impl Controls {
    /// When the press that is being held in the corner will have called the examiner.
    pub(super) fn corner_held_at(&self) -> Option<Micros> {
        self.corner_pressed_at.map(|pressed| pressed + CORNER_HOLD)
    }

    pub(super) fn watch_corner(&mut self, signal: Signal, at: Micros, stage: &Stage<'_>) {
        match signal {
            Signal::Press(pos, _) => {
                self.corner_pressed_at = stage.examiner_corner().contains(pos).then_some(at)
            }
            Signal::Slide(pos) if stage.examiner_corner().contains(pos) => {}
            Signal::Slide(_) | Signal::Release(..) | Signal::Withdraw => {
                self.corner_pressed_at = None
            }
            _ => {}
        }
    }

    pub(super) fn intent(
        &mut self,
        signal: Signal,
        stamp: Stamp,
        stage: &Stage<'_>,
        session: &Session,
    ) -> Option<Intent> {
        // With a key between them, two presses are no double click.
        self.last_press = self.last_press.filter(|_| signal != Signal::Space);
        let (entry, device) = (session.current_entry()?, pressing_device(signal));
        let (now, pressed) = (
            |command| Some(Intent::Command(command, stamp.at)),
            |rect: Rect| matches!(signal, Signal::Press(pos, _) if rect.contains(pos)),
        );
        let wants_side_button = signal == Signal::Zero || pressed(stage.side_button());
        let trial = match (session.open_trial(), session.phase()) {
            (Some(trial), _) => trial,
            (None, Phase::Reacting(_)) => {
                return now(Command::React(stamp.input(
                    device.filter(|&device| allows(entry.manner.input, device))?,
                )));
            }
            (None, _) if wants_side_button => return Some(Intent::ListenAgain),
            (None, _)
                if signal == Signal::Space
                    || stamp.at >= button_appears_at(session)
                        && pressed(stage.continue_button()) =>
            {
                return now(Command::Continue);
            }
            (None, _) => return None,
        };
        if wants_side_button {
            return Some(Intent::GiveUp);
        }
        let target = stage.showing(entry).board(&entry.problem).target;
        let is_on_board = matches!(signal, Signal::Digit(_)) || pressed(target.area);
        let ignored = match device.filter(|_| is_on_board) {
            _ if signal == Signal::ExtraContact => Some((Ignored::ExtraContact, Device::Touch)),
            Some(device) if !allows(entry.manner.input, device) => {
                Some((Ignored::OtherDevice, device))
            }
            Some(device) => self
                .is_tremor(signal, stamp.at, stage, &target)
                .then_some((Ignored::Tremor, device)),
            None => None,
        };
        if let (Signal::Release(pos, _), Some((Signal::Press(origin, _), at))) =
            (signal, &mut self.last_on_board)
        {
            // A bounce comes where the last press ended, and counts from then.
            (*origin, *at) = (pos, stamp.at);
        }
        match ignored {
            Some((why, device)) => now(Command::Ignore(why, stamp.input(device))),
            None => self
                .gesture
                .command(signal, stamp, &target, trial.held.map(|held| held.from))
                .map(|(command, at)| Intent::Command(command, at)),
        }
    }

    /// Notes a press, and tells whether it only repeats the one before.
    fn is_tremor(
        &mut self,
        signal: Signal,
        at: Micros,
        stage: &Stage<'_>,
        target: &Target,
    ) -> bool {
        let is_soon = |&(_, then): &(Signal, Micros)| {
            stage
                .accommodations
                .tremor_time()
                .is_some_and(|within| at - then < within)
        };
        match (
            self.last_on_board.replace((signal, at)).filter(is_soon),
            signal,
        ) {
            (Some((Signal::Press(first, _), _)), Signal::Press(again, _)) => {
                target.peg_at(first) == target.peg_at(again) || !target.has_travelled(first, again)
            }
            (last, _) => last.is_some_and(|(last, _)| last == signal),
        }
    }

    /// Notes a press, and tells whether it only repeats one that fell on the screen before.
    pub(super) fn is_echo(&mut self, pos: Pos2, at: Micros, session: &Session) -> bool {
        let tremor = session.plan().accommodations.tremor_time();
        let (within, reach) = tremor.map_or((DOUBLE_CLICK, DOUBLE_CLICK_REACH), |time| {
            (time.max(DOUBLE_CLICK), 4.0 * DOUBLE_CLICK_REACH)
        });
        let is_first_half = |&(first, then, screen): &(Pos2, Micros, Micros)| {
            screen != session.screen_since() && at - then < within && first.distance(pos) < reach
        };
        let is_echo = self.last_press.as_ref().is_some_and(is_first_half);
        if !is_echo {
            self.last_press = Some((pos, at, session.screen_since()));
        }
        is_echo
    }
}
