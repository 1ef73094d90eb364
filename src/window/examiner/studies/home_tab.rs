//! A study at home: everyone's personal link, and who is behind.

use eframe::egui::{RichText, Ui};
use hanoi_core::session::Delivery;

use super::visit_status::VisitStatus;
use crate::actions::links::{self, Invitation, Link, StudyInvitation};
use crate::actions::session_setup::SessionSetup;
use crate::actions::{Database, preferences};
use crate::error::Result;
use crate::formats::report::words;
use crate::platform::wall_time;
use crate::research::outcomes::{Cohort, Member, Population};
use crate::research::study::{Administration, BaseUrl, ParticipantId};
use crate::window::kit::{
    self, Button, Card, Column, Dialog, Field, SaveDialog, Table, Tone, Width,
};

const EXPLANATION: &str = "Each link offers that person's next visit when it is due. It works \
    wherever hanoi serve runs on this database, or on a copy made after the link was.";

#[derive(Default)]
pub(super) struct HomeTab {
    /// It is read when the tab is first shown.
    form: Option<Form>,
    links: Option<Result<Vec<Link>>>,
    save_dialog: SaveDialog,
    person: Option<PersonDialog>,
}

struct Form {
    url: String,
    valid_days: u32,
    replaces_links: bool,
}

struct PersonDialog {
    id: ParticipantId,
    new_link: Option<String>,
    outcome: Option<Result<String>>,
}

enum PersonAction {
    Withdraw,
    Invite,
}

impl HomeTab {
    pub(super) fn refresh(&mut self) {
        self.links = None;
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        database: &Database,
        cohort: &Cohort,
        setting: &Administration,
    ) {
        let mut form = self.form.take().unwrap_or_else(|| Form {
            url: preferences::home_url(database).unwrap_or_default(),
            valid_days: links::USUAL_DAYS_AT_HOME,
            replaces_links: false,
        });
        let setting = Administration {
            site: setting.site.clone(),
            ..Administration::default()
        };
        self.show_save_dialog(ui, database, cohort, &mut form, &setting);
        self.show_person_dialog(ui, database, cohort, &form, &setting);
        Card::new().description(EXPLANATION).show(ui, |ui| {
            kit::row(ui, |ui| {
                Field::inline("The server's address", Width::Long)
                    .placeholder("https://study.example.org")
                    .text(ui, &mut form.url);
                Field::inline("Days valid", Width::Tiny).number(
                    ui,
                    &mut form.valid_days,
                    1..=links::MAX_DAYS,
                );
            });
            let save = Button::primary("Save links for a mail merge…")
                .enabled(!form.url.trim().is_empty());
            if save.show(ui).clicked() {
                self.save_dialog
                    .open(&links::file_name(&cohort.study.design.name, "csv"));
            }
        });
        self.form = Some(form);

        let links = self
            .links
            .get_or_insert_with(|| links::valid_links(database));
        if let Some(links) = kit::value_or_error(ui, links)
            && let Some(id) = Card::new().show(ui, |ui| show_table(ui, cohort, links))
        {
            self.person = Some(PersonDialog {
                id,
                new_link: None,
                outcome: None,
            });
        }
    }

    fn show_save_dialog(
        &mut self,
        ui: &Ui,
        database: &Database,
        cohort: &Cohort,
        form: &mut Form,
        setting: &Administration,
    ) {
        if self.save_dialog.is_open() {
            self.links = None;
        }
        let path = self.save_dialog.show(ui, "Save the links as", |ui| {
            kit::small(
                ui,
                "A .csv file has each code and its link. A .pdf file has a QR code for each.",
            );
            Field::new("Also for those who have a link, which then stops working")
                .checkbox(ui, &mut form.replaces_links);
        });
        let Some(path) = path else {
            return;
        };
        let (study, setting, url) = (cohort.study.clone(), setting.clone(), form.url.clone());
        let Form {
            valid_days,
            replaces_links,
            ..
        } = *form;
        let save = move |database: &Database, progress: &_| {
            let request = StudyInvitation {
                study,
                visit: None,
                delivery: Delivery::Home,
                valid_days,
                setting,
                base_url: remembered_base_url(database, &url)?,
                replaces_links,
            };
            links::invite_study(database, &request, &path, progress)
        };
        self.save_dialog
            .job
            .start_with_database(ui.ctx(), database, save);
    }

