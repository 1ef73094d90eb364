//! Who can get at the data: encryption, the examiners, the lock and the PIN.

use std::path::PathBuf;

use eframe::egui::Ui;
use hanoi_core::text::counted;

use super::examiners::ExaminersCard;
use super::pin::PinCard;
use super::protect_dialog::ProtectDialog;
use crate::actions::{Database, preferences, protection};
use crate::error::Error;
use crate::window::kit::{self, Answer, Button, Card, Confirm, Field, Job, Notice, Width};

const IDLE_CHOICES_MINUTES: [u32; 7] = [1, 2, 5, 10, 15, 30, 60];

#[derive(Default)]
pub(super) struct ProtectionTab {
    dialog: Option<ProtectDialog>,
    /// It is `None` when the folders have to be read again.
    plain_copies: Option<Vec<PathBuf>>,
    is_asking_to_delete: bool,
    /// Encrypting or deleting the plain copies.
    backup_work: Job<String>,
    idle_error: Option<Error>,
    examiners: ExaminersCard,
    pin: PinCard,
}

impl ProtectionTab {
    pub(super) fn begin_protecting(&mut self) {
        self.dialog = Some(ProtectDialog::default());
    }

    pub(super) fn show(&mut self, ui: &mut Ui, database: &mut Database) {
        if protection::is_on(database) {
            Card::titled("This database is protected")
                .description("It is encrypted, and so is every backup that is made of it. Exports and reports are not.")
                .show(ui, |ui| {
                    self.show_plain_copies(ui, database);
                    self.show_idle_choice(ui, database);
                });
            self.examiners.show(ui, database);
        } else {
            self.show_offer(ui);
        }
        self.pin.show(ui, database);
        if ProtectDialog::show(&mut self.dialog, ui, database) {
            self.backup_work
                .start_with_database(ui.ctx(), database, protection::encrypt_backups);
        }
    }

    fn show_offer(&mut self, ui: &mut Ui) {
        let card = Card::titled("This database is not protected").description(
            "Anyone who gets this computer, or a backup, can read it. Protecting it encrypts it and \
             its backups, and gives each examiner a passphrase that unlocks the window.",
        );
        if card.show(ui, |ui| {
            Button::primary("Protect this database…").show(ui).clicked()
        }) {
            self.begin_protecting();
        }
    }

    fn show_plain_copies(&mut self, ui: &mut Ui, database: &Database) {
        if let Some(message) = self.backup_work.show(ui) {
            Notice::good_unless_it_warns(message).show(ui);
        }
        if self.backup_work.is_running() {
            self.plain_copies = None;
            return;
        }
        let copies = self
            .plain_copies
            .get_or_insert_with(|| protection::plain_copies(database));
        if copies.is_empty() {
            return;
        }
        Notice::caution(protection::plain_copies_warning(copies).join("\n")).show(ui);
        self.is_asking_to_delete |= Button::new("Delete these copies…").show(ui).clicked();
        if !self.is_asking_to_delete {
            return;
        }
        let question = format!("Delete {}?", counted(copies.len(), "plain backup"));
        let explanation = "A new, encrypted backup is made first. A copy that has data which this database lacks \
             is kept. The deleted files cannot be brought back.";
        let answer = Confirm::new(question, explanation, Button::danger("Delete")).show(ui);
        self.is_asking_to_delete = answer == Answer::Pending;
        if answer == Answer::Confirmed {
            self.backup_work
                .start_with_database(ui.ctx(), database, |database, _| {
                    protection::delete_plain_copies(database)
                });
        }
    }

    fn show_idle_choice(&mut self, ui: &mut Ui, database: &Database) {
        let stored = preferences::idle_minutes(database);
        let mut minutes = stored;
        let choices = IDLE_CHOICES_MINUTES.map(|minutes| (minutes, counted(minutes, "minute")));
        Field::inline("Lock the window when it is left for", Width::Medium).choice(
            ui,
            &mut minutes,
            choices,
        );
        kit::small(
            ui,
            "It never locks during a session. If a session lasts longer than this, the window locks after it.",
        );
        if minutes != stored {
            self.idle_error = preferences::set_idle_minutes(database, minutes).err();
        }
        kit::show_error(ui, self.idle_error.as_ref());
    }
}
