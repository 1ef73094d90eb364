//! What can be done to a session afterwards: adding or correcting a note, marking it, moving it or choosing it.

use super::audit::{self, AuditKind, Change};
use super::visit_spellings::spelling_in_use;
use super::{Database, participants, sessions, studies};
use crate::error::{RecordError, Result};
use crate::research::study::{Inclusion, MAX_NOTES_CHARS, Participant, SessionInfo, checked_name};
use hanoi_core::micros::Micros;
use hanoi_core::session::{Event, ExaminerAction, ExaminerNote, Session, Status};
use hanoi_core::text::quoted;

/// A change to how a session is filed. Its log is never touched.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Amendment {
    Mark(Inclusion),
    Move {
        to: Box<Participant>,
        visit: String,
    },
    /// It counts for its visit, whatever the usual rule says.
    Choose,
}

pub(crate) struct Amended {
    pub(crate) session: SessionInfo,
    /// As the audit trail has it.
    pub(crate) description: String,
}

/// Where a session is to go, by name. Whatever is `None` stays as it is.
pub(crate) struct Destination<'a> {
    pub(crate) study_name: Option<&'a str>,
    pub(crate) code: Option<&'a str>,
    pub(crate) visit: Option<&'a str>,
}

/// Adds a note to a session that has ended.
pub(crate) fn add_note(database: &Database, info: &SessionInfo, text: &str) -> Result<()> {
    append_to_ended_session(database, info, "Added a note to", "", |session| {
        // The session's clock has stopped. A microsecond for each note keeps them in order.
        let last_note_at = session.examiner_notes.last().map(|note| note.at);
        let at = session
            .latest_event_time()
            .max(last_note_at.unwrap_or_default())
            + Micros(1);
        session.handle_examiner_action(ExaminerAction::Note, text, at)
    })
}

/// Rewords a note of a session that has ended. Its earlier wording is kept.
pub(crate) fn correct_note(
    database: &Database,
    info: &SessionInfo,
    note: &ExaminerNote,
    text: &str,
) -> Result<()> {
    append_to_ended_session(
        database,
        info,
        "Corrected a note of",
        note.text(),
        |session| Vec::from_iter(session.correction_event(note, text)),
    )
}

/// `deed` and `before` are for the audit trail.
fn append_to_ended_session(
    database: &Database,
    info: &SessionInfo,
    deed: &str,
    before: &str,
    make_events: impl FnOnce(&Session) -> Vec<Event>,
) -> Result<()> {
    let store = database.store();
    store.atomically(|| {
        let info = sessions::as_now_stored(database, info)?;
        let session = store.events().replay(&info)?;
        if session.status() == Status::Running {
            return Err(RecordError::NoteOnRunningSession.into());
        }
        let events = make_events(&session);
        if events.is_empty() {
            return Ok(());
        }
        store.events().append(info.id, &events)?;
        audit::record(database, &session_change(deed, &info).replacing(before))
    })
}

pub(crate) fn amend(
    database: &Database,
    session_uid: &str,
    amendment: &Amendment,
    reason: &str,
) -> Result<Amended> {
    let reason = reason.trim();
    if reason.is_empty() || reason.chars().count() > MAX_NOTES_CHARS {
        return Err(RecordError::InvalidReason {
            longest_chars: MAX_NOTES_CHARS,
        }
        .into());
    }
    let store = database.store();
    store.atomically(|| {
        let before = sessions::by_uid(database, session_uid)?;
        let amended = match amendment {
            Amendment::Mark(inclusion) => marked(&before, *inclusion),
            Amendment::Choose => chosen(&before)?,
            Amendment::Move { to, visit } => moved(database, &before, to, visit)?,
        };
        if amended.session == before {
            return Err(RecordError::NothingToAmend.into());
        }
        store.sessions().update_filing(&amended.session)?;
        let change = Change {
            kind: AuditKind::Filing,
            session: Some(before.id),
            participants: [
                Some(before.participant.id),
                Some(amended.session.participant.id),
            ],
            description: amended.description.clone(),
            before: filing_text(&before),
            reason: reason.into(),
        };
        audit::record(database, &change)?;
        Ok(amended)
    })
}

/// Works out the amendment that moves a session. Nothing is stored.
pub(crate) fn plan_move(
    database: &Database,
    session_uid: &str,
    destination: &Destination<'_>,
) -> Result<Amendment> {
    let info = sessions::by_uid(database, session_uid)?;
    let own_study = info.participant.study_name();
    let to = match destination.code {
        Some(code) => participants::by_code(database, destination.study_name.or(own_study), code)?,
        None => info.participant.clone(),
    };
    let visit = destination.visit.unwrap_or(&info.visit).to_owned();
    Ok(Amendment::Move {
        to: Box::new(to),
        visit,
    })
}

fn marked(before: &SessionInfo, inclusion: Inclusion) -> Amended {
    let chosen = before.is_chosen && inclusion == Inclusion::Included;
    Amended {
        session: SessionInfo {
            inclusion,
            is_chosen: chosen,
            ..before.clone()
        },
        description: format!(
            "Marked the session of {} as {}",
            filed_under(before),
            inclusion.name()
        ),
    }
}

fn chosen(before: &SessionInfo) -> Result<Amended> {
    if before.inclusion != Inclusion::Included {
        return Err(RecordError::NotIncluded {
            inclusion: before.inclusion.name(),
        }
        .into());
    }
    Ok(Amended {
        session: SessionInfo {
            is_chosen: true,
            ..before.clone()
        },
        description: format!("Chose this session to count for {}", filed_under(before)),
    })
}

fn moved(
    database: &Database,
    before: &SessionInfo,
    to: &Participant,
    visit: &str,
) -> Result<Amended> {
    let to = &database.store().participants().by_id(to.id)?;
    if to.is_simulated != before.participant.is_simulated {
        return Err(RecordError::SimulatedMixedWithReal.into());
    }
    let mut session = SessionInfo {
        participant: to.clone(),
        visit: spelling_in_use(database, to.study_id(), &visit_name(database, to, visit)?)?,
        ..before.clone()
    };
    if session != *before {
        // It was chosen for the visit that it leaves.
        session.is_chosen = false;
    }
    let description = format!(
        "Moved the session of {} to {}",
        filed_under(before),
        filed_under(&session)
    );
    Ok(Amended {
        session,
        description,
    })
}

/// `deed` is such as "Began".
pub(super) fn session_change(deed: &str, info: &SessionInfo) -> Change {
    let description = format!("{deed} the session of {}", filed_under(info));
    Change::new(AuditKind::Session, description).about_session(info)
}

fn filing_text(info: &SessionInfo) -> String {
    let choice = if info.is_chosen { ", chosen" } else { "" };
    format!("{}, {}{choice}", filed_under(info), info.inclusion.name())
}

fn filed_under(info: &SessionInfo) -> String {
    format!(
        "{}, visit {}",
        quoted(&info.participant.code),
        quoted(&info.visit)
    )
}

/// Returns a visit as this participant's study spells it. A study that lists its visits takes no other.
pub(super) fn visit_name(
    database: &Database,
    participant: &Participant,
    typed: &str,
) -> Result<String> {
    if let Some(study) = participant.study_id() {
        let design = database.store().studies().by_id(study)?.design;
        if let Some(visit) = design.find_visit(typed) {
            return Ok(visit.name.clone());
        }
        if !design.visits.is_empty() {
            let planned = studies::visit_names(&design);
            return Err(RecordError::UnknownVisit {
                visit: typed.into(),
                planned,
            }
            .into());
        }
    }
    checked_name("visit", typed)
}
