//! The small animated example beside the instructions: a refused move, and then a solution.
//!
//! A pointing hand, a cross and a tick make it clear to someone who cannot read its captions.

use eframe::egui::{self, Align2, Rect, vec2};
use hanoi_core::micros::Micros;
use hanoi_core::protocol::EntryKind;
use hanoi_core::puzzle::{Goal, Peg, PieceShape, Problem, Puzzle, Solver, State};

use super::repaint_at;
use super::stage::Stage;
use super::wording::{self, MessageId};
use crate::window::board::{self, Animation, Geometry, HeldPiece, RouteMap};
use crate::window::theme;

#[derive(Clone, Copy)]
enum Action {
    None,
    Lift(Peg),
    Drop(Peg),
    Refused { from: Peg, to: Peg },
    Solved,
}

impl Action {
    fn shown_for(self) -> Micros {
        Micros::from_ms(match self {
            Self::None => 1200,
            Self::Lift(_) => 800,
            Self::Drop(_) => 900,
            Self::Refused { .. } => 3000,
            Self::Solved => 2800,
        })
    }
}

struct Step {
    state: State,
    action: Action,
    caption: MessageId,
    shown_for: Micros,
}

impl Step {
    fn new(state: State, action: Action) -> Self {
        Self {
            state,
            action,
            caption: "example-move",
            shown_for: action.shown_for(),
        }
    }
}

pub(super) struct Example {
    problem: Problem,
    steps: Vec<Step>,
    step_index: usize,
    step_began: Micros,
    motion: Animation,
}

impl Example {
    /// Uses the rules of the first problem, or the usual ones if those allow no small example.
    pub(super) fn new(first: &Problem) -> Option<Self> {
        // The example teaches the rule about sizes, which only disks have.
        if first.appearance().piece_shape() != PieceShape::Disk {
            return None;
        }
        Self::with_rules(first.puzzle.clone(), first.goal)
            .or_else(|| Self::with_rules(Puzzle::plain(3), first.goal))
    }

    fn with_rules(puzzle: Puzzle, kind_of_goal: Goal) -> Option<Self> {
        let problem = small_problem(puzzle, kind_of_goal)?;
        let solver = Solver::for_problem(&problem).ok()?;
        solver.distance(problem.start)?;

        let mut steps = refused_move(&problem)?;
        let mut state = problem.start;
        for step in solver.shortest_path(state) {
            steps.push(Step::new(state, Action::Lift(step.played.from)));
            state = step.after;
            steps.push(Step::new(state, Action::Drop(step.played.to)));
        }
        steps.push(Step {
            caption: "example-done",
            ..Step::new(state, Action::Solved)
        });
        Some(Self {
            problem,
            steps,
            step_index: 0,
            step_began: Micros::ZERO,
            motion: Animation::default(),
        })
    }

    fn step(&self) -> &Step {
        &self.steps[self.step_index]
    }

    fn advance(&mut self, now: Micros) {
        if now - self.step_began < self.step().shown_for {
            return;
        }
        self.step_index = (self.step_index + 1) % self.steps.len();
        self.step_began = now;
        if self.step_index == 0 {
            self.motion = Animation::default();
        }
        if let Action::Refused { from, to } = self.step().action {
            self.motion.refuse(from, to);
        }
    }

    pub(super) fn show(&mut self, ui: &mut egui::Ui, stage: &Stage<'_>, card: Rect, now: Micros) {
        self.advance(now);
        repaint_at(ui.ctx(), self.step_began + self.step().shown_for, now);
        stage.paint_card(ui, card);
        let inside = Stage {
            rect: card.shrink(12.0 * stage.scale),
            ..*stage
        };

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
        self.paint_board(ui, stage, board_area, now);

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
        board::paint_goal(ui.painter(), picture, &self.problem, stage.board_style());
        if matches!(self.step().action, Action::Solved) {
            paint_tick(ui, stage, area.right_top() + vec2(-4.0, 10.0) * stage.scale);
        }
    }

    fn paint_board(&mut self, ui: &egui::Ui, stage: &Stage<'_>, area: Rect, now: Micros) {
        let problem = &self.problem;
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
            Action::Refused { to, .. } => {
                board::paint_press(painter, &geometry, to);
                board::paint_refusal(painter, &geometry, state, to);
            }
            Action::Solved => paint_tick(
                ui,
                stage,
                geometry.hover_position(Peg::last(geometry.peg_count)),
            ),
        }
    }
}

/// A problem that starts with the smallest disk on peg A, and the next on peg B.
fn small_problem(puzzle: Puzzle, kind_of_goal: Goal) -> Option<Problem> {
    let start = match kind_of_goal {
        Goal::ColoursApart => "ABA",
        Goal::State(_) => "AB",
    };
    let goal = match kind_of_goal {
        Goal::ColoursApart => Goal::ColoursApart,
        Goal::State(_) => Goal::State(State::tower(2, Peg::last(puzzle.pegs))),
    };
    Some(Problem {
        start: puzzle.parse_state(start).ok()?,
        puzzle,
        goal,
    })
}

/// The steps in which the second disk is refused a place on the smallest.
fn refused_move(problem: &Problem) -> Option<Vec<Step>> {
    let state = problem.start;
    let from = state.peg_of(2);
    let to = Peg::A;
    let outcome = problem.puzzle.attempt(state, from, Some(to)).err()?;
    Some(vec![
        Step::new(state, Action::None),
        Step {
            shown_for: Micros::from_ms(900),
            ..Step::new(state, Action::Lift(from))
        },
        Step {
            caption: wording::refusal_message(outcome, EntryKind::Problem)?,
            ..Step::new(state, Action::Refused { from, to })
        },
    ])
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
