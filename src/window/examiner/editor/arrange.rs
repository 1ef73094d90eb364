//! Arranging a problem's start and goal by moving disks, with its optimum as you go.

use eframe::egui::{Rect, RichText, Sense, Ui, WidgetInfo, accesskit::Role, vec2};

use crate::window::board::{self, Geometry, Palette};
use crate::window::theme;
use crate::window::widgets::{self, Task};
use hanoi_core::protocol::{MAX_PLAYED_DISKS, ProtocolDraft};
use hanoi_core::puzzle::{
    Goal, MAX_PEGS, MIN_PEGS, Peg, Piece, Problem, ProblemText, Solver, State,
};
use hanoi_core::text::counted;

#[derive(Default)]
pub(super) struct Arranger {
    /// The key of the board whose disk is in the air, and that disk.
    lifted: Option<(&'static str, Piece)>,
    /// The trial and problem that `optimum` is of.
    solved: Option<(usize, ProblemText)>,
    optimum: Task<String>,
}

/// The same arrangement on another board: new disks go under the largest, and lost pegs' disks to the last.
fn resized(state: State, pegs: u8, disks: u8) -> State {
    let all = state
        .pegs()
        .chain(std::iter::repeat(state.peg_of(state.piece_count())))
        .take(disks.into());
    State::from_pegs(all.map(|peg| peg.min(Peg::last(pegs))))
}

impl Arranger {
    pub(super) fn show(&mut self, ui: &mut Ui, draft: &mut ProtocolDraft, trial: usize) {
        let text = draft.problem_text(trial);
        // The boards stay editable whatever is wrong with the routes or rules.
        let Ok(problem) = ProblemText {
            start: text.start.clone(),
            goal: text.goal.clone(),
            pegs: text.pegs,
            ..ProblemText::default()
        }
        .parse() else {
            return;
        };
        if self.solved.replace((trial, text.clone())) != Some((trial, text.clone())) {
            self.lifted = None;
            self.optimum.start(ui.ctx(), move |_| {
                let problem = text.parse().map_err(|(_, why)| why)?;
                let optimum = Solver::new(&problem)?.optimum(problem.start)?;
                Ok(if problem.puzzle.is_weighted() {
                    format!("Optimum: cost {optimum}")
                } else {
                    format!("Optimum: {}", counted(optimum, "move"))
                })
            });
        }
        ui.horizontal(|ui| {
            size(ui, draft, trial, &problem);
            let optimum = self.optimum.result().map_or("Optimum: …", |optimum| {
                optimum.as_deref().unwrap_or("No optimum")
            });
            ui.label(
                RichText::new(optimum)
                    .font(theme::strong(17.0))
                    .color(theme::ACCENT),
            );
        });
        ui.columns(2, |columns| {
            let goal = if let Goal::State(goal) = problem.goal {
                Some(goal)
            } else {
                None
            };
            for (ui, (key, name, state)) in columns.iter_mut().zip([
                ("start", "Start", Some(problem.start)),
                ("goal", "Goal", goal),
            ]) {
                widgets::caption(ui, name);
                if let Some(changed) = self.board(ui, key, &problem, state) {
                    draft.set(trial, key, Some(changed.to_string().into()));
                }
            }
        });
        widgets::small(ui, "Click any disk and then a peg, or drag it there.");
    }

    /// The new arrangement, when a disk has been put down.
    fn board(
        &mut self,
        ui: &mut Ui,
        key: &'static str,
        problem: &Problem,
        state: Option<State>,
    ) -> Option<State> {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 130.0), Sense::click_and_drag());
        response
            .widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Board of the {key}")));
        let Some(state) = state else {
            board::paint_goal(ui.painter(), rect, problem, board::Style::default());
            return None;
        };
        let (geometry, palette) = (
            Geometry::playable(rect, problem.puzzle.pegs, problem.piece_count()),
            Palette::for_goal(problem.goal),
        );
        let lifted = self
            .lifted
            .filter(|&(board, _)| board == key)
            .map(|(_, disk)| disk);
        let pointer = response.interact_pointer_pos();
        board::paint_stand(ui.painter(), &geometry);
        for disk in (1..=state.piece_count())
            .filter(|&disk| lifted != Some(disk))
            .chain(lifted)
        {
            let in_air = (lifted == Some(disk)).then(|| {
                pointer
                    .filter(|_| response.dragged())
                    .unwrap_or(geometry.hovering(state.peg_of(disk)))
            });
            board::paint_disk(
                ui.painter(),
                &geometry,
                palette,
                disk,
                in_air.unwrap_or(geometry.resting(state, disk)),
                in_air.is_some(),
            );
        }
        let grabbed_at = ui
            .input(|input| input.pointer.press_origin())
            .filter(|_| response.drag_started())
            .or(pointer.filter(|_| response.clicked() && lifted.is_none()));
        if let Some(at) = grabbed_at {
            let on_peg = (1..=state.piece_count())
                .filter(|&disk| Some(state.peg_of(disk)) == geometry.peg_at(at.x));
            let gap = |disk: &Piece| {
                Rect::from_pos(geometry.resting(state, *disk)).distance_to_pos(at) as u32
            };
            self.lifted = on_peg.min_by_key(gap).map(|disk| (key, disk));
            return None;
        }
        let at = pointer.filter(|_| response.clicked() || response.drag_stopped())?;
        self.lifted = None;
        Some(state.with_piece_on(lifted?, geometry.peg_at(at.x)?))
    }
}

fn size(ui: &mut Ui, draft: &mut ProtocolDraft, trial: usize, problem: &Problem) {
    let before = (
        problem.puzzle.pegs,
        problem.piece_count(),
        problem.goal == Goal::ColoursApart,
    );
    let (mut pegs, mut disks, mut by_colour) = before;
    widgets::choice(
        ui,
        "Disks",
        56.0,
        &mut disks,
        (1..=MAX_PLAYED_DISKS).map(|count| (count, count)),
    );
    widgets::choice(
        ui,
        "Pegs",
        56.0,
        &mut pegs,
        (MIN_PEGS..=MAX_PEGS).map(|count| (count, count)),
    );
    ui.checkbox(&mut by_colour, "By colour")
        .on_hover_text("The goal is two towers, one of each colour.");
    if (pegs, disks, by_colour) != before {
        let goal = match problem.goal {
            _ if by_colour => Goal::ColoursApart,
            Goal::State(goal) => Goal::State(resized(goal, pegs, disks)),
            Goal::ColoursApart => Goal::State(State::tower(disks, Peg::last(pegs))),
        };
        draft.set(trial, "pegs", Some(pegs.into()));
        draft.set(
            trial,
            "start",
            Some(resized(problem.start, pegs, disks).to_string().into()),
        );
        draft.set(trial, "goal", Some(goal.to_string().into()));
    }
}
