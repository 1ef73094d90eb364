//! Adding and removing the examiners of a protected database, and changing a passphrase.

use eframe::egui::Ui;
use hanoi_core::text::quoted;

use crate::actions::examiners::{self, NewPassphrase};
use crate::actions::{Database, unlocking};
use crate::error::{Error, Result};
use crate::window::kit::{self, Button, ButtonRow, Card, Dialog, Field, Notice};

#[derive(Default)]
pub(super) struct ExaminersCard {
    /// It is `None` when the key file has to be read again.
    names: Option<Vec<String>>,
    form: Option<Form>,
    message: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Task {
    Add,
    Remove,
    ChangePassphrase,
}

struct Form {
    task: Task,
    name: String,
    new_passphrase: NewPassphrase,
    /// That of whoever is signed in, since the window may have been left unlocked.
    own_passphrase: String,
    error: Option<Error>,
}

impl ExaminersCard {
    pub(super) fn show(&mut self, ui: &mut Ui, database: &Database) {
        Card::titled("Examiners")
            .description("Each has a passphrase of their own, and the audit trail names them. All see the same data.")
            .show(ui, |ui| self.show_list(ui, database));
        self.show_form(ui, database);
    }

    fn show_list(&mut self, ui: &mut Ui, database: &Database) {
        let names = self
            .names
            .get_or_insert_with(|| examiners::names(database).unwrap_or_default());
        if names.is_empty() {
            Notice::caution("Only the recovery key opens this database. Add an examiner.").show(ui);
        }
        for name in names.iter() {
            if let Some(task) = show_examiner(ui, database, name, names.len() > 1) {
                self.form = Some(Form::new(task, name));
            }
        }
        if Button::new("Add an examiner…").show(ui).clicked() {
            self.form = Some(Form::new(Task::Add, ""));
        }
        if let Some(message) = &self.message {
            Notice::good_unless_it_warns(message).show(ui);
        }
    }

    fn show_form(&mut self, ui: &Ui, database: &Database) {
        let Some(form) = &mut self.form else {
            return;
        };
        let response = form.dialog().show(ui, |ui| form.show_fields(ui, database));
        if response.cancelled {
            self.form = None;
        } else if response.pressed.is_some() || response.inner {
            match form.perform(database) {
                Ok(message) => {
                    *self = Self {
                        message: Some(message),
                        ..Self::default()
                    };
                }
                Err(error) => {
                    form.error = Some(error);
                    clear_if_mistyped(&mut form.new_passphrase);
                }
            }
        }
    }
}

fn show_examiner(ui: &mut Ui, database: &Database, name: &str, can_remove: bool) -> Option<Task> {
    let mut buttons = ButtonRow::new();
    if examiners::can_change_passphrase(database, name) {
        let change = Button::new("Change passphrase…")
            .accessible_name(format!("Change the passphrase of {name}"));
        buttons = buttons.button(Task::ChangePassphrase, change);
    }
    let remove = Button::new("Remove…").accessible_name(format!("Remove {name}"));
    let is_signed_in = unlocking::signed_in_examiner(database) == Some(name);
    let note = if is_signed_in { " (you)" } else { "" };
    buttons
        .button(Task::Remove, remove.enabled(can_remove))
        .show_beside(ui, |ui| {
            kit::one_line(ui, format!("{name}{note}"));
        })
}

impl Form {
    fn new(task: Task, name: &str) -> Self {
        Self {
            task,
            name: name.into(),
            new_passphrase: NewPassphrase::default(),
            own_passphrase: String::new(),
            error: None,
        }
    }

    fn dialog(&self) -> Dialog<()> {
        let name = quoted(&self.name);
        let (title, button) = match self.task {
            Task::Add => ("Add an examiner".into(), Button::primary("Add")),
            Task::Remove => (format!("Remove {name}?"), Button::danger("Remove")),
            Task::ChangePassphrase => (
                format!("A new passphrase for {name}"),
                Button::primary("Change it"),
            ),
        };
        Dialog::new(title)
            .wide()
            .error(self.error.as_ref())
            .button((), button)
    }

    /// Returns true when Enter is pressed in the last field.
    fn show_fields(&mut self, ui: &mut Ui, database: &Database) -> bool {
        let label = match unlocking::signed_in_examiner(database) {
            Some(name) => format!("Present passphrase of {name}"),
            None => "Recovery key".into(),
        };
        let own = Field::new(label).password(ui, &mut self.own_passphrase);
        if self.own_passphrase.is_empty() {
            kit::focus_if_nothing_is(ui, &own);
        }
        match self.task {
            Task::Add => {
                Field::new("New examiner's name").text(ui, &mut self.name);
                show_new_passphrase(ui, &mut self.new_passphrase)
            }
            Task::ChangePassphrase => show_new_passphrase(ui, &mut self.new_passphrase),
            Task::Remove => {
                kit::paragraph(
                    ui,
                    "Their passphrase will no longer open the database or its backups here. Copies \
                     that have been taken elsewhere do not change.",
                );
                kit::was_entered(ui, &own)
            }
        }
    }

    fn perform(&mut self, database: &Database) -> Result<String> {
        // Hidden letters cannot be corrected, so a wrong passphrase is cleared.
        unlocking::confirm(database, &self.own_passphrase)
            .inspect_err(|_| self.own_passphrase.clear())?;
        match self.task {
            Task::Add => examiners::add(database, &self.name, &self.new_passphrase),
            Task::Remove => examiners::remove(database, &self.name),
            Task::ChangePassphrase => {
                examiners::change_passphrase(database, &self.name, &self.new_passphrase)
            }
        }
    }
}

/// Returns true when Enter is pressed in the second field.
pub(super) fn show_new_passphrase(ui: &mut Ui, passphrase: &mut NewPassphrase) -> bool {
    kit::columns(ui, 2, |columns| {
        let first = Field::new("New passphrase")
            .hint("Four unrelated words make a good one.")
            .password(&mut columns[0], &mut passphrase.typed);
        let second =
            Field::new("The same again").password(&mut columns[1], &mut passphrase.typed_again);
        if kit::was_entered(&columns[0], &first) {
            second.request_focus();
        }
        kit::was_entered(&columns[1], &second)
    })
}

/// Hidden letters cannot be corrected, so two that differ are typed afresh.
pub(super) fn clear_if_mistyped(passphrase: &mut NewPassphrase) {
    if passphrase.typed != passphrase.typed_again {
        *passphrase = NewPassphrase::default();
    }
}
