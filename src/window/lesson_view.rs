//! A solution being played out beside its sub-goals: for the examiner's page and for a training block.

use eframe::egui::{self, Align2, Label, Rect, RichText, Ui, UiBuilder, vec2};

use super::board::{self, Geometry, Hand, Motion, Palette, RouteMap, Style};
use super::theme;
use crate::formats::locale::Texts;
use hanoi_core::micros::Micros;
use hanoi_core::puzzle::{Lesson, Problem, SubGoal, SubGoalOrder};

/// The share of a move's time before its disk is lifted, in which its sub-goals can be read.
const READING_SHARE: f64 = 0.55;

pub(super) struct LessonView {
    problem: Problem,
    lesson: Lesson,
    /// How many moves have been made.
    pub(super) made: usize,
    /// When the next move began, while it is playing.
    playing_since: Option<Micros>,
    pub(super) seconds_per_move: f64,
    motion: Motion,
}

impl LessonView {
    pub(super) fn new(problem: &Problem) -> Result<Self, String> {
        let (lesson, problem) = (Lesson::new(problem)?, problem.clone());
        Ok(Self {
            problem,
            lesson,
            made: 0,
            playing_since: None,
            seconds_per_move: 2.2,
            motion: Motion::default(),
        })
    }

    pub(super) fn length(&self) -> usize {
        self.lesson.moves.len()
    }

    pub(super) fn is_playing(&self) -> bool {
        self.playing_since.is_some()
    }

    /// From the start again, if it is at the end.
    pub(super) fn play(&mut self, now: Micros) {
        if self.made == self.length() {
            (self.made, self.motion) = (0, Motion::default());
        }
        self.playing_since = Some(now);
    }

    pub(super) fn stop_at(&mut self, made: usize) {
        (self.made, self.playing_since) = (made.min(self.length()), None);
    }

    /// Whether the next move's disk is in the air.
    fn advance(&mut self, ui: &Ui, now: Micros) -> bool {
        let whole = Micros::from_s(self.seconds_per_move);
        if self.playing_since.is_some_and(|since| now >= since + whole) {
            self.stop_at(self.made + 1);
            self.playing_since = (self.made < self.length()).then_some(now);
        }
        let Some(since) = self.playing_since else {
            return false;
        };
        let lift = since + Micros::from_s(READING_SHARE * self.seconds_per_move);
        ui.request_repaint_after(
            (if now < lift { lift } else { since + whole } - now).to_duration(),
        );
        now >= lift
    }

    /// `unit` scales the text.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        unit: f32,
        (texts, style): (&Texts, Style),
        now: Micros,
    ) {
        let is_lifted = self.advance(ui, now);
        let (left, right) = rect.split_left_right_at_fraction(if self.problem.puzzle.pegs > 3 {
            0.6
        } else {
            0.54
        });
        let (problem, state) = (&self.problem, self.lesson.states[self.made]);
        let (map, left) = (
            RouteMap::new(&problem.puzzle),
            left.shrink2(vec2(
                0.0,
                (left.height() - 0.62 * left.width()).max(0.0) / 2.0,
            )),
        );
        let (upper, routes) = left
            .split_top_bottom_at_y(left.bottom() - (20.0 * map.lanes() as f32).min(80.0) * unit);
        let (area, numbers) = upper.split_top_bottom_at_y(upper.bottom() - 30.0 * unit);
        let geometry =
            Geometry::playable(area, problem.puzzle.pegs, problem.piece_count()).styled(Style {
                numbered: true,
                ..style
            });
        let hand = self
            .lesson
            .moves
            .get(self.made)
            .filter(|_| is_lifted)
            .map(|played| Hand {
                from: played.from,
                dragged_to: None,
            });
        self.motion.paint(
            ui.painter(),
            &geometry,
            Palette::for_goal(problem.goal),
            state,
            hand,
            now,
        );
        board::paint_peg_numbers(ui.painter(), &geometry, numbers);
        map.paint(ui.painter(), &geometry, routes, theme::CARD);

        let goals = self.lesson.sub_goals(self.made);
        let right = right.with_min_x(right.left() + 24.0 * unit);
        let line_height =
            (right.height() / (f32::from(problem.piece_count()) + 1.0)).min(36.0 * unit);
        let lines: Vec<String> = if goals.is_empty() {
            vec![texts.get("step-solved")]
        } else {
            goals.iter().map(|goal| sentence(texts, goal)).collect()
        };
        for (line, depth) in lines.iter().zip(0u8..) {
            let is_the_move = usize::from(depth) + 1 == lines.len();
            let (indent, top) = (
                0.3 * line_height * f32::from(depth),
                right.top() + line_height * f32::from(depth),
            );
            let (side, layout) = if texts.is_right_to_left {
                (
                    Align2::LEFT_TOP,
                    egui::Layout::right_to_left(egui::Align::Center),
                )
            } else {
                (
                    Align2::RIGHT_TOP,
                    egui::Layout::left_to_right(egui::Align::Center),
                )
            };
            let place = side.align_size_within_rect(
                vec2(right.width() - indent, line_height),
                right.with_min_y(top),
            );
            let width_at_20 = ui
                .painter()
                .layout_no_wrap(line.clone(), theme::strong(20.0), theme::INK)
                .size()
                .x;
            let size = (0.5 * line_height)
                .min(20.0 * place.width() / width_at_20)
                .floor()
                .max(1.0);
            let text = if is_the_move {
                RichText::new(line)
                    .font(theme::strong(size))
                    .color(theme::ACCENT)
            } else {
                RichText::new(line).size(size)
            };
            ui.new_child(UiBuilder::new().max_rect(place).layout(layout))
                .add(Label::new(text).extend());
        }
    }
}

fn sentence(texts: &Texts, goal: &SubGoal) -> String {
    let turn = match goal.order {
        SubGoalOrder::Whole => "step-whole",
        SubGoalOrder::First => "step-first",
        SubGoalOrder::Then => "step-then",
        SubGoalOrder::Last => "step-last",
    };
    let pegs: Vec<String> = goal
        .pegs
        .iter()
        .map(|peg| (peg.index() + 1).to_string())
        .collect();
    let step = match (pegs.len(), goal.largest - goal.smallest) {
        (1, 0) => "step-one-disk",
        (1, _) => "step-disks",
        _ => "step-spread",
    };
    let parts = [
        ("smallest", goal.smallest.to_string()),
        ("largest", goal.largest.to_string()),
        ("pegs", pegs.join(", ")),
    ];
    texts.get_with(turn, [("step", texts.get_with(step, parts))])
}
