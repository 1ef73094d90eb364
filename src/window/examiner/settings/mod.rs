//! The site's own choices: the examiner's PIN, reference values, languages, markers and backups.

mod backups;
mod languages;
mod markers;

use std::path::Path;

use eframe::egui::{Button, Ui};

use crate::error::Result;
use crate::research::assessment::ControlGroup;
use crate::store::Store;
use crate::window::widgets::{self, PathField, Tone, Wanted};
use hanoi_core::text::counted;

pub(in crate::window) use backups::Restorer;

struct Stored {
    has_pin: bool,
    files: Vec<String>,
    controls: Vec<ControlGroup>,
    groups: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Clinic,
    Languages,
    Markers,
    Backups,
}

pub(super) struct Settings {
    tab: Tab,
    backups: backups::BackupsTab,
    languages: languages::LanguagesTab,
    markers: markers::MarkersTab,
    stored: Option<Result<Stored>>,
    pin: [String; 2],
    file: PathField,
    group: usize,
    within_years: [Option<f64>; 2],
    /// How the last change went, and in which card.
    outcome: Option<(usize, Result<String>)>,
}

impl Default for Settings {
    fn default() -> Self {
        let (stored, pin, group, within_years, outcome) = Default::default();
        Self {
            tab: Tab::Clinic,
            backups: Default::default(),
            languages: Default::default(),
            markers: Default::default(),
            stored,
            pin,
            file: PathField::new(Wanted::FileToOpen, Path::new("")),
            group,
            within_years,
            outcome,
        }
    }
}

fn read(store: &Store) -> Result<Stored> {
    let files = store
        .reference_files()?
        .into_iter()
        .map(|(name, _)| name)
        .collect();
    Ok(Stored {
        has_pin: store.has_pin(),
        files,
        controls: store.control_groups()?,
        groups: store.groups(None, false)?,
    })
}

/// A line with a button to remove it. True when that is pressed.
fn removable(ui: &mut Ui, text: &str) -> bool {
    let row = ui.horizontal(|ui| {
        (
            ui.button("Remove").clicked(),
            ui.add(eframe::egui::Label::new(text).truncate()),
        )
    });
    row.inner.0
}

impl Settings {
    /// True when the database has just been replaced by a backup.
    pub(super) fn show(&mut self, ui: &mut Ui, store: &Store) -> bool {
        let mut restored = false;
        type Card = fn(&mut Settings, &mut Ui, &Store, &Stored) -> Option<Result<String>>;
        let cards: [(&str, Card); 3] = [
            ("Examiner's PIN", Self::pin),
            ("Reference values from a file", Self::files),
            ("Reference values from your own controls", Self::controls),
        ];
        let (stored, mut changed) = (self.stored.take().unwrap_or_else(|| read(store)), false);
        widgets::scrolling(ui, "settings", |ui| {
            widgets::page_title(ui, "Settings", "");
            widgets::tabs(
                ui,
                &mut self.tab,
                &[
                    (Tab::Clinic, "PIN and reference values"),
                    (Tab::Languages, "Languages"),
                    (Tab::Markers, "EEG markers"),
                    (Tab::Backups, "Backups"),
                ],
            );
            match self.tab {
                Tab::Languages => return self.languages.show(ui, store),
                Tab::Markers => return self.markers.show(ui, store),
                Tab::Backups => return restored = self.backups.show(ui, store),
                Tab::Clinic => {}
            }
            let Some(stored) = widgets::or_notice(ui, &stored) else {
                return;
            };
            for (place, (title, card)) in cards.into_iter().enumerate() {
                widgets::card(ui, title, |ui| {
                    if let Some(outcome) = card(self, ui, store, stored) {
                        (self.outcome, changed) = (Some((place, outcome)), true);
                        ui.request_repaint();
                    }
                    if let Some(message) = self
                        .outcome
                        .as_ref()
                        .filter(|(card, _)| *card == place)
                        .and_then(|(_, outcome)| widgets::or_notice(ui, outcome))
                    {
                        widgets::notice(ui, Tone::Good, message);
                    }
                });
            }
        });
        self.stored = (!changed && !restored).then_some(stored);
        if restored {
            self.markers = Default::default();
        }
        restored
    }

