//! Any puzzle's state graph, and how it is solved.

use eframe::egui::{self, Align, Button, Layout, RichText, Sense, Ui, vec2};

use super::problem_form::ProblemForm;
use crate::error::Result;
use crate::formats::export::Overlay;
use crate::window::lesson_view::LessonView;
use crate::window::theme;
use crate::window::widgets::{self, GraphView, MAX_DRAWN_STATES, Task};
use hanoi_core::graph::{Graph, report};
use hanoi_core::micros::Micros;
use hanoi_core::protocol::MAX_PLAYED_DISKS;
use hanoi_core::puzzle::Problem;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Graph,
    Lesson,
}

struct Studied {
    graph: Graph,
    /// The shortest solution, then the longest.
    overlays: [Overlay; 2],
    facts: Vec<(&'static str, String)>,
}

#[derive(Default)]
pub(super) struct Puzzles {
    tab: Tab,
    form: ProblemForm,
    /// What the work below was started for.
    asked: Option<(Tab, Result<Problem>)>,
    studied: Task<Studied>,
    lesson: Task<LessonView>,
    view: GraphView,
    with_longest: bool,
}

impl Puzzles {
    pub(super) fn show(&mut self, ui: &mut Ui, now: Micros) {
        let height = ui.available_height();
        widgets::scrolling(ui, "puzzles", |ui| {
            let top = ui.cursor().top();
            ui.horizontal(|ui| {
                ui.heading("Puzzles");
                ui.add_space(12.0);
                widgets::tabs(
                    ui,
                    &mut self.tab,
                    &[
                        (Tab::Graph, "State graph"),
                        (Tab::Lesson, "How it is solved"),
                    ],
                );
            });
            self.form.show(ui);
            self.follow_form(ui.ctx());
            let room = (height - 38.0 - (ui.cursor().top() - top)).max(380.0);
            match self.tab {
                Tab::Graph => self.show_graph(ui, room),
                Tab::Lesson => {
                    if let Some(lesson) = self.lesson.show(ui) {
                        show_lesson(ui, lesson, room, now);
                    }
                }
            }
        });
    }

    fn follow_form(&mut self, ctx: &egui::Context) {
        let asked = (self.tab, self.form.problem());
        if self.asked.as_ref() == Some(&asked) {
            return;
        }
        let problem = asked.1.clone();
        // In three dimensions it would hide the shape.
        self.with_longest = problem
            .as_ref()
            .is_ok_and(|problem| problem.puzzle.pegs == 3);
        (self.asked, self.view) = (Some(asked), GraphView::default());
        match self.tab {
            Tab::Graph => self.studied.start(ctx, move |progress| {
                let graph = Graph::new(&problem?, MAX_DRAWN_STATES)?;
                let longest = graph.longest();
                progress.advance(0)?;
                Ok(Studied {
                    overlays: [Overlay::shortest(&graph), Overlay::longest(&longest)],
                    facts: report(&graph, &longest),
                    graph,
                })
            }),
            Tab::Lesson => self.lesson.start(ctx, move |_| {
                let problem = problem?;
                let fits = if problem.piece_count() <= MAX_PLAYED_DISKS {
                    Ok(())
                } else {
                    Err(format!(
                        "only {MAX_PLAYED_DISKS} disks fit on the board. Use fewer."
                    ))
                };
                fits.and_then(|()| LessonView::new(&problem))
                    .map_err(|why| format!("This cannot be shown: {why}").into())
            }),
        }
    }

    fn show_graph(&mut self, ui: &mut Ui, height: f32) {
        const PANEL_WIDTH: f32 = 256.0;
        let Some(Studied {
            graph,
            overlays,
            facts,
        }) = self.studied.show(ui)
        else {
            return;
        };
        let shown: Vec<&Overlay> = overlays
            .iter()
            .take(1 + usize::from(self.with_longest))
            .collect();
        ui.horizontal_top(|ui| {
            self.view.show(
                ui,
                vec2(ui.available_width() - PANEL_WIDTH - 10.0, height),
                graph,
                &shown,
                None,
            );
            widgets::card(ui, "", |ui| {
                ui.scope(|ui| {
                    (
                        ui.spacing_mut().interact_size.y,
                        ui.spacing_mut().item_spacing.y,
                    ) = (18.0, 4.0);
                    for (name, value) in facts.iter() {
                        ui.horizontal(|ui| {
                            ui.label(RichText::new(*name).small().color(theme::MUTED));
                            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                                ui.add(
                                    egui::Label::new(
                                        RichText::new(value).font(theme::strong(13.0)),
                                    )
                                    .truncate(),
                                )
                            });
                        });
                    }
                });
                ui.checkbox(&mut self.with_longest, "Mark the longest too");
                self.view.save_button(ui, graph, &shown);
            });
        });
    }
}

thread_local!(static ENGLISH: crate::formats::locale::Texts = crate::formats::locale::Texts::english());

fn show_lesson(ui: &mut Ui, lesson: &mut LessonView, height: f32, now: Micros) {
    widgets::card(ui, "", |ui| {
        let (rect, _) = ui.allocate_exact_size(
            vec2(ui.available_width(), (height - 84.0).min(440.0)),
            Sense::hover(),
        );
        ENGLISH.with(|texts| lesson.show(ui, rect, 1.0, (texts, Default::default()), now));
        ui.horizontal(|ui| {
            let (made, length) = (lesson.made, lesson.length());
            match (
                lesson.is_playing(),
                widgets::primary_button(
                    ui,
                    if lesson.is_playing() { "Pause" } else { "Play" },
                    length > 0,
                )
                .clicked(),
            ) {
                (true, true) => lesson.stop_at(made),
                (false, true) => lesson.play(now),
                (_, false) => {}
            }
            for (label, to) in [
                ("Start", 0),
                ("Back", made.saturating_sub(1)),
                ("Step", length.min(made + 1)),
            ] {
                if ui.add_enabled(to != made, Button::new(label)).clicked() {
                    lesson.stop_at(to);
                }
            }
            widgets::choice(
                ui,
                "Speed",
                90.0,
                &mut lesson.seconds_per_move,
                [(4.0, "Slow"), (2.2, "Normal"), (0.6, "Fast")],
            );
            ui.label(format!("{made} of {length} moves"));
            if made != lesson.made || lesson.is_playing() {
                ui.request_repaint_after(std::time::Duration::from_millis(100));
            }
        });
    });
}
