//! A protocol's problems, a copy to change, and parallel forms.

use eframe::egui::{DragValue, Ui};

use super::editor::{Editor, Outcome};
use super::protocol_picker::ProtocolPicker;
use crate::files::{self, documents_folder};
use crate::window::widgets::{self, Heading, PathField, Table, Task, Wanted};
use hanoi_core::protocol::{FormRequest, MAX_FORMS, Protocol};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Problems,
    Forms,
}

pub(super) struct Protocols {
    editor: Option<Editor>,
    tab: Tab,
    picker: ProtocolPicker,
    /// The text of the protocol that `structure` is of.
    described: String,
    structure: Task<Vec<[String; 8]>>,
    request: FormRequest,
    forms_folder: PathField,
    task: Task<String>,
}

impl Default for Protocols {
    fn default() -> Self {
        let (tab, picker, described, structure, task) = Default::default();
        let request = FormRequest {
            name: "my-form".into(),
            count: 3,
            seed: 1,
            rename_pegs: false,
        };
        Self {
            editor: None,
            tab,
            picker,
            described,
            structure,

            request,
            forms_folder: PathField::new(Wanted::Folder, &documents_folder()),
            task,
        }
    }
}

impl Protocols {
    /// Gives a protocol that the examiner wants to try.
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Protocol> {
        match self.editor.as_mut().map(|editor| editor.show(ui)) {
            None => self.show_chosen(ui),
            Some(Some(Outcome::Close)) => self.editor = None,
            Some(Some(Outcome::Try(protocol))) => return Some(*protocol),
            Some(None) => {}
        }
        None
    }

    pub(super) fn objects_to_closing(&mut self) -> bool {
        self.editor.as_mut().is_some_and(Editor::objects_to_closing)
    }

    fn show_chosen(&mut self, ui: &mut Ui) {
        widgets::scrolling(ui, "protocols", |ui| {
            widgets::page_title(ui, "Protocols", "");
            widgets::card(ui, "", |ui| self.picker.show(ui));
            let Some(protocol) = self.picker.protocol().cloned() else {
                return;
            };
            ui.horizontal(|ui| {
                if widgets::tabs(
                    ui,
                    &mut self.tab,
                    &[(Tab::Problems, "Problems"), (Tab::Forms, "Parallel forms")],
                ) {
                    self.task.clear();
                }
                if ui.button("Edit a copy…").clicked() {
                    self.editor = Some(Editor::new(&protocol));
                }
            });
            widgets::card(ui, "", |ui| {
                match self.tab {
                    Tab::Problems => self.problems(ui, protocol),

                    Tab::Forms => self.forms(ui, protocol),
                }
                self.task.show_message(ui);
            });
        });
    }

    fn problems(&mut self, ui: &mut Ui, protocol: Protocol) {
        if self.described != protocol.text {
            self.described = protocol.text.clone();
            self.structure
                .start(ui.ctx(), move |_| Ok(protocol.structure()?));
        }
        let Some(rows) = self.structure.show(ui) else {
            return;
        };
        let table = Table::begin(
            ui,
            [
                Heading::text("Problem", 1.4),
                Heading::text("Start", 1.3),
                Heading::text("Goal", 1.4),
                Heading::number("Disks", 0.6, ""),
                Heading::number("Optimum", 1.0, "The fewest moves, or the least cost."),
                Heading::number(
                    "Ending",
                    1.2,
                    "Whether the goal is one tower, or is spread over several pegs.",
                ),
                Heading::number(
                    "Solutions",
                    1.1,
                    "How many different optimal solutions there are.",
                ),
                Heading::number(
                    "Counter-intuitive",
                    1.7,
                    "Optimal moves that take a disk off its goal peg, in the solution that has fewest.",
                ),
            ],
        );
        rows.iter().for_each(|row| table.row(ui, row.each_ref()));
    }

    fn forms(&mut self, ui: &mut Ui, protocol: Protocol) {
        widgets::muted(
            ui,
            "Different problems of the same structure, for each visit. They are not shown to be equally hard for people.",
        );
        ui.horizontal(|ui| {
            let label = ui.label("Name");
            ui.add(widgets::text_box(&mut self.request.name, "").desired_width(150.0))
                .labelled_by(label.id);
            widgets::choice(
                ui,
                "Forms",
                60.0,
                &mut self.request.count,
                (2..=MAX_FORMS).map(|count| (count, count)),
            );
            let label = ui.label("Seed");
            ui.add(DragValue::new(&mut self.request.seed))
                .labelled_by(label.id);
            ui.checkbox(&mut self.request.rename_pegs, "Only rename the pegs");
        });
        self.forms_folder.show(ui, "Save the forms in");
        let folder = self.forms_folder.path().filter(|_| !self.task.is_running());
        if let (true, Some(folder)) = (
            widgets::primary_button(ui, "Generate", folder.is_some()).clicked(),
            folder,
        ) {
            let request = self.request.clone();
            self.task.start(ui.ctx(), move |progress| {
                crate::actions::protocols::write_forms(&protocol, &request, &folder, progress)
            });
        }
    }
}
