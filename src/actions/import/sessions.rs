//! Importing a file of moves as sessions.

use std::collections::BTreeSet;

use hanoi_core::progress::Progress;
use hanoi_core::text::{counted, quoted};

use super::session::{SessionOutcome, keep_counting, store_session};
use super::{ImportRequest, find_or_start_study, nothing_imported, with_warnings};
use crate::actions::sessions::check_none_is_running;
use crate::actions::{Database, participants};
use crate::error::{ImportError, Result};
use crate::formats::import::{
    Limits, MAX_MOVES_FILE_MB, RecordedSession, RecordedSessions, TableFile, read_sessions,
};
use crate::platform::wall_time;

const MAX_CODES_SHOWN: usize = 20;

/// Stores every session that is new, or none if any has a fault. Returns the message to show.
pub(crate) fn import_moves(
    database: &Database,
    request: &ImportRequest,
    progress: &Progress,
) -> Result<String> {
    let file = TableFile::read(&request.file, MAX_MOVES_FILE_MB)?;
    let RecordedSessions { sessions, warnings } =
        read_sessions(file, request.date_order, wall_time(), Limits::default())?;
    check_none_is_running(database, "importing")?;
    check_studies_stay_apart(request, &sessions)?;
    progress.set_total(sessions.len() as u64);
    let summary = database
        .store()
        .atomically(|| store_sessions(database, request, &sessions, progress))?;
    Ok(with_warnings(&summary.message(), &warnings))
}

/// Refuses to put the sessions of several studies into one.
fn check_studies_stay_apart(request: &ImportRequest, sessions: &[RecordedSession]) -> Result<()> {
    let studies: BTreeSet<&String> = sessions
        .iter()
        .filter_map(|session| session.study.as_ref())
        .collect();
    if request.study.is_some() && studies.len() > 1 {
        let file = request.file.display().to_string();
        return Err(ImportError::SeveralStudies { file }.into());
    }
    Ok(())
}

fn store_sessions(
    database: &Database,
    request: &ImportRequest,
    sessions: &[RecordedSession],
    progress: &Progress,
) -> Result<Summary> {
    let mut summary = Summary::default();
    let mut faults = Vec::new();
    let mut counting = Vec::new();
    for session in sessions {
        progress.advance(1)?;
        let study_name = request.study.as_deref().or(session.study.as_deref());
        let target = find_or_start_study(database, study_name)?;
        summary.new_study_notices += &target.notice;
        let study = target.study.map(|study| study.id);
        let code = &session.import.participant;
        if participants::find(database, study, code)?.is_none() {
            summary.new_codes.push(code.clone());
        }
        match store_session(database, study, session) {
            Ok(SessionOutcome::Added {
                added,
                is_replacement,
            }) => {
                summary.added_count += 1;
                summary.replaced_count += usize::from(is_replacement);
                counting.extend(session.counts_for_visit.then_some(added));
            }
            Ok(SessionOutcome::AlreadyStored) => summary.known_count += 1,
            // After a failed write, SQLite may have ended the transaction. Any further write
            // would then be kept.
            Err(error) if !database.store().is_in_transaction() => return Err(error),
            Err(cause) => faults.push(ImportError::SessionNotStored {
                place: session.place.clone(),
                cause: Box::new(cause),
            }),
        }
    }
    if !faults.is_empty() {
        return Err(nothing_imported(ImportError::Several(faults).into()));
    }
    for session in counting {
        keep_counting(database, &session)?;
    }
    Ok(summary)
}

#[derive(Default)]
struct Summary {
    new_study_notices: String,
    added_count: usize,
    /// How many of the added ones take the place of an import of their moves alone.
    replaced_count: usize,
    known_count: usize,
    /// They are shown so that a mistyped code is noticed.
    new_codes: Vec<String>,
}

impl Summary {
    fn message(&self) -> String {
        let mut message = format!(
            "{}Imported {}; {} here already.",
            self.new_study_notices,
            counted(self.added_count, "session"),
            self.known_count
        );
        if self.replaced_count > 0 {
            let copies = counted(self.replaced_count, "earlier import");
            message += &format!(" Marked as excluded: {copies} of the same moves alone.");
        }
        if self.added_count > 0 && !self.new_codes.is_empty() {
            let shown = self.new_codes.iter().take(MAX_CODES_SHOWN);
            let codes: Vec<String> = shown.map(|code| quoted(code)).collect();
            let ending = if self.new_codes.len() > MAX_CODES_SHOWN {
                "…"
            } else {
                "."
            };
            let participants = counted(self.new_codes.len(), "participant");
            message += &format!(" Added {participants}: {}{ending}", codes.join(", "));
        }
        message
    }
}
