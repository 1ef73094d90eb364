//! One trial replayed, in real time or step by step, beside its path over the state graph.

use eframe::egui::{self, Align2, Button, Color32, Rect, RichText, Sense, Stroke, Ui, vec2};

use crate::formats::export::Overlay;
use crate::formats::report::words;
use crate::window::board::{self, Geometry, Hand, Motion, Palette};
use crate::window::theme;
use crate::window::widgets::{self, GraphView, MAX_DRAWN_STATES, Task};
use hanoi_core::graph::Graph;
use hanoi_core::micros::Micros;
use hanoi_core::puzzle::{Outcome, Peg};
use hanoi_core::scoring::{Quality, ScoredAttempt, ScoredTrial};
use hanoi_core::text::counted;

const PANEL_WIDTH: f32 = 350.0;

pub(super) struct TrialPage {
    drawn: Task<(Graph, [Overlay; 2])>,
    view: GraphView,
    replay: Replay,
}

struct Replay {
    trial: ScoredTrial,
    /// How many attempts the board has had.
    made: usize,
    /// While it plays: the moment of the window's clock that is the trial's onset.
    onset: Option<Micros>,
    motion: Motion,
}

impl TrialPage {
    pub(super) fn new(ctx: &egui::Context, trial: ScoredTrial) -> Self {
        let (mut drawn, played) = (Task::default(), trial.clone());
        drawn.start(ctx, move |_| {
            let graph = Graph::new(&played.entry.problem, MAX_DRAWN_STATES)
                .map_err(|_| "This problem has too many states to draw.".to_owned())?;
            let overlays = [
                Overlay::shortest(&graph),
                Overlay::participant(&graph, &played),
            ];
            Ok((graph, overlays))
        });
        Self {
            drawn,
            view: GraphView::default(),
            replay: Replay {
                trial,
                made: 0,
                onset: None,
                motion: Motion::default(),
            },
        }
    }

    /// True when the examiner wants the session again.
    pub(super) fn show(&mut self, ui: &mut Ui, who: &str, height: f32, now: Micros) -> bool {
        let hand = self.replay.advance(ui, now);
        let (trial, state) = (&self.replay.trial, self.replay.state());
        let (moves, returns) = (
            counted(trial.scores.moves, "move"),
            counted(trial.scores.revisits, "return"),
        );
        let summary = format!(
            "{} · {} · {moves} · {returns} to an earlier state",
            trial.entry.id,
            words::end_reason(trial.end_reason)
        );
        let back = widgets::page_title_with_back(
            ui,
            &format!("{who}, trial {}", trial.number),
            &summary,
            "← Session",
            |ui| {
                if let Some(Ok((graph, overlays))) = self.drawn.result() {
                    ui.spacing_mut().interact_size.y = 40.0;
                    self.view.save_button(ui, graph, &overlays.each_ref());
                }
            },
        );
        ui.horizontal_top(|ui| {
            let size = vec2(
                ui.available_width() - PANEL_WIDTH - 10.0,
                (height - 114.0).max(380.0),
            );
            ui.allocate_ui_with_layout(size, egui::Layout::top_down(egui::Align::Min), |ui| {
                ui.set_min_width(size.x);
                if let Some((graph, overlays)) = self.drawn.show(ui) {
                    self.view.show(
                        ui,
                        size,
                        graph,
                        &overlays.each_ref(),
                        Some(graph.node(state)),
                    );
                }
            });
            widgets::card(ui, "", |ui| self.replay.show(ui, hand, now));
        });
        back
    }
}

/// Its mark, its word and its colour.
fn verdict(attempt: &ScoredAttempt) -> (&'static str, &'static str, Color32) {
    match (attempt.outcome, attempt.quality) {
        _ if attempt.recorded.void => ("–", "a mis-key, corrected", theme::MUTED),
        (_, Some(Quality::Optimal)) => ("✓", "optimal", theme::GOOD),
        (_, Some(Quality::Sideways)) => ("↔", "sideways", theme::CAUTION),
        (_, Some(Quality::Away)) => ("↓", "away from the goal", theme::BAD),
        (outcome, _) if outcome.is_violation() => ("×", "refused", theme::INK),
        (Outcome::Unfinished, _) => ("–", "unfinished", theme::MUTED),
        _ => ("–", "a slip", theme::MUTED),
    }
}

impl Replay {
    fn last(&self) -> Option<&ScoredAttempt> {
        self.trial.attempts.get(self.made.checked_sub(1)?)
    }

    fn state(&self) -> hanoi_core::puzzle::State {
        self.last()
            .map_or(self.trial.entry.problem.start, |attempt| {
                attempt.state_after
            })
    }

    fn go_to(&mut self, made: usize) {
        let is_step = made == self.made + 1;
        self.made = made;
        let refused = self
            .last()
            .filter(|last| is_step && !last.recorded.void && last.outcome.is_violation());
        if let Some((from, to)) = refused.and_then(|last| last.recorded.from.zip(last.recorded.to))
        {
            self.motion.refuse(from, to);
        }
    }

