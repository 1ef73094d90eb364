//! A screen with a board to play on: a trial, or the guided move.

use egui::{Color32, Vec2, vec2};
use hanoi_core::micros::Micros;
use hanoi_core::protocol::{Entry, EntryKind};
use hanoi_core::puzzle::{Outcome, Problem};
use hanoi_core::session::{Device, GuidedMove, IDLE_TIME, MoveTable, Teaching, Topic, Trial};
use serde::Serialize;

use super::{SessionView, Stacks, Table, allowed_devices, stacks_of, template};
use crate::formats::participant::pacing::{FINISHED_BOARD_SHOWN_FOR, REFUSAL_SHOWN_FOR};
use crate::formats::participant::screens::{StatusLine, goal_title, status_lines};
use crate::formats::participant::wording::{Wording, refusal_message};
use crate::look::theme;
use crate::web::drawing::{BoardDrawing, BoardShape, Picture};
use crate::web::svg::Canvas;

// These shares of the stage are those of `page.css`.
const BOARD_HEIGHT: f32 = 0.6;
const GOAL_PICTURE_HEIGHT: f32 = 0.24;
const GOAL_WIDTH_LYING: f32 = 0.53;
const GOAL_WIDTH_UPRIGHT: f32 = 0.9;
const SMALLEST_VIEWPORT: Vec2 = Vec2::splat(200.0);
const LARGEST_VIEWPORT: Vec2 = Vec2::splat(4000.0);

#[derive(Serialize)]
pub(super) struct TrialScreen {
    table: Table,
    /// One for each way up that the device can be held.
    layouts: Vec<Layout>,
    devices: Vec<Device>,
    held_from: Option<usize>,
    /// In the guided move, only this peg's piece can be lifted.
    only_from: Option<usize>,
    /// In the order of `Outcome::ALL`.
    outcomes: Vec<OutcomeView>,
    /// The outcome of a press on an empty peg, as an index of `outcomes`.
    empty_peg_outcome: usize,
    /// At `from * pegs + to`.
    costs: Vec<u64>,
    heading: Option<String>,
    hint: Option<String>,
    /// The guided move has none.
    timed: Option<TimedParts>,
}

#[derive(Serialize)]
struct Layout {
    board: BoardDrawing,
    goal: Option<Picture>,
}

#[derive(Serialize)]
struct OutcomeView {
    is_violation: bool,
    /// There is none unless the protocol explains refusals.
    message: Option<String>,
    /// All of the peg's pieces are in the way, and not only the top one.
    is_peg_full: bool,
    is_about_size: bool,
}

#[derive(Serialize)]
struct TimedParts {
    is_started: bool,
    /// What the trial's clock read when it was paused.
    elapsed_us: Micros,
    /// While it runs, the moment of the session's clock at which the trial's read zero.
    zero_us: Micros,
    since_us: Micros,
    last_input_us: Micros,
    time_limit_us: Option<Micros>,
    move_limit: Option<u32>,
    error_limit: Option<u32>,
    moves: u32,
    violations: u32,
    cost: u64,
    goal: Option<GoalView>,
    status: Vec<Status>,
    give_up: Option<GiveUpWords>,
    coaching: Option<Coaching>,
    reminder: Option<Reminder>,
    /// A cross marks a refusal for someone who sees no bounce, or who cannot read the message.
    needs_cross: bool,
    refusal_shown_us: Micros,
    finished_board_shown_us: Micros,
}

#[derive(Serialize)]
struct GoalView {
    title: String,
    /// For a screen reader.
    stacks: Stacks,
}

#[derive(Serialize)]
#[serde(tag = "kind", content = "text", rename_all = "snake_case")]
enum Status {
    Fixed(String),
    Clock(String),
    Cost(String),
}

#[derive(Serialize)]
struct GiveUpWords {
    first: String,
    again: String,
}

#[derive(Serialize)]
struct Coaching {
    idle_us: Micros,
    is_prompted: bool,
    prompt_to_lift: String,
    prompt_to_drop: String,
}

#[derive(Serialize)]
struct Reminder {
    picture: Picture,
    text: String,
}

