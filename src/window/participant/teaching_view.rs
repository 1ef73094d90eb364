//! The teaching screens: one rule with its example, the guided move, or a failed practice's solution.

use eframe::egui::{self, Stroke, vec2};
use hanoi_core::micros::Micros;
use hanoi_core::protocol::Entry;
use hanoi_core::session::{GuidedMove, Session, Teaching, Topic};

use super::example::Example;
use super::gesture::Gesture;
use super::stage::Stage;
use crate::formats::participant::example_script::Script;
use crate::formats::participant::wording;
use crate::window::board::{self, Animation, HeldPiece};
use crate::window::theme;

#[derive(Default)]
pub(super) struct TeachingView {
    /// When the screen that the rest belongs to came up.
    screen_since: Option<Micros>,
    example: Option<Example>,
    motion: Animation,
}

impl TeachingView {
    pub(super) fn show(
        &mut self,
        ui: &mut egui::Ui,
        stage: &Stage<'_>,
        session: &Session,
        gesture: &Gesture,
        now: Micros,
    ) {
        let (Some(teaching), Some(entry)) = (session.teaching(), session.taught_entry()) else {
            stage.show_continue_button(ui);
            return;
        };
        if self.screen_since != Some(session.screen_since()) {
            let script = Script::for_topic(teaching.topic, &entry.problem);
            *self = Self {
                screen_since: Some(session.screen_since()),
                example: script.map(|script| Example::new(script, now)),
                motion: Animation::default(),
            };
        }
        let stage = &stage.for_entry(entry);
        if teaching.topic == Topic::GuidedMove {
            self.show_guided_move(ui, stage, entry, teaching, gesture, now);
            return;
        }
        show_rule(ui, stage, entry, teaching.topic);
        if let Some(example) = &mut self.example {
            example.show_large(
                ui,
                stage,
                stage.part(0.05..=0.95, card_top(stage)..=0.78),
                now,
            );
        }
        paint_page_dots(ui, stage, &session.lesson_topics(), teaching.topic);
        stage.show_continue_button(ui);
    }

    /// The board is where it will be in the trials, so that the very same presses are learnt.
    fn show_guided_move(
        &mut self,
        ui: &mut egui::Ui,
        stage: &Stage<'_>,
        entry: &Entry,
        teaching: Teaching,
        gesture: &Gesture,
        now: Micros,
    ) {
        let Some(guided) = GuidedMove::for_entry(entry) else {
            return;
        };
        let layout = stage.board_layout(&guided.problem);
        let geometry = &layout.target.geometry;
        let title_area = stage.part(0.05..=0.95, 0.05..=0.18);
        if teaching.is_move_made {
            stage
                .message("well-done", 42.0)
                .strong()
                .show(ui, title_area);
            let picture = stage.part(0.12..=0.88, 0.36..=0.76);
            let geometry =
                board::Geometry::for_picture(picture, &guided.problem).styled(stage.board_style());
            board::paint_at_rest(ui.painter(), &geometry, guided.after);
            let centre = stage.rect.lerp_inside(vec2(0.5, 0.27));
            board::paint_verdict(ui.painter(), centre, 36.0 * stage.scale, true, theme::GOOD);
            stage.show_continue_button(ui);
            return;
        }
        stage
            .message("guided-title", 42.0)
            .strong()
            .show(ui, title_area);
        stage
            .message("guided-move", 28.0)
            .show(ui, stage.part(0.05..=0.95, 0.19..=0.38));

        let painter = ui.painter();
        board::paint_peg_numbers(painter, geometry, layout.peg_numbers_area);
        layout
            .route_map
            .paint(painter, geometry, layout.routes_area, stage.background());
        let held = teaching.is_holding.then(|| HeldPiece {
            from: guided.from,
            dragged_to: gesture.dragged_to(geometry),
        });
        let start = guided.problem.start;
        self.motion.paint_frame(painter, geometry, start, held, now);
        if teaching.is_holding {
            board::paint_press(painter, geometry, guided.to);
        } else {
            board::paint_guide(painter, geometry, start, (guided.from, guided.to));
            board::paint_press(painter, geometry, guided.from);
        }
    }
}

/// Large text and a narrow board take their room from the picture, and never from the rule.
fn card_top(stage: &Stage<'_>) -> f32 {
    match (stage.is_narrow(), stage.accommodations.large_text) {
        (false, false) => 0.27,
        (false, true) | (true, false) => 0.34,
        (true, true) => 0.44,
    }
}

fn show_rule(ui: &mut egui::Ui, stage: &Stage<'_>, entry: &Entry, topic: Topic) {
    let size = if stage.is_narrow() { 28.0 } else { 34.0 };
    let area = stage.part(0.05..=0.95, 0.02..=card_top(stage) - 0.02);
    let rule = wording::topic_message(topic, entry);
    if topic == Topic::OneAtATime && !stage.is_narrow() {
        let (rule_area, hint_area) = area.split_top_bottom_at_fraction(0.52);
        stage.message(rule, size).strong().show(ui, rule_area);
        stage
            .message("how-to-move", 21.0)
            .muted()
            .show(ui, hint_area);
    } else {
        stage.message(rule, size).strong().show(ui, area);
    }
}

/// A dot for each screen of the lesson. A demonstration on its own has none.
fn paint_page_dots(ui: &egui::Ui, stage: &Stage<'_>, topics: &[Topic], topic: Topic) {
    let Some(current) = topics.iter().position(|other| *other == topic) else {
        return;
    };
    if stage.is_narrow() {
        return;
    }
    let ink = stage.ink(theme::ACCENT);
    let first = stage
        .rect
        .lerp_inside(vec2(0.5 - 0.43 * stage.reading_direction(), 0.855));
    for index in 0..topics.len() {
        let offset = 26.0 * stage.scale * stage.reading_direction() * index as f32;
        let fill = if index <= current { ink } else { theme::CARD };
        let outline = Stroke::new(1.5 * stage.scale, ink);
        ui.painter()
            .circle(first + vec2(offset, 0.0), 7.0 * stage.scale, fill, outline);
    }
}
