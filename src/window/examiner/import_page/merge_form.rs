//! Merging another database into this one.

use std::mem;
use std::path::PathBuf;

use eframe::egui::Ui;

use crate::actions::merge::{Differences, MergeRules, SameCode, merge};
use crate::actions::{Access, Database, unlocking};
use crate::window::kit::{
    Button, ButtonRow, Field, Job, Memo, PathInput, PathKind, Width, columns, indented, muted,
};

const DEFAULT_PREFIX: &str = "B-";

const DIFFERENCES_OPTIONS: [(Option<Differences>, &str); 3] = [
    (None, "Stop and say which"),
    (Some(Differences::Keep), "Keep this database's"),
    (Some(Differences::Take), "Take the other's"),
];

pub(super) struct MergeForm {
    file: PathInput,
    needs_passphrase: Memo<Option<PathBuf>, bool>,
    passphrase: String,
    rules: MergeRules,
}

impl Default for MergeForm {
    fn default() -> Self {
        Self {
            file: PathInput::empty(PathKind::FileToOpen),
            needs_passphrase: Memo::default(),
            passphrase: String::new(),
            rules: MergeRules::default(),
        }
    }
}

impl MergeForm {
    pub(super) fn show(&mut self, ui: &mut Ui, database: &Database, merging: &mut Job<String>) {
        muted(
            ui,
            "Pools another laptop's or site's database into this one. It is only read, and a \
             repeat is safe.",
        );
        Field::new("Database, or a backup of one").path(ui, &mut self.file);
        self.show_passphrase_if_needed(ui, database);
        columns(ui, 2, |columns| {
            show_same_code_rule(&mut columns[0], &mut self.rules.same_code);
            Field::new("If details differ").radio(
                &mut columns[1],
                &mut self.rules.differences,
                DIFFERENCES_OPTIONS,
            );
        });
        let file = self.file.path();
        let button = Button::primary("Merge").enabled(file.is_some());
        let pressed = ButtonRow::new().button((), button).show_at_right(ui);
        if pressed.is_some()
            && let Some(file) = file
        {
            let rules = self.rules.clone();
            let passphrase = mem::take(&mut self.passphrase);
            merging.start_with_database(ui.ctx(), database, move |database, progress| {
                let other = unlocking::unlock_other(&Access::to(database), &file, &passphrase)?;
                merge(database, &[other], &rules, progress)
            });
        }
    }

    fn show_passphrase_if_needed(&mut self, ui: &mut Ui, database: &Database) {
        let file = self.file.path();
        let is_needed = self.needs_passphrase.get(file.clone(), || {
            file.is_some_and(|file| {
                unlocking::without_passphrase(&Access::to(database), &file).is_none()
            })
        });
        if *is_needed {
            Field::new("Its passphrase, or its recovery key").password(ui, &mut self.passphrase);
        }
    }
}

fn show_same_code_rule(ui: &mut Ui, rule: &mut SameCode) {
    // The last option holds the typed prefix, so that it stays selected while that is edited.
    let prefix = match rule {
        SameCode::Prefix(typed) => typed.clone(),
        SameCode::Ask | SameCode::SamePerson => DEFAULT_PREFIX.into(),
    };
    let options = [
        (SameCode::Ask, "Stop and list them"),
        (SameCode::SamePerson, "It is the same person"),
        (SameCode::Prefix(prefix), "It is another"),
    ];
    Field::new("If one code was given out in both").radio(ui, rule, options);
    if let SameCode::Prefix(prefix) = rule {
        indented(ui, |ui| {
            Field::inline("Prefix", Width::Short).text(ui, prefix)
        });
    }
}
