//! The choices for a session that is about to be given, and the check of them beforehand.

use super::allocation::IfDoubtful;
use super::presentation::Presentation;
use super::{Database, database, enrolment, outcomes, session_draws, sessions, studies};
use crate::error::{RecordError, Result};
use crate::formats::report::words;
use crate::formats::toml_files::load_protocol;
use crate::platform::wall_time;
use crate::research::study::{
    Administration, DEFAULT_VISIT, Participant, ParticipantId, SessionInfo, Study, Visit,
    VisitState, checked_name, comparison_key,
};
use hanoi_core::protocol::{Accommodations, DEFAULT_PROTOCOL, Protocol};
use hanoi_core::puzzle::SolverCache;
use hanoi_core::text::quoted;

#[derive(Clone, PartialEq)]
pub(crate) struct SessionSetup {
    pub(crate) study: Option<Study>,
    pub(crate) code: String,
    /// Whom the code stood for on the page that this comes from, if they were known.
    pub(crate) seen: Option<ParticipantId>,
    pub(crate) group: Option<String>,
    pub(crate) visit: String,
    /// `None` leaves it to the study, or else gives the default one.
    pub(crate) protocol: Option<Protocol>,
    /// `None` leaves it to the protocol, and then to the participant's record.
    pub(crate) language: Option<String>,
    /// `None` keeps those of the participant's last session.
    pub(crate) accommodations: Option<Accommodations>,
    pub(crate) setting: Administration,
    pub(crate) if_doubtful: IfDoubtful,
    pub(crate) is_wooden: bool,
    pub(crate) is_windowed: bool,
}

impl SessionSetup {
    pub(crate) fn new(code: &str, protocol: Option<Protocol>) -> Self {
        Self {
            study: None,
            code: code.into(),
            seen: None,
            group: None,
            visit: DEFAULT_VISIT.into(),
            protocol,
            language: None,
            accommodations: None,
            setting: Administration::default(),
            if_doubtful: IfDoubtful::Refuse,
            is_wooden: false,
            is_windowed: true,
        }
    }

    /// The visit, if the study's design has it.
    pub(crate) fn planned_visit(&self) -> Option<&Visit> {
        self.study.as_ref()?.design.find_visit(&self.visit)
    }

    /// `known` is whoever has the code now.
    pub(super) fn check_is_who_was_seen(&self, known: Option<&Participant>) -> Result<()> {
        if self.seen.is_some() && self.seen != known.map(|known| known.id) {
            let code = self.code.trim().into();
            return Err(RecordError::CodeChangedMeanwhile { code }.into());
        }
        Ok(())
    }

    /// Whether the session gets the next of the participant's forms.
    pub(super) fn is_counterbalanced(&self) -> bool {
        self.protocol.is_none() && self.planned_visit().is_some_and(Visit::is_counterbalanced)
    }

    /// In the study's spelling, if it has one.
    pub(super) fn visit_name(&self) -> &str {
        self.planned_visit()
            .map_or(&self.visit, |visit| &visit.name)
    }

    pub(super) fn protocol_for(
        &self,
        group: Option<&str>,
        form_order: &[String],
    ) -> Result<Protocol> {
        if let Some(protocol) = &self.protocol {
            return Ok(protocol.clone());
        }
        if let Some(study) = &self.study
            && let Some(visit) = self.planned_visit()
        {
            return study.design.protocol_of(visit, group, form_order);
        }
        load_protocol(DEFAULT_PROTOCOL.as_ref())
    }

    /// One that the session could get, before any group or order of forms is known.
    pub(super) fn any_protocol(&self) -> Result<Protocol> {
        let design = self.study.as_ref().map(|study| &study.design);
        let any_group = design.and_then(|design| design.groups.first());
        let any_order = design.map_or(&[][..], |design| &design.forms);
        self.protocol_for(any_group.map(String::as_str), any_order)
    }

