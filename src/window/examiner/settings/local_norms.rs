//! Building local norms from a group, looking at the fit, and using or saving them.

use std::sync::Arc;

use eframe::egui::Ui;
use hanoi_core::protocol::{self, built_in};
use hanoi_core::scoring::InputMethod;

use crate::actions::Database;
use crate::actions::export::{FilterChoices, Selection, filter_choices};
use crate::actions::norms::{self, NormGroup};
use crate::error::Result;
use crate::formats::report::{FIGURE_WIDTH, norms_chart};
use crate::research::assessment::{LocalNorms, NormFit, NormOptions, Predictor};
use crate::window::kit::{self, Button, ButtonRow, Card, Field, Job, SaveDialog, Width};

const DESCRIPTION: &str = "Turns your controls' first sessions into reference values that allow \
    for age, education and sex. They hold nobody's data, so another site can load them.";
const PLOT_SIZE: [f32; 2] = [FIGURE_WIDTH, 200.0];

#[derive(Default)]
pub(super) struct LocalNormsTab {
    form: Form,
    /// With the study that they were read for.
    choices: Option<(Option<String>, Result<FilterChoices>)>,
    building: Job<Arc<LocalNorms>>,
    fit_index: usize,
    save_dialog: SaveDialog,
    outcome: Option<Result<String>>,
}

#[derive(Clone, PartialEq)]
struct Form {
    whom: NormGroup,
    source: String,
    /// Their names.
    predictors: Vec<String>,
    is_imported: bool,
    input: Option<InputMethod>,
    protocol: String,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            whom: NormGroup::default(),
            source: String::new(),
            predictors: Predictor::NAMES.iter().map(ToString::to_string).collect(),
            is_imported: false,
            input: None,
            protocol: String::new(),
        }
    }
}

enum Action {
    Use,
    Save,
}

impl LocalNormsTab {
    /// Returns true when the norms have just been put to use.
    pub(super) fn show(&mut self, ui: &mut Ui, database: &Database) -> bool {
        let card = Card::titled("Build local norms").description(DESCRIPTION);
        let built = card.show(ui, |ui| {
            self.show_form(ui, database);
            self.building.show(ui).cloned()
        });
        let Some(built) = built else {
            return false;
        };
        let file_name = self.form.whom.file_name();
        let pressed = Card::new().show(ui, |ui| self.show_norms(ui, &built));
        if let Some(path) = self.save_dialog.show(ui, "Save the norms as", |_| {}) {
            let built = Arc::clone(&built);
            self.save_dialog
                .job
                .start_with_database(ui.ctx(), database, move |database, _| {
                    norms::save(database, &built, &path)
                });
        }
        match pressed {
            Some(Action::Use) => {
                self.outcome = Some(norms::put_to_use(database, &built, &file_name));
                return true;
            }
            Some(Action::Save) => self.save_dialog.open(&file_name),
            None => {}
        }
        false
    }

    fn show_form(&mut self, ui: &mut Ui, database: &Database) {
        let study = &self.form.whom.study;
        self.choices.take_if(|(read_for, _)| read_for != study);
        let (_, choices) = self.choices.get_or_insert_with(|| {
            let selection = Selection {
                study: study.clone(),
                ..Selection::default()
            };
            (study.clone(), filter_choices(database, &selection))
        });
        let Some(choices) = kit::value_or_error(ui, choices) else {
            return;
        };
        let before = self.form.clone();
        self.form.show(ui, choices);
        if self.form != before {
            self.building.clear();
        }
        if Button::primary("Build").show(ui).clicked() {
            let form = self.form.clone();
            self.fit_index = 0;
            self.outcome = None;
            self.building
                .start_with_database(ui.ctx(), database, move |database, progress| {
                    norms::build(database, &form.whom, &form.options()?, progress).map(Arc::new)
                });
        }
    }

