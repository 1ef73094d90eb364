//! Choosing a built-in protocol, or a file.

use std::path::{Path, PathBuf};

use eframe::egui::{self, Ui};

use crate::formats::toml_files::load_protocol;
use crate::window::widgets::{self, PathField, Task, Wanted};
use hanoi_core::protocol::{DEFAULT_PROTOCOL, Protocol, built_in_names};

const FROM_FILE: &str = "From a file…";

pub(super) struct ProtocolPicker {
    /// A built-in's name, or `FROM_FILE`.
    choice: &'static str,
    file: PathField,
    /// Checking may search millions of states, so it has a thread.
    loaded: Task<Protocol>,
    stale: bool,
}

impl Default for ProtocolPicker {
    fn default() -> Self {
        Self {
            choice: DEFAULT_PROTOCOL,
            file: PathField::new(Wanted::FileToOpen, Path::new("")),
            loaded: Task::default(),
            stale: true,
        }
    }
}

impl ProtocolPicker {
    /// The choice, once it has passed its check.
    pub(super) fn protocol(&mut self) -> Option<&Protocol> {
        self.loaded.result()?.as_ref().ok()
    }

    /// Reads the file again, in case it has been edited.
    pub(super) fn refresh(&mut self) {
        self.stale = true;
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        let label = widgets::caption(ui, "Protocol");
        let list = egui::ComboBox::from_id_salt(label.id)
            .selected_text(self.choice)
            .width(ui.available_width())
            .height(420.0);
        let list = list.show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for name in built_in_names().chain([FROM_FILE]) {
                self.stale |= ui.selectable_value(&mut self.choice, name, name).clicked();
            }
        });
        list.response.labelled_by(label.id);
        if self.choice == FROM_FILE {
            self.stale |= self.file.show(ui, "Protocol file");
            // Coming back to the window is when a file edited elsewhere has changed.
            self.stale |=
                ui.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        }
        if std::mem::take(&mut self.stale) {
            match if self.choice == FROM_FILE {
                self.file.path()
            } else {
                Some(PathBuf::from(self.choice))
            } {
                Some(source) => self.loaded.start(ui.ctx(), move |_| load_protocol(&source)),
                None => self.loaded.clear(),
            }
        }
        if let Some(protocol) = self.loaded.show(ui) {
            describe(ui, protocol);
        }
    }
}

fn describe(ui: &mut Ui, protocol: &Protocol) {
    let facts = [protocol.length.clone(), protocol.outline()]
        .into_iter()
        .filter(|fact| !fact.is_empty());
    ui.label(
        egui::RichText::new(facts.collect::<Vec<_>>().join(" · "))
            .font(crate::window::theme::strong(14.0)),
    );
    if !protocol.purpose.is_empty() {
        ui.label(&protocol.purpose);
    }
    if !protocol.source.is_empty() {
        widgets::small(ui, &protocol.source);
    }
}
