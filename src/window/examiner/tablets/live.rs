//! One session on a tablet as it happens, and what the examiner can do to it.

use eframe::egui::{Sense, Ui};
use hanoi_core::micros::Micros;
use hanoi_core::session::{ExaminerAction, Session, Status};

use super::status::TabletStatus;
use crate::actions::Database;
use crate::actions::pages::{self, Activity, FollowedSession, PageState};
use crate::error::Result;
use crate::window::board::{self, Animation, Geometry, HeldPiece, PictureTextures, Style};
use crate::window::kit::{
    self, Answer, Button, ButtonRow, Card, Confirm, Field, Notice, SidePanel, Tone, Width,
};
use crate::window::participant::{MenuChoice, TabletMenu};

/// As a share of the window's.
const BOARD_HEIGHT: f32 = 0.48;
const GOAL_HEIGHT: f32 = 86.0;
const LONGEST_NOTE_CHARS: usize = 2000;
const STOP_REASON: &str = "The device could not be reached";

#[derive(Default)]
pub(super) struct LiveView {
    animation: Animation,
    textures: Option<PictureTextures>,
    menu: TabletMenu,
    note: String,
    is_confirming_stop: bool,
}

pub(super) enum LiveAction {
    OpenResults,
}

enum Order {
    Pause,
    Choice(MenuChoice),
}

impl LiveView {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        database: &Database,
        followed: &FollowedSession,
        activity: Option<&Activity>,
        now: Micros,
    ) -> Result<Option<LiveAction>> {
        let session = &followed.replayed.session;
        let status = TabletStatus::of(followed, activity);
        if !followed.state.has_running_session() {
            return Ok(show_ending(ui, session, &status));
        }
        let order = Card::new().show(ui, |ui| {
            if followed.state == PageState::Held {
                if !status.is_connected {
                    kit::caption(ui, status.tone.text(&status.connection));
                }
                return self.menu.show(ui, session).map(Order::Choice);
            }
            self.show_progress(ui, session, &status, now);
            ui.separator();
            match followed.state {
                PageState::Pausing if !status.is_connected => self.show_unanswered(ui),
                state => self.show_controls(ui, session, state),
            }
        });
        let uid = &followed.replayed.info.uid;
        match order {
            Some(Order::Pause) => pages::ask_to_pause(database, uid)?,
            Some(Order::Choice(MenuChoice::GoOn)) => pages::let_go_on(database, uid)?,
            Some(Order::Choice(MenuChoice::Act { action, reason })) => {
                pages::intervene(database, activity, uid, action, &reason)?;
                self.note.clear();
            }
            None => {}
        }
        Ok(None)
    }

    fn show_progress(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        status: &TabletStatus,
        now: Micros,
    ) {
        let plan = session.plan();
        let textures = self
            .textures
            .get_or_insert_with(|| PictureTextures::load(ui.ctx(), plan));
        let trial = session.open_trial();
        let entry = session.current_entry().filter(|entry| entry.is_puzzle());
        let style = entry.map(|entry| {
            Style::for_participant(
                plan.look_version,
                entry.options.look,
                plan.accommodations,
                textures.pictures,
            )
        });
        SidePanel::MediumRight.show(ui, |left, right| {
            kit::section_heading(left, &status.problem);
            kit::caption(right, status.tone.text(&status.connection));
            kit::compact(right, |ui| {
                kit::fact(ui, "Clock", &status.clock);
                kit::fact(ui, "Moves", &status.moves);
                kit::fact(ui, "Rules broken", &status.errors);
                kit::fact(
                    ui,
                    "Problems failed so far",
                    &session.failures().in_all.to_string(),
                );
            });
            let height = BOARD_HEIGHT * left.content_rect().height();
            let area = kit::canvas(left, height, Sense::hover()).rect;
            let (Some(entry), Some(style)) = (entry, style) else {
                return;
            };
            let mut painter = left.painter().clone();
            // The participant does not see this board yet.
            if trial.is_none() {
                painter.multiply_opacity(0.3);
            }
            let geometry = Geometry::for_play(area, &entry.problem).styled(style);
            let state = trial.map_or(entry.problem.start, |trial| trial.state);
            let held = trial.and_then(|trial| trial.held).map(|held| HeldPiece {
                from: held.from,
                dragged_to: None,
            });
            self.animation
                .paint_frame(&painter, &geometry, state, held, now);
            kit::caption(right, "Goal");
            let goal_area = kit::canvas(right, GOAL_HEIGHT, Sense::hover()).rect;
            board::paint_goal(right.painter(), goal_area, &entry.problem, style);
        });
    }

    fn show_controls(&mut self, ui: &mut Ui, session: &Session, state: PageState) -> Option<Order> {
        let mut order = None;
        kit::row(ui, |ui| {
            let pause = Button::primary("Pause")
                .tooltip(
                    "Then you can teach again, skip, repeat or stop. They see only “Please wait”.",
                )
                .enabled(state == PageState::Playing);
            if pause.show(ui).clicked() {
                order = Some(Order::Pause);
            }
            let field = Field::inline("Note", Width::Long)
                .char_limit(LONGEST_NOTE_CHARS)
                .text(ui, &mut self.note);
            let was_entered = kit::was_entered(ui, &field);
            let has_note = !self.note.trim().is_empty();
            let was_added = Button::new("Add the note")
                .enabled(has_note)
                .show(ui)
                .clicked();
            if has_note && (was_added || was_entered) {
                order = Some(act(ExaminerAction::Note, &self.note));
            }
        });
        let mut notes = session.examiner_notes.iter();
        if let Some(last) = notes.rfind(|note| !note.text().is_empty()) {
            kit::one_line(
                ui,
                Tone::Good.text(format!("Noted: {}", last.text())).small(),
            );
        }
        order
    }

    fn show_unanswered(&mut self, ui: &mut Ui) -> Option<Order> {
        Notice::caution("The device will pause when it is connected again. Until then its clock may be running.")
            .show(ui);
        let is_stop = ButtonRow::new()
            .button(false, "Do not pause")
            .button(true, "Stop and finish later…")
            .show(ui);
        if is_stop == Some(false) {
            return Some(Order::Choice(MenuChoice::GoOn));
        }
        self.is_confirming_stop |= is_stop == Some(true);
        if !self.is_confirming_stop {
            return None;
        }
        let answer = Confirm::new(
            "Stop without the device?",
            "Moves that it made after it lost its connection will not count. To keep them, connect it first.",
            Button::danger("Yes, stop"),
        )
        .show(ui);
        self.is_confirming_stop = answer == Answer::Pending;
        (answer == Answer::Confirmed).then(|| act(ExaminerAction::Postpone, STOP_REASON))
    }
}

fn act(action: ExaminerAction, reason: &str) -> Order {
    let reason = reason.into();
    Order::Choice(MenuChoice::Act { action, reason })
}

fn show_ending(ui: &mut Ui, session: &Session, status: &TabletStatus) -> Option<LiveAction> {
    let advice = match session.status() {
        Status::Interrupted => {
            "To finish it, open the link again, or take it up under New session."
        }
        Status::Running => "It has been taken up elsewhere.",
        _ => "Every move is saved.",
    };
    Card::titled(&status.problem)
        .description(advice)
        .show(ui, |ui| {
            ButtonRow::new()
                .button(LiveAction::OpenResults, Button::primary("See the results"))
                .show(ui)
        })
}