    fn show_norms(&mut self, ui: &mut Ui, built: &LocalNorms) -> Option<Action> {
        for note in &built.notes {
            kit::paragraph(ui, note);
        }
        let options = built.fits.iter().map(fit_name).enumerate();
        Field::new("Fit of").choice(ui, &mut self.fit_index, options);
        if let Some(fit) = built.fits.get(self.fit_index) {
            show_fit(ui, fit);
        }
        let pressed = ButtonRow::new()
            .button(Action::Use, Button::primary("Use them here"))
            .button(Action::Save, "Save as a file…")
            .show(ui);
        kit::show_outcome(ui, self.outcome.as_ref());
        pressed
    }
}

impl Form {
    fn show(&mut self, ui: &mut Ui, choices: &FilterChoices) {
        let whom = &mut self.whom;
        whom.group.take_if(|group| !choices.groups.contains(group));
        kit::columns(ui, 3, |columns| {
            let named = |names: &[String]| -> Vec<(String, String)> {
                names
                    .iter()
                    .map(|name| (name.clone(), name.clone()))
                    .collect()
            };
            Field::new("Study").placeholder("any").optional_choice(
                &mut columns[0],
                &mut whom.study,
                named(&choices.studies),
            );
            Field::new("Group of controls")
                .placeholder("everyone, patients too")
                .optional_choice(&mut columns[1], &mut whom.group, named(&choices.groups));
            Field::new("Source")
                .placeholder("who they were")
                .tooltip("Every result names it.")
                .text(&mut columns[2], &mut self.source);
        });
        kit::row(ui, |ui| {
            kit::muted(ui, "Allow for");
            for name in Predictor::NAMES {
                Field::new(*name).member_checkbox(ui, &mut self.predictors);
            }
        });
        Field::new("The sessions were imported from another program")
            .checkbox(ui, &mut self.is_imported);
        if self.is_imported {
            kit::row(ui, |ui| self.show_import_fields(ui));
        }
    }

    fn show_import_fields(&mut self, ui: &mut Ui) {
        let inputs = [
            InputMethod::Mouse,
            InputMethod::Touch,
            InputMethod::Keyboard,
            InputMethod::Wooden,
        ];
        Field::inline("Way of input", Width::Medium)
            .placeholder("as recorded")
            .optional_choice(
                ui,
                &mut self.input,
                inputs.map(|input| (input, input.name())),
            );
        Field::inline("The same test as", Width::Medium)
            .placeholder("none of ours")
            .name_choice(ui, &mut self.protocol, protocol::built_in_names());
    }

    fn options(&self) -> Result<NormOptions> {
        let mut predictors = Predictor::ALL.to_vec();
        predictors.retain(|predictor| self.predictors.iter().any(|name| name == predictor.name()));
        let mut options = NormOptions {
            source: self.source.clone(),
            predictors,
            imported_input: None,
            imported_protocol: None,
        };
        if self.is_imported {
            options.imported_input = self.input;
            options.imported_protocol = built_in(&self.protocol).transpose()?;
        }
        Ok(options)
    }
}

fn fit_name(fit: &NormFit) -> String {
    let reference = &fit.reference;
    format!(
        "{}: {}, {} input",
        reference.measure.label,
        reference.protocol.name,
        reference.input.name()
    )
}

fn show_fit(ui: &mut Ui, fit: &NormFit) {
    let reference = &fit.reference;
    let measure = reference.measure;
    if let Some(chart) = norms_chart(fit, PLOT_SIZE) {
        kit::figure(ui, &chart);
    }
    let text = match &reference.adjustment {
        Some(adjustment) => format!(
            "Expected: {}. The lines hold any other details at their means. Nobody outside the \
             sample's ages or education is judged.",
            adjustment.equation(measure)
        ),
        None => format!(
            "Mean {}, SD {}.",
            measure.format_statistic(reference.sample.mean),
            measure.format_statistic(reference.sample.sd)
        ),
    };
    kit::small(ui, text);
}
