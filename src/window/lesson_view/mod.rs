//! A solution played out beside its sub-goals, for the examiner's page and for a demonstration.

mod sub_goals;

use eframe::egui::{Context, Painter, Rect, Ui, vec2};
use hanoi_core::micros::Micros;
use hanoi_core::puzzle::{Lesson, MIN_PEGS, Problem, PuzzleError};

use super::board::{self, Animation, Geometry, HeldPiece, RouteMap, Style};
use super::theme;
use crate::formats::locale::Texts;
use crate::formats::participant::pacing::READING_SHARE;
pub(super) use crate::formats::participant::pacing::USUAL_SECONDS_PER_MOVE;
use crate::formats::participant::sub_goals::sentences;

/// As a share of the board's width.
const MAX_BOARD_HEIGHT: f32 = 0.62;

// These lengths are in points, at a scale of 1.
const ROUTE_ROW_HEIGHT: f32 = 20.0;
const MAX_ROUTES_HEIGHT: f32 = 80.0;
const PEG_NUMBERS_HEIGHT: f32 = 30.0;
const GAP_BESIDE_BOARD: f32 = 24.0;
const MAX_LINE_HEIGHT: f32 = 36.0;

/// The language and the look in which a lesson is shown.
#[derive(Clone, Copy)]
pub(super) struct Presentation<'a> {
    pub(super) texts: &'a Texts,
    pub(super) board_style: Style,
    /// Enlarges the text and the space round it.
    pub(super) text_scale: f32,
}

pub(super) struct LessonView {
    problem: Problem,
    lesson: Lesson,
    pub(super) moves_made: usize,
    pub(super) seconds_per_move: f64,
    /// When the time of the next move began. None unless the lesson is playing.
    move_began_at: Option<Micros>,
    animation: Animation,
}

impl LessonView {
    pub(super) fn new(problem: &Problem) -> Result<Self, PuzzleError> {
        Ok(Self::with_lesson(problem.clone(), Lesson::of(problem)?))
    }

    pub(super) fn with_lesson(problem: Problem, lesson: Lesson) -> Self {
        Self {
            problem,
            lesson,
            moves_made: 0,
            seconds_per_move: USUAL_SECONDS_PER_MOVE,
            move_began_at: None,
            animation: Animation::default(),
        }
    }

    pub(super) fn move_count(&self) -> usize {
        self.lesson.moves.len()
    }

    pub(super) fn gray_code(&self) -> Option<String> {
        self.lesson.gray_code(self.moves_made)
    }

    pub(super) fn is_playing(&self) -> bool {
        self.move_began_at.is_some()
    }

    /// A lesson that has ended starts again.
    pub(super) fn play(&mut self, now: Micros) {
        if self.moves_made == self.move_count() {
            self.moves_made = 0;
            self.animation = Animation::default();
        }
        self.move_began_at = Some(now);
    }

    /// Stops playing, and shows the board after this many moves.
    pub(super) fn stop_after(&mut self, move_count: usize) {
        self.moves_made = move_count.min(self.move_count());
        self.move_began_at = None;
    }

    /// Fills `rect` with the board at the left and the sub-goals at the right.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        presentation: Presentation<'_>,
        now: Micros,
    ) {
        self.make_move_if_due(now);
        self.request_next_repaint(ui.ctx(), now);

        let is_wide_board = self.problem.puzzle.pegs > MIN_PEGS;
        let board_share = if is_wide_board { 0.6 } else { 0.54 };
        let (left, right) = rect.split_left_right_at_fraction(board_share);
        self.paint_board(ui.painter(), left, presentation, now);

        let scale = presentation.text_scale;
        let area = right.with_min_x(right.left() + GAP_BESIDE_BOARD * scale);
        // There is room for the most lines that any move can have, so their size never changes.
        let max_line_count = f32::from(self.problem.piece_count()) + 1.0;
        let line_height = (area.height() / max_line_count).min(MAX_LINE_HEIGHT * scale);
        let texts = presentation.texts;
        let goals = self.lesson.sub_goals(self.moves_made);
        let lines = sentences(texts, self.problem.puzzle.rules, &goals);
        sub_goals::show(ui, area, &lines, line_height, texts);
    }

    fn lift_time(&self) -> Option<Micros> {
        Some(self.move_began_at? + Micros::from_s(READING_SHARE * self.seconds_per_move))
    }

    fn drop_time(&self) -> Option<Micros> {
        Some(self.move_began_at? + Micros::from_s(self.seconds_per_move))
    }

    fn make_move_if_due(&mut self, now: Micros) {
        let is_due = self.drop_time().is_some_and(|time| now >= time);
        if !is_due {
            return;
        }
        self.stop_after(self.moves_made + 1);
        if self.moves_made < self.move_count() {
            self.move_began_at = Some(now);
        }
    }

    fn request_next_repaint(&self, ctx: &Context, now: Micros) {
        let mut changes = [self.lift_time(), self.drop_time()].into_iter().flatten();
        if let Some(next) = changes.find(|&time| now < time) {
            ctx.request_repaint_after((next - now).to_duration());
        }
    }

    fn held_piece(&self, now: Micros) -> Option<HeldPiece> {
        if now < self.lift_time()? {
            return None;
        }
        Some(HeldPiece {
            from: self.lesson.moves.get(self.moves_made)?.from,
            dragged_to: None,
        })
    }

    fn paint_board(
        &mut self,
        painter: &Painter,
        rect: Rect,
        presentation: Presentation<'_>,
        now: Micros,
    ) {
        let scale = presentation.text_scale;
        let route_map = RouteMap::new(&self.problem.puzzle);
        let routes_height =
            (ROUTE_ROW_HEIGHT * route_map.row_count() as f32).min(MAX_ROUTES_HEIGHT);
        let spare_height = (rect.height() - MAX_BOARD_HEIGHT * rect.width()).max(0.0);
        let area = rect.shrink2(vec2(0.0, spare_height / 2.0));
        let (upper, routes_area) =
            area.split_top_bottom_at_y(area.bottom() - routes_height * scale);
        let (board_area, numbers_area) =
            upper.split_top_bottom_at_y(upper.bottom() - PEG_NUMBERS_HEIGHT * scale);

        // The sub-goals name the pieces by number.
        let style = Style {
            has_piece_numbers: true,
            ..presentation.board_style
        };
        let geometry = Geometry::for_play(board_area, &self.problem).styled(style);
        let state = self.lesson.states[self.moves_made];
        let held = self.held_piece(now);
        self.animation
            .paint_frame(painter, &geometry, state, held, now);
        board::paint_peg_numbers(painter, &geometry, numbers_area);
        route_map.paint(painter, &geometry, routes_area, theme::CARD);
    }
}