    fn show_person_dialog(
        &mut self,
        ui: &Ui,
        database: &Database,
        cohort: &Cohort,
        form: &Form,
        setting: &Administration,
    ) {
        let Some(person) = &mut self.person else {
            return;
        };
        let mut members = cohort.members.iter();
        let Some(member) = members.find(|member| member.participant.id == person.id) else {
            self.person = None;
            return;
        };
        let invite = Button::primary("Make a new link").enabled(member.next_visit().is_some());
        let response = Dialog::new(format!("The link of {}", member.participant.code))
            .cancel_label("Close")
            .button(PersonAction::Withdraw, "Withdraw it")
            .button(PersonAction::Invite, invite)
            .show(ui, |ui| person.show_body(ui));
        if response.pressed.is_some() {
            self.links = None;
            person.new_link = None;
        }
        match response.pressed {
            Some(PersonAction::Withdraw) => {
                person.outcome = Some(links::withdraw_all_of(database, &member.participant));
            }
            Some(PersonAction::Invite) => {
                let link = invite_member(database, cohort, member, form, setting);
                person.new_link = link.as_ref().ok().cloned();
                person.outcome = link.err().map(Err);
            }
            None if response.cancelled => self.person = None,
            None => {}
        }
    }
}

impl PersonDialog {
    fn show_body(&self, ui: &mut Ui) {
        kit::paragraph(
            ui,
            "A link is shown only once. A new one takes the old one's place.",
        );
        if let Some(link) = &self.new_link {
            kit::caption(ui, link);
            if Button::link("Copy the link").show(ui).clicked() {
                ui.copy_text(link.clone());
            }
        }
        kit::show_outcome(ui, self.outcome.as_ref());
    }
}

fn remembered_base_url(database: &Database, typed: &str) -> Result<BaseUrl> {
    let base_url = BaseUrl::parse(typed)?;
    preferences::set_home_url(database, typed)?;
    Ok(base_url)
}

fn invite_member(
    database: &Database,
    cohort: &Cohort,
    member: &Member,
    form: &Form,
    setting: &Administration,
) -> Result<String> {
    let base_url = remembered_base_url(database, &form.url)?;
    let visits = &cohort.study.design.visits;
    let next_visit = member.next_visit().map(|index| visits[index].name.clone());
    let invitation = Invitation {
        setup: SessionSetup {
            study: Some(cohort.study.clone()),
            seen: Some(member.participant.id),
            visit: next_visit.unwrap_or_default(),
            setting: setting.clone(),
            ..SessionSetup::new(&member.participant.code, None)
        },
        follows_schedule: true,
        delivery: Delivery::Home,
        valid_days: form.valid_days,
    };
    Ok(base_url.link(&links::invite(database, &invitation)?.secret))
}

struct Row<'a> {
    member: &'a Member,
    visit: &'a str,
    status: Option<VisitStatus>,
}

/// Those who are behind come first. Returns whoever was clicked.
fn show_table(ui: &mut Ui, cohort: &Cohort, links: &[Link]) -> Option<ParticipantId> {
    let now = wall_time();
    let mut rows = Vec::new();
    for member in cohort.members_of(Population::Real) {
        let next = member.next_visit();
        rows.push(Row {
            member,
            visit: next.map_or("", |index| &cohort.study.design.visits[index].name),
            status: next.map(|index| VisitStatus::new(&member.schedule[index], now)),
        });
    }
    let is_behind = |status: &VisitStatus| matches!(status.tone, Tone::Caution | Tone::Bad);
    rows.sort_by_key(|row| !row.status.as_ref().is_some_and(is_behind));

    let columns = [
        Column::text("Participant", 1.0),
        Column::text("Next visit", 1.0),
        Column::text("When", 2.0),
        Column::text("Link", 1.5),
    ];
    let table = Table::begin(ui, columns);
    let mut clicked = None;
    for Row {
        member,
        visit,
        status,
    } in rows
    {
        let participant = &member.participant;
        let is_theirs = |link: &&Link| {
            link.participant == participant.id && link.terms.delivery == Delivery::Home
        };
        let link = match links.iter().rfind(is_theirs) {
            Some(link) => format!("Valid until {}", words::day(link.expires_at.date_naive())),
            None => "None".into(),
        };
        let when = match status {
            Some(status) => status.tone.text(status.long_label(now.date_naive())),
            None => RichText::new("No visit is left"),
        };
        let cells = [
            RichText::new(&participant.code),
            RichText::new(visit),
            when,
            RichText::new(link),
        ];
        if table
            .link(ui, &format!("The link of {}", participant.code), cells)
            .clicked()
        {
            clicked = Some(participant.id);
        }
    }
    clicked
}
