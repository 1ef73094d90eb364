//! A file or folder, typed or picked in the system's own dialog.

use std::path::{Path, PathBuf};

use eframe::egui::{Align, Layout, Ui, vec2};

use super::{Task, caption, small, text_box};
use crate::error::Error;
use crate::files::folder_of;
use crate::platform::Clock;
use hanoi_core::micros::Micros;

#[derive(Clone, Copy)]
pub(in crate::window) enum Wanted {
    Folder,
    FileToOpen,
    FileToSave,
}

pub(in crate::window) struct PathField {
    wanted: Wanted,
    text: String,
    dialog: Task<Option<PathBuf>>,
}

impl PathField {
    pub(in crate::window) fn new(wanted: Wanted, path: &Path) -> Self {
        Self {
            wanted,
            text: path.to_string_lossy().into(),
            dialog: Task::default(),
        }
    }

    /// None while the field is empty. The quotes that Windows adds to a copied path are dropped.
    pub(in crate::window) fn path(&self) -> Option<PathBuf> {
        let text = self.text.trim().trim_matches('"');
        let at_home = text
            .strip_prefix("~/")
            .and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        at_home.or_else(|| (!text.is_empty()).then(|| text.into()))
    }

    /// True when a path has just been picked, or typed and left.
    pub(in crate::window) fn show(&mut self, ui: &mut Ui, label: &str) -> bool {
        let label = caption(ui, label);
        let row = ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 34.0),
            Layout::left_to_right(Align::Center),
            |ui| {
                let width = ui.available_width() - 108.0;
                let typed = ui
                    .add(text_box(&mut self.text, "").desired_width(width))
                    .labelled_by(label.id);
                if ui
                    .add_enabled(
                        !self.dialog.is_running(),
                        eframe::egui::Button::new("Browse…"),
                    )
                    .clicked()
                {
                    let (wanted, near) = (
                        self.wanted,
                        self.path().unwrap_or_else(crate::files::documents_folder),
                    );
                    self.dialog.start(ui.ctx(), move |_| pick(wanted, &near));
                }
                typed.lost_focus()
            },
        );
        match self.dialog.result() {
            Some(Ok(Some(picked))) => {
                self.text = picked.to_string_lossy().into();
                self.dialog.clear();
                return true;
            }
            Some(Err(error)) => drop(small(ui, &error.to_string())),
            _ => {}
        }
        row.inner && self.path().is_some()
    }
}

fn pick(wanted: Wanted, near: &Path) -> Result<Option<PathBuf>, Error> {
    /// Nobody cancels a dialog this fast: it never opened.
    const NEVER_OPENED: Micros = Micros::from_ms(500);
    let (clock, dialog) = (
        Clock::start(),
        rfd::FileDialog::new().set_directory(if near.is_dir() { near } else { folder_of(near) }),
    );
    let picked = match wanted {
        Wanted::Folder => dialog.pick_folder(),
        Wanted::FileToOpen => dialog.pick_file(),
        Wanted::FileToSave => dialog
            .set_file_name(near.file_name().unwrap_or_default().to_string_lossy())
            .save_file(),
    };
    if picked.is_none() && clock.now() < NEVER_OPENED {
        return Err(Error::new(
            "This desktop has no file dialog. Type the path, or install zenity.",
        ));
    }
    Ok(picked)
}
