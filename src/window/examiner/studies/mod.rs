//! Setting a study up, running it, and watching its data come in.
//!
//! `list` leads to a `study_page` or to the `design_form`. A study's page has the tabs
//! `visits_tab`, `outcomes` (Results and Learning) and `allocation_tab`.

mod allocation_tab;
mod design_form;
mod grid;
mod home_tab;
mod list;
mod outcomes;
mod report_tab;
mod study_page;
mod templates;
mod visit_dialog;
mod visit_status;
mod visits_tab;
mod withdrawal_dialog;

use eframe::egui::Ui;

use super::PageRequest;
use crate::actions::Database;
use crate::error::Error;
use crate::research::study::{Administration, Study, StudyId};
use design_form::{DesignForm, FormOutcome};
use list::StudyList;
use study_page::StudyPage;

pub(super) struct Studies {
    screen: Screen,
    /// While it is open, it is shown in place of `screen`.
    design_form: Option<Box<DesignForm>>,
}

enum Screen {
    List(Box<StudyList>),
    Study(Box<StudyPage>),
}

/// Where a screen asks to go next.
enum Destination {
    List,
    Study(StudyId),
    DesignForm(Box<DesignForm>),
    OtherPage(PageRequest),
}

impl Screen {
    fn list() -> Self {
        Self::List(Box::new(StudyList::new()))
    }

    fn study(id: StudyId) -> Self {
        Self::Study(Box::new(StudyPage::new(id)))
    }
}

impl Studies {
    /// Starts at the page of this study, or else at the list.
    pub(super) fn new(study: Option<&Study>) -> Self {
        let screen = match study {
            Some(study) => Screen::study(study.id),
            None => Screen::list(),
        };
        Self {
            screen,
            design_form: None,
        }
    }

    /// Reads the database again. A design that is being edited is kept.
    pub(super) fn refresh(&mut self) {
        match &mut self.screen {
            Screen::List(list) => list.refresh(),
            Screen::Study(page) => page.refresh(),
        }
    }

    /// Shows why a session could not start.
    pub(super) fn refuse(&mut self, error: Error) {
        match &mut self.screen {
            Screen::List(list) => list.set_error(error),
            Screen::Study(page) => page.set_error(error),
        }
    }

    /// Returns true if the window should stay open to warn of an unsaved design.
    pub(super) fn objects_to_closing(&mut self) -> bool {
        match &mut self.design_form {
            Some(form) => form.warn_before_closing(),
            None => false,
        }
    }

    /// `setting` holds the examiner and the site, which are shared with New session.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        database: &Database,
        setting: &mut Administration,
    ) -> Option<PageRequest> {
        if let Some(form) = &mut self.design_form {
            if let FormOutcome::Saved(id) = form.show(ui, database)? {
                self.screen = Screen::study(id);
            }
            self.design_form = None;
            ui.request_repaint();
            return None;
        }
        let destination = match &mut self.screen {
            Screen::List(list) => list.show(ui, database)?,
            Screen::Study(page) => page.show(ui, database, setting)?,
        };
        ui.request_repaint();
        match destination {
            Destination::List => self.screen = Screen::list(),
            Destination::Study(id) => self.screen = Screen::study(id),
            Destination::DesignForm(form) => self.design_form = Some(form),
            Destination::OtherPage(request) => return Some(request),
        }
        None
    }
}
