//! Saving the graph that is on the screen.

use std::sync::Arc;

use eframe::egui::{self, Ui};

use crate::export::{Drawing, Overlay};
use crate::files::documents_folder;
use crate::graph::{Graph, MAX_STATES, View};
use crate::ui::widgets::{self, PathField, Task, Wanted};

pub(super) struct GraphSaver {
    is_open: bool,
    file: PathField,
    task: Task<String>,
}

impl Default for GraphSaver {
    fn default() -> Self {
        Self {
            is_open: false,
            file: PathField::new(Wanted::FileToSave, &documents_folder().join("state-graph.svg")),
            task: Task::default(),
        }
    }
}

impl GraphSaver {
    /// A button, and the dialog that it opens.
    pub(super) fn show(&mut self, ui: &mut Ui, graph: &Graph, overlays: &[&Overlay], view: View) {
        if ui.button("Save the graph…").clicked() {
            self.is_open = true;
            self.task.clear();
        }
        if !self.is_open {
            return;
        }
        let dialog = egui::Modal::new(ui.scope_id().with("save")).frame(widgets::card_frame().inner_margin(24)).show(ui.ctx(), |ui| {
            ui.set_width(560.0);
            self.file.show(ui, "Save the graph as");
            widgets::small(ui, "End the name with .svg for a picture, .graphml or .dot for network analysis, or .gltf or .wrl for a 3D viewer.");
            self.task.show_message(ui);
            ui.horizontal(|ui| {
                if let (true, Some(path)) = (widgets::primary_button(ui, "Save", self.file.path().is_some()).clicked(), self.file.path()) {
                    let (problem, overlays): (_, Arc<[Overlay]>) = (graph.problem.clone(), overlays.iter().copied().cloned().collect());
                    self.task.start(ui.ctx(), move |_| {
                        Drawing { graph: &Graph::new(&problem, MAX_STATES)?, overlays: &overlays, view }.save(&path)?;
                        Ok(format!("Saved {}.", path.display()))
                    });
                }
                self.is_open = !widgets::large_button(ui, "Close").clicked();
            });
        });
        self.is_open &= !dialog.should_close();
    }
}
