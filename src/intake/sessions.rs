//! Storing sessions that were recorded elsewhere.

use super::Intake;
use crate::devices::wall_time;
use crate::error::{Error, Result};
use crate::import::{RecordedSession, read_sessions};
use crate::named::{counted, quoted};
use crate::progress::Progress;
use crate::session::Session;
use crate::store::{NewSession, Store};
use crate::study::{DEFAULT_VISIT, Participant, Setting, StudyId};

impl Intake {
    /// Gives a message for whoever asked.
    pub(crate) fn import_moves(&self, store: &Store, progress: &Progress) -> Result<String> {
        let (sessions, warnings) = read_sessions(&self.file, self.dates, wall_time())?;
        store.check_no_session_runs("importing")?;
        progress.expect(sessions.len() as u64);
        store.atomically(|| {
            let (study, started) = store.find_or_start_study(self.study.as_deref())?;
            let (mut added, mut faults) = (0, Vec::new());
            for session in &sessions {
                progress.advance(1)?;
                match store_session(store, study.as_ref().map(|study| study.id), session) {
                    Ok(is_new) => added += usize::from(is_new),
                    // After a failed write SQLite may have ended the transaction, so nothing more may be tried.
                    Err(why) if !store.is_in_transaction() => return Err(why),
                    Err(why) => faults.push(format!("{}: {why}", session.place)),
                }
            }
            if !faults.is_empty() {
                return Err(format!("{}\nNothing was imported.", Error::list(faults.into_iter())).into());
            }
            let summary =
                format!("{started}Imported {}; {} here already.", counted(added, "session"), sessions.len() - added);
            Ok(format!("{summary}\n{}", Error::list(warnings.into_iter())).trim_end().into())
        })
    }
}

/// False if it was here already.
fn store_session(store: &Store, study: Option<StudyId>, recorded: &RecordedSession) -> Result<bool> {
    let import = &recorded.import;
    if let Some(known) =
        store.session(&import.session_id)?.map_or_else(|| store.imported_session(study, import), |own| Ok(Some(own)))?
    {
        let mut session = Session::default();
        recorded.log.iter().try_for_each(|event| session.apply(event)).map_err(Error::new)?;
        let moves = |session: &Session| {
            let attempts = session
                .trials()
                .iter()
                .flat_map(|trial| trial.attempts.iter().map(|made| (session.entry_of(trial).problem.start, made)));
            attempts
                .map(|(start, made)| (start, made.from, made.to, made.void, made.pickup, made.drop))
                .collect::<Vec<_>>()
        };
        if moves(&store.replay(&known)?) == moves(&session) {
            return Ok(false);
        }
        return Err(format!(
            "this session of {} is here already, with other moves, and nothing is ever overwritten. If it is another session, give it its own visit or session_id.",
            quoted(&import.participant)
        )
        .into());
    }
    let participant = &participant(store, study, recorded)?;
    let new = NewSession {
        participant,
        visit: &store.visit_name(participant, if import.visit.is_empty() { DEFAULT_VISIT } else { &import.visit })?,
        protocol: &recorded.protocol,
        language: "",
        setting: Setting::default(),
        seed: 0,
        started_at: recorded.started_at.unwrap_or_else(wall_time),
    };
    store.append(store.add_imported_session(&new, import.clone(), recorded.standing)?.id, &recorded.log).map(|()| true)
}

fn participant(store: &Store, study: Option<StudyId>, recorded: &RecordedSession) -> Result<Participant> {
    let (code, known) = (&recorded.import.participant, store.participant(study, &recorded.import.participant)?);
    let stored_group = known.as_ref().map(|known| store.sealed_group(known.id)).transpose()?.flatten();
    let group = recorded.group.as_deref().filter(|&group| Some(group) != stored_group.as_deref());
    match known {
        _ if !recorded.simulated => store.enrol(study, code, group),
        Some(known) if known.simulated => Ok(known),
        Some(_) => Err(format!(
            "these moves are marked simulated, but {} is a real participant. Give them another code.",
            quoted(code)
        )
        .into()),
        None => {
            store.add_participant(study, code, true).and_then(|added| store.set_group(&added, group).map(|()| added))
        }
    }
}
