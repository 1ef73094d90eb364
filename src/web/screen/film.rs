//! An example or a demonstration, as a list of steps that the page plays over and over.

use egui::{Vec2, vec2};
use hanoi_core::micros::Micros;
use hanoi_core::protocol::Entry;
use hanoi_core::puzzle::{Lesson, Problem, State};
use serde::Serialize;

use super::{PegPair, SessionView, Stacks, stacks_of};
use crate::formats::participant::example_script::{Action, Script};
use crate::formats::participant::pacing::{
    READING_SHARE, SOLVED_BOARD_SHOWN_FOR, USUAL_SECONDS_PER_MOVE,
};
use crate::formats::participant::sub_goals::sentences;
use crate::formats::participant::wording::Wording;
use crate::look::board::Style;
use crate::look::theme;
use crate::web::drawing::{BoardDrawing, BoardShape, Picture};
use crate::web::svg::Canvas;

const BOARD_SIZE: Vec2 = vec2(600.0, 330.0);
const GOAL_SIZE: Vec2 = vec2(340.0, 130.0);
/// Nine minutes' worth. A longer demonstration starts again after these.
const MAX_DEMONSTRATED_MOVES: usize = 255;

#[derive(Serialize)]
pub(super) struct Film {
    board: BoardDrawing,
    goal: Option<Picture>,
    goal_title: String,
    steps: Vec<Step>,
}

#[derive(Default, Serialize)]
struct Step {
    stacks: Stacks,
    shown_us: Micros,
    lifted_from: Option<usize>,
    pressed: Option<usize>,
    refused: Option<PegPair>,
    /// The peg over which a tick is shown.
    approved: Option<usize>,
    /// The last is the move itself.
    captions: Vec<String>,
}

impl Step {
    fn new(problem: &Problem, state: State, shown_us: Micros) -> Self {
        Self {
            stacks: stacks_of(problem, state),
            shown_us,
            ..Self::default()
        }
    }
}

fn board_of(
    canvas: &Canvas<'_>,
    problem: &Problem,
    style: Style,
    has_peg_numbers: bool,
) -> BoardDrawing {
    let shape = BoardShape {
        size: BOARD_SIZE,
        scale: 0.9,
        has_peg_numbers,
        background: theme::CARD,
    };
    BoardDrawing::new(canvas, problem, style, &shape)
}

impl SessionView<'_> {
    pub(super) fn example(
        &self,
        canvas: &Canvas<'_>,
        entry: &Entry,
        script: &Script,
        has_captions: bool,
    ) -> Film {
        let problem = &script.problem;
        let wording = Wording::for_entry(self.texts, entry);
        let mut steps = Vec::new();
        for scripted in &script.steps {
            let mut step = Step::new(problem, scripted.state, scripted.shown_for);
            match scripted.action {
                Action::None => {}
                Action::Lift(peg) => {
                    step.lifted_from = Some(peg.index());
                    step.pressed = Some(peg.index());
                }
                Action::Drop(peg) => step.pressed = Some(peg.index()),
                Action::Refused { from, to } => {
                    step.refused = Some((from, to).into());
                    step.pressed = Some(to.index());
                }
                Action::Approved(peg) => step.approved = Some(peg.index()),
                Action::Solved => step.approved = Some(usize::from(problem.puzzle.pegs) - 1),
            }
            step.captions
                .extend(has_captions.then(|| wording.get(scripted.caption)));
            steps.push(step);
        }
        let style = self.style(entry);
        let has_peg_numbers = false;
        Film {
            board: board_of(canvas, problem, style, has_peg_numbers),
            goal: script
                .shows_goal
                .then(|| Picture::of_goal(canvas, problem, style, GOAL_SIZE)),
            goal_title: wording.get("goal"),
            steps,
        }
    }

    pub(super) fn demonstration(&self, canvas: &Canvas<'_>, entry: &Entry) -> Option<Film> {
        let problem = &entry.problem;
        let lesson = Lesson::of(problem).ok()?;
        let reading_time = Micros::from_s(READING_SHARE * USUAL_SECONDS_PER_MOVE);
        let carrying_time = Micros::from_s(USUAL_SECONDS_PER_MOVE) - reading_time;
        let mut steps = Vec::new();
        for (index, &state) in lesson
            .states
            .iter()
            .enumerate()
            .take(MAX_DEMONSTRATED_MOVES + 1)
        {
            let step = |shown_us| Step {
                captions: sentences(self.texts, problem.puzzle.rules, &lesson.sub_goals(index)),
                ..Step::new(problem, state, shown_us)
            };
            match lesson.moves.get(index) {
                Some(next) => steps.extend([
                    step(reading_time),
                    Step {
                        lifted_from: Some(next.from.index()),
                        ..step(carrying_time)
                    },
                ]),
                None => steps.push(step(SOLVED_BOARD_SHOWN_FOR)),
            }
        }
        // The sub-goals name the pieces and the pegs by number.
        let style = Style {
            has_piece_numbers: true,
            ..self.style(entry)
        };
        let has_peg_numbers = true;
        Some(Film {
            board: board_of(canvas, problem, style, has_peg_numbers),
            goal: None,
            goal_title: String::new(),
            steps,
        })
    }
}
