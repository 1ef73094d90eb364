//! One trial replayed, in real time or step by step, beside its path over the state graph.

mod attempt_strip;
mod replay;
mod replay_panel;
mod verdict;

use eframe::egui::{Align, Context, Layout, Ui, vec2};
use hanoi_core::micros::Micros;
use hanoi_core::scoring::ScoredTrial;
use hanoi_core::text::counted;

use crate::actions::export::{TrialGraph, trial_graph};
use crate::formats::report::words;
use crate::research::assessment::trial_title;
use crate::research::study::Participant;
use crate::window::graph_view::{GraphView, MAX_DRAWN_STATES, PathOwner};
use crate::window::kit::{Card, Job, Page, PageHeader, SidePanel, page_height_left};
use replay::Replay;

pub(super) struct TrialPage {
    title: String,
    graph: Job<TrialGraph>,
    graph_view: GraphView,
    replay: Replay,
}

impl TrialPage {
    pub(super) fn new(ctx: &Context, participant: &Participant, trial: &ScoredTrial) -> Self {
        let mut graph = Job::default();
        let trial_to_draw = trial.clone();
        graph.start(ctx, move |_| trial_graph(&trial_to_draw, MAX_DRAWN_STATES));
        let participant = words::participant(participant);
        Self {
            title: format!("{participant}, {}", trial_title(trial).to_lowercase()),
            graph,
            graph_view: GraphView::default(),
            replay: Replay::new(trial.clone()),
        }
    }

    /// Returns true when the examiner asks to go back to the session.
    pub(super) fn show(&mut self, ui: &mut Ui, owner: PathOwner<'_>, now: Micros) -> bool {
        self.replay.advance_to(now);
        Page::new("trial").show(ui, |ui| {
            let is_back_pressed = self.show_header(ui, owner);
            self.show_graph_and_replay(ui, now);
            is_back_pressed
        })
    }

    fn show_header(&mut self, ui: &mut Ui, owner: PathOwner<'_>) -> bool {
        PageHeader::new(&self.title)
            .subtitle(summary(self.replay.trial()))
            .back((), "Session")
            .show_with(ui, |ui| self.show_save_button(ui, owner))
            .is_some()
    }

    fn show_save_button(&mut self, ui: &mut Ui, owner: PathOwner<'_>) {
        let Some(drawn) = self.graph.value() else {
            return;
        };
        let overlays = [&drawn.shortest, &drawn.participant];
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.graph_view
                .save_button(ui, &drawn.graph, &overlays, Some(owner));
        });
    }

    fn show_graph_and_replay(&mut self, ui: &mut Ui, now: Micros) {
        SidePanel::WideRight.show(ui, |left, right| {
            self.show_graph(left);
            self.show_replay(right, now);
        });
    }

    fn show_graph(&mut self, ui: &mut Ui) {
        let Some(drawn) = self.graph.show(ui) else {
            return;
        };
        let size = vec2(ui.available_width(), page_height_left(ui));
        let overlays = [&drawn.shortest, &drawn.participant];
        let present_node = drawn.graph.node(self.replay.state());
        self.graph_view
            .show(ui, size, &drawn.graph, &overlays, Some(present_node));
    }

    fn show_replay(&mut self, ui: &mut Ui, now: Micros) {
        Card::new().show(ui, |ui| replay_panel::show(ui, &mut self.replay, now));
    }
}

fn summary(trial: &ScoredTrial) -> String {
    let problem = &trial.entry.problem;
    let pieces = counted(
        problem.piece_count(),
        problem.puzzle.rules.task().piece_noun(),
    );
    let result = words::end_reason(trial.end_reason);
    let moves = counted(trial.scores.moves, "move");
    let returns = counted(trial.scores.revisits, "return");
    format!("{pieces} · {result} · {moves} · {returns} to an earlier state")
}
