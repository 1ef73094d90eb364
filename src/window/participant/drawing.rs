//! Choosing what to draw for the phase that the session is in.

use eframe::egui;
use hanoi_core::micros::Micros;
use hanoi_core::protocol::Entry;
use hanoi_core::puzzle::Outcome;
use hanoi_core::session::{Command, EndReason, Phase, Session, Trial};

use super::gesture::Gesture;
use super::stage::Stage;
use super::trial_view::Scene;
use super::{
    SessionScreen, between_trials, coaching, demonstration, instructions, messages, reaction_view,
    repaint_at,
};
use crate::formats::participant::pacing::FINISHED_BOARD_SHOWN_FOR;
use crate::formats::participant::screens;
use crate::window::board::HeldPiece;

impl SessionScreen {
    pub(super) fn draw(&mut self, ui: &mut egui::Ui, stage: &Stage<'_>, now: Micros) {
        let session = self.live.session();
        let gesture = &self.controls.gesture;
        self.pager.begin_frame(session.screen_since());
        if let Some(finished) = finished_board(session, now) {
            repaint_at(ui.ctx(), finished.shown_until, now);
            let entry = session.entry_of(finished.trial);
            let scene = scene(session, entry, Some(finished.trial), gesture, stage, now);
            self.trial_view.show(ui, &stage.for_entry(entry), &scene);
        } else if session.teaching().is_some() {
            self.teaching_view.show(ui, stage, session, gesture, now);
        } else if let Some(entry) = entry_on_board(session) {
            let scene = scene(session, entry, session.open_trial(), gesture, stage, now);
            if session.is_wooden() {
                let stage = self.languages.examiners_stage(stage.window, &self.keypad);
                self.keypad
                    .show_trial(ui, &stage, session, &mut self.trial_view, &scene);
            } else {
                self.trial_view.show(ui, &stage.for_entry(entry), &scene);
                self.draw_help(ui, &stage.for_entry(entry), entry, now);
            }
        } else {
            self.draw_without_board(ui, stage, now);
        }

        self.command_after_frame = command_after_frame(self.live.session(), now);
        if self.command_after_frame.is_some() {
            ui.request_repaint();
        }
    }

    fn draw_help(&self, ui: &mut egui::Ui, stage: &Stage<'_>, entry: &Entry, now: Micros) {
        let session = self.live.session();
        if session.plan().has_rule_reminder && !entry.is_motor() {
            coaching::show_reminder(ui, stage);
        }
        let Some(trial) = session
            .open_trial()
            .filter(|trial| session.is_coached(trial))
        else {
            return;
        };
        let refusal = self.trial_view.last_refusal();
        if refusal.is_some_and(Outcome::is_violation) && !self.trial_view.is_moving(now) {
            coaching::show_broken_rule(ui, stage, entry, trial);
        }
        if trial.is_prompted {
            coaching::show_prompt(ui, stage, entry, trial, refusal.is_none());
        }
    }

    fn draw_without_board(&mut self, ui: &mut egui::Ui, stage: &Stage<'_>, now: Micros) {
        let session = self.live.session();
        match session.phase() {
            _ if session.awaits_practice_decision() => messages::show_call_for_examiner(ui, stage),
            Phase::Instructions | Phase::BetweenTrials(_) if session.is_wooden() => {
                let examiners = self.languages.examiners_stage(stage.window, &self.keypad);
                self.keypad
                    .show_set_up(ui, &examiners, stage.wording, session, now);
            }
            Phase::Instructions => {
                instructions::show(
                    ui,
                    stage,
                    session,
                    self.example.as_mut(),
                    &mut self.pager,
                    now,
                );
            }
            Phase::Demonstrating => {
                demonstration::show(ui, stage, self.demonstration.as_mut(), now);
            }
            Phase::Delay(_) => messages::show_delay(ui, stage, session, now),
            Phase::Reacting(_) => reaction_view::show(ui, stage, session, now),
            Phase::Ended(_) => messages::show_closing(ui, stage, session),
            _ => between_trials::show(ui, stage, session, &mut self.pager, now),
        }
        if screens::recording(session).is_some() && !session.is_wooden() {
            let label = stage.wording.get("listen-again");
            stage.paint_plain_button(ui, stage.side_button(), &label);
        }
    }
}

/// Whether the frame shows a running trial, or a reaction block's signal.
pub(super) fn shows_stimulus(session: &Session, now: Micros) -> bool {
    match session.phase() {
        _ if session.teaching().is_some() => false,
        Phase::Presenting | Phase::Playing => true,
        Phase::Reacting(_) => reaction_view::shows_signal(session, now),
        _ => false,
    }
}

/// A clock starts, or goes on, only once the frame that shows its stimulus is on the screen.
fn command_after_frame(session: &Session, now: Micros) -> Option<Command> {
    if session.teaching().is_some() {
        return None;
    }
    if session.is_paused() {
        return Some(Command::Resume);
    }
    match session.phase() {
        Phase::Presenting => Some(Command::Onset),
        Phase::Reacting(None) if reaction_view::shows_signal(session, now) => Some(Command::Onset),
        _ => None,
    }
}

/// The entry whose trial is running, or is about to start with this frame.
fn entry_on_board(session: &Session) -> Option<&Entry> {
    match session.open_trial() {
        Some(trial) => Some(session.entry_of(trial)),
        None if session.phase() == Phase::Presenting => session.current_entry(),
        None => None,
    }
}

struct FinishedBoard<'a> {
    trial: &'a Trial,
    shown_until: Micros,
}

/// The trial that a move has just ended, for as long as its board stays up.
fn finished_board(session: &Session, now: Micros) -> Option<FinishedBoard<'_>> {
    if !matches!(session.phase(), Phase::BetweenTrials(_) | Phase::Ended(_)) {
        return None;
    }
    let trial = session.trial_just_ended()?;
    let (reason, total_time) = trial.end?;
    let was_ended_by_move = matches!(
        reason,
        EndReason::Solved | EndReason::MoveLimit | EndReason::ErrorLimit
    );
    if !was_ended_by_move || session.plan().is_wooden(session.entry_of(trial)) {
        return None;
    }
    let shown_until = trial.onset + trial.paused + total_time + FINISHED_BOARD_SHOWN_FOR;
    (now < shown_until).then_some(FinishedBoard { trial, shown_until })
}

fn scene<'a>(
    session: &Session,
    entry: &'a Entry,
    trial: Option<&'a Trial>,
    gesture: &Gesture,
    stage: &Stage<'_>,
    now: Micros,
) -> Scene<'a> {
    let layout = stage.for_entry(entry).board_layout(&entry.problem);
    let held = trial.and_then(|trial| trial.held);
    Scene {
        entry,
        trial,
        hand: held.map(|held| HeldPiece {
            from: held.from,
            dragged_to: gesture.dragged_to(&layout.target.geometry),
        }),
        guided_move: session.guided_move(),
        elapsed: trial.map_or(Micros::ZERO, |trial| session.elapsed(trial, now)),
        now,
    }
}