    pub(super) fn tidy_setting(&self) -> Result<Administration> {
        Ok(Administration {
            examiner: optional_label("examiner", &self.setting.examiner)?,
            site: optional_label("site", &self.setting.site)?,
            hand: self.setting.hand,
        })
    }
}

pub(super) fn optional_label(what: &str, typed: &str) -> Result<String> {
    if typed.trim().is_empty() {
        return Ok(String::new());
    }
    checked_name(what, typed)
}

/// Refuses what could not be started, and returns what the examiner should know. Stores nothing.
pub(crate) fn check(database: &Database, setup: &SessionSetup) -> Result<Vec<String>> {
    let visit = checked_name("visit", setup.visit_name())?;
    setup.tidy_setting()?;
    let study = setup.study.as_ref();
    let known = enrolment::check(
        database,
        study.map(|study| study.id),
        &setup.code,
        setup.group.as_deref(),
    )?;
    setup.check_is_who_was_seen(known.as_ref())?;
    if let Some(known) = &known {
        sessions::check_visit_is_free(database, known, &visit)?;
    }
    let earlier = match &known {
        Some(known) => sessions::of_participant(database, known.id)?,
        None => Vec::new(),
    };
    let draws = session_draws::needed(database, setup, known.as_ref())?;
    let group = group_to_check_for(setup, known.as_ref(), draws.has_group)?;
    let off_plan = off_plan_warning(setup, group.as_deref(), &visit)?;

    // Counterbalanced forms are alike in all that is looked at here, so any order and seed will do.
    let any_order = study.map_or(&[][..], |study| &study.design.forms);
    let any_seed = 0;
    let protocol = setup.protocol_for(group.as_deref(), any_order)?;
    if let Some(doubt) = draws.doubt {
        setup.if_doubtful.check(setup.code.trim(), &doubt)?;
    }
    let presentation = Presentation::new(database, setup, &protocol, known.as_ref(), any_seed)?;

    let mut warnings = database::storage_warnings(database);
    warnings.extend(unfinished_session_warning(database, setup)?);
    if known.is_none() {
        warnings.extend(near_code_warning(database, setup)?);
    }
    warnings.extend(off_plan);
    if let Some(known) = &known {
        warnings.extend(withdrawal_warning(database, known)?);
        warnings.extend(too_early_warning(database, setup, known)?);
    }
    warnings.extend(repeated_visit_warning(setup, &visit, &earlier));
    warnings.extend(repeated_protocol_warning(setup, &earlier));
    warnings.extend(presentation.warnings);
    Ok(warnings)
}

/// Their group. If it is about to be drawn, and every group has the visit, any will do.
fn group_to_check_for(
    setup: &SessionSetup,
    known: Option<&Participant>,
    is_about_to_be_drawn: bool,
) -> Result<Option<String>> {
    let (Some(study), Some(visit)) = (&setup.study, setup.planned_visit()) else {
        return Ok(None);
    };
    if let Some(group) = known.and_then(|known| known.group.clone()) {
        return Ok(Some(group));
    }
    if let Some(typed) = &setup.group {
        return study.design.resolve_group(typed).map(Some);
    }
    if is_about_to_be_drawn && visit.groups.is_empty() {
        return Ok(study.design.groups.first().cloned());
    }
    Ok(None)
}

fn withdrawal_warning(database: &Database, known: &Participant) -> Result<Option<String>> {
    let answers = database.store().participants().answers(known.id)?;
    Ok(answers.withdrawal().map(|withdrawal| {
        format!(
            "{} withdrew from the study on {}.",
            quoted(&known.code),
            words::day(withdrawal.day)
        )
    }))
}

