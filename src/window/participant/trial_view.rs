//! A trial on the screen: the board, the goal, and whatever else the protocol asks for.

use eframe::egui::{self, Align2};
use hanoi_core::micros::Micros;
use hanoi_core::protocol::{Entry, EntryKind, LookVersion};
use hanoi_core::puzzle::{Outcome, Peg};
use hanoi_core::session::Trial;

use super::stage::Stage;
use super::{repaint_at, trial_layout, trial_status};
use crate::formats::participant::pacing::REFUSAL_SHOWN_FOR;
use crate::formats::participant::screens::goal_title;
use crate::formats::participant::wording;
use crate::window::board::{self, Animation, HeldPiece};

const GIVE_UP_CONFIRMED_WITHIN: Micros = Micros::from_ms(4000);
/// A second press sooner than this is a double click, and not a decision.
const GIVE_UP_CONFIRMED_AFTER: Micros = Micros::from_ms(500);

/// What one frame of a trial shows.
pub(super) struct Scene<'a> {
    pub(super) entry: &'a Entry,
    /// Missing in the frame that first shows the problem, since the trial starts after it.
    pub(super) trial: Option<&'a Trial>,
    pub(super) hand: Option<HeldPiece>,
    /// The move that a motor baseline asks for.
    pub(super) guided_move: Option<(Peg, Peg)>,
    pub(super) elapsed: Micros,
    pub(super) now: Micros,
}

#[derive(Clone, Copy)]
struct Refusal {
    outcome: Outcome,
    to: Option<Peg>,
    at: Micros,
}

#[derive(Default)]
pub(super) struct TrialView {
    motion: Animation,
    /// Set if the last attempt was refused.
    refusal: Option<Refusal>,
    give_up_pressed_at: Option<Micros>,
}

impl TrialView {
    pub(super) fn note_attempt(
        &mut self,
        from: Peg,
        to: Option<Peg>,
        outcome: Outcome,
        at: Micros,
    ) {
        let is_refused = outcome.is_violation() || outcome == Outcome::EmptyPeg;
        self.refusal = is_refused.then_some(Refusal { outcome, to, at });
        self.give_up_pressed_at = None;
        if let Some(to) = to
            && outcome.is_violation()
        {
            self.motion.refuse(from, to);
        }
    }

    pub(super) fn last_refusal(&self) -> Option<Outcome> {
        Some(self.refusal?.outcome)
    }

    pub(super) fn is_moving(&self, now: Micros) -> bool {
        self.motion.is_moving(now)
    }

    /// Notes a press of the button for giving up, and tells whether it confirms an earlier one.
    pub(super) fn press_give_up(&mut self, at: Micros) -> bool {
        match self.give_up_pressed_at {
            Some(first) if at - first <= GIVE_UP_CONFIRMED_WITHIN => {
                at - first >= GIVE_UP_CONFIRMED_AFTER
            }
            _ => {
                self.give_up_pressed_at = Some(at);
                false
            }
        }
    }

    pub(super) fn show(&mut self, ui: &mut egui::Ui, stage: &Stage<'_>, scene: &Scene<'_>) {
        let entry = scene.entry;
        if entry.shown.goal {
            show_goal_card(ui, stage, entry);
        } else if entry.options.kind == EntryKind::Baseline {
            let area = stage.part(0.05..=0.95, 0.12..=0.24);
            stage
                .message("follow-arrow", 30.0)
                .strong()
                .muted()
                .show(ui, area);
        }
        trial_status::show(ui, stage, scene);
        if entry.allow_give_up {
            self.show_give_up_button(ui, stage, scene.now);
        }

        let refusal = self.refusal_to_explain(scene);
        if let Some(refusal) = refusal {
            repaint_at(ui.ctx(), refusal.at + REFUSAL_SHOWN_FOR, scene.now);
            show_refusal_message(ui, stage, entry, refusal.outcome);
        }
        let refused_peg = refusal.and_then(|refusal| refusal.to);
        self.paint_board(ui, stage, scene, refused_peg);
    }

    fn refusal_to_explain(&self, scene: &Scene<'_>) -> Option<Refusal> {
        if !scene.entry.shown.error_feedback {
            return None;
        }
        self.refusal
            .filter(|refusal| scene.now < refusal.at + REFUSAL_SHOWN_FOR)
    }

    fn show_give_up_button(&self, ui: &egui::Ui, stage: &Stage<'_>, now: Micros) {
        let rect = stage.side_button();
        if let Some(pressed_at) = self.give_up_pressed_at
            && now < pressed_at + GIVE_UP_CONFIRMED_WITHIN
        {
            repaint_at(ui.ctx(), pressed_at + GIVE_UP_CONFIRMED_WITHIN, now);
            stage.paint_primary_button(ui, rect, &stage.wording.get("give-up-again"));
        } else {
            stage.paint_plain_button(ui, rect, &stage.wording.get("give-up"));
        }
    }

    fn paint_board(
        &mut self,
        ui: &egui::Ui,
        stage: &Stage<'_>,
        scene: &Scene<'_>,
        refused_peg: Option<Peg>,
    ) {
        let problem = &scene.entry.problem;
        let state = scene.trial.map_or(problem.start, |trial| trial.state);
        let layout = stage.board_layout(problem);
        let geometry = &layout.target.geometry;
        let painter = ui.painter();
        board::paint_peg_numbers(painter, geometry, layout.peg_numbers_area);
        layout
            .route_map
            .paint(painter, geometry, layout.routes_area, stage.background());

        // A cross marks the refusal for someone who sees no bounce, or who cannot read the message.
        let style = stage.board_style();
        let needs_cross = (style.has_reduced_motion || style.has_animals) && scene.hand.is_none();
        let paint_cross = || {
            if needs_cross && let Some(peg) = refused_peg {
                board::paint_refusal(painter, geometry, state, peg);
            }
        };
        // The first look has the cross behind the peg. The second look's thick pegs would hide it.
        if style.look_version == LookVersion::First {
            paint_cross();
        }
        self.motion
            .paint_frame(painter, geometry, state, scene.hand, scene.now);
        if style.look_version == LookVersion::Second {
            paint_cross();
        }
        if let Some(guided_move) = scene.guided_move {
            board::paint_guide(painter, geometry, state, guided_move);
        }
    }
}

fn show_refusal_message(ui: &mut egui::Ui, stage: &Stage<'_>, entry: &Entry, outcome: Outcome) {
    if let Some(id) = wording::refusal_message(outcome, entry.options.kind) {
        let area = trial_layout::message_area(stage);
        let colour = stage.board_style().refusal_colour();
        stage
            .message(id, 25.0)
            .strong()
            .colour(colour)
            .show(ui, area);
    }
}

fn show_goal_card(ui: &mut egui::Ui, stage: &Stage<'_>, entry: &Entry) {
    let problem = &entry.problem;
    let card = trial_layout::goal_card(stage, problem);
    stage.paint_card(ui, card.rect);

    stage
        .message(goal_title(entry), 20.0)
        .strong()
        .align(Align2::CENTER_TOP)
        .show(ui, card.label);
    board::paint_goal(ui.painter(), card.picture, problem, stage.board_style());
}