    /// Brings a playing replay up to now, and gives the disk that is in the air.
    fn advance(&mut self, ui: &Ui, now: Micros) -> Option<Hand> {
        let elapsed = Some(now - self.onset?);
        while self
            .trial
            .attempts
            .get(self.made)
            .is_some_and(|next| next.recorded.drop <= elapsed)
        {
            self.go_to(self.made + 1);
        }
        let next = self.trial.attempts.get(self.made).map(|next| next.recorded);
        self.onset = self.onset.filter(|_| next.is_some());
        ui.request_repaint_after(std::time::Duration::from_millis(50));
        next.filter(|next| next.pickup.is_some() && next.pickup <= elapsed)?
            .from
            .map(|from| Hand {
                from,
                dragged_to: None,
            })
    }

    fn show(&mut self, ui: &mut Ui, hand: Option<Hand>, now: Micros) {
        let (problem, state) = (&self.trial.entry.problem, self.state());
        let picture = |ui: &mut Ui, height| {
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover())
                .0
        };
        let goal = picture(ui, 56.0);
        ui.painter().text(
            goal.left_center(),
            Align2::LEFT_CENTER,
            "Goal",
            theme::strong(14.0),
            theme::INK,
        );
        board::paint_goal(
            ui.painter(),
            goal.shrink2(vec2(70.0, 0.0)),
            problem,
            board::Style::default(),
        );
        let geometry = Geometry::playable(
            picture(ui, 140.0),
            problem.puzzle.pegs,
            problem.piece_count(),
        );
        self.motion.paint(
            ui.painter(),
            &geometry,
            Palette::for_goal(problem.goal),
            state,
            hand,
            now,
        );
        ui.label(
            self.last()
                .map_or(RichText::new("The start.").color(theme::MUTED), |last| {
                    let (route, (_, word, colour)) = (
                        [last.recorded.from, last.recorded.to]
                            .into_iter()
                            .flatten()
                            .map(Peg::name)
                            .collect::<Vec<_>>(),
                        verdict(last),
                    );
                    RichText::new(format!(
                        "{}. {} at {}: {word}",
                        last.number,
                        route.join(" → "),
                        words::seconds(last.recorded.drop)
                    ))
                    .color(colour)
                }),
        );
        let wanted = self.buttons(ui, now).or(self.strip(ui));
        if let Some(made) = wanted {
            self.onset = None;
            self.go_to(made);
            ui.request_repaint();
        }
        widgets::small(ui, "✓ optimal  ↔ sideways  ↓ away  × refused  – slip");
    }

    /// The attempt to stop at, if one was asked for.
    fn buttons(&mut self, ui: &mut Ui, now: Micros) -> Option<usize> {
        let length = self.trial.attempts.len();
        let row = ui.horizontal(|ui| {
            if widgets::primary_button(
                ui,
                if self.onset.is_some() {
                    "Pause"
                } else {
                    "Play"
                },
                length > 0,
            )
            .clicked()
            {
                self.made %= length;
                self.onset = self.onset.xor(Some(
                    now - self
                        .last()
                        .and_then(|last| last.recorded.drop)
                        .unwrap_or_default(),
                ));
                ui.request_repaint();
            }
            let places = [
                ("Start", 0),
                ("Back", self.made.saturating_sub(1)),
                ("Step", length.min(self.made + 1)),
            ];
            places
                .into_iter()
                .filter(|&(label, to)| {
                    ui.add_enabled(to != self.made, Button::new(label))
                        .clicked()
                })
                .last()
        });
        row.inner.map(|(_, to)| to)
    }

    /// Every attempt as a mark to click on.
    fn strip(&self, ui: &mut Ui) -> Option<usize> {
        const SIDE: f32 = 21.0;
        let across = ((ui.available_width() / SIDE) as usize).max(1);
        let rows = self.trial.attempts.len().div_ceil(across);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), SIDE * rows as f32), Sense::CLICK);
        let cell = |place: usize| {
            Rect::from_min_size(
                rect.min + vec2((place % across) as f32, (place / across) as f32) * SIDE,
                vec2(SIDE, SIDE),
            )
            .shrink(1.5)
        };
        for (place, attempt) in self.trial.attempts.iter().enumerate() {
            let ((mark, _, colour), is_made) = (verdict(attempt), place < self.made);
            ui.painter().rect(
                cell(place),
                4,
                if is_made { colour } else { theme::CARD },
                Stroke::new(1.0, colour),
                egui::StrokeKind::Inside,
            );
            ui.painter().text(
                cell(place).center(),
                Align2::CENTER_CENTER,
                mark,
                theme::strong(12.0),
                if is_made { theme::CARD } else { colour },
            );
        }
        let pointer = response
            .interact_pointer_pos()
            .filter(|_| response.clicked())?;
        (0..self.trial.attempts.len())
            .position(|place| cell(place).contains(pointer))
            .map(|place| place + 1)
    }
}