    fn pin(&mut self, ui: &mut Ui, store: &Store, stored: &Stored) -> Option<Result<String>> {
        let state = if stored.has_pin {
            "A PIN is set."
        } else {
            "No PIN is set."
        };
        widgets::muted(
            ui,
            &format!(
                "{state} It is asked for on leaving the participant's screen. It does not encrypt the data, or stop anyone from starting another copy."
            ),
        );
        let row = ui.horizontal(|ui| {
            for (label, typed) in ["New PIN", "Again"].into_iter().zip(&mut self.pin) {
                let label = ui.label(label);
                ui.add(
                    widgets::text_box(typed, "")
                        .password(true)
                        .desired_width(110.0),
                )
                .labelled_by(label.id);
            }
            (
                ui.add_enabled(!self.pin[0].is_empty(), Button::new("Set the PIN"))
                    .clicked(),
                ui.add_enabled(stored.has_pin, Button::new("Remove the PIN"))
                    .clicked(),
            )
        });
        widgets::small(
            ui,
            &format!(
                "If it is forgotten, delete the file {}. No data is lost.",
                store.pin_path().display()
            ),
        );
        match row.inner {
            (true, _) => Some(match std::mem::take(&mut self.pin) {
                [first, second] if first == second => {
                    store.set_pin(&first).map(|()| "The PIN is set.".into())
                }
                _ => Err("The two differ. Type the same PIN twice.".to_owned().into()),
            }),
            (_, remove) => {
                remove.then(|| store.remove_pin().map(|()| "The PIN is removed.".into()))
            }
        }
    }

    fn files(&mut self, ui: &mut Ui, store: &Store, stored: &Stored) -> Option<Result<String>> {
        widgets::muted(
            ui,
            "Hanoi Lab has no norms. Load yours from a CSV file with the columns source, protocol, input, score, n, mean and sd. The manual has those for change, age and education.",
        );
        let removed = stored
            .files
            .iter()
            .filter(|name| removable(ui, name))
            .last();
        self.file.show(ui, "File of reference values");
        let clicked = ui
            .add_enabled(self.file.path().is_some(), Button::new("Load the file"))
            .clicked();
        let load = self.file.path().filter(|_| clicked);
        let loaded = load.map(|path| {
            store
                .load_reference_file(&path)
                .map(|rows| format!("Loaded {}.", counted(rows, "row")))
        });
        loaded.or(removed.map(|name| {
            store
                .remove_reference_file(name)
                .map(|()| format!("Removed {name}."))
        }))
    }

    fn controls(&mut self, ui: &mut Ui, store: &Store, stored: &Stored) -> Option<Result<String>> {
        widgets::muted(
            ui,
            "Each participant is compared with the members of a group who had the same protocol and way of input, leaving themselves out.",
        );
        let describe = |controls: &ControlGroup| {
            let bands = [
                ("age", controls.age_within_years),
                ("education", controls.education_within_years),
            ];
            let bands: String = bands
                .into_iter()
                .filter_map(|(what, years)| {
                    Some(format!(", {what} within {}", counted(years?, "year")))
                })
                .collect();
            format!("The group {}{bands}", controls.group)
        };
        if let Some(controls) = stored
            .controls
            .iter()
            .filter(|controls| removable(ui, &describe(controls)))
            .last()
        {
            return Some(
                store
                    .remove_control_group(&controls.group)
                    .map(|()| "Removed.".into()),
            );
        }
        let Some(group) = stored
            .groups
            .get(self.group.min(stored.groups.len().saturating_sub(1)))
        else {
            widgets::small(
                ui,
                "Nobody is in a group yet. Give your controls one, under Participants.",
            );
            return None;
        };
        let row = ui.horizontal(|ui| {
            widgets::choice(
                ui,
                "Group",
                140.0,
                &mut self.group,
                stored.groups.iter().enumerate(),
            );
            widgets::optional_number(
                ui,
                "Age within",
                &mut self.within_years[0],
                10.0,
                0.0..=100.0,
            );
            widgets::optional_number(
                ui,
                "Education within",
                &mut self.within_years[1],
                3.0,
                0.0..=40.0,
            );
            ui.button("Use it").clicked()
        });
        let [age_within_years, education_within_years] = self
            .within_years
            .map(|years| years.map(|years| years.round() as u8));
        let controls = ControlGroup {
            group: group.clone(),
            age_within_years,
            education_within_years,
        };
        row.inner.then(|| {
            store
                .set_control_group(&controls)
                .map(|()| format!("{} is in use.", describe(&controls)))
        })
    }
}
