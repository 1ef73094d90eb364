//! Storing sessions that were recorded elsewhere.

use std::collections::BTreeSet;

use chrono::{DateTime, FixedOffset};

use super::Intake;
use crate::error::{Error, Result};
use crate::formats::import::{RecordedSession, read_sessions};
use crate::platform::wall_time;
use crate::research::study::{DEFAULT_VISIT, Participant, Setting, Standing, StudyId};
use crate::store::{NewSession, Store};
use hanoi_core::progress::Progress;
use hanoi_core::session::Session;
use hanoi_core::text::{counted, quoted};

const MOST_NAMED: usize = 20;

impl Intake {
    /// Gives a message for whoever asked.
    pub(crate) fn import_moves(&self, store: &Store, progress: &Progress) -> Result<String> {
        let (sessions, warnings) = read_sessions(&self.file, self.dates, wall_time())?;
        store.check_no_session_runs("importing")?;
        progress.set_total(sessions.len() as u64);
        store.atomically(|| {
            let named: BTreeSet<&str> = sessions.iter().filter_map(|session| session.study.as_deref()).collect();
            if self.study.is_some() && named.len() > 1 {
                return Err(format!(
                    "{}: it holds several studies. Choose no study, and each session goes to its own.",
                    self.file.display()
                )
                .into());
            }
            let (mut added, mut newcomers, mut started, mut faults) = (0, Vec::new(), String::new(), Vec::new());
            for session in &sessions {
                progress.advance(1)?;
                let (study, news) = store.find_or_start_study(self.study.as_deref().or(session.study.as_deref()))?;
                let (study, code) = (study.map(|study| study.id), &session.import.participant);
                started += &news;
                newcomers.extend(store.participant(study, code)?.is_none().then(|| quoted(code)));
                match store_session(store, study, session) {
                    Ok(is_new) => added += usize::from(is_new),
                    // After a failed write SQLite may have ended the transaction, so nothing more may be tried.
                    Err(why) if !store.is_in_transaction() => return Err(why),
                    Err(why) => faults.push(format!("{}: {why}", session.place)),
                }
            }
            if !faults.is_empty() {
                return Err(format!("{}\nNothing was imported.", Error::list(faults.into_iter())).into());
            }
            let mut summary =
                format!("{started}Imported {}; {} here already.", counted(added, "session"), sessions.len() - added);
            if added > 0 && !newcomers.is_empty() {
                let more = if newcomers.len() > MOST_NAMED { "…" } else { "." };
                summary += &format!(
                    " Added {}: {}{more}",
                    counted(newcomers.len(), "participant"),
                    newcomers[..newcomers.len().min(MOST_NAMED)].join(", ")
                );
            }
            Ok(format!("{summary}\n{}", Error::list(warnings.into_iter())).trim_end().into())
        })
    }
}

/// False if it was here already.
fn store_session(
    store: &Store,
    study: Option<StudyId>,
    recorded: &RecordedSession,
) -> Result<bool> {
    let import = &recorded.import;
    if let Some(known) = store.session(&import.session_id)?.map_or_else(
        || store.imported_session(study, import),
        |own| Ok(Some(own)),
    )? {
        let mut session = Session::default();
        recorded
            .log
            .iter()
            .try_for_each(|event| session.apply(event))
            .map_err(Error::new)?;
        let moves = |session: &Session| {
            let attempts = session.trials().iter().flat_map(|trial| {
                trial
                    .attempts
                    .iter()
                    .map(|made| (session.entry_of(trial).problem.start, made))
            });
            attempts
                .map(|(start, made)| (start, made.from, made.to, made.void, made.pickup, made.drop))
                .collect::<Vec<_>>()
        };
        // What the examiner has changed since is no disagreement with the file.
        let is_untouched = store.audit_of(known.id)?.is_empty();
        let day_and_time = |at: Option<DateTime<FixedOffset>>| at.map(|at| at.naive_local());
        let differences = [
            (
                moves(&store.replay(&known)?) != moves(&session),
                "other moves",
            ),
            (
                recorded.started_at.is_some()
                    && day_and_time(recorded.started_at) != day_and_time(known.given_at()),
                "another date",
            ),
            (
                is_untouched
                    && recorded.standing != Standing::Included
                    && recorded.standing != known.standing,
                "another standing",
            ),
        ];
        let Some((_, what)) = differences.into_iter().find(|&(differs, _)| differs) else {
            return if is_untouched && recorded.group.is_some() {
                participant(store, known.participant.study_id(), recorded).map(|_| false)
            } else {
                Ok(false)
            };
        };
        return Err(format!(
            "this session of {} is here already, with {what}, and nothing is ever overwritten. To bring it in anew, give it its own session_id, and exclude the old one.",
            quoted(&import.participant)
        )
        .into());
    }
    if store.was_erased(&import.session_id)? {
        return Err(Error::new(
            "this session is of a participant who was erased. Delete its rows from the file.",
        ));
    }
    store.check_study_is_meant(study, &import.participant)?;
    let participant = &participant(store, study, recorded)?;
    let new = NewSession {
        participant,
        visit: &store.visit_name(
            participant,
            if import.visit.is_empty() {
                DEFAULT_VISIT
            } else {
                &import.visit
            },
        )?,
        protocol: &recorded.protocol,
        language: "",
        setting: Setting::default(),
        seed: 0,
        started_at: recorded.started_at.unwrap_or_else(wall_time),
    };
    store
        .append(
            store
                .add_imported_session(&new, import.clone(), recorded.standing)?
                .id,
            &recorded.log,
        )
        .map(|()| true)
}

fn participant(
    store: &Store,
    study: Option<StudyId>,
    recorded: &RecordedSession,
) -> Result<Participant> {
    let (code, known) = (
        &recorded.import.participant,
        store.participant(study, &recorded.import.participant)?,
    );
    let stored_group = known
        .as_ref()
        .map(|known| store.sealed_group(known.id))
        .transpose()?
        .flatten();
    let group = recorded
        .group
        .as_deref()
        .filter(|_| stored_group.is_none() || !known.as_ref().is_some_and(Participant::is_blinded));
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