impl SessionView<'_> {
    pub(super) fn trial(&self, canvas: &Canvas<'_>) -> Option<Box<TrialScreen>> {
        let trial = self.session.trial_on_board()?;
        let entry = self.session.entry_of(&trial);
        let table = Table::of_session(self.session)?;
        let is_following = entry.options.kind == EntryKind::Baseline && !entry.shown.goal;
        let wording = Wording::for_entry(self.texts, entry);
        Some(Box::new(TrialScreen {
            held_from: trial.held.map(|held| held.from.index()),
            heading: is_following.then(|| wording.get("follow-arrow")),
            timed: Some(self.timed_parts(canvas, entry, &trial)),
            ..self.board_screen(canvas, entry, &entry.problem, table, entry.shown.goal)
        }))
    }

    /// The board is where it will be in the trials, so that the very same presses are learnt.
    pub(super) fn guided_move(
        &self,
        canvas: &Canvas<'_>,
        teaching: Teaching,
    ) -> Option<Box<TrialScreen>> {
        if teaching.topic != Topic::GuidedMove || teaching.is_move_made {
            return None;
        }
        let entry = self.session.taught_entry()?;
        let guided = GuidedMove::for_entry(entry)?;
        let table = Table::new(&guided.problem, &MoveTable::of_guided_move(&guided));
        let wording = Wording::for_entry(self.texts, entry);
        let shows_goal = false;
        Some(Box::new(TrialScreen {
            held_from: teaching.is_holding.then_some(guided.from.index()),
            only_from: Some(guided.from.index()),
            heading: Some(wording.get("guided-title")),
            hint: Some(wording.get("guided-move")),
            ..self.board_screen(canvas, entry, &guided.problem, table, shows_goal)
        }))
    }

    fn board_screen(
        &self,
        canvas: &Canvas<'_>,
        entry: &Entry,
        problem: &Problem,
        table: Table,
        shows_goal: bool,
    ) -> TrialScreen {
        let wording = Wording::for_entry(self.texts, entry);
        let outcome_view = |&outcome: &Outcome| {
            let id = refusal_message(outcome, entry.options.kind);
            OutcomeView {
                is_violation: outcome.is_violation(),
                message: id
                    .filter(|_| entry.shown.error_feedback)
                    .map(|id| wording.get(id)),
                is_peg_full: outcome == Outcome::PegFull,
                is_about_size: outcome == Outcome::LargerOnSmaller,
            }
        };
        let puzzle = &problem.puzzle;
        let costs_from = |from| puzzle.all_pegs().map(move |to| puzzle.costs.of(from, to));
        let viewport = vec2(self.viewport.width.into(), self.viewport.height.into());
        let viewport = viewport.clamp(SMALLEST_VIEWPORT, LARGEST_VIEWPORT);
        let layout = |viewport| self.layout(canvas, entry, problem, viewport, shows_goal);
        TrialScreen {
            table,
            layouts: vec![layout(viewport), layout(viewport.yx())],
            devices: allowed_devices(entry),
            held_from: None,
            only_from: None,
            outcomes: Outcome::ALL.iter().map(outcome_view).collect(),
            empty_peg_outcome: Outcome::EmptyPeg as usize,
            costs: puzzle.all_pegs().flat_map(costs_from).collect(),
            heading: None,
            hint: None,
            timed: None,
        }
    }

    fn layout(
        &self,
        canvas: &Canvas<'_>,
        entry: &Entry,
        problem: &Problem,
        viewport: Vec2,
        shows_goal: bool,
    ) -> Layout {
        let accommodations = self.session.plan().accommodations;
        let mut stage = viewport;
        if accommodations.narrow_board.is_some() {
            stage.x /= 2.0;
        }
        let shape = BoardShape {
            size: stage * vec2(1.0, BOARD_HEIGHT),
            scale: (viewport.min_elem() / 600.0).clamp(0.7, 1.4),
            has_peg_numbers: true,
            background: if accommodations.high_contrast {
                Color32::WHITE
            } else {
                theme::GROUND
            },
        };
        let goal_width = if stage.x > stage.y && accommodations.narrow_board.is_none() {
            GOAL_WIDTH_LYING
        } else {
            GOAL_WIDTH_UPRIGHT
        };
        let goal_size = stage * vec2(goal_width, GOAL_PICTURE_HEIGHT);
        let style = self.style(entry);
        Layout {
            board: BoardDrawing::new(canvas, problem, style, &shape),
            goal: shows_goal.then(|| Picture::of_goal(canvas, problem, style, goal_size)),
        }
    }

    fn timed_parts(&self, canvas: &Canvas<'_>, entry: &Entry, trial: &Trial) -> TimedParts {
        let session = self.session;
        let wording = Wording::for_entry(self.texts, entry);
        let style = self.style(entry);
        let is_started = session.open_trial().is_some();
        let status = |line| match line {
            StatusLine::Fixed(text) => Status::Fixed(text),
            StatusLine::Clock(id) => Status::Clock(template(self.texts, id, &["time"])),
            StatusLine::Cost(id) => Status::Cost(template(self.texts, id, &["count"])),
        };
        let goal_state = entry
            .problem
            .goal_states()
            .pop()
            .filter(|_| entry.shown.goal);
        let has_reminder = session.plan().has_rule_reminder && !entry.is_motor();
        TimedParts {
            is_started,
            elapsed_us: if is_started {
                session.elapsed(trial, session.latest_event_time())
            } else {
                Micros::ZERO
            },
            zero_us: trial.onset + trial.paused,
            since_us: session.screen_since(),
            last_input_us: trial.earliest_input,
            time_limit_us: entry.limits.time_us,
            move_limit: trial.move_limit(entry),
            error_limit: entry.limits.errors,
            moves: trial.tally.moves,
            violations: trial.tally.violations,
            cost: trial.tally.cost,
            goal: goal_state.map(|state| GoalView {
                title: wording.get(goal_title(entry)),
                stacks: stacks_of(&entry.problem, state),
            }),
            status: status_lines(wording, entry)
                .into_iter()
                .map(status)
                .collect(),
            give_up: entry.allow_give_up.then(|| GiveUpWords {
                first: wording.get("give-up"),
                again: wording.get("give-up-again"),
            }),
            coaching: session.is_coached(trial).then(|| Coaching {
                idle_us: IDLE_TIME,
                is_prompted: trial.is_prompted,
                prompt_to_lift: wording.get("prompt-lift"),
                prompt_to_drop: wording.get("prompt-drop"),
            }),
            reminder: has_reminder.then(|| Reminder {
                picture: Picture::of_reminder(canvas, entry.problem.puzzle.rules, style),
                text: wording.get("rule-size"),
            }),
            needs_cross: style.has_reduced_motion || style.has_animals,
            refusal_shown_us: REFUSAL_SHOWN_FOR,
            finished_board_shown_us: FINISHED_BOARD_SHOWN_FOR,
        }
    }
}
