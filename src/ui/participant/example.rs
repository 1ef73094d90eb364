//! The small animated example beside the instructions: a refused move, then a solution.

use eframe::egui::{self, Align2, Rect, vec2};

use super::stage::{Stage, write};
use super::text;
use crate::micros::Micros;
use crate::puzzle::{Goal, Peg, Problem, Puzzle, Solver, State};
use crate::ui::board::{self, Geometry, Hand, Motion, Palette, RouteMap};
use crate::ui::theme;

struct Beat {
    state: State,
    lifted: Option<Peg>,
    refused: Option<(Peg, Peg)>,
    caption: &'static str,
    length: Micros,
}

pub(super) struct Example {
    problem: Problem,
    beats: Vec<Beat>,
    showing: usize,
    since: Micros,
    motion: Motion,
}

impl Example {
    /// Under the rules of the first problem, or the usual ones if those allow no small example.
    pub(super) fn new(first: &Problem) -> Option<Self> {
        Self::under(first.puzzle.clone(), first.goal).or_else(|| Self::under(Puzzle::plain(3), first.goal))
    }

    fn under(puzzle: Puzzle, goal: Goal) -> Option<Self> {
        let (start, goal) = match goal {
            Goal::ColoursApart => ("ABA", goal),
            Goal::State(_) => ("AB", Goal::State(State::tower(2, Peg::last(puzzle.pegs)))),
        };
        let problem = Problem { start: State::parse(start, puzzle.pegs).ok()?, puzzle, goal };
        let solver = Solver::new(&problem).ok().filter(|solver| solver.distance(problem.start).is_some())?;
        let beat =
            |state, lifted, caption, ms| Beat { state, lifted, refused: None, caption, length: Micros::from_ms(ms) };

        let (mut state, larger) = (problem.start, problem.start.peg_of(2));
        let reason = text::refusal(problem.puzzle.attempt(state, larger, Some(Peg::A)).err()?)?;
        let mut beats = vec![
            beat(state, None, text::EXAMPLE_MOVE, 1200),
            beat(state, Some(larger), text::EXAMPLE_MOVE, 900),
            Beat { refused: Some((larger, Peg::A)), ..beat(state, None, reason, 3000) },
        ];
        for step in solver.shortest_path(state) {
            beats.extend([
                beat(state, Some(step.played.from), text::EXAMPLE_MOVE, 800),
                beat(step.after, None, text::EXAMPLE_MOVE, 900),
            ]);
            state = step.after;
        }
        beats.push(beat(state, None, text::EXAMPLE_DONE, 2800));
        Some(Self { problem, beats, showing: 0, since: Micros::ZERO, motion: Motion::default() })
    }

    fn advance(&mut self, now: Micros) {
        if now - self.since < self.beats[self.showing].length {
            return;
        }
        (self.showing, self.since) = ((self.showing + 1) % self.beats.len(), now);
        if self.showing == 0 {
            self.motion = Motion::default();
        }
        if let Some((from, to)) = self.beats[self.showing].refused {
            self.motion.refuse(from, to);
        }
    }

    pub(super) fn show(&mut self, ui: &mut egui::Ui, stage: &Stage, card: Rect, now: Micros) {
        self.advance(now);
        let beat = &self.beats[self.showing];
        ui.request_repaint_after((self.since + beat.length - now).to_duration());
        stage.card(ui, card);
        let inside = Stage { rect: card.shrink(16.0 * stage.unit), ..*stage };
        write(
            ui,
            inside.part([0.0, 0.25], [0.0, 0.1]),
            Align2::LEFT_TOP,
            text::EXAMPLE,
            stage.regular(16.0),
            theme::MUTED,
        );

        let goal = inside.part([0.26, 0.74], [0.0, 0.29]);
        ui.painter().rect_filled(goal, 8.0 * stage.unit, theme::GROUND);
        let (label, picture) = goal.shrink2(vec2(8.0, 6.0) * stage.unit).split_top_bottom_at_fraction(0.26);
        write(ui, label, Align2::CENTER_TOP, text::GOAL, stage.strong(15.0), theme::MUTED);
        board::paint_goal(ui.painter(), picture, &self.problem, false);

        let (map, area) = (RouteMap::new(&self.problem.puzzle), inside.part([0.0, 1.0], [0.32, 0.85]));
        let (board, routes) =
            area.split_top_bottom_at_y(area.bottom() - (17.0 * map.lanes() as f32).min(60.0) * stage.unit);
        let geometry = Geometry::playable(board, self.problem.puzzle.pegs, self.problem.disks());
        let hand = beat.lifted.map(|from| Hand { from, dragged_to: None });
        self.motion.paint(ui.painter(), &geometry, Palette::for_goal(self.problem.goal), beat.state, hand, now);
        map.paint(ui.painter(), &geometry, routes, theme::CARD);

        let colour = if beat.refused.is_some() { theme::BAD } else { theme::INK };
        write(
            ui,
            inside.part([0.0, 1.0], [0.87, 1.0]),
            Align2::CENTER_CENTER,
            beat.caption,
            stage.regular(19.0),
            colour,
        );
    }
}
