//! Editing a protocol without a text editor.

mod arrange;
mod fields;

use std::io::Write;

use eframe::egui::{self, Button, RichText, Ui};

use crate::files::{self, safe_file_stem};
use crate::window::theme;
use crate::window::widgets::{self, SaveDialog, Task, Tone};
use arrange::Arranger;
use hanoi_core::protocol::{Protocol, ProtocolDraft};

const LIST_WIDTH: f32 = 190.0;
const ORIGIN: &str = "draft";

pub(super) enum Outcome {
    Close,
    Try(Box<Protocol>),
}

pub(super) struct Editor {
    draft: ProtocolDraft,
    /// None is the protocol as a whole.
    selected: Option<usize>,
    arranger: Arranger,
    /// The text that `checked` is of.
    text: String,
    checked: Task<Protocol>,
    /// What is on the disk, or else what the editor began with.
    kept: String,
    is_leaving: bool,
    saver: SaveDialog,
}

impl Editor {
    pub(super) fn new(model: &Protocol) -> Self {
        let (draft, (arranger, text, checked, is_leaving, saver)) =
            (ProtocolDraft::copy_of(model), Default::default());
        Self {
            kept: draft.text(),
            draft,
            selected: Some(0),
            arranger,
            text,
            checked,
            is_leaving,
            saver,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Outcome> {
        let outcome = widgets::scrolling(ui, "editor", |ui| {
            let outcome = self.header(ui);
            ui.horizontal_top(|ui| {
                ui.allocate_ui(egui::vec2(LIST_WIDTH, 0.0), |ui| {
                    widgets::card(ui, "", |ui| self.list(ui))
                });
                ui.vertical(|ui| {
                    match self.selected {
                        None => {
                            widgets::card(ui, "", |ui| fields::whole_protocol(ui, &mut self.draft))
                        }
                        Some(trial) => widgets::card(ui, "", |ui| {
                            self.arranger.show(ui, &mut self.draft, trial)
                        }),
                    }
                    if let Some(Err(error)) = self.checked.result() {
                        // The draft's lines mean nothing to someone who never sees its text.
                        let faults = error
                            .to_string()
                            .lines()
                            .map(|line| line.split_once(": ").map_or(line, |(_, fault)| fault))
                            .collect::<Vec<_>>()
                            .join("\n");
                        widgets::notice(ui, Tone::Bad, &faults);
                    }
                    if let Some(trial) = self.selected {
                        widgets::card(ui, "", |ui| fields::one_trial(ui, &mut self.draft, trial));
                    }
                });
            });
            outcome
        });
        let text = self.draft.text();
        if text != self.text {
            self.text = text.clone();
            self.checked
                .start(ui.ctx(), move |_| Ok(Protocol::parse(ORIGIN, &text)?));
        }
        outcome
    }

    /// Whether there are unsaved changes, in which case it asks about them.
    pub(super) fn objects_to_closing(&mut self) -> bool {
        self.is_leaving = self.kept != self.text;
        self.is_leaving
    }

    fn header(&mut self, ui: &mut Ui) -> Option<Outcome> {
        let valid = self
            .checked
            .result()
            .and_then(|checked| checked.as_ref().ok());
        let mut outcome = None;
        let back = widgets::page_title_with_back(ui, "Edit a protocol", "", "← Protocols", |ui| {
            if widgets::primary_button(ui, "Save as…", valid.is_some()).clicked() {
                self.saver.open(&format!(
                    "{}.toml",
                    safe_file_stem(valid.map_or("", |protocol| &protocol.name))
                ));
            }
            let trial_run = ui
                .add_enabled(
                    valid.is_some(),
                    Button::new("Try it").min_size([0.0, 40.0].into()),
                )
                .on_hover_text("Nothing is stored. Escape leads back.");
            outcome = valid
                .filter(|_| trial_run.clicked())
                .map(|protocol| Outcome::Try(Box::new(protocol.clone())));
        });
        ui.add_space(4.0);
        if let Some(path) = self.saver.show(ui, "Save the protocol as", |ui| {
            drop(widgets::small(
                ui,
                "To give it, choose From a file under New session.",
            ))
        }) {
            let text = self.text.clone();
            self.saver.job.start(ui.ctx(), move |_| {
                files::write_new(&path, |file| file.write_all(text.as_bytes()))
                    .map(|()| format!("Saved {}.", path.display()))
            });
        }
        if self.saver.is_open() && matches!(self.saver.job.result(), Some(Ok(_))) {
            self.kept = self.text.clone();
        }
        self.is_leaving = (self.is_leaving || back) && self.kept != self.text;
        if self.is_leaving {
            widgets::notice(
                ui,
                Tone::Caution,
                "There are changes that have not been saved.",
            );
            let (discard, stay) = ui
                .horizontal(|ui| {
                    (
                        ui.button("Discard them").clicked(),
                        ui.button("Keep editing").clicked(),
                    )
                })
                .inner;
            self.is_leaving = !stay;
            return discard.then_some(Outcome::Close).or(outcome);
        }
        back.then_some(Outcome::Close).or(outcome)
    }

    fn list(&mut self, ui: &mut Ui) {
        (
            ui.spacing_mut().item_spacing,
            ui.spacing_mut().button_padding,
            ui.spacing_mut().interact_size.y,
        ) = ([4.0, 2.0].into(), [8.0, 3.0].into(), 24.0);
        let names = (0..self.draft.trials.len()).map(|trial| {
            (
                Some(trial),
                format!("{}. {}", trial + 1, self.draft.text_of(trial, "id")),
            )
        });
        for (choice, name) in [(None, "Whole protocol".into())].into_iter().chain(names) {
            let text = RichText::new(name).font(theme::regular(14.0));
            let item = Button::selectable(self.selected == choice, (text, egui::Atom::grow()))
                .truncate()
                .min_size([ui.available_width(), 0.0].into());
            if ui.add(item).clicked() {
                self.selected = choice;
            }
        }
        let (Some(trial), count) = (self.selected, self.draft.trials.len()) else {
            return;
        };
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            for (label, other) in [
                ("Earlier", trial.checked_sub(1)),
                ("Later", Some(trial + 1).filter(|&next| next < count)),
            ] {
                if let (true, Some(other)) = (
                    ui.add_enabled(other.is_some(), Button::new(label))
                        .clicked(),
                    other,
                ) {
                    self.draft.trials.swap(trial, other);
                    self.selected = Some(other);
                }
            }
        });
        ui.horizontal(|ui| {
            if ui
                .button("Add")
                .on_hover_text("Adds a copy of this problem after it.")
                .clicked()
            {
                self.draft.duplicate(trial);
                self.selected = Some(trial + 1);
            }
            if ui.add_enabled(count > 1, Button::new("Remove")).clicked() {
                self.draft.trials.remove(trial);
                self.selected = Some(trial.min(count - 2));
            }
        });
    }
}
