//! The participant's languages, and the way to correct one or add one.

use eframe::egui::Ui;

use crate::actions::languages;
use crate::error::Result;
use crate::formats::locale::{Language, Texts};
use crate::store::Store;
use crate::window::widgets::{self, Heading, Table, Tone};

#[derive(Default)]
pub(super) struct LanguagesTab {
    /// Each with whatever is wrong with its file.
    found: Option<Vec<(Language, Result<Vec<String>>)>>,
    model: usize,
    new_code: String,
    outcome: Option<Result<String>>,
}

impl LanguagesTab {
    pub(super) fn show(&mut self, ui: &mut Ui, store: &Store) {
        let checked = |language: Language| {
            (
                language.clone(),
                Texts::load(&language).map(|texts| texts.warnings),
            )
        };
        let found = self
            .found
            .take()
            .unwrap_or_else(|| languages::list(store).into_iter().map(checked).collect());
        let is_stale = widgets::card(ui, "", |ui| {
            widgets::muted(
                ui,
                "The translations were made by a language model. Have a native speaker check yours before you rely on it. To correct one, or add a language, save a file and edit it in any text editor.",
            );
            let row = ui.horizontal(|ui| {
                widgets::choice(
                    ui,
                    "Start from",
                    120.0,
                    &mut self.model,
                    found.iter().map(|(language, _)| &language.name).enumerate(),
                );
                widgets::inline_field(ui, "New code", &mut self.new_code, "none", 60.0);
                (
                    ui.button("Save a file to edit").clicked(),
                    ui.button("Check again").clicked(),
                )
            });
            if let (true, Some((model, _))) = (row.inner.0, found.get(self.model)) {
                let saved = languages::save_template(store, model, &self.new_code);
                self.outcome = Some(saved.map(|saved| saved.to_string()));
            }
            self.outcome
                .iter()
                .filter_map(|outcome| widgets::or_notice(ui, outcome))
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|saved| widgets::notice(ui, Tone::Good, saved));
            for (_, faults) in &found {
                widgets::or_notice(ui, faults)
                    .into_iter()
                    .flatten()
                    .for_each(|warning| widgets::notice(ui, Tone::Caution, warning));
            }
            row.inner.0 || row.inner.1
        });
        widgets::card(ui, "", |ui| {
            let table = Table::begin(
                ui,
                [
                    Heading::text("Code", 0.5),
                    Heading::text("Language", 2.0),
                    Heading::text("In itself", 1.5),
                ],
            );
            found.iter().for_each(|(language, _)| {
                table.row(ui, [&language.code, &language.title(), &language.name])
            });
        });
        self.found = (!is_stale).then_some(found);
    }
}
