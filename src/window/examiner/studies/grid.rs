//! Participants by visits: what is done, due, broken off or missed.

use chrono::NaiveDate;
use eframe::egui::{self, Align, Button, Color32, Layout, RichText, Stroke, Ui, vec2};

use super::visit_dialog::{Ending, VisitDialog};
use crate::error::Error;
use crate::formats::report::words;
use crate::platform::wall_time;
use crate::research::outcomes::{Cohort, Member};
use crate::research::study::{Administration, VisitState};
use crate::store::{Store, code_key};
use crate::window::examiner::PageRequest;
use crate::window::examiner::participant_form::ParticipantForm;
use crate::window::{Appointment, theme, widgets};

const ROW_HEIGHT: f32 = 32.0;
const ROWS_PER_PAGE: usize = 50;
/// The code, the group and the button that starts the next visit.
const FIXED_WIDTHS: [f32; 3] = [110.0, 104.0, 120.0];
const GAP: f32 = 4.0;
/// Narrower cells show a sign, and their words on a hover.
const WORDED_CELL_WIDTH: f32 = 96.0;
/// Roughly. A cell with no room for its date or reason shows its state alone.
const LETTER_WIDTH: f32 = 6.8;

#[derive(Default)]
pub(super) struct Grid {
    search: String,
    page: usize,
    form: Option<ParticipantForm>,
    dialog: Option<VisitDialog>,
    failure: Option<Error>,
}

/// Its sign, its words, its ink and its ground.
pub(super) fn look(
    state: &VisitState,
    today: NaiveDate,
) -> (&'static str, String, Color32, Color32) {
    match state {
        VisitState::Done(day) => (
            "✓",
            day.map_or("Done".into(), |day| format!("Done {}", words::day(day))),
            theme::GOOD,
            theme::GOOD_TINT,
        ),
        VisitState::Incomplete(why) => (
            "!",
            format!("Broken off. {why}"),
            theme::BAD,
            theme::BAD_TINT,
        ),
        VisitState::Missed(why) => (
            "×",
            format!("Missed. {why}"),
            theme::CAUTION,
            theme::CAUTION_TINT,
        ),
        VisitState::Due(Some(day)) if *day < today => (
            "»",
            format!("Overdue since {}", words::day(*day)),
            theme::CAUTION,
            theme::CAUTION_TINT,
        ),
        VisitState::Due(Some(day)) => (
            "→",
            format!("Due {}", words::day(*day)),
            theme::ACCENT,
            theme::ACCENT_TINT,
        ),
        VisitState::Due(None) => ("→", "Due".into(), theme::ACCENT, theme::ACCENT_TINT),
        VisitState::Later => ("·", "Later".into(), theme::MUTED, theme::GROUND),
    }
}

/// A place of this width in a row, whatever is put in it.
fn slot<T>(ui: &mut Ui, width: f32, content: impl FnOnce(&mut Ui) -> T) -> T {
    let (rect, _) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), egui::Sense::hover());
    let mut cell = ui.new_child(
        egui::UiBuilder::new()
            .max_rect(rect)
            .layout(Layout::left_to_right(Align::Center)),
    );
    cell.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    content(&mut cell)
}

fn heading(ui: &mut Ui, width: f32, title: &str) {
    slot(ui, width, |ui| {
        ui.label(
            RichText::new(title)
                .font(theme::strong(12.5))
                .color(theme::MUTED),
        )
    });
}

