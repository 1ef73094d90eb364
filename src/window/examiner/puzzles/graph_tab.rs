//! A problem's state graph, beside its properties.

use eframe::egui::{Context, Ui, vec2};
use hanoi_core::puzzle::{MIN_PEGS, Problem, Rules};

use crate::actions::export::{GraphAnalysis, analyse_graph};
use crate::error::Result;
use crate::window::graph_view::{GraphView, MAX_DRAWN_STATES};
use crate::window::kit::{self, Card, Field, Job, SidePanel};

#[derive(Default)]
pub(super) struct GraphTab {
    analysis: Job<GraphAnalysis>,
    view: GraphView,
    is_longest_marked: bool,
}

impl GraphTab {
    /// A fault in the problem is shown in place of the graph.
    pub(super) fn load(&mut self, ctx: &Context, problem: Result<Problem>) {
        // The longest solution would hide the shape of any other graph.
        self.is_longest_marked = problem.as_ref().is_ok_and(|problem| {
            problem.puzzle.pegs == MIN_PEGS && problem.puzzle.rules != Rules::London
        });
        self.view = GraphView::default();
        self.analysis.start(ctx, move |progress| {
            analyse_graph(&problem?, MAX_DRAWN_STATES, progress)
        });
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        let Some(analysis) = self.analysis.show(ui) else {
            return;
        };
        let mut overlays = vec![&analysis.shortest];
        if self.is_longest_marked {
            overlays.push(&analysis.longest);
        }
        let height = kit::page_height_left(ui);
        SidePanel::MediumRight.show(ui, |left, right| {
            let size = vec2(left.available_width(), height);
            self.view.show(left, size, &analysis.graph, &overlays, None);
            Card::new().show(right, |ui| {
                show_facts(ui, analysis);
                Field::new("Mark the longest too").checkbox(ui, &mut self.is_longest_marked);
                self.view.save_button(ui, &analysis.graph, &overlays, None);
            });
        });
    }
}

fn show_facts(ui: &mut Ui, analysis: &GraphAnalysis) {
    kit::compact(ui, |ui| {
        for (name, value) in &analysis.facts {
            kit::fact(ui, name, value);
        }
    });
}
