//! A study's design, as a form.

mod fields;
mod groups;
mod visits;

use eframe::egui::Ui;

use crate::actions::design_draft::DesignDraft;
use crate::actions::{Database, protocols, studies};
use crate::error::{Error, Result};
use crate::research::study::{Design, Study, StudyId};
use crate::window::kit::{
    self, Answer, Button, ButtonRow, Card, Confirm, Notice, Page, PageHeader, SaveDialog,
};
use visits::VisitsCard;

pub(super) enum FormOutcome {
    Saved(StudyId),
    Cancelled,
}

pub(super) struct DesignForm {
    /// The study that saving will change. It is `None` for a new study.
    stored_study: Option<Study>,
    draft: DesignDraft,
    opened_draft: DesignDraft,
    /// The draft as it was when closing the window was last refused.
    warned_draft: Option<DesignDraft>,
    visits_card: VisitsCard,
    file_dialog: SaveDialog,
    is_confirming_discard: bool,
    error: Option<Error>,
}

enum FooterAction {
    Cancel,
    SaveAsFile,
    Save,
}

impl DesignForm {
    /// `replaces` is the stored study that saving will change, if there is one.
    pub(super) fn new(design: Design, replaces: Option<&Study>) -> Self {
        let draft = DesignDraft::new(design);
        Self {
            stored_study: replaces.cloned(),
            opened_draft: draft.clone(),
            draft,
            warned_draft: None,
            visits_card: VisitsCard::new(),
            file_dialog: SaveDialog::default(),
            is_confirming_discard: false,
            error: None,
        }
    }

    /// Returns true if a warning of unsaved changes has just been put up.
    ///
    /// The same changes are warned of only once, so that the window can always be closed.
    pub(super) fn warn_before_closing(&mut self) -> bool {
        if !self.has_changes() || self.is_warning_shown() {
            return false;
        }
        self.warned_draft = Some(self.draft.clone());
        true
    }

    pub(super) fn show(&mut self, ui: &mut Ui, database: &Database) -> Option<FormOutcome> {
        Page::new("design")
            .with_footer()
            .show(ui, |ui| self.show_cards(ui, database));
        let pressed = kit::page_footer(ui, |ui| self.show_footer(ui));
        self.show_file_dialog(ui);
        if self.is_confirming_discard {
            return self.confirm_discard(ui);
        }
        match pressed? {
            FooterAction::Cancel if !self.has_changes() => return Some(FormOutcome::Cancelled),
            FooterAction::Cancel => self.is_confirming_discard = true,
            FooterAction::SaveAsFile => {
                let name = protocols::file_name(&self.draft.name);
                self.file_dialog.open(&name);
            }
            FooterAction::Save => match self.save(database) {
                Ok(study) => return Some(FormOutcome::Saved(study.id)),
                Err(error) => self.error = Some(error),
            },
        }
        None
    }

    fn has_changes(&self) -> bool {
        self.draft != self.opened_draft
    }

    fn is_warning_shown(&self) -> bool {
        self.warned_draft.as_ref() == Some(&self.draft)
    }

    fn show_cards(&mut self, ui: &mut Ui, database: &Database) {
        let title = match self.stored_study {
            Some(_) => "The study's design",
            None => "A new study",
        };
        PageHeader::plain(title).show(ui);
        Card::new().show(ui, |ui| groups::show(ui, &mut self.draft));
        Card::titled("Visits, in order").show(ui, |ui| {
            self.visits_card.show(ui, database, &mut self.draft);
            kit::Field::new("Keep the first release's look and instructions")
                .hint("For a study that began with them, so that everyone is tested alike.")
                .checkbox(ui, &mut self.draft.keeps_first_release);
        });
        Card::titled("Fields of its own")
            .description(
                "Other things that you record, such as a Stroop score or sleepiness. Each becomes \
                 a labelled column.",
            )
            .show(ui, |ui| fields::show(ui, &mut self.draft));
        Card::titled("At home")
            .description("Only for participants who open a personal link. Both are optional.")
            .show(ui, |ui| {
                kit::Field::new("Information and consent")
                    .hint("They must agree to it before their first session, and after any change.")
                    .multiline(ui, &mut self.draft.information, 3);
                kit::Field::new("Address to go on to after each session")
                    .placeholder("such as a questionnaire: https://…")
                    .text(ui, &mut self.draft.finish_url);
            });
    }

    fn show_footer(&self, ui: &mut Ui) -> Option<FooterAction> {
        // Notices have a scope of their own, so that the buttons keep the focus when one appears.
        ui.scope(|ui| self.show_notices(ui));
        let save_as_file =
            Button::new("Save as a file…").tooltip("To set the same study up on another computer");
        ButtonRow::new()
            .button(FooterAction::Cancel, "Cancel")
            .button(FooterAction::SaveAsFile, save_as_file)
            .button(FooterAction::Save, Button::primary("Save the study"))
            .show_at_right(ui)
    }

    fn show_notices(&self, ui: &mut Ui) {
        if self
            .stored_study
            .as_ref()
            .is_some_and(|study| study.design.is_blinded)
            && !self.draft.is_blinded
        {
            Notice::caution(
                "Saving will unblind this study and show everyone's group. The audit trail notes it.",
            )
            .show(ui);
        }
        if self.is_warning_shown() {
            Notice::caution(
                "This design is not saved. Save it, or do the same again to lose the changes.",
            )
            .show(ui);
        }
        kit::show_error(ui, self.error.as_ref());
    }

    fn show_file_dialog(&mut self, ui: &Ui) {
        let Some(path) = self.file_dialog.show(ui, "Save the study file as", |_| {}) else {
            return;
        };
        let draft = self.draft.clone();
        self.file_dialog.job.start(ui.ctx(), move |_| {
            protocols::save_study_file(&path, &draft.to_design()?)
        });
    }

    fn confirm_discard(&mut self, ui: &Ui) -> Option<FormOutcome> {
        let question = Confirm::new(
            "Discard the changes?",
            "This design is not saved.",
            Button::danger("Discard the changes"),
        );
        match question.cancel_label("Keep editing").show(ui) {
            Answer::Confirmed => return Some(FormOutcome::Cancelled),
            Answer::Cancelled => self.is_confirming_discard = false,
            Answer::Pending => {}
        }
        None
    }

    fn save(&self, database: &Database) -> Result<Study> {
        let design = self.draft.to_design()?;
        match &self.stored_study {
            Some(seen) => studies::save_changes(database, seen, &design),
            None => studies::save(database, None, &design),
        }
    }
}

/// The headings above a list whose rows are `kit::columns` of controls and a Remove button.
fn show_column_headings(ui: &mut Ui, titles: &[&str]) {
    kit::columns(ui, titles.len() + 1, |columns| {
        for (column, title) in columns.iter_mut().zip(titles) {
            kit::column_heading(column, *title);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn closing_is_refused_once_for_each_set_of_unsaved_changes() {
        let mut form = DesignForm::new(Design::default(), None);
        assert!(!form.warn_before_closing());
        for name in ["first", "second"] {
            form.draft.name = name.into();
            assert!(form.warn_before_closing());
            assert!(!form.warn_before_closing());
        }
    }
}
