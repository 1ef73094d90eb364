//! Starting a session, resuming one, and trying a protocol out.

use super::amendments::session_change;
use super::live_session::LiveSession;
use super::presentation::Presentation;
use super::session_setup::SessionSetup;
use super::sessions::{self, NewSession};
use super::visit_spellings::spelling_in_use;
use super::{
    Database, allocation, audit, database, enrolment, languages, participants, session_draws,
};
use crate::error::{RecordError, Result};
use crate::formats::locale::Texts;
use crate::platform::{fresh_seed, wall_time};
use crate::research::assessment::progress_line;
use crate::research::study::{Participant, SessionInfo, StudyId};
use hanoi_core::protocol::Protocol;
use hanoi_core::session::BrokenTrial;

/// A reason to give the screen to a participant.
pub(crate) enum SessionRequest {
    Start(Box<SessionSetup>),
    Resume {
        session: Box<SessionInfo>,
        broken_trial: BrokenTrial,
        is_windowed: bool,
    },
    /// Nothing is stored.
    Try(Box<SessionSetup>),
}

pub(crate) struct StartedSession {
    pub(crate) live: LiveSession,
    pub(crate) texts: Texts,
}

/// A session that is played against a database of its own, in memory.
pub(crate) struct TryOut {
    pub(crate) session: StartedSession,
    pub(crate) database: Database,
}

#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    Real,
    /// The languages and recordings are those beside `site`, which is the real database.
    TryOut {
        site: &'a Database,
    },
}

/// Enrols and allocates too, so that nobody can look at an assignment and then decide.
pub(crate) fn start(database: &Database, setup: &SessionSetup) -> Result<StartedSession> {
    begin(database, setup, Purpose::Real)
}

/// Writes nothing to `site`.
pub(crate) fn try_out(site: &Database, setup: &SessionSetup) -> Result<TryOut> {
    let database = database::in_memory()?;
    let session = begin(&database, setup, Purpose::TryOut { site })?;
    Ok(TryOut { session, database })
}

pub(super) fn begin(
    database: &Database,
    setup: &SessionSetup,
    purpose: Purpose<'_>,
) -> Result<StartedSession> {
    database.store().atomically(|| {
        let setting = setup.tidy_setting()?;
        let participant = enrol_and_allocate(database, setup, &setting.site)?;
        let protocol = choose_protocol(database, setup, &participant)?;
        let seed = fresh_seed();
        let presentation = match purpose {
            Purpose::Real => {
                Presentation::new(database, setup, &protocol, Some(&participant), seed)?
            }
            Purpose::TryOut { site } => Presentation::new(site, setup, &protocol, None, seed)?,
        };
        let visit = spelling_in_use(database, participant.study_id(), setup.visit_name())?;
        let new = NewSession {
            participant: &participant,
            visit: &visit,
            protocol: &protocol,
            language: &presentation.language,
            setting,
            seed,
            started_at: wall_time(),
        };
        let live = LiveSession::begin(database, &new, presentation.plan)?;
        Ok(StartedSession {
            live,
            texts: presentation.texts,
        })
    })
}

fn enrol_and_allocate(
    database: &Database,
    setup: &SessionSetup,
    site: &str,
) -> Result<Participant> {
    let study_id = setup.study.as_ref().map(|study| study.id);
    let mut participant =
        enrolment::enrol_and_audit(database, study_id, &setup.code, setup.group.as_deref())?;
    setup.check_is_who_was_seen(Some(&participant))?;
    let Some(study) = &setup.study else {
        return Ok(participant);
    };
    let draws = session_draws::needed(database, setup, Some(&participant))?;
    setup
        .if_doubtful
        .settle(database, &participant, draws.doubt)?;
    if draws.has_group {
        participant = allocation::allocate_group(database, study.id, &participant, site)?;
    }
    if draws.has_form_order {
        allocation::allocate_form_order(database, study, participant.id, site)?;
    }
    Ok(participant)
}

fn choose_protocol(
    database: &Database,
    setup: &SessionSetup,
    participant: &Participant,
) -> Result<Protocol> {
    let form_order = match &setup.study {
        Some(study) if setup.is_counterbalanced() => {
            session_draws::form_order(database, study, participant)?
        }
        _ => Vec::new(),
    };
    setup.protocol_for(participant.group.as_deref(), &form_order)
}

/// Takes an interrupted session up again.
pub(crate) fn resume(
    database: &Database,
    info: &SessionInfo,
    broken_trial: BrokenTrial,
) -> Result<StartedSession> {
    let texts = languages::load_texts(database, &info.language)?;
    let live = LiveSession::reopen(database, info, broken_trial, wall_time())?;
    Ok(StartedSession { live, texts })
}

/// Interrupted sessions that can be taken up again, the latest first.
pub(crate) fn resumable(database: &Database) -> Result<Vec<SessionInfo>> {
    database.store().sessions().resumable()
}

/// What the examiner needs to know to decide about an interrupted session.
pub(crate) struct ResumeOffer {
    pub(crate) session: SessionInfo,
    pub(crate) progress: String,
    pub(crate) has_broken_trial: bool,
    pub(crate) can_be_complete: bool,
    pub(crate) would_starting_again_cost_headline: bool,
    /// How many other sessions are waiting to be finished.
    pub(crate) other_count: usize,
}

/// The offer for this participant's interrupted session, or else for the latest of anyone's.
pub(crate) fn resume_offer(
    database: &Database,
    participant: Option<&Participant>,
) -> Result<Option<ResumeOffer>> {
    let waiting = resumable(database)?;
    let is_theirs =
        |info: &&SessionInfo| participant.is_some_and(|known| known.id == info.participant.id);
    // A damaged log is reported where it is read. It must not keep others from being tested.
    let mut candidates = waiting.iter().filter(is_theirs).chain(&waiting);
    Ok(candidates.find_map(|info| {
        let session = database.store().events().replay(info).ok()?;
        Some(ResumeOffer {
            session: info.clone(),
            progress: progress_line(&session),
            has_broken_trial: session.broken_trial().is_some(),
            can_be_complete: session.can_be_complete(),
            would_starting_again_cost_headline: session.would_starting_again_cost_headline(),
            other_count: waiting.len() - 1,
        })
    }))
}

/// The latest interrupted session of one participant.
pub(super) fn find_resumable(
    database: &Database,
    study: Option<StudyId>,
    code: &str,
) -> Result<Option<SessionInfo>> {
    let Some(participant) = participants::find(database, study, code)? else {
        return Ok(None);
    };
    let mut sessions = resumable(database)?.into_iter();
    Ok(sessions.find(|session| session.participant.id == participant.id))
}

/// Like `find_resumable`, where there must be one.
pub(crate) fn session_to_resume(
    database: &Database,
    study: Option<StudyId>,
    code: &str,
) -> Result<SessionInfo> {
    let found = find_resumable(database, study, code)?;
    Ok(found.ok_or_else(|| RecordError::NothingToResume { code: code.into() })?)
}

/// The session stays as it is, and is no longer offered.
pub(crate) fn decline_resume(database: &Database, session: &SessionInfo) -> Result<()> {
    let store = database.store();
    store.atomically(|| {
        let session = sessions::as_now_stored(database, session)?;
        store.sessions().withdraw_resume_offer(session.id)?;
        audit::record(database, &session_change("Declined to resume", &session))
    })
}
