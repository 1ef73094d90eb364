//! A trial on the screen: the board, the goal, and only what else the protocol asks for.

use eframe::egui::{self, Align2, Rect, vec2};

use super::stage::{BoardLayout, Stage, write};
use super::text;
use crate::micros::Micros;
use crate::protocol::Entry;
use crate::puzzle::{Goal, Outcome, Peg};
use crate::session::Trial;
use crate::ui::board::{self, Hand, Motion, Palette};
use crate::ui::theme;

const REASON_SHOWN_FOR: Micros = Micros::from_ms(3000);
const GIVE_UP_CONFIRMED_WITHIN: Micros = Micros::from_ms(4000);
/// A second press sooner than this is a double click, not a decision.
const GIVE_UP_CONFIRMED_AFTER: Micros = Micros::from_ms(500);

#[derive(Default)]
pub(super) struct TrialView {
    motion: Motion,
    reason: Option<(&'static str, Micros)>,
    give_up_asked_at: Option<Micros>,
}

/// One frame of a trial. There is no `trial` yet in the frame that first shows the problem.
pub(super) struct Scene<'a> {
    pub(super) entry: &'a Entry,
    pub(super) trial: Option<&'a Trial>,
    pub(super) hand: Option<Hand>,
    pub(super) mirrored: bool,
    pub(super) elapsed: Micros,
    pub(super) now: Micros,
}

impl TrialView {
    pub(super) fn note_attempt(&mut self, from: Peg, to: Option<Peg>, outcome: Outcome, at: Micros) {
        self.reason = text::refusal(outcome).map(|reason| (reason, at));
        self.give_up_asked_at = None;
        if let Some(to) = to.filter(|_| outcome.is_violation()) {
            self.motion.refuse(from, to);
        }
    }

    pub(super) fn last_refusal(&self) -> Option<&'static str> {
        self.reason.map(|(reason, _)| reason)
    }

    pub(super) fn is_moving(&self, now: Micros) -> bool {
        self.motion.is_moving(now)
    }

    /// Whether this press confirms an earlier one.
    pub(super) fn press_give_up(&mut self, at: Micros) -> bool {
        let waited = self.give_up_asked_at.map(|asked| at - asked).filter(|&waited| waited <= GIVE_UP_CONFIRMED_WITHIN);
        if waited.is_none() {
            self.give_up_asked_at = Some(at);
        }
        waited.is_some_and(|waited| waited >= GIVE_UP_CONFIRMED_AFTER)
    }

    pub(super) fn show(&mut self, ui: &mut egui::Ui, stage: &Stage, scene: &Scene<'_>) {
        let Scene { entry, trial, now, .. } = *scene;
        if entry.shown.goal {
            goal_card(ui, stage, entry, scene.mirrored);
        }
        status(ui, stage, scene);
        let still_shown = |since: Micros, length: Micros| {
            let left = since + length - now;
            (left > Micros::ZERO).then(|| ui.request_repaint_after(left.to_duration())).is_some()
        };
        if entry.allow_give_up {
            let asking = self.give_up_asked_at.is_some_and(|asked| still_shown(asked, GIVE_UP_CONFIRMED_WITHIN));
            stage.button(ui, stage.give_up_button(), if asking { text::GIVE_UP_AGAIN } else { text::GIVE_UP }, asking);
        }
        if let Some((reason, _)) =
            self.reason.filter(|&(_, since)| entry.shown.error_feedback && still_shown(since, REASON_SHOWN_FOR))
        {
            write(
                ui,
                stage.part([0.05, 0.95], [0.325, 0.4]),
                Align2::CENTER_CENTER,
                reason,
                stage.strong(25.0),
                theme::BAD,
            );
        }

        let layout = stage.board(&entry.problem, scene.mirrored);
        under_board(ui, &layout);
        let state = trial.map_or(entry.problem.start, |trial| trial.state);
        self.motion.paint(
            ui.painter(),
            &layout.target.geometry,
            Palette::for_goal(entry.problem.goal),
            state,
            scene.hand,
            now,
        );
    }
}

fn goal_card(ui: &mut egui::Ui, stage: &Stage, entry: &Entry, mirrored: bool) {
    let area = stage.part([0.0, 1.0], [0.03, 0.32]);
    let width = if entry.problem.puzzle.pegs > 3 { 500.0 } else { 400.0 };
    let card = Rect::from_center_size(area.center(), vec2(width * stage.unit, area.height()));
    stage.card(ui, card);
    let inside = card.shrink2(vec2(16.0, 12.0) * stage.unit);
    let (label, picture) = inside.split_top_bottom_at_y(inside.top() + 32.0 * stage.unit);
    let title = if entry.problem.goal == Goal::ColoursApart { text::GOAL_COLOURS_APART } else { text::GOAL };
    write(ui, label, Align2::CENTER_TOP, title, stage.strong(20.0), theme::INK);
    board::paint_goal(ui.painter(), picture, &entry.problem, mirrored);
}

fn status(ui: &mut egui::Ui, stage: &Stage, scene: &Scene<'_>) {
    let (entry, puzzle) = (scene.entry, &scene.entry.problem.puzzle);
    let elapsed = scene.elapsed;
    let seconds = entry.limits.time_us.map_or(elapsed.as_s().floor(), |limit| (limit - elapsed).as_s().ceil());
    if entry.shown.clock {
        let to_next_second = entry.limits.time_us.map_or(-elapsed.0, |limit| (limit - elapsed).0).rem_euclid(1_000_000);
        ui.request_repaint_after(Micros(to_next_second).to_duration());
    }
    let spent = scene.trial.map_or(0, |trial| trial.tally.cost);
    let lines = [
        entry.practice.then(|| text::PRACTICE.to_owned()),
        entry.shown.clock.then(|| text::clock(entry.limits.time_us.is_some(), seconds.max(0.0) as i64)),
        entry.shown.move_count.then(|| text::spent(puzzle.is_weighted(), spent)),
        entry.shown.optimum.then(|| text::optimum(puzzle.is_weighted(), entry.optimum)),
        (puzzle.is_weighted() && !puzzle.is_restricted() && puzzle.pegs > 3).then(|| text::OTHER_COSTS.to_owned()),
    ];
    for (line, place) in lines.iter().flatten().zip(0u8..) {
        let corner = stage.rect.min + vec2(24.0, 22.0 + 33.0 * f32::from(place)) * stage.unit;
        let rect = Rect::from_min_size(corner, vec2(230.0, 32.0) * stage.unit);
        write(ui, rect, Align2::LEFT_CENTER, line, stage.regular(22.0), theme::MUTED);
    }
}

/// The pegs' keys, and any routes.
fn under_board(ui: &egui::Ui, layout: &BoardLayout) {
    let geometry = &layout.target.geometry;
    board::paint_peg_numbers(ui.painter(), geometry, layout.numbers);
    let (map, rect) = &layout.routes;
    map.paint(ui.painter(), geometry, *rect, theme::GROUND);
}
