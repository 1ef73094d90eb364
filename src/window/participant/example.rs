//! An animated example, which plays its script over and over.
//!
//! A pointing hand, a cross and a tick make it clear to someone who cannot read its captions.

use eframe::egui::{self, Align2, Rect, vec2};
use hanoi_core::micros::Micros;
use hanoi_core::puzzle::Peg;

use super::repaint_at;
use super::stage::Stage;
use crate::formats::participant::example_script::{Action, Script, Step};
use crate::window::board::{self, Animation, Geometry, HeldPiece, RouteMap};
use crate::window::theme;

pub(super) struct Example {
    script: Script,
    step_index: usize,
    step_began: Micros,
    motion: Animation,
}

impl Example {
    pub(super) fn new(script: Script, now: Micros) -> Self {
        Self {
            script,
            step_index: 0,
            step_began: now,
            motion: Animation::default(),
        }
    }

    fn step(&self) -> &Step {
        &self.script.steps[self.step_index]
    }

    fn advance(&mut self, now: Micros) {
        if now - self.step_began < self.step().shown_for {
            return;
        }
        self.step_index = (self.step_index + 1) % self.script.steps.len();
        self.step_began = now;
        if self.step_index == 0 {
            self.motion = Animation::default();
        }
        if let Action::Refused { from, to } = self.step().action {
            self.motion.refuse(from, to);
        }
    }

    /// Moves on if it is time, and paints the card. Returns a stage for what is inside it.
    fn begin_frame<'a>(
        &mut self,
        ui: &egui::Ui,
        stage: &Stage<'a>,
        card: Rect,
        now: Micros,
    ) -> Stage<'a> {
        self.advance(now);
        repaint_at(ui.ctx(), self.step_began + self.step().shown_for, now);
        stage.paint_card(ui, card);
        Stage {
            rect: card.shrink(12.0 * stage.scale),
            ..*stage
        }
    }

    /// Fills a teaching screen's card. It has no captions, since the screen is about one thing.
    pub(super) fn show_large(
        &mut self,
        ui: &mut egui::Ui,
        stage: &Stage<'_>,
        card: Rect,
        now: Micros,
    ) {
        let inside = self.begin_frame(ui, stage, card, now);
        let board_area = match (self.script.shows_goal, stage.is_narrow()) {
            (false, false) => inside.part(0.15..=0.85, 0.0..=0.84),
            (false, true) => inside.part(0.0..=1.0, 0.0..=0.86),
            (true, false) => {
                self.show_goal(ui, stage, inside.part(0.0..=0.35, 0.2..=0.84));
                inside.part(0.38..=1.0, 0.0..=0.84)
            }
            (true, true) => {
                self.show_goal(ui, stage, inside.part(0.0..=0.36, 0.15..=0.85));
                inside.part(0.38..=1.0, 0.0..=0.85)
            }
        };
        let geometry = self.paint_board(ui, stage, board_area, now);
        if let Action::Refused { from, to } = self.step().action
            && !self.motion.is_moving(now)
        {
            board::paint_clash(ui.painter(), &geometry, self.step().state, from, to);
        }
    }

    /// Fills the card beside a single screen of instructions.
    pub(super) fn show(&mut self, ui: &mut egui::Ui, stage: &Stage<'_>, card: Rect, now: Micros) {
        let inside = self.begin_frame(ui, stage, card, now);

        let goal_area;
        let board_area;
        if stage.is_narrow() {
            // The card is low, so it has no label, and the goal stands beside the board.
            goal_area = inside.part(0.0..=0.36, 0.02..=0.76);
            board_area = inside.part(0.39..=1.0, 0.0..=0.74);
        } else {
            show_label(ui, &inside);
            goal_area = inside.part(0.26..=0.74, 0.0..=0.3);
            board_area = inside.part(0.0..=1.0, 0.31..=0.745);
        }
        self.show_goal(ui, stage, goal_area);
        let geometry = self.paint_board(ui, stage, board_area, now);
        if let Action::Refused { to, .. } = self.step().action {
            board::paint_refusal(ui.painter(), &geometry, self.step().state, to);
        }

        let colour = match self.step().action {
            Action::Refused { .. } => stage.board_style().refusal_colour(),
            _ => theme::INK,
        };
        let caption_area = inside.part(0.0..=1.0, 0.86..=1.02);
        stage
            .message(self.step().caption, 19.0)
            .colour(colour)
            .show(ui, caption_area);
    }

    fn show_goal(&self, ui: &mut egui::Ui, stage: &Stage<'_>, area: Rect) {
        ui.painter()
            .rect_filled(area, 8.0 * stage.scale, theme::GROUND);
        let inner = area.shrink2(vec2(8.0, 6.0) * stage.scale);
        let (label, picture) = inner.split_top_bottom_at_fraction(0.26);
        stage
            .message("goal", 15.0)
            .strong()
            .muted()
            .align(Align2::CENTER_TOP)
            .show(ui, label);
        board::paint_goal(
            ui.painter(),
            picture,
            &self.script.problem,
            stage.board_style(),
        );
        if matches!(self.step().action, Action::Solved) {
            paint_tick(ui, stage, area.right_top() + vec2(-4.0, 10.0) * stage.scale);
        }
    }

    fn paint_board(
        &mut self,
        ui: &egui::Ui,
        stage: &Stage<'_>,
        area: Rect,
        now: Micros,
    ) -> Geometry {
        let problem = &self.script.problem;
        let route_map = RouteMap::new(&problem.puzzle);
        let routes_height = (17.0 * route_map.row_count() as f32).min(60.0) * stage.scale;
        let (board_area, routes_area) = area.split_top_bottom_at_y(area.bottom() - routes_height);
        let geometry = Geometry::for_play(board_area, problem).styled(stage.board_style());

        let Step { state, action, .. } = *self.step();
        let hand = match action {
            Action::Lift(from) => Some(HeldPiece {
                from,
                dragged_to: None,
            }),
            _ => None,
        };
        let painter = ui.painter();
        self.motion
            .paint_frame(painter, &geometry, state, hand, now);
        route_map.paint(painter, &geometry, routes_area, theme::CARD);
        match action {
            Action::None => {}
            Action::Lift(peg) | Action::Drop(peg) => board::paint_press(painter, &geometry, peg),
            Action::Refused { to, .. } => board::paint_press(painter, &geometry, to),
            Action::Approved(peg) => {
                let radius = 0.11 * geometry.column_width();
                board::paint_verdict(
                    painter,
                    geometry.hover_position(peg),
                    radius,
                    true,
                    theme::GOOD,
                );
            }
            Action::Solved => paint_tick(
                ui,
                stage,
                geometry.hover_position(Peg::last(geometry.peg_count)),
            ),
        }
        geometry
    }
}

/// The label does not grow with large text, so that it stays clear of the goal.
fn show_label(ui: &mut egui::Ui, inside: &Stage<'_>) {
    let size = 16.0;
    let font = theme::regular(size * inside.scale);
    let area = inside.reading_part(0.0..=0.25, 0.0..=0.1);
    inside
        .message("example", size)
        .font(font)
        .muted()
        .align(Align2::LEFT_TOP)
        .show(ui, area);
}

fn paint_tick(ui: &egui::Ui, stage: &Stage<'_>, centre: egui::Pos2) {
    board::paint_verdict(ui.painter(), centre, 13.0 * stage.scale, true, theme::GOOD);
}
