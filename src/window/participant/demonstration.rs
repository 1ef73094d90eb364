//! A problem's solution, played over and over until the participant goes on.

use eframe::egui;
use hanoi_core::micros::Micros;
use hanoi_core::session::{Phase, Session};

use super::messages::{heading_area, show_heading};
use super::repaint_at;
use super::stage::Stage;
use crate::formats::participant::pacing::SOLVED_BOARD_SHOWN_FOR;
use crate::window::lesson_view::{LessonView, Presentation};

pub(super) struct Demonstration {
    view: LessonView,
    replay_at: Option<Micros>,
}

impl Demonstration {
    /// Returns nothing unless the session is at a demonstration.
    pub(super) fn for_session(session: &Session) -> Option<Self> {
        if session.phase() != Phase::Demonstrating {
            return None;
        }
        Some(Self {
            view: LessonView::new(&session.current_entry()?.problem).ok()?,
            replay_at: None,
        })
    }

    fn keep_playing(&mut self, ctx: &egui::Context, now: Micros) {
        if self.view.is_playing() {
            return;
        }
        let has_played = self.view.moves_made > 0;
        let wait = if has_played {
            SOLVED_BOARD_SHOWN_FOR
        } else {
            Micros::ZERO
        };
        let replay_at = *self.replay_at.get_or_insert(now + wait);
        repaint_at(ctx, replay_at, now);
        if now >= replay_at {
            self.replay_at = None;
            self.view.play(now);
        }
    }
}

pub(super) fn show(
    ui: &mut egui::Ui,
    stage: &Stage<'_>,
    demonstration: Option<&mut Demonstration>,
    now: Micros,
) {
    show_heading(ui, stage, "demonstration-title", heading_area(stage));
    if let Some(demonstration) = demonstration {
        let card = stage.part(0.05..=0.95, 0.18..=0.77);
        stage.paint_card(ui, card);
        demonstration.keep_playing(ui.ctx(), now);
        let presentation = Presentation {
            texts: stage.wording.texts,
            board_style: stage.board_style(),
            text_scale: 1.15 * stage.text_scale(),
        };
        let area = card.shrink(20.0 * stage.scale);
        demonstration.view.show(ui, area, presentation, now);
    }
    stage.show_continue_button(ui);
}
