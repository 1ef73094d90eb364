//! Choosing the groups whose members serve as reference values.

use eframe::egui::Ui;
use hanoi_core::text::counted;

use super::show_removable;
use crate::actions::{Database, participants, references};
use crate::error::Result;
use crate::research::assessment::ControlGroup;
use crate::window::kit::{Button, Card, Field, Width, row, show_outcome, small, value_or_error};

const DESCRIPTION: &str = "Each participant is compared with the members of a group who had the \
    same protocol and way of input, leaving themselves out.";
const NO_GROUPS_ADVICE: &str =
    "Nobody is in a group yet. Give your controls one, under Participants.";

const USUAL_AGE_BAND_YEARS: u8 = 10;
const MAX_AGE_BAND_YEARS: u8 = 100;
const USUAL_EDUCATION_BAND_YEARS: u8 = 3;
const MAX_EDUCATION_BAND_YEARS: u8 = 40;

enum Action {
    Use(ControlGroup),
    Remove { group: String },
}

#[derive(Default)]
pub(super) struct ControlGroupsCard {
    /// It is `None` when the database has to be read again.
    groups: Option<Result<Groups>>,
    form: Form,
    outcome: Option<Result<String>>,
}

struct Groups {
    in_use: Vec<ControlGroup>,
    /// The groups of blinded studies are not offered.
    offered: Vec<String>,
}

#[derive(Default)]
struct Form {
    group: String,
    age_within_years: Option<u8>,
    education_within_years: Option<u8>,
}

impl ControlGroupsCard {
    pub(super) fn show(&mut self, ui: &mut Ui, database: &Database) {
        let card = Card::titled("Reference values from your own controls").description(DESCRIPTION);
        card.show(ui, |ui| {
            if let Some(action) = self.show_controls(ui, database) {
                self.outcome = Some(perform(action, database));
                self.groups = None;
                ui.request_repaint();
            }
            show_outcome(ui, self.outcome.as_ref());
        });
    }

    fn show_controls(&mut self, ui: &mut Ui, database: &Database) -> Option<Action> {
        let groups = self.groups.get_or_insert_with(|| read_groups(database));
        let groups = value_or_error(ui, groups)?;
        let mut action = None;
        for controls in &groups.in_use {
            if show_removable(ui, &describe(controls)) {
                let group = controls.group.clone();
                action = Some(Action::Remove { group });
            }
        }
        if let Some(controls) = self.form.show(ui, &groups.offered) {
            action = Some(Action::Use(controls));
        }
        action
    }
}

impl Form {
    /// Returns the choice when its button is pressed.
    fn show(&mut self, ui: &mut Ui, offered: &[String]) -> Option<ControlGroup> {
        let Some(first) = offered.first() else {
            small(ui, NO_GROUPS_ADVICE);
            return None;
        };
        if !offered.contains(&self.group) {
            self.group = first.clone();
        }
        row(ui, |ui| self.show_fields(ui, offered));
        if !Button::new("Use it").show(ui).clicked() {
            return None;
        }
        Some(ControlGroup {
            group: self.group.clone(),
            age_within_years: self.age_within_years,
            education_within_years: self.education_within_years,
        })
    }

    fn show_fields(&mut self, ui: &mut Ui, offered: &[String]) {
        Field::inline("Group", Width::Medium).name_choice(ui, &mut self.group, offered);
        Field::new("Age within")
            .tooltip("In years.")
            .optional_number(
                ui,
                &mut self.age_within_years,
                USUAL_AGE_BAND_YEARS,
                0..=MAX_AGE_BAND_YEARS,
            );
        Field::new("Education within")
            .tooltip("In years.")
            .optional_number(
                ui,
                &mut self.education_within_years,
                USUAL_EDUCATION_BAND_YEARS,
                0..=MAX_EDUCATION_BAND_YEARS,
            );
    }
}

fn read_groups(database: &Database) -> Result<Groups> {
    Ok(Groups {
        in_use: references::control_groups(database)?,
        offered: participants::visible_groups(database)?,
    })
}

fn perform(action: Action, database: &Database) -> Result<String> {
    match action {
        Action::Use(controls) => {
            references::set_control_group(database, &controls)?;
            Ok(format!("{} is in use.", describe(&controls)))
        }
        Action::Remove { group } => {
            references::remove_control_group(database, &group)?;
            Ok("Removed.".into())
        }
    }
}

fn describe(controls: &ControlGroup) -> String {
    let mut text = format!("The group {}", controls.group);
    if let Some(years) = controls.age_within_years {
        text += &format!(", age within {}", counted(years, "year"));
    }
    if let Some(years) = controls.education_within_years {
        text += &format!(", education within {}", counted(years, "year"));
    }
    text
}