/// Only a wait is exact enough to warn of. A visit's day is a guide.
fn too_early_warning(
    database: &Database,
    setup: &SessionSetup,
    known: &Participant,
) -> Result<Option<String>> {
    let (Some(study), Some(visit)) = (&setup.study, setup.planned_visit()) else {
        return Ok(None);
    };
    if visit.wait().is_none() {
        return Ok(None);
    }
    let solvers = &mut SolverCache::default();
    let member = outcomes::load_member(database, study, known.clone(), solvers)?;
    let mut states = study.design.visits.iter().zip(member.schedule);
    Ok(match states.find(|(planned, _)| *planned == visit) {
        Some((_, VisitState::DueAt(time))) if time > wall_time() => Some(format!(
            "The visit {} is not due until {}.",
            quoted(&visit.name),
            words::day_and_time(time)
        )),
        _ => None,
    })
}

fn near_code_warning(database: &Database, setup: &SessionSetup) -> Result<Option<String>> {
    let study = setup.study.as_ref().map(|study| study.id);
    let near = database
        .store()
        .participants()
        .with_near_code(study, &setup.code)?;
    Ok(near.map(|near| {
        format!(
            "{} is a new participant, but is nearly the known code {}.",
            quoted(setup.code.trim()),
            quoted(&near.code)
        )
    }))
}

fn unfinished_session_warning(database: &Database, setup: &SessionSetup) -> Result<Option<String>> {
    let study = setup.study.as_ref().map(|study| study.id);
    let unfinished = super::session_start::find_resumable(database, study, &setup.code)?;
    Ok(unfinished.map(|session| {
        format!(
            "Their interrupted session of {} can no longer be finished once a new one starts, and \
             then never gets a headline score.",
            words::day(session.started_at.date_naive())
        )
    }))
}

/// Fails if neither the study nor the examiner names a protocol for the visit.
fn off_plan_warning(
    setup: &SessionSetup,
    group: Option<&str>,
    visit: &str,
) -> Result<Option<String>> {
    let Some(study) = &setup.study else {
        return Ok(None);
    };
    if study.design.visits.is_empty() {
        return Ok(None);
    }
    match (setup.planned_visit(), &setup.protocol) {
        (None, None) => {
            let planned = studies::visit_names(&study.design);
            Err(RecordError::NoProtocolForVisit {
                visit: visit.into(),
                planned,
            }
            .into())
        }
        (None, Some(_)) => Ok(Some(format!(
            "The study has no visit {}. The session is stored under that name.",
            quoted(visit)
        ))),
        (Some(planned), _) if !planned.is_for(group) => Ok(Some(format!(
            "The study does not plan the visit {} for this participant's group.",
            quoted(visit)
        ))),
        (Some(planned), Some(given)) if planned.protocol_for(group) != given.name => {
            Ok(Some(format!(
                "The study plans another protocol for this visit than {}.",
                given.name
            )))
        }
        (Some(_), _) => Ok(None),
    }
}

fn repeated_visit_warning(
    setup: &SessionSetup,
    visit: &str,
    earlier: &[SessionInfo],
) -> Option<String> {
    let key = comparison_key(visit);
    let session = earlier
        .iter()
        .rfind(|session| comparison_key(&session.visit) == key)?;
    Some(format!(
        "{} already has a session for the visit {}, from {}. It is kept, and this one is added.",
        quoted(setup.code.trim()),
        quoted(visit),
        words::day(session.started_at.date_naive())
    ))
}

fn repeated_protocol_warning(setup: &SessionSetup, earlier: &[SessionInfo]) -> Option<String> {
    // A study that repeats a protocol means to.
    if setup.planned_visit().is_some() {
        return None;
    }
    let name = setup
        .protocol
        .as_ref()
        .map_or(DEFAULT_PROTOCOL, |protocol| &protocol.name);
    let session = earlier.iter().rfind(|session| session.protocol == name)?;
    Some(format!(
        "{} was given {name} on {}, and may remember its problems. A parallel form avoids that.",
        quoted(setup.code.trim()),
        words::day(session.started_at.date_naive())
    ))
}
