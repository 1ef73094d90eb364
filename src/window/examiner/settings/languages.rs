//! The participant's languages, and the way to correct one or add one.

use eframe::egui::Ui;

use crate::actions::Database;
use crate::actions::languages::{self, CheckedLanguage};
use crate::error::Result;
use crate::window::kit::{
    ButtonRow, Card, Column, Field, Notice, Table, Width, row, show_error, show_outcome,
};

const DESCRIPTION: &str = "The translations were made by a language model. Have a native speaker \
    check yours before you rely on it. To correct one, or add a language, save a file and edit it \
    in any text editor.";

enum Action {
    SaveTemplate,
    CheckAgain,
}

#[derive(Default)]
pub(super) struct LanguagesTab {
    /// It is `None` when the site's files have to be read again.
    languages: Option<Vec<CheckedLanguage>>,
    form: TemplateForm,
}

#[derive(Default)]
struct TemplateForm {
    /// The place in the list of the language whose texts are copied.
    model_index: usize,
    new_code: String,
    outcome: Option<Result<String>>,
}

impl LanguagesTab {
    pub(super) fn show(&mut self, ui: &mut Ui, database: &Database) {
        let languages = self
            .languages
            .get_or_insert_with(|| languages::check_all(database));
        let card = Card::titled("Correct or add a language").description(DESCRIPTION);
        let pressed = card.show(ui, |ui| {
            let pressed = self.form.show(ui, languages);
            show_faults(ui, languages);
            pressed
        });
        Card::new().show(ui, |ui| show_table(ui, languages));

        match pressed {
            Some(Action::SaveTemplate) => self.form.save(database, languages),
            Some(Action::CheckAgain) => {}
            None => return,
        }
        self.languages = None;
        ui.request_repaint();
    }
}

impl TemplateForm {
    fn show(&mut self, ui: &mut Ui, languages: &[CheckedLanguage]) -> Option<Action> {
        let names = languages.iter().map(|checked| &checked.language.name);
        row(ui, |ui| {
            Field::inline("Start from", Width::Medium).choice(
                ui,
                &mut self.model_index,
                names.enumerate(),
            );
            Field::inline("New code", Width::Tiny)
                .placeholder("none")
                .text(ui, &mut self.new_code);
        });
        let pressed = ButtonRow::new()
            .button(Action::SaveTemplate, "Save a file to edit")
            .button(Action::CheckAgain, "Check again")
            .show(ui);
        show_outcome(ui, self.outcome.as_ref());
        pressed
    }

    fn save(&mut self, database: &Database, languages: &[CheckedLanguage]) {
        let Some(model) = languages.get(self.model_index) else {
            return;
        };
        let saved = languages::save_template(database, &model.language, &self.new_code);
        self.outcome = Some(saved.map(|saved| saved.to_string()));
    }
}

fn show_faults(ui: &mut Ui, languages: &[CheckedLanguage]) {
    for checked in languages {
        match &checked.warnings {
            Ok(warnings) => {
                for warning in warnings {
                    Notice::caution(warning).show(ui);
                }
            }
            Err(error) => show_error(ui, Some(error)),
        }
    }
}

fn show_table(ui: &mut Ui, languages: &[CheckedLanguage]) {
    let columns = [
        Column::text("Code", 0.5),
        Column::text("Language", 2.0),
        Column::text("In itself", 1.5),
    ];
    let table = Table::begin(ui, columns);
    for CheckedLanguage { language, .. } in languages {
        table.row(ui, [&language.code, &language.title(), &language.name]);
    }
}
