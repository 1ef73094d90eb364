//! Backups: where they go, making one, going back to one, and verifying the database.

use std::path::{Path, PathBuf};

use eframe::egui::{Button, RichText, Ui};

use crate::error::Result;
use crate::store::{Backup, NEWEST_KEPT, Occasion, Shelf, Store};
use crate::window::theme;
use crate::window::widgets::{self, Heading, PathField, Table, Task, Tone, Wanted};

pub(super) struct BackupsTab {
    shelf: Option<Shelf>,
    folder: PathField,
    choice: Option<Result<String>>,
    task: Task<String>,
    restorer: Restorer,
}

impl Default for BackupsTab {
    fn default() -> Self {
        let (shelf, choice, task, restorer) = Default::default();
        Self {
            shelf,
            folder: PathField::new(Wanted::Folder, Path::new("")),
            choice,
            task,
            restorer,
        }
    }
}

impl BackupsTab {
    /// True when the database has just been replaced.
    pub(super) fn show(&mut self, ui: &mut Ui, store: &Store) -> bool {
        let idle = !self.task.is_running();
        if !idle {
            self.restorer.backups = None;
        }
        widgets::card(ui, "The database", |ui| {
            widgets::muted(
                ui,
                &format!(
                    "{}\nIt is not encrypted, and nor are its backups. Turn on this computer's disk encryption.",
                    store.path().display()
                ),
            );
            ui.horizontal(|ui| {
                if ui.add_enabled(idle, Button::new("Back up now")).clicked() {
                    self.task.start_with(ui.ctx(), store, |store, _| {
                        Ok(format!(
                            "Wrote and verified {}.",
                            store.back_up(Occasion::Request)?.display()
                        ))
                    });
                }
                if ui
                    .add_enabled(idle, Button::new("Check every session"))
                    .clicked()
                {
                    self.task.start_with(ui.ctx(), store, Store::check);
                }
            });
            self.task.show_message(ui);
        });
        widgets::card(ui, "Where backups go", |ui| self.place(ui, store));
        !self.task.is_running() && self.restorer.show(ui, store.path())
    }

    fn place(&mut self, ui: &mut Ui, store: &Store) {
        let shelf = self.shelf.get_or_insert_with(|| store.shelf()).clone();
        widgets::muted(
            ui,
            &format!(
                "{}\nOne is made after every session. The last {NEWEST_KEPT} are kept, and the last of each month. Choose another disk, so that they outlive this one.",
                shelf.folder().display()
            ),
        );
        shelf
            .warning()
            .into_iter()
            .for_each(|warning| widgets::notice(ui, Tone::Caution, &warning));
        self.folder.show(ui, "Another folder");
        let row = ui.horizontal(|ui| {
            let chosen = ui
                .add_enabled(self.folder.path().is_some(), Button::new("Use this folder"))
                .clicked();
            (
                chosen,
                ui.add_enabled(
                    shelf.is_chosen(),
                    Button::new("Keep them beside the database"),
                )
                .clicked(),
            )
        });
        if let (true, _) | (_, true) = row.inner {
            self.choice = Some(shelf.choose(self.folder.path().filter(|_| row.inner.0).as_deref()));
            self.shelf = None;
        }
        show_outcome(ui, &self.choice);
    }
}

fn show_outcome(ui: &mut Ui, outcome: &Option<Result<String>>) {
    if let Some(message) = outcome
        .as_ref()
        .and_then(|outcome| widgets::or_notice(ui, outcome))
    {
        widgets::notice(ui, Tone::Good, message);
    }
}

/// The way back to a backup. It needs no database that opens.
pub(in crate::window) struct Restorer {
    backups: Option<Vec<Backup>>,
    file: PathField,
    to_confirm: Option<PathBuf>,
    outcome: Option<Result<String>>,
}

impl Default for Restorer {
    fn default() -> Self {
        Self {
            backups: None,
            file: PathField::new(Wanted::FileToOpen, Path::new("")),
            to_confirm: None,
            outcome: None,
        }
    }
}

fn occasion_words(occasion: Occasion) -> &'static str {
    match occasion {
        Occasion::Session => "After a session",
        Occasion::Request => "On request",
        Occasion::Erasure => "After an erasure",
        Occasion::Upgrade => "Before an upgrade",
        Occasion::Replaced => "The database as it was before a restore",
        Occasion::Lost => "The last of a database that went missing",
        Occasion::Damaged => "A damaged file that a restore replaced",
    }
}

impl Restorer {
    /// True when the database has just been replaced.
    pub(in crate::window) fn show(&mut self, ui: &mut Ui, database: &Path) -> bool {
        widgets::card(ui, "Go back to a backup", |ui| {
            show_outcome(ui, &self.outcome);
            let backups = self
                .backups
                .get_or_insert_with(|| Shelf::of(database).backups());
            if backups.is_empty() {
                widgets::muted(ui, "There is none yet.");
            } else {
                widgets::muted(ui, "Choose one. The newest is first.");
                let chosen = ui.scope(|ui| {
                    let table = Table::begin(
                        ui,
                        [Heading::text("Made", 1.0), Heading::text("Occasion", 2.0)],
                    );
                    let row = |backup: &&Backup| {
                        let cells = [
                            RichText::new(backup.when()).color(theme::ACCENT),
                            occasion_words(backup.reason).into(),
                        ];
                        table
                            .link(
                                ui,
                                &format!("Restore the backup of {}", backup.when()),
                                cells,
                            )
                            .clicked()
                    };
                    backups
                        .iter()
                        .filter(|backup| backup.reason != Occasion::Damaged)
                        .filter(row)
                        .last()
                });
                self.to_confirm = chosen
                    .inner
                    .map(|backup| backup.path.clone())
                    .or(self.to_confirm.take());
            }
            self.file.show(ui, "Or a backup from elsewhere");
            if ui
                .add_enabled(
                    self.file.path().is_some(),
                    Button::new("Restore this file…"),
                )
                .clicked()
            {
                self.to_confirm = self.file.path();
            }
        });
        let Some(backup) = self.to_confirm.clone() else {
            return false;
        };
        let (restore, cancel) = widgets::dialog(ui, "Go back to this backup?", 560.0, |ui| {
            widgets::muted(ui, &backup.display().to_string());
            ui.label("Whatever was recorded since will no longer be in the database. The file that is replaced is kept among the backups, and Import can merge its sessions back in.");
            widgets::confirm_or_cancel(ui, "Restore", true)
        });
        if restore || cancel {
            (self.to_confirm, self.backups) = (None, None);
        }
        if restore {
            // Not in the background: no page may use the database while it changes.
            self.outcome = Some(Store::restore(database, &backup));
        }
        restore && self.outcome.as_ref().is_some_and(Result::is_ok)
    }
}