impl Grid {
    /// True if the database has changed.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        store: &Store,
        cohort: &Cohort,
        setting: &mut Administration,
        wish: &mut Option<PageRequest>,
    ) -> bool {
        let (study, mut changed, mut start) = (
            &cohort.study,
            ParticipantForm::show(&mut self.form, ui, store).is_some(),
            None,
        );
        match VisitDialog::show(&mut self.dialog, ui, store) {
            Some(Ending::Start { code, visit }) => (start, changed) = (Some((code, visit)), true),
            Some(Ending::Open(session)) => *wish = Some(PageRequest::OpenSession(session)),
            Some(Ending::Saved) => changed = true,
            None => {}
        }
        let search = code_key(&self.search);
        let real = || {
            cohort
                .members
                .iter()
                .filter(|member| !member.participant.is_simulated)
        };
        let found: Vec<&Member> = real()
            .filter(|member| code_key(&member.participant.code).contains(&search))
            .collect();
        widgets::card(ui, "", |ui| {
            ui.horizontal(|ui| {
                widgets::inline_field(ui, "Find", &mut self.search, "a code", 76.0);
                widgets::inline_field(ui, "Examiner", &mut setting.examiner, "", 80.0);
                widgets::inline_field(ui, "Site", &mut setting.site, "", 76.0);
                if ui.button("Add someone…").clicked() {
                    self.form = Some(ParticipantForm::adding(Some(study), &self.search, ""));
                }
                if ui.button("Import a roster…").clicked() {
                    *wish = Some(PageRequest::ImportRoster(study.design.name.clone()));
                }
            });
            widgets::failure(ui, &self.failure);
            if found.is_empty() {
                widgets::muted(
                    ui,
                    if cohort.members.is_empty() {
                        "Nobody is in this study yet. Add someone, or import a roster."
                    } else if real().next().is_none() {
                        "So far there are only simulated participants, who show under Results. Add someone, or import a roster."
                    } else {
                        "Nobody has such a code."
                    },
                );
                return;
            }
            self.page = self.page.min((found.len() - 1) / ROWS_PER_PAGE);
            let shown = found
                .chunks(ROWS_PER_PAGE)
                .nth(self.page)
                .unwrap_or_default();
            ui.horizontal_top(|ui| {
                let spacing = ui.spacing_mut();
                (spacing.item_spacing, spacing.button_padding) = (vec2(GAP, GAP), vec2(6.0, 4.0));
                ui.vertical(|ui| {
                    changed |=
                        self.fixed_columns(ui, store, cohort, shown, &setting.site, &mut start)
                });
                ui.vertical(|ui| self.visit_columns(ui, store, cohort, shown));
            });
            widgets::small(
                ui,
                "✓ done   → due   » overdue   ! broken off   × missed.   Choose a cell to see why, enter its fields, or mark it as missed.",
            );
            if found.len() > ROWS_PER_PAGE {
                ui.horizontal(|ui| {
                    self.page -= usize::from(
                        ui.add_enabled(self.page > 0, Button::new("Previous"))
                            .clicked(),
                    );
                    self.page += usize::from(
                        ui.add_enabled(
                            (self.page + 1) * ROWS_PER_PAGE < found.len(),
                            Button::new("Next"),
                        )
                        .clicked(),
                    );
                });
            }
        });
        if let Some((code, visit)) = start {
            let (study, setting) = (
                Some(study.clone()),
                Administration {
                    hand: None,
                    ..setting.clone()
                },
            );
            *wish = Some(PageRequest::StartSession(Box::new(Appointment {
                study,
                visit,
                setting,
                ..Appointment::new(&code, None)
            })));
        }
        // A refusal to start is shown after this frame, and must not be refreshed away.
        changed && wish.is_none()
    }

    /// True if someone was allocated.
    fn fixed_columns(
        &mut self,
        ui: &mut Ui,
        store: &Store,
        cohort: &Cohort,
        members: &[&Member],
        site: &str,
        start: &mut Option<(String, String)>,
    ) -> bool {
        let (design, mut allocated) = (&cohort.study.design, false);
        ui.horizontal(|ui| {
            FIXED_WIDTHS
                .into_iter()
                .zip(["Participant", "Group", "Next"])
                .for_each(|(width, title)| heading(ui, width, title))
        });
        for Member {
            participant,
            is_awaiting_group: awaits_group,
            schedule,
            ..
        } in members
        {
            let code = &participant.code;
            ui.horizontal(|ui| {
                let details = slot(ui, FIXED_WIDTHS[0], |ui| {
                    ui.add(Button::new(RichText::new(code).color(theme::ACCENT)).frame(false))
                });
                if widgets::named(details, &format!("Details of {code}")).clicked() {
                    self.form = Some(ParticipantForm::editing(store, participant));
                }
                slot(ui, FIXED_WIDTHS[1], |ui| {
                    if !*awaits_group || design.is_allocation_closed() {
                        ui.label(
                            RichText::new(participant.group.as_deref().unwrap_or(
                                if design.is_blinded {
                                    "hidden"
                                } else {
                                    words::UNDEFINED
                                },
                            ))
                            .size(14.0),
                        );
                    } else if widgets::named(
                        ui.button(RichText::new("Allocate").size(14.0)),
                        &format!("Allocate {code}"),
                    )
                    .clicked()
                    {
                        self.failure = store.allocate_group(&cohort.study, participant, site).err();
                        allocated = self.failure.is_none();
                    }
                });
                slot(ui, FIXED_WIDTHS[2], |ui| {
                    let Some(visit) =
                        VisitState::next_to_give(schedule).map(|place| &design.visits[place].name)
                    else {
                        return;
                    };
                    let button = Button::new(
                        RichText::new(format!("Start {visit}"))
                            .font(theme::strong(14.0))
                            .color(Color32::WHITE),
                    )
                    .fill(theme::ACCENT);
                    if widgets::named(
                        ui.add_sized([FIXED_WIDTHS[2] - 8.0, ROW_HEIGHT], button),
                        &format!("Start {visit} for {code}"),
                    )
                    .clicked()
                    {
                        *start = Some((code.clone(), visit.clone()));
                    }
                });
            });
        }
        allocated
    }

    fn visit_columns(&mut self, ui: &mut Ui, store: &Store, cohort: &Cohort, members: &[&Member]) {
        let (visits, today) = (&cohort.study.design.visits, wall_time().date_naive());
        let width = (ui.available_width() / visits.len().max(1) as f32 - GAP)
            .floor()
            .clamp(34.0, 260.0);
        egui::ScrollArea::horizontal().show(ui, |ui| {
            ui.horizontal(|ui| {
                visits
                    .iter()
                    .for_each(|visit| heading(ui, width, &visit.name))
            });
            for member in members {
                ui.horizontal(|ui| {
                    for (visit, state) in visits.iter().zip(&member.schedule) {
                        let (sign, words, ink, ground) = look(state, today);
                        let text = if width < WORDED_CELL_WIDTH {
                            sign.into()
                        } else {
                            let short = words.replace(&today.format(" %Y").to_string(), "");
                            let fits = short.chars().count() as f32 * LETTER_WIDTH + 28.0 < width;
                            let state = short.split([' ', '.']).take_while(|word| {
                                word.chars().all(char::is_alphabetic)
                                    && !["", "since"].contains(word)
                            });
                            let short = if fits {
                                short.clone()
                            } else {
                                state.collect::<Vec<_>>().join(" ")
                            };
                            format!("{sign} {short}")
                                .trim_start_matches("· ")
                                .to_owned()
                        };
                        let button = Button::new(RichText::new(text).size(13.0).color(ink))
                            .fill(ground)
                            .stroke(Stroke::NONE)
                            .truncate();
                        let cell = slot(ui, width, |ui| ui.add_sized([width, ROW_HEIGHT], button));
                        if cell.has_focus() {
                            ui.painter().rect_stroke(
                                cell.rect,
                                6,
                                Stroke::new(2.0, theme::INK),
                                egui::StrokeKind::Inside,
                            );
                        }
                        let name = format!("{}, {}: {words}", member.participant.code, visit.name);
                        if widgets::named(cell, &name).on_hover_text(&name).clicked() {
                            (self.dialog, self.failure) =
                                VisitDialog::new(store, &cohort.study, member, visit, words)
                                    .map_or_else(
                                        |error| (None, Some(error)),
                                        |dialog| (Some(dialog), None),
                                    );
                        }
                    }
                });
            }
            ui.add_space(6.0);
        });
    }
}
