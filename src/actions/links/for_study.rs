//! Links for many of a study's participants at once: a file for a mail merge, or a class's sheet.

use std::io::Write;
use std::path::Path;

use hanoi_core::progress::Progress;
use hanoi_core::session::Delivery;
use hanoi_core::text::{counted, quoted};

use super::{Invitation, NewLink, invite, valid_links_of};
use crate::actions::audit::{self, AuditKind, Change};
use crate::actions::session_setup::SessionSetup;
use crate::actions::{Database, outcomes, studies};
use crate::error::{RecordError, Result, WebError};
use crate::files;
use crate::formats::export::{LinkRow, write_link_rows};
use crate::formats::report::{Paper, link_sheet};
use crate::platform::wall_time;
use crate::research::outcomes::Member;
use crate::research::study::{Administration, BaseUrl, Study, VisitState, comparison_key};

pub(crate) struct StudyInvitation {
    pub(crate) study: Study,
    /// Without one, each link gives whichever visit is due.
    pub(crate) visit: Option<String>,
    pub(crate) delivery: Delivery,
    pub(crate) valid_days: u32,
    pub(crate) setting: Administration,
    pub(crate) base_url: BaseUrl,
    /// Otherwise someone who has such a link keeps it, and is left out.
    pub(crate) replaces_links: bool,
}

/// It has the time in it, since a file of links is never saved over.
pub(crate) fn file_name(subject: &str, extension: &str) -> String {
    let time = wall_time().format("%Y-%m-%d %H%M");
    format!(
        "{} links {time}.{extension}",
        files::safe_file_stem(subject)
    )
}

/// Makes all the links and the file, or neither. Returns the message to show.
pub(crate) fn invite_study(
    database: &Database,
    request: &StudyInvitation,
    path: &Path,
    progress: &Progress,
) -> Result<String> {
    let is_sheet = files::has_extension(path, "pdf");
    if !is_sheet && !files::has_extension(path, "csv") {
        return Err(WebError::NotALinksName { path: path.into() }.into());
    }
    // A file that was saved over would take the only copy of its links with it.
    files::check_unused(path)?;
    let invitations = invitations(database, request, progress)?;
    progress.set_total(invitations.len() as u64);
    database.store().atomically(|| {
        let mut rows = Vec::new();
        for invitation in &invitations {
            progress.advance(1)?;
            let link = invite(database, invitation).map_err(|cause| WebError::CannotInvite {
                code: invitation.setup.code.clone(),
                cause: Box::new(cause),
            })?;
            rows.push(row_of(link, &request.base_url));
        }
        let description = format!("Saved a file of {}", counted(rows.len(), "link"));
        audit::record(database, &Change::new(AuditKind::DataOut, description))?;
        if is_sheet {
            let pdf = link_sheet(&request.study.design.name, &rows, Paper::A4)?;
            files::write_new(path, |file| file.write_all(&pdf))?;
        } else {
            files::write_new(path, |file| write_link_rows(file, &rows))?;
        }
        Ok(format!(
            "Saved {} in {}. Keep it safe: a link opens that person's test, and cannot be shown again.",
            counted(rows.len(), "link"),
            path.display()
        ))
    })
}

fn row_of(link: NewLink, base_url: &BaseUrl) -> LinkRow {
    LinkRow {
        url: base_url.link(&link.secret),
        code: link.participant.code,
        expires_on: link.expires_at.date_naive(),
    }
}

fn invitations(
    database: &Database,
    request: &StudyInvitation,
    progress: &Progress,
) -> Result<Vec<Invitation>> {
    let cohort = outcomes::cohort(database, request.study.id, progress)?;
    let design = &cohort.study.design;
    if design.visits.is_empty() {
        return Err(WebError::NoVisits.into());
    }
    let named_index = named_visit_index(&cohort.study, request)?;
    let mut invitations = Vec::new();
    for member in &cohort.members {
        let Some(index) = visit_to_offer(member, named_index) else {
            continue;
        };
        if !request.replaces_links && has_such_a_link(database, member, request)? {
            continue;
        }
        let participant = &member.participant;
        invitations.push(Invitation {
            setup: SessionSetup {
                study: Some(cohort.study.clone()),
                seen: Some(participant.id),
                visit: design.visits[index].name.clone(),
                setting: request.setting.clone(),
                ..SessionSetup::new(&participant.code, None)
            },
            follows_schedule: named_index.is_none(),
            delivery: request.delivery,
            valid_days: request.valid_days,
        });
    }
    if invitations.is_empty() {
        let mut whom = match &request.visit {
            Some(visit) => format!("still has the visit {} to come", quoted(visit)),
            None => "has a visit to come".into(),
        };
        if !request.replaces_links {
            whom += " and lacks a link";
        }
        return Err(WebError::NobodyToInvite { whom }.into());
    }
    Ok(invitations)
}

fn named_visit_index(study: &Study, request: &StudyInvitation) -> Result<Option<usize>> {
    let Some(name) = &request.visit else {
        return Ok(None);
    };
    let design = &study.design;
    let named = design.find_visit(name);
    match design.visits.iter().position(|visit| Some(visit) == named) {
        Some(index) => Ok(Some(index)),
        None => Err(RecordError::NoProtocolForVisit {
            visit: name.clone(),
            planned: studies::visit_names(design),
        }
        .into()),
    }
}

fn visit_to_offer(member: &Member, named_index: Option<usize>) -> Option<usize> {
    if member.participant.is_simulated {
        return None;
    }
    let next = member.next_visit()?;
    let Some(index) = named_index else {
        return Some(next);
    };
    let is_to_come = index == next
        || matches!(
            member.schedule[index],
            VisitState::Due(_) | VisitState::DueAt(_) | VisitState::Later
        );
    is_to_come.then_some(index)
}

fn has_such_a_link(
    database: &Database,
    member: &Member,
    request: &StudyInvitation,
) -> Result<bool> {
    let design = &request.study.design;
    let visit = request
        .visit
        .as_ref()
        .and_then(|name| design.find_visit(name));
    let visit_key = visit.map(|visit| comparison_key(&visit.name));
    let links = valid_links_of(database, member.participant.id)?;
    Ok(links.iter().any(|link| {
        link.terms.delivery == request.delivery
            && link.terms.visit.as_deref().map(comparison_key) == visit_key
    }))
}
