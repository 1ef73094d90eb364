//! The audit trail: who did what and when, to filter, read and save.

use eframe::egui::Ui;
use hanoi_core::text::quoted;

use crate::actions::Database;
use crate::actions::audit::{self, AuditEntry, AuditFilter, AuditKind};
use crate::actions::export::save_audit_trail;
use crate::formats::report::words;
use crate::window::kit::{
    self, Card, Column, Dialog, Field, Job, Memo, Page, PageHeader, SaveDialog, Table,
};

const MAX_ENTRIES_SHOWN: usize = 200;

#[derive(Default)]
pub(super) struct AuditPage {
    trail: Job<Vec<AuditEntry>>,
    filter: AuditFilter,
    first_day: String,
    last_day: String,
    /// Where in the trail the entries that pass the filter are, the newest first.
    passing: Memo<AuditFilter, Vec<usize>>,
    opened: Option<AuditEntry>,
    save_dialog: SaveDialog,
}

impl AuditPage {
    pub(super) fn show(&mut self, ui: &mut Ui, database: &Database) {
        self.trail
            .start_if_idle(ui.ctx(), database, |database, _| audit::trail(database));
        Page::new("audit").show(ui, |ui| {
            let pressed = PageHeader::new("Audit trail")
                .subtitle("Every change to the data, and every time that any went out")
                .button((), "Save these entries…")
                .show(ui);
            if pressed.is_some() {
                self.save_dialog.open("audit trail.csv");
            }
            Card::new().show(ui, |ui| self.show_filter(ui));
            self.show_entries(ui);
        });
        self.show_save_dialog(ui, database);
        if self
            .opened
            .as_ref()
            .is_some_and(|entry| show_details(ui, entry))
        {
            self.opened = None;
        }
    }

    fn show_filter(&mut self, ui: &mut Ui) {
        let kinds = AuditKind::ALL.iter().map(|&kind| (kind, kind_title(kind)));
        let day_field = |label| Field::new(label).placeholder("YYYY-MM-DD");
        kit::columns(ui, 4, |columns| {
            Field::new("Search")
                .placeholder("A code, name or word")
                .text(&mut columns[0], &mut self.filter.words);
            Field::new("Kind")
                .placeholder("Everything")
                .optional_choice(&mut columns[1], &mut self.filter.kind, kinds);
            day_field("From").text(&mut columns[2], &mut self.first_day);
            day_field("To").text(&mut columns[3], &mut self.last_day);
        });
        let days = self.filter.set_typed_days(&self.first_day, &self.last_day);
        kit::show_error(ui, days.err().as_ref());
    }

    fn show_entries(&mut self, ui: &mut Ui) {
        let Some(trail) = self.trail.show(ui) else {
            return;
        };
        let passing = self.passing.get(self.filter.clone(), || {
            let newest_first = (0..trail.len()).rev();
            newest_first
                .filter(|&index| self.filter.passes(&trail[index]))
                .collect()
        });
        let clicked = Card::new().show(ui, |ui| {
            kit::muted(ui, count_text(passing.len(), trail.len()));
            show_table(ui, passing.iter().map(|&index| &trail[index]))
        });
        if let Some(entry) = clicked {
            self.opened = Some(entry.clone());
        }
    }

    fn show_save_dialog(&mut self, ui: &Ui, database: &Database) {
        let dialog = &mut self.save_dialog;
        let was_open = dialog.is_open();
        let path = dialog.show(ui, "Save the entries as", |ui| {
            kit::small(
                ui,
                "The file is not encrypted. It holds codes, and earlier details and notes.",
            );
        });
        if let Some(path) = path {
            let filter = self.filter.clone();
            dialog
                .job
                .start_with_database(ui.ctx(), database, move |database, _| {
                    save_audit_trail(database, &filter, &path)?;
                    Ok(format!("Saved {}.", path.display()))
                });
        }
        // Saving has an entry of its own.
        if was_open && !dialog.is_open() {
            self.trail.clear();
            self.passing = Memo::default();
        }
    }
}

fn count_text(passing_count: usize, total_count: usize) -> String {
    if total_count == 0 {
        return "Nothing has been done yet.".into();
    }
    let count = format!("Entries: {passing_count} of {total_count}");
    if passing_count > MAX_ENTRIES_SHOWN {
        return format!(
            "{count}. These are the newest {MAX_ENTRIES_SHOWN}. Filter or save them to see more."
        );
    }
    count
}

/// Returns the entry that was clicked.
fn show_table<'a>(
    ui: &mut Ui,
    entries: impl Iterator<Item = &'a AuditEntry>,
) -> Option<&'a AuditEntry> {
    let columns = [
        Column::text("When", 1.5),
        Column::text("Who", 1.1),
        Column::text("What", 3.4),
        Column::text("Before", 1.6),
    ];
    let table = Table::begin(ui, columns);
    let mut clicked = None;
    for entry in entries.take(MAX_ENTRIES_SHOWN) {
        let time = words::audit_time(&entry.stamp.made_at);
        let before = entry.before.lines().next().unwrap_or_default();
        let what = describe(entry);
        let cells = [&time, entry.stamp.who(), &what, before];
        if table.link(ui, &what, cells).clicked() {
            clicked = Some(entry);
        }
    }
    clicked
}

/// An entry's own words may be another database's, or have a code that is someone else's now.
fn describe(entry: &AuditEntry) -> String {
    let place = if entry.stamp.is_merged {
        "Elsewhere: "
    } else {
        ""
    };
    let code = quoted(&entry.present_code);
    if entry.present_code.is_empty() || entry.change.contains(&code) {
        return format!("{place}{}", entry.change);
    }
    format!("{place}{} (here and now {code})", entry.change)
}

/// Returns true when the dialog is closed.
fn show_details(ui: &Ui, entry: &AuditEntry) -> bool {
    let stamp = &entry.stamp;
    let what = describe(entry);
    let parts = [
        ("What", what.as_str()),
        ("Reason", &entry.reason),
        ("Before", &entry.before),
        ("Examiner", &stamp.examiner),
        ("Account on the computer", &stamp.account),
        ("Session", entry.session_uid.as_deref().unwrap_or_default()),
        ("Hash of the trail up to here", &entry.chain_sha256),
    ];
    let dialog = Dialog::<()>::new(words::audit_time(&stamp.made_at));
    let response = dialog.wide().cancel_label("Close").show(ui, |ui| {
        for (name, value) in parts {
            if !value.is_empty() {
                kit::caption(ui, name);
                kit::paragraph(ui, value);
            }
        }
    });
    response.cancelled
}

fn kind_title(kind: AuditKind) -> &'static str {
    match kind {
        AuditKind::Record => "Records",
        AuditKind::Group => "Groups",
        AuditKind::Session => "Sessions and notes",
        AuditKind::Filing => "Moves and marks",
        AuditKind::DataIn => "Data in",
        AuditKind::DataOut => "Data out",
        AuditKind::Setting => "Settings",
        AuditKind::Access => "Access",
    }
}
