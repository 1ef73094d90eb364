//! One session's results: the headlines, the trials, the plots, and how it compares.

use eframe::egui::{Button, RichText, Ui};

use super::amend_form::AmendForm;
use super::participants::history_card;
use super::trial_page::TrialPage;
use crate::error::Error;
use crate::files::safe_file_stem;
use crate::formats::report::words::{self, definition, or_dash, seconds};
use crate::formats::report::{Paper, SessionReport, moves_chart, thinking_chart};
use crate::research::assessment::{Statement, limits_on_validity, remark_line};
use crate::research::study::SessionInfo;
use crate::store::Store;
use crate::window::theme;
use crate::window::widgets::{self, Heading, SaveDialog, Table, Task, Tone};
use hanoi_core::micros::Micros;
use hanoi_core::scoring::{ScoredSession, ScoredTrial};

pub(super) struct Results {
    info: SessionInfo,
    dossier: Task<SessionReport>,
    opened: Option<TrialPage>,
    measure: usize,
    note: String,
    note_failure: Option<Error>,
    saver: SaveDialog,
    amending: Option<AmendForm>,
    paper: Paper,
}

impl Results {
    pub(super) fn new(info: SessionInfo) -> Self {
        let (dossier, opened, measure, note, note_failure, saver) = Default::default();
        Self {
            info,
            dossier,
            opened,
            measure,
            note,
            note_failure,
            saver,
            amending: None,
            paper: Paper::A4,
        }
    }

    /// True when the examiner wants the list again.
    pub(super) fn show(&mut self, ui: &mut Ui, store: &Store, now: Micros) -> bool {
        if let Some(amended) = AmendForm::show(&mut self.amending, ui, store) {
            *self = Self::new(amended);
        }
        let id = self.info.uid.clone();
        let Some(page) = &mut self.opened else {
            return widgets::scrolling(ui, &id, |ui| self.show_session(ui, store));
        };
        let (who, height) = (
            words::participant(&self.info.participant),
            ui.available_height(),
        );
        if widgets::scrolling(ui, "trial", |ui| page.show(ui, &who, height, now)) {
            self.opened = None;
        }
        false
    }

    fn show_session(&mut self, ui: &mut Ui, store: &Store) -> bool {
        let info = self.info.clone();
        self.dossier
            .ensure(ui.ctx(), store, move |store, progress| {
                SessionReport::load(store, &info, Vec::new(), progress)
            });
        let back = self.header(ui, store);
        let Some(SessionReport {
            history,
            current,
            assessment,
        }) = self.dossier.show(ui)
        else {
            return back;
        };
        let (scored, limits) = (&current.scored, limits_on_validity(current));
        headlines(ui, scored);
        if let facts = words::further_facts(scored)
            && !facts.is_empty()
        {
            widgets::muted(ui, &facts);
        }
        if !limits.is_empty() {
            widgets::notice(ui, Tone::Caution, &limits.join("\n"));
        }
        let chosen = widgets::card(ui, "", |ui| trials(ui, &scored.trials));
        self.opened = chosen.map(|trial| TrialPage::new(ui.ctx(), trial.clone()));
        if scored.trials.iter().any(|trial| trial.entry.is_scored()) {
            widgets::card(ui, "", |ui| {
                widgets::chart(ui, 200.0, |size| moves_chart(scored, size))
            });
            widgets::card(ui, "", |ui| {
                widgets::chart(ui, 200.0, |size| thinking_chart(scored, size))
            });
        }
        widgets::card(ui, "Has it changed?", |ui| {
            if assessment.rows.iter().any(|row| row[2] != words::UNDEFINED) {
                ui.scope(|ui| {
                    let numbers = |title| Heading::number(title, 1.0, "");
                    let table = Table::begin(
                        ui,
                        [
                            Heading::text("Score", 2.0),
                            numbers("This session"),
                            numbers("Previous"),
                            numbers("Change"),
                            Heading::number("", 1.4, ""),
                        ],
                    );
                    assessment
                        .rows
                        .iter()
                        .for_each(|row| table.row(ui, row.each_ref()));
                });
            }
            statements(ui, &assessment.change);
        });
        history_card(ui, history, &mut self.measure);
        widgets::card(ui, "Is it unusual?", |ui| {
            statements(ui, &assessment.comparison)
        });
        let remarks: Vec<String> = scored.examiner_notes.iter().map(remark_line).collect();
        widgets::card(ui, "Notes", |ui| self.notes(ui, store, &remarks));
        widgets::small(
            ui,
            "These scores describe one task. They are not a diagnosis.",
        );
        back
    }

