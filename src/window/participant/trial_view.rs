//! A trial on the screen: the board, the goal, and only what else the protocol asks for.

use eframe::egui::{self, Align2, Rect, vec2};

use super::stage::{BoardLayout, Stage};
use super::text;
use crate::window::board::{self, Hand, Motion, Palette};
use crate::window::theme;
use hanoi_core::micros::Micros;
use hanoi_core::protocol::{Entry, EntryKind};
use hanoi_core::puzzle::{Goal, Outcome, Peg};
use hanoi_core::session::Trial;

const REASON_SHOWN_FOR: Micros = Micros::from_ms(3000);
const GIVE_UP_CONFIRMED_WITHIN: Micros = Micros::from_ms(4000);
/// A second press sooner than this is a double click, not a decision.
const GIVE_UP_CONFIRMED_AFTER: Micros = Micros::from_ms(500);

#[derive(Default)]
pub(super) struct TrialView {
    motion: Motion,
    /// The last attempt, if it came to nothing: how, where it was aimed, and when.
    refused: Option<(Outcome, Option<Peg>, Micros)>,
    give_up_asked_at: Option<Micros>,
}

/// One frame of a trial. There is no `trial` yet in the frame that first shows the problem.
pub(super) struct Scene<'a> {
    pub(super) entry: &'a Entry,
    pub(super) trial: Option<&'a Trial>,
    pub(super) hand: Option<Hand>,
    /// The move that a baseline shows.
    pub(super) guide: Option<(Peg, Peg)>,
    pub(super) elapsed: Micros,
    pub(super) now: Micros,
}

impl TrialView {
    pub(super) fn note_attempt(
        &mut self,
        from: Peg,
        to: Option<Peg>,
        outcome: Outcome,
        at: Micros,
    ) {
        self.refused =
            (outcome.is_violation() || outcome == Outcome::EmptyPeg).then_some((outcome, to, at));
        self.give_up_asked_at = None;
        if let Some(to) = to.filter(|_| outcome.is_violation()) {
            self.motion.refuse(from, to);
        }
    }

    pub(super) fn last_refusal(&self) -> Option<Outcome> {
        self.refused.map(|(outcome, ..)| outcome)
    }

    pub(super) fn is_moving(&self, now: Micros) -> bool {
        self.motion.is_moving(now)
    }

    /// Whether this press confirms an earlier one.
    pub(super) fn press_give_up(&mut self, at: Micros) -> bool {
        let waited = self
            .give_up_asked_at
            .map(|asked| at - asked)
            .filter(|&waited| waited <= GIVE_UP_CONFIRMED_WITHIN);
        if waited.is_none() {
            self.give_up_asked_at = Some(at);
        }
        waited.is_some_and(|waited| waited >= GIVE_UP_CONFIRMED_AFTER)
    }

    pub(super) fn show(&mut self, ui: &mut egui::Ui, stage: &Stage<'_>, scene: &Scene<'_>) {
        let Scene {
            entry, trial, now, ..
        } = *scene;
        if entry.shown.goal {
            goal_card(ui, stage, entry);
        } else if entry.manner.kind == EntryKind::Baseline {
            stage.write(
                ui,
                stage.part([0.05, 0.95], [0.12, 0.24]),
                Align2::CENTER_CENTER,
                &stage.words.say("follow-arrow"),
                stage.strong(30.0),
                theme::MUTED,
            );
        }
        status(ui, stage, scene);
        let still_shown = |since: Micros, length: Micros| {
            let left = since + length - now;
            (left > Micros::ZERO)
                .then(|| ui.request_repaint_after(left.to_duration()))
                .is_some()
        };
        if entry.allow_give_up {
            let asking = self
                .give_up_asked_at
                .is_some_and(|asked| still_shown(asked, GIVE_UP_CONFIRMED_WITHIN));
            stage.button(
                ui,
                stage.side_button(),
                &stage
                    .words
                    .say(if asking { "give-up-again" } else { "give-up" }),
                asking,
            );
        }
        let refused = self.refused.filter(|&(.., since)| {
            entry.shown.error_feedback && still_shown(since, REASON_SHOWN_FOR)
        });
        if let Some(reason) =
            refused.and_then(|(outcome, ..)| text::refusal(outcome, entry.manner.kind))
        {
            stage.write(
                ui,
                stage.part([0.02, 0.98], [0.325, 0.405]),
                Align2::CENTER_CENTER,
                &stage.words.say(reason),
                stage.strong(25.0),
                stage.style().refusal_colour(),
            );
        }

        let layout = stage.board(&entry.problem);
        let (geometry, state) = (
            &layout.target.geometry,
            trial.map_or(entry.problem.start, |trial| trial.state),
        );
        under_board(ui, stage, &layout);
        // With no bounce to see, or no reading, a cross says where the move was refused.
        let needs_a_sign = (stage.style().still || stage.style().animals) && scene.hand.is_none();
        refused
            .and_then(|(_, to, _)| to)
            .filter(|_| needs_a_sign)
            .into_iter()
            .for_each(|peg| board::paint_refusal(ui.painter(), geometry, state, peg));
        self.motion.paint(
            ui.painter(),
            geometry,
            Palette::for_goal(entry.problem.goal),
            state,
            scene.hand,
            now,
        );
        scene
            .guide
            .into_iter()
            .for_each(|shown| board::paint_guide(ui.painter(), geometry, state, shown));
    }
}

