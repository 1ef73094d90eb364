//! The grid of a study's participants, the controls around it, and what its buttons do.

use eframe::egui::Ui;

use super::grid::{Grid, GridAction};
use super::study_page::TabEvent;
use super::visit_dialog::{VisitDialog, VisitOutcome};
use super::visit_status::LEGEND;
use super::withdrawal_dialog::WithdrawalDialog;
use crate::actions::session_setup::SessionSetup;
use crate::actions::{Database, allocation};
use crate::research::outcomes::{Cohort, Member, Population};
use crate::research::study::comparison_key;
use crate::research::study::{Administration, Participant, Study};
use crate::window::examiner::PageRequest;
use crate::window::examiner::participant_form::ParticipantForm;
use crate::window::kit::{self, Button, Card, EmptyState, Field, Width};

#[derive(Default)]
pub(super) struct VisitsTab {
    search: String,
    participant_form: Option<ParticipantForm>,
    visit_dialog: Option<VisitDialog>,
    withdrawal_dialog: Option<WithdrawalDialog>,
}

impl VisitsTab {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        database: &Database,
        cohort: &Cohort,
        setting: &mut Administration,
    ) -> Option<TabEvent> {
        let from_dialogs = self.show_dialogs(ui, database, cohort, setting);
        let from_card = Card::new().show(ui, |ui| self.show_card(ui, database, cohort, setting));
        from_dialogs.or(from_card)
    }

    fn show_dialogs(
        &mut self,
        ui: &Ui,
        database: &Database,
        cohort: &Cohort,
        setting: &Administration,
    ) -> Option<TabEvent> {
        if let Some(dialog) = &mut self.withdrawal_dialog
            && dialog.show(ui, database)
        {
            let id = dialog.participant_id();
            self.withdrawal_dialog = None;
            return Some(TabEvent::MemberChanged(id));
        }
        if ParticipantForm::show(&mut self.participant_form, ui, database).is_some() {
            return Some(TabEvent::DataChanged);
        }
        let outcome = self.visit_dialog.as_mut()?.show(ui, database)?;
        self.visit_dialog = None;
        match outcome {
            VisitOutcome::Cancelled => None,
            VisitOutcome::Saved(id) => Some(TabEvent::MemberChanged(id)),
            VisitOutcome::Start { participant, visit } => {
                Some(start_event(&cohort.study, &participant, &visit, setting))
            }
            VisitOutcome::Withdraw(id) => {
                let member = cohort
                    .members
                    .iter()
                    .find(|member| member.participant.id == id);
                self.withdrawal_dialog = member.map(WithdrawalDialog::new);
                Some(TabEvent::MemberChanged(id))
            }
            VisitOutcome::OpenSession(session) => {
                Some(TabEvent::Request(PageRequest::OpenSession(session)))
            }
        }
    }

    fn show_card(
        &mut self,
        ui: &mut Ui,
        database: &Database,
        cohort: &Cohort,
        setting: &mut Administration,
    ) -> Option<TabEvent> {
        let study = &cohort.study;
        let from_toolbar = kit::row(ui, |ui| self.show_toolbar(ui, study, setting));
        let found = self.matching_members(cohort);
        if found.is_empty() {
            empty_state(cohort).show(ui);
            return from_toolbar;
        }
        let pressed = Grid::new(&study.design, &found).show(ui);
        let advice =
            "Choose a cell to enter its fields, mark it as missed, or record a withdrawal.";
        kit::small(ui, format!("{LEGEND}   {advice}"));
        match pressed {
            Some(action) => self.perform(action, database, study, setting),
            None => from_toolbar,
        }
    }

    fn show_toolbar(
        &mut self,
        ui: &mut Ui,
        study: &Study,
        setting: &mut Administration,
    ) -> Option<TabEvent> {
        Field::inline("Find", Width::Tiny)
            .placeholder("a code")
            .text(ui, &mut self.search);
        Field::inline("Examiner", Width::Tiny).text(ui, &mut setting.examiner);
        Field::inline("Site", Width::Tiny).text(ui, &mut setting.site);
        if Button::new("Add someone…").show(ui).clicked() {
            self.participant_form = Some(ParticipantForm::adding(Some(study), &self.search, ""));
        }
        if Button::new("Import a roster…").show(ui).clicked() {
            let request = PageRequest::ImportRoster(study.design.name.clone());
            return Some(TabEvent::Request(request));
        }
        None
    }

    fn matching_members<'a>(&self, cohort: &'a Cohort) -> Vec<&'a Member> {
        let search = comparison_key(&self.search);
        let matches = |member: &&Member| {
            search.is_empty() || comparison_key(&member.participant.code).contains(&search)
        };
        real_members(cohort).filter(matches).collect()
    }

    fn perform(
        &mut self,
        action: GridAction<'_>,
        database: &Database,
        study: &Study,
        setting: &Administration,
    ) -> Option<TabEvent> {
        match action {
            GridAction::EditDetails(member) => {
                let form = ParticipantForm::editing(database, &member.participant);
                self.participant_form = Some(form);
                None
            }
            GridAction::OpenWithdrawal(member) => {
                self.withdrawal_dialog = Some(WithdrawalDialog::new(member));
                None
            }
            GridAction::Allocate(member) => {
                let participant = &member.participant;
                match allocation::allocate_on_request(
                    database,
                    study.id,
                    participant,
                    &setting.site,
                    allocation::IfDoubtful::Refuse,
                ) {
                    Ok(_) => Some(TabEvent::MemberChanged(participant.id)),
                    Err(error) => Some(TabEvent::Failed(error)),
                }
            }
            GridAction::Start { member, visit } => Some(start_event(
                study,
                &member.participant,
                &visit.name,
                setting,
            )),
            GridAction::OpenVisit {
                member,
                visit,
                status,
            } => match VisitDialog::open(database, &study.design, member, visit, &status) {
                Ok(dialog) => {
                    self.visit_dialog = Some(dialog);
                    None
                }
                Err(error) => Some(TabEvent::Failed(error)),
            },
        }
    }
}

fn real_members(cohort: &Cohort) -> impl Iterator<Item = &Member> {
    cohort.members_of(Population::Real)
}

fn empty_state(cohort: &Cohort) -> EmptyState {
    if cohort.members.is_empty() {
        EmptyState::new("Nobody is in this study yet").advice("Add someone, or import a roster.")
    } else if real_members(cohort).next().is_none() {
        EmptyState::new("So far there are only simulated participants")
            .advice("They show under Results. Add someone, or import a roster.")
    } else {
        EmptyState::new("Nobody has such a code").advice("Check the code, or add someone.")
    }
}

fn start_event(
    study: &Study,
    participant: &Participant,
    visit: &str,
    setting: &Administration,
) -> TabEvent {
    let setup = SessionSetup {
        study: Some(study.clone()),
        seen: Some(participant.id),
        visit: visit.into(),
        // The hand that was chosen under New session was for someone else.
        setting: Administration {
            hand: None,
            ..setting.clone()
        },
        ..SessionSetup::new(&participant.code, None)
    };
    TabEvent::Request(PageRequest::StartSession(Box::new(setup)))
}
