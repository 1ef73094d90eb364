//! The small animated example beside the instructions: a refused move, then a solution.
//! A pointing hand, a cross and a tick carry it without its captions.

use eframe::egui::{self, Align2, Rect, vec2};

use super::stage::Stage;
use super::text;
use crate::window::board::{self, Geometry, Hand, Motion, Palette, RouteMap};
use crate::window::theme;
use hanoi_core::micros::Micros;
use hanoi_core::protocol::EntryKind;
use hanoi_core::puzzle::{Goal, Peg, Problem, Puzzle, Solver, State};

struct Beat {
    state: State,
    lifted: Option<Peg>,
    pressed: Option<Peg>,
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
        Self::under(first.puzzle.clone(), first.goal)
            .or_else(|| Self::under(Puzzle::plain(3), first.goal))
    }

    fn under(puzzle: Puzzle, goal: Goal) -> Option<Self> {
        let (start, goal) = match goal {
            Goal::ColoursApart => ("ABA", goal),
            Goal::State(_) => ("AB", Goal::State(State::tower(2, Peg::last(puzzle.pegs)))),
        };
        let problem = Problem {
            start: State::parse(start, puzzle.pegs).ok()?,
            puzzle,
            goal,
        };
        let solver = Solver::new(&problem)
            .ok()
            .filter(|solver| solver.distance(problem.start).is_some())?;
        let beat = |state, lifted, caption, ms| Beat {
            state,
            lifted,
            pressed: lifted,
            refused: None,
            caption,
            length: Micros::from_ms(ms),
        };

        let (mut state, larger) = (problem.start, problem.start.peg_of(2));
        let reason = text::refusal(
            problem.puzzle.attempt(state, larger, Some(Peg::A)).err()?,
            EntryKind::Problem,
        )?;
        let mut beats = vec![
            beat(state, None, "example-move", 1200),
            beat(state, Some(larger), "example-move", 900),
            Beat {
                refused: Some((larger, Peg::A)),
                pressed: Some(Peg::A),
                ..beat(state, None, reason, 3000)
            },
        ];
        for step in solver.shortest_path(state) {
            beats.extend([
                beat(state, Some(step.played.from), "example-move", 800),
                Beat {
                    pressed: Some(step.played.to),
                    ..beat(step.after, None, "example-move", 900)
                },
            ]);
            state = step.after;
        }
        beats.push(beat(state, None, "example-done", 2800));
        Some(Self {
            problem,
            beats,
            showing: 0,
            since: Micros::ZERO,
            motion: Motion::default(),
        })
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

    pub(super) fn show(&mut self, ui: &mut egui::Ui, stage: &Stage<'_>, card: Rect, now: Micros) {
        self.advance(now);
        let beat = &self.beats[self.showing];
        ui.request_repaint_after((self.since + beat.length - now).to_duration());
        stage.card(ui, card);
        let inside = Stage {
            rect: card.shrink(12.0 * stage.unit),
            ..*stage
        };
        // Where the card is low, the pictures get the room, and the goal stands beside the board.
        let (goal, area) = if stage.is_narrow() {
            (
                inside.part([0.0, 0.36], [0.02, 0.76]),
                inside.part([0.39, 1.0], [0.0, 0.74]),
            )
        } else {
            stage.write(
                ui,
                inside.reading_part([0.0, 0.25], [0.0, 0.1]),
                Align2::LEFT_TOP,
                &stage.words.say("example"),
                theme::regular(16.0 * stage.unit),
                theme::MUTED,
            );
            (
                inside.part([0.26, 0.74], [0.0, 0.3]),
                inside.part([0.0, 1.0], [0.31, 0.745]),
            )
        };
        ui.painter()
            .rect_filled(goal, 8.0 * stage.unit, theme::GROUND);
        let (label, picture) = goal
            .shrink2(vec2(8.0, 6.0) * stage.unit)
            .split_top_bottom_at_fraction(0.26);
        stage.write(
            ui,
            label,
            Align2::CENTER_TOP,
            &stage.words.say("goal"),
            stage.strong(15.0),
            theme::MUTED,
        );
        board::paint_goal(ui.painter(), picture, &self.problem, stage.style());

        let map = RouteMap::new(&self.problem.puzzle);
        let (board, routes) = area.split_top_bottom_at_y(
            area.bottom() - (17.0 * map.lanes() as f32).min(60.0) * stage.unit,
        );
        let geometry = Geometry::playable(board, self.problem.puzzle.pegs, self.problem.disks())
            .styled(stage.style());
        let hand = beat.lifted.map(|from| Hand {
            from,
            dragged_to: None,
        });
        self.motion.paint(
            ui.painter(),
            &geometry,
            Palette::for_goal(self.problem.goal),
            beat.state,
            hand,
            now,
        );
        map.paint(ui.painter(), &geometry, routes, theme::CARD);
        beat.pressed
            .into_iter()
            .for_each(|peg| board::paint_press(ui.painter(), &geometry, peg));
        beat.refused
            .into_iter()
            .for_each(|(_, peg)| board::paint_refusal(ui.painter(), &geometry, beat.state, peg));
        if self.showing + 1 == self.beats.len() {
            for centre in [
                goal.right_top() + vec2(-4.0, 10.0) * stage.unit,
                geometry.hovering(Peg::last(geometry.pegs)),
            ] {
                board::paint_verdict(ui.painter(), centre, 13.0 * stage.unit, true, theme::GOOD);
            }
        }
        let colour = if beat.refused.is_some() {
            stage.style().refusal_colour()
        } else {
            theme::INK
        };
        stage.write(
            ui,
            inside.part([0.0, 1.0], [0.86, 1.02]),
            Align2::CENTER_CENTER,
            &stage.words.say(beat.caption),
            stage.regular(19.0),
            colour,
        );
    }
}