fn goal_card(ui: &mut egui::Ui, stage: &Stage<'_>, entry: &Entry) {
    let area = stage.part(
        [0.03, 0.97],
        [if stage.is_narrow() { 0.085 } else { 0.03 }, 0.32],
    );
    let width = if entry.problem.puzzle.pegs > 3 {
        500.0
    } else {
        400.0
    };
    let card = Rect::from_center_size(
        area.center(),
        vec2(area.width().min(width * stage.unit), area.height()),
    );
    stage.card(ui, card);
    let inside = card.shrink2(vec2(16.0, 9.0) * stage.unit);
    let (label, picture) = inside.split_top_bottom_at_y(inside.top() + 30.0 * stage.text_unit());
    let title = stage
        .words
        .say(if entry.problem.goal == Goal::ColoursApart {
            "goal-colours"
        } else {
            "goal"
        });
    stage.write(
        ui,
        label,
        Align2::CENTER_TOP,
        &title,
        stage.strong(20.0),
        theme::INK,
    );
    board::paint_goal(ui.painter(), picture, &entry.problem, stage.style());
}

fn status(ui: &mut egui::Ui, stage: &Stage<'_>, scene: &Scene<'_>) {
    let (entry, puzzle) = (scene.entry, &scene.entry.problem.puzzle);
    let elapsed = scene.elapsed;
    let seconds = entry
        .limits
        .time_us
        .map_or(elapsed.as_s().floor(), |limit| {
            (limit - elapsed).as_s().ceil()
        });
    if entry.shown.clock {
        let to_next_second = entry
            .limits
            .time_us
            .map_or(-elapsed.0, |limit| (limit - elapsed).0)
            .rem_euclid(1_000_000);
        ui.request_repaint_after(Micros(to_next_second).to_duration());
    }
    let spent = scene.trial.map_or(0, |trial| trial.tally.cost);
    let (words, is_weighted) = (stage.words, puzzle.is_weighted());
    let lines = [
        entry.practice.then(|| words.say("practice")),
        entry.shown.clock.then(|| {
            words.time(
                if entry.limits.time_us.is_some() {
                    "time-left"
                } else {
                    "time"
                },
                seconds.max(0.0) as i64,
            )
        }),
        entry
            .shown
            .move_count
            .then(|| words.count(if is_weighted { "cost" } else { "moves" }, spent)),
        entry.shown.optimum.then(|| {
            words.count(
                if is_weighted {
                    "lowest-cost"
                } else {
                    "fewest-moves"
                },
                entry.optimum,
            )
        }),
        (is_weighted && !puzzle.is_restricted() && puzzle.pegs > 3)
            .then(|| words.say("other-costs")),
    ];
    let lines: Vec<String> = lines.into_iter().flatten().collect();
    let (strip, between) = if stage.is_narrow() {
        (
            stage.part(
                [0.03, if entry.allow_give_up { 0.63 } else { 0.97 }],
                [0.005, 0.08],
            ),
            "   ",
        )
    } else {
        (
            Rect::from_min_size(
                stage.rect.min + vec2(24.0, 20.0) * stage.unit,
                vec2(if puzzle.pegs > 3 { 230.0 } else { 276.0 }, 172.0) * stage.unit,
            ),
            "\n",
        )
    };
    if !lines.is_empty() {
        stage.write(
            ui,
            strip,
            Align2::LEFT_TOP,
            &lines.join(between),
            stage.regular(22.0),
            theme::MUTED,
        );
    }
}

/// The pegs' keys, and any routes.
fn under_board(ui: &egui::Ui, stage: &Stage<'_>, layout: &BoardLayout) {
    let geometry = &layout.target.geometry;
    board::paint_peg_numbers(ui.painter(), geometry, layout.numbers);
    let (map, rect) = &layout.routes;
    map.paint(ui.painter(), geometry, *rect, stage.ground());
}
