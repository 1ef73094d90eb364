//! Finding a participant, and their history across visits.

use eframe::egui::{RichText, Ui};

use super::PageRequest;
use super::erase_form::EraseForm;
use super::participant_form::ParticipantForm;
use super::sessions::{self, Listed};
use crate::formats::report::{self, history_chart, history_warning, words};
use crate::platform::wall_time;
use crate::research::assessment::{MEASURES, SessionWithScores};
use crate::research::study::Participant;
use crate::store::Store;
use crate::window::theme;
use crate::window::widgets::{self, Heading, Table, Task, Tone};
use hanoi_core::puzzle::SolverCache;

const MOST_LISTED: u32 = 50;

#[derive(Default)]
pub(super) struct Participants {
    search: String,
    listing: Task<Vec<Participant>>,
    opened: Option<Participant>,
    cases: Task<Vec<SessionWithScores>>,
    measure: usize,
    form: Option<ParticipantForm>,
    erasing: Option<EraseForm>,
}

fn details_today(participant: &Participant) -> String {
    words::participant_facts(
        participant,
        participant
            .details
            .age
            .and_then(|age| age.years_on(wall_time().date_naive())),
    )
}

/// A score across visits, with a choice of score. Shown only once there are two to compare.
pub(super) fn history_card(ui: &mut Ui, history: &[SessionWithScores], measure: &mut usize) {
    if history.iter().filter(|case| case.is_comparable()).count() < 2 {
        return;
    }
    widgets::card(ui, "", |ui| {
        ui.horizontal(|ui| {
            widgets::choice(
                ui,
                "History of",
                240.0,
                measure,
                MEASURES.iter().map(|measure| measure.label).enumerate(),
            )
        });
        widgets::chart(ui, 200.0, |size| {
            history_chart(history, &MEASURES[*measure], size)
        });
        history_warning(history)
            .into_iter()
            .for_each(|warning| widgets::notice(ui, Tone::Caution, &warning));
    });
}

impl Participants {
    pub(super) fn open(&mut self, participant: Option<Participant>) {
        self.opened = participant;
        self.listing.clear();
        self.cases.clear();
    }

    pub(super) fn show(&mut self, ui: &mut Ui, store: &Store) -> Option<PageRequest> {
        if let Some(saved) = ParticipantForm::show(&mut self.form, ui, store) {
            self.open(Some(saved));
        }
        if EraseForm::show(&mut self.erasing, ui, store) {
            self.open(None);
        }
        match self.opened.clone() {
            Some(participant) => widgets::scrolling(ui, "participant", |ui| {
                self.show_one(ui, store, &participant)
            }),
            None => widgets::scrolling(ui, "participants", |ui| {
                self.show_list(ui, store);
                None
            }),
        }
    }

    fn show_list(&mut self, ui: &mut Ui, store: &Store) {
        widgets::page_title(ui, "Participants", "");
        ui.horizontal(|ui| {
            let label = ui.label("Find");
            if ui
                .add(
                    widgets::text_box(&mut self.search, "any part of the code")
                        .desired_width(280.0),
                )
                .labelled_by(label.id)
                .changed()
            {
                self.listing.clear();
            }
            if ui.button("Add a participant…").clicked() {
                self.form = Some(ParticipantForm::adding(None, &self.search, ""));
            }
        });
        let search = self.search.clone();
        self.listing.ensure(ui.ctx(), store, move |store, _| {
            store.list_participants(&search, MOST_LISTED)
        });
        let Some(found) = self.listing.show(ui) else {
            return;
        };
        let chosen = widgets::card(ui, "", |ui| {
            if found.is_empty() {
                widgets::muted(
                    ui,
                    "Nobody is here. Add a participant, import a roster, or just type a new code under New session.",
                );
                return None;
            }
            let table = Table::begin(
                ui,
                [
                    Heading::text("Participant", 1.0),
                    Heading::text("Details", 2.8),
                ],
            );
            let row = |one: &&Participant| {
                let cells = [
                    RichText::new(words::participant(one)).color(theme::ACCENT),
                    RichText::new(details_today(one)),
                ];
                table
                    .link(ui, &format!("Open {}", one.code), cells)
                    .clicked()
            };
            found.iter().filter(row).last().cloned()
        });
        if found.len() == MOST_LISTED as usize {
            widgets::small(
                ui,
                "These are the first. Type part of a code to find others.",
            );
        }
        if chosen.is_some() {
            self.open(chosen);
        }
    }

    fn show_one(
        &mut self,
        ui: &mut Ui,
        store: &Store,
        participant: &Participant,
    ) -> Option<PageRequest> {
        let mut wish = None;
        let back = widgets::page_title_with_back(
            ui,
            &words::participant(participant),
            &details_today(participant),
            "← All",
            |ui| {
                if widgets::large_button(ui, "Edit…").clicked() {
                    self.form = Some(ParticipantForm::editing(store, participant));
                }
                wish = widgets::primary_button(ui, "Give a session", !participant.is_simulated)
                    .clicked()
                    .then(|| PageRequest::NewSessionFor(Box::new(participant.clone())));
            },
        );
        let id = participant.id;
        self.cases.ensure(ui.ctx(), store, move |store, _| {
            report::cases(store, id, &mut SolverCache::default())
        });
        if let Some(cases) = self.cases.show(ui) {
            history_card(ui, cases, &mut self.measure);
            let listed = |case: &SessionWithScores| Listed {
                info: case.info.clone(),
                outcome: Ok((case.scored.status, case.scored.scores.clone())),
            };
            let rows: Vec<Listed> = cases.iter().rev().map(listed).collect();
            let chosen = widgets::card(ui, "", |ui| {
                if rows.is_empty() {
                    Err(widgets::muted(ui, "No sessions yet."))
                } else {
                    Ok(sessions::table(ui, &rows))
                }
            });
            wish = wish.or(chosen
                .ok()
                .flatten()
                .map(|session| PageRequest::OpenSession(Box::new(session))));
        }
        if !participant.details.notes.is_empty() {
            widgets::card(ui, "Notes", |ui| ui.label(&participant.details.notes));
        }
        if ui.button("Erase this participant…").clicked() {
            self.erasing = Some(EraseForm::new(participant));
        }
        if back {
            self.open(None);
        }
        wish
    }
}
