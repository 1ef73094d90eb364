//! A researcher's occasional jobs: scoring a file, simulating participants.

use std::path::Path;

use eframe::egui::{self, Ui};

use super::protocol_picker::ProtocolPicker;
use crate::error::{Error, Result};
use crate::files::{self, documents_folder};
use crate::formats::export::write_recorded_scores;
use crate::formats::import::{ScoredFile, score_file};
use crate::platform::{fresh_seed, wall_time};
use crate::research::simulation::{MAX_PARTICIPANTS, Simulation};
use crate::store::Store;
use crate::window::widgets::{self, PathField, Task, Wanted};
use hanoi_core::text::{comma_list, counted};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Simulate,
    Score,
}

pub(super) struct Tools {
    tool: Tool,
    picker: ProtocolPicker,
    participants: u32,
    visits: String,
    groups: String,
    moves_file: PathField,
    scores_file: PathField,
    task: Task<String>,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            tool: Tool::default(),
            picker: ProtocolPicker::default(),
            participants: 20,
            visits: "pre, post".into(),
            groups: String::new(),
            moves_file: PathField::new(Wanted::FileToOpen, Path::new("")),
            scores_file: PathField::new(Wanted::FileToSave, &documents_folder().join("scores.csv")),
            task: Task::default(),
        }
    }
}

impl Tools {
    pub(super) fn show(&mut self, ui: &mut Ui, store: &Store) {
        widgets::scrolling(ui, "tools", |ui| {
            widgets::page_title(ui, "Tools", "");
            let tools = [
                (Tool::Simulate, "Simulate participants"),
                (Tool::Score, "Score a file of moves"),
            ];
            let idle = !self.task.is_running();
            if ui
                .add_enabled_ui(idle, |ui| widgets::tabs(ui, &mut self.tool, &tools))
                .inner
            {
                self.task.clear();
            }
            widgets::card(ui, "", |ui| {
                ui.add_enabled_ui(idle, |ui| match self.tool {
                    Tool::Simulate => self.simulate(ui, store),
                    Tool::Score => self.score(ui),
                });
                self.task.show_message(ui);
            });
        });
    }

    fn simulate(&mut self, ui: &mut Ui, store: &Store) {
        widgets::muted(
            ui,
            "Try your analysis before you collect data. Simulated sessions are marked as such, and are left out of exports unless you ask for them.",
        );
        ui.spacing_mut().item_spacing.x = 20.0;
        ui.columns(2, |columns| {
            let ui = &mut columns[0];
            let label = widgets::caption(ui, "Participants");
            ui.horizontal(|ui| {
                ui.add(egui::DragValue::new(&mut self.participants).range(1..=MAX_PARTICIPANTS))
                    .labelled_by(label.id)
            });
            widgets::field(ui, "Visits", &mut self.visits, "such as pre, post");
            widgets::field(
                ui,
                "Groups",
                &mut self.groups,
                "optional, such as patient, control",
            );
            columns[1].vertical(|ui| self.picker.show(ui));
        });
        let clicked =
            widgets::primary_button(ui, "Simulate", self.picker.protocol().is_some()).clicked();
        let Some(protocol) = self.picker.protocol().filter(|_| clicked).cloned() else {
            return;
        };
        let (visits, groups, seed) = (
            comma_list(&self.visits),
            comma_list(&self.groups),
            fresh_seed().into(),
        );
        let simulation = Simulation {
            participants: self.participants,
            study: None,
            protocol: Some(protocol),
            visits,
            groups,
            seed,
            last_visit_at: wall_time(),
        };
        self.task
            .start_with(ui.ctx(), store, move |store, progress| {
                Ok(format!(
                    "{} See them under Sessions, or tick the box under Export.",
                    simulation.run(store, progress)?
                ))
            });
    }

    fn score(&mut self, ui: &mut Ui) {
        widgets::muted(
            ui,
            "Scores moves that were recorded elsewhere, and stores nothing. The file needs one row per attempt, with the columns participant, trial, start, goal, from and to.",
        );
        self.moves_file.show(ui, "File of moves");
        self.scores_file.show(ui, "Save the scores as");
        let paths = self.moves_file.path().zip(self.scores_file.path());
        if let (true, Some((moves, scores))) = (
            widgets::primary_button(ui, "Score", paths.is_some()).clicked(),
            paths,
        ) {
            self.task.start(ui.ctx(), move |progress| {
                score_to_file(&moves, &scores, progress)
            });
        }
    }
}

fn score_to_file(
    moves: &Path,
    scores: &Path,
    progress: &hanoi_core::progress::Progress,
) -> Result<String> {
    let ScoredFile { trials, warnings } = score_file(moves)?;
    progress.advance(0)?;
    files::write_new(scores, |file| write_recorded_scores(file, &trials))?;
    let message = format!(
        "Scored {} into {}.\n{}",
        counted(trials.len(), "trial"),
        scores.display(),
        Error::list(warnings.into_iter())
    );
    Ok(message.trim_end().into())
}