    fn header(&mut self, ui: &mut Ui, store: &Store) -> bool {
        let dossier = self
            .dossier
            .result()
            .and_then(|dossier| dossier.as_ref().ok());
        let facts = dossier
            .map(|dossier| words::session_facts(&dossier.current))
            .unwrap_or_default();
        let back = widgets::page_title_with_back(
            ui,
            &words::participant(&self.info.participant),
            "",
            "← Sessions",
            |ui| {
                if widgets::large_button(ui, "Mark or move…").clicked() {
                    self.amending = Some(AmendForm::new(store, &self.info));
                }
                if widgets::primary_button(ui, "Save the report…", dossier.is_some()).clicked() {
                    let (code, visit) = (
                        safe_file_stem(&self.info.participant.code),
                        safe_file_stem(&self.info.visit),
                    );
                    self.saver.open(&format!(
                        "{code} {visit} {}.pdf",
                        self.info.started_at.format("%Y-%m-%d %H%M")
                    ));
                }
            },
        );
        ui.add_space(-6.0);
        widgets::muted(ui, &facts);
        let papers = [(Paper::A4, "A4"), (Paper::Letter, "Letter")];
        let path = self.saver.show(ui, "Save the report as", |ui| {
            drop(ui.horizontal(|ui| widgets::choice(ui, "Paper", 100.0, &mut self.paper, papers)))
        });
        if let Some((path, dossier)) = path.zip(dossier) {
            let (dossier, paper) = (dossier.clone(), self.paper);
            self.saver
                .job
                .start(ui.ctx(), move |_| dossier.save_pdf(&path, paper));
        }
        back
    }

    fn notes(&mut self, ui: &mut Ui, store: &Store, remarks: &[String]) {
        remarks.iter().for_each(|remark| drop(ui.label(remark)));
        widgets::field(
            ui,
            "A note for the report",
            &mut self.note,
            "it cannot be changed afterwards",
        );
        if ui
            .add_enabled(!self.note.trim().is_empty(), Button::new("Add the note"))
            .clicked()
        {
            self.note_failure = store.add_note(&self.info, &self.note).err();
            if self.note_failure.is_none() {
                self.note.clear();
                self.dossier.clear();
            }
        }
        widgets::failure(ui, &self.note_failure);
    }
}

fn statements(ui: &mut Ui, statements: &[Statement]) {
    for Statement { headline, detail } in statements {
        if headline.is_empty() {
            ui.label(detail);
        } else {
            widgets::caption(ui, headline);
            widgets::small(ui, detail);
        }
    }
}

fn headlines(ui: &mut Ui, scored: &ScoredSession) {
    let scores = &scored.scores;
    let of_asked = format!(
        "of {}{}",
        words::problems_asked(scores),
        if scores.complete { "" } else { " finished" }
    );
    let mut tiles = vec![
        (
            "Efficiency",
            "efficiency_score",
            or_dash(scores.efficiency_score.map(|score| format!("{score:.0}"))),
            "of 100".into(),
        ),
        (
            "Solved",
            "problems_solved",
            scores.problems_solved.to_string(),
            of_asked.clone(),
        ),
        (
            "Optimally",
            "problems_solved_optimally",
            scores.problems_solved_optimally.to_string(),
            of_asked,
        ),
        (
            "Violations",
            "total_rule_violations",
            scores.total_rule_violations.to_string(),
            "in all".into(),
        ),
        (
            "Planning",
            "first_move_median_ms",
            seconds(scores.first_move_median),
            "median".into(),
        ),
    ];
    if let Some((points, possible)) = scores.points.zip(scores.points_possible) {
        tiles.push((
            "Points",
            "points",
            points.to_string(),
            format!("of {possible}"),
        ));
    }
    ui.columns(tiles.len(), |columns| {
        for (ui, (title, column, value, scale)) in columns.iter_mut().zip(tiles) {
            let tile = widgets::card_frame().inner_margin(12).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(RichText::new(title).font(theme::strong(14.0)));
                ui.label(
                    RichText::new(value)
                        .font(theme::strong(26.0))
                        .color(theme::ACCENT),
                );
                widgets::small(ui, &scale);
            });
            tile.response.on_hover_text(definition(column));
        }
    });
}

/// The trial that was clicked, if one was.
fn trials<'a>(ui: &mut Ui, trials: &'a [ScoredTrial]) -> Option<&'a ScoredTrial> {
    if trials.is_empty() {
        widgets::muted(ui, "No trial was begun.");
        return None;
    }
    widgets::small(
        ui,
        "Choose a trial to replay it. Those in italics, such as practice and repeats, are not in the scores.",
    );
    let heading = |(title, weight, score): (_, _, Option<&str>)| {
        score.map_or(Heading::text(title, weight), |score| {
            Heading::number(title, weight, definition(score))
        })
    };
    let table = Table::begin(ui, words::TRIAL_COLUMNS.map(heading));
    let row = |trial: &&ScoredTrial| {
        let shown = |cell: String| {
            if trial.counts_in_score {
                RichText::new(cell)
            } else {
                RichText::new(cell).color(theme::MUTED).italics()
            }
        };
        table
            .link(
                ui,
                &format!("Open trial {}", trial.number),
                words::trial_cells(trial).map(shown),
            )
            .clicked()
    };
    trials.iter().filter(row).last()
}
