//! One trial: the participant's path over the state graph, beside the board at any attempt.

use eframe::egui::{self, Button, RichText, Sense, Ui, vec2};

use super::graph_saver::GraphSaver;
use super::words;
use crate::export::Overlay;
use crate::graph::Graph;
use crate::named::counted;
use crate::puzzle::{Outcome, Peg};
use crate::scoring::{Quality, ScoredAttempt, ScoredTrial};
use crate::ui::board::{self, Geometry, Palette};
use crate::ui::theme;
use crate::ui::widgets::{self, GraphView, MAX_DRAWN_STATES, Task};

pub(super) struct TrialPage {
    trial: ScoredTrial,
    drawn: Task<(Graph, [Overlay; 2])>,
    view: GraphView,
    /// How many attempts the board has had.
    made: usize,
    saver: GraphSaver,
}

impl TrialPage {
    pub(super) fn new(ctx: &egui::Context, trial: ScoredTrial) -> Self {
        let (mut drawn, played) = (Task::default(), trial.clone());
        drawn.start(ctx, move |_| {
            let graph = Graph::new(&played.entry.problem, MAX_DRAWN_STATES)
                .map_err(|_| "This problem has too many states to draw.".to_owned())?;
            let overlays = [Overlay::shortest(&graph), Overlay::participant(&graph, &played)];
            Ok((graph, overlays))
        });
        Self { trial, drawn, view: GraphView::default(), made: 0, saver: GraphSaver::default() }
    }

    /// True when the examiner wants the session again.
    pub(super) fn show(&mut self, ui: &mut Ui, who: &str, height: f32) -> bool {
        const PANEL_WIDTH: f32 = 300.0;
        let (trial, scores) = (&self.trial, &self.trial.scores);
        let summary = format!(
            "{} · {} · {} · {}",
            trial.entry.id,
            words::end_reason(trial.end_reason),
            counted(scores.moves, "move"),
            counted(scores.revisits, "return") + " to an earlier state"
        );
        let back = widgets::page_title_with_back(ui, &format!("{who}, trial {}", trial.number), &summary, "← Session");
        let last = self.made.checked_sub(1).and_then(|place| trial.attempts.get(place));
        let state = last.map_or(trial.entry.problem.start, |attempt| attempt.state_after);
        ui.horizontal_top(|ui| {
            let size = vec2(ui.available_width() - PANEL_WIDTH - 10.0, (height - 114.0).max(380.0));
            let drawn = ui.allocate_ui_with_layout(size, egui::Layout::top_down(egui::Align::Min), |ui| {
                ui.set_min_width(size.x);
                let (graph, overlays) = self.drawn.show(ui)?;
                self.view.show(ui, size, graph, &overlays.each_ref(), Some(graph.node(state)));
                Some((&*graph, overlays.each_ref()))
            });
            widgets::card(ui, "", |ui| {
                let problem = &trial.entry.problem;
                let picture =
                    |ui: &mut Ui, height| ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover()).0;
                widgets::caption(ui, "Goal");
                let goal = picture(ui, 64.0).shrink2(vec2(40.0, 0.0));
                board::paint_goal(ui.painter(), goal, problem);
                widgets::caption(
                    ui,
                    &last.map_or("Start".into(), |attempt| {
                        format!("After attempt {} of {}", attempt.number, trial.attempts.len())
                    }),
                );
                let geometry = Geometry::picture(picture(ui, 104.0), problem.puzzle.pegs, problem.disks());
                board::paint_state(ui.painter(), &geometry, Palette::for_goal(problem.goal), state);
                ui.label(last.map_or(RichText::new("Step through the attempts.").color(theme::MUTED), verdict));
                ui.horizontal(|ui| {
                    for (label, to) in [
                        ("Start", 0),
                        ("Back", self.made.saturating_sub(1)),
                        ("Step", trial.attempts.len().min(self.made + 1)),
                    ] {
                        if ui.add_enabled(to != self.made, Button::new(label)).clicked() {
                            self.made = to;
                            ui.request_repaint();
                        }
                    }
                });
                if let Some((graph, overlays)) = drawn.inner {
                    widgets::small(ui, "A wider line was taken more than once.");
                    self.saver.show(ui, graph, &overlays, self.view.view(graph));
                }
            });
        });
        back
    }
}

fn verdict(attempt: &ScoredAttempt) -> RichText {
    let (word, colour) = match (attempt.outcome, attempt.quality) {
        (_, Some(Quality::Optimal)) => ("optimal", theme::GOOD),
        (_, Some(Quality::Sideways)) => ("sideways", theme::CAUTION),
        (_, Some(Quality::Away)) => ("away from the goal", theme::BAD),
        (outcome, _) if outcome.is_violation() => ("refused", theme::BAD),
        (Outcome::Unfinished, _) => ("unfinished", theme::MUTED),
        _ => ("a slip", theme::MUTED),
    };
    let route: Vec<&str> = [attempt.made.from, attempt.made.to].into_iter().flatten().map(Peg::name).collect();
    RichText::new(format!("{} at {}: {word}", route.join(" → "), words::seconds(attempt.made.drop))).color(colour)
}
