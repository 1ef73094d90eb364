//! Scoring a file of moves into another file.

use eframe::egui::Ui;

use crate::actions::import::save_scores;
use crate::platform::documents_folder;
use crate::window::kit::{Button, ButtonRow, Field, Job, PathInput, PathKind, muted};

pub(super) struct ScoringForm {
    moves_file: PathInput,
    scores_file: PathInput,
}

impl Default for ScoringForm {
    fn default() -> Self {
        let scores_path = documents_folder().join("scores.csv");
        Self {
            moves_file: PathInput::empty(PathKind::FileToOpen),
            scores_file: PathInput::new(PathKind::FileToSave, &scores_path),
        }
    }
}

impl ScoringForm {
    pub(super) fn show(&mut self, ui: &mut Ui, job: &mut Job<String>) {
        muted(
            ui,
            "Scores moves that were recorded elsewhere, and stores nothing. The file needs one row \
             per attempt, with the columns participant, trial, start, goal, from and to.",
        );
        Field::new("File of moves").path(ui, &mut self.moves_file);
        Field::new("Save the scores as").path(ui, &mut self.scores_file);
        let paths = self.moves_file.path().zip(self.scores_file.path());
        let button = Button::primary("Score").enabled(paths.is_some());
        let pressed = ButtonRow::new().button((), button).show_at_right(ui);
        if pressed.is_some()
            && let Some((moves_path, scores_path)) = paths
        {
            job.start(ui.ctx(), move |progress| {
                save_scores(&moves_path, &scores_path, progress)
            });
        }
    }
}
