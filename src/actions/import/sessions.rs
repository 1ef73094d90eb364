//! Importing a file of moves as sessions.

use std::collections::BTreeSet;

use hanoi_core::progress::Progress;
use hanoi_core::text::{counted, quoted};

use super::files::{check_total, read_each};
use super::report::MAX_SHOWN;
use super::session::{SessionOutcome, SessionStorer, keep_counting};
use super::{
    ImportReport, ImportRequest, all_or_nothing, find_or_start_study, refusal_for, with_context,
};
use crate::actions::audit::{self, AuditKind, Change};
use crate::actions::sessions::check_none_is_running;
use crate::actions::{Database, participants};
use crate::error::{ImportError, Result};
use crate::formats::import::{Limits, RecordedSession, read_sessions};
use crate::research::study::Study;

const MAX_CODES_SHOWN: usize = 20;

pub(super) fn preview_moves(
    database: &Database,
    request: &ImportRequest,
    progress: &Progress,
) -> Result<ImportReport> {
    let read = read_files(database, request, progress)?;
    database
        .store()
        .dry_run(|| store_sessions(database, request, read, progress))
}

/// Stores every session that is new, or none if any has a fault.
pub(crate) fn import_moves(
    database: &Database,
    request: &ImportRequest,
    progress: &Progress,
) -> Result<ImportReport> {
    let read = read_files(database, request, progress)?;
    all_or_nothing(database, || {
        store_sessions(database, request, read, progress)
    })
}

#[derive(Default)]
struct ReadFiles {
    sessions: Vec<RecordedSession>,
    trial_count: usize,
    report: ImportReport,
}

/// This comes before the transaction, so that the database is not locked while files are read.
fn read_files(
    database: &Database,
    request: &ImportRequest,
    progress: &Progress,
) -> Result<ReadFiles> {
    let limits = Limits::default();
    let mut all = ReadFiles::default();
    let mut attempt_count = 0;
    let notes = read_each(request, limits.of_file(), |file| {
        let read = with_context(Some(database), |context| {
            read_sessions(file, &request.mapping, limits, context)
        })?;
        progress.advance(0)?;
        all.sessions.extend(read.sessions);
        all.trial_count += read.trial_count;
        all.report.trials.extend(read.first_trials);
        all.report.trials.truncate(MAX_SHOWN);
        all.report.notes.extend(read.notes);
        all.report.warnings.extend(read.warnings);
        attempt_count += read.attempt_count;
        check_total(request, attempt_count, limits.rows, "moves")?;
        check_total(request, all.trial_count, limits.trials, "trials")?;
        check_total(request, all.sessions.len(), limits.sessions, "sessions")
    })?;
    all.report.notes.extend(notes);
    check_none_is_running(database, "importing")?;
    check_studies_stay_apart(request, &all.sessions)?;
    Ok(all)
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
    mut read: ReadFiles,
    progress: &Progress,
) -> Result<ImportReport> {
    progress.set_total(read.sessions.len() as u64);
    let mut storer = SessionStorer::new(database)?;
    let mut summary = Summary::default();
    let mut faults = Vec::new();
    let mut counting = Vec::new();
    for session in &mut read.sessions {
        progress.advance(1)?;
        let study_name = request.study.as_deref().or(session.study.as_deref());
        let target = find_or_start_study(database, study_name)?;
        summary.new_study_notices += &target.notice;
        drop_missing_group(session, target.study.as_ref());
        let study = target.study.map(|study| study.id);
        let code = &session.import.participant;
        if participants::find(database, study, code)?.is_none() {
            summary.new_codes.push(code.clone());
        }
        match storer.store(study, session) {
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
    for session in counting {
        keep_counting(database, &session)?;
    }
    if summary.added_count > 0 {
        let description = format!(
            "Imported {}, and added {}",
            counted(summary.added_count, "session"),
            counted(summary.new_codes.len(), "participant")
        );
        audit::record(database, &Change::new(AuditKind::DataIn, description))?;
    }
    Ok(ImportReport {
        summary: summary.message(),
        counts: format!(
            "{} in {}; {} here already",
            counted(read.trial_count, "trial"),
            counted(read.sessions.len(), "session"),
            summary.known_count
        ),
        refusal: refusal_for(faults),
        ..read.report
    })
}

/// `NA` is no group, unless the study lists it.
fn drop_missing_group(session: &mut RecordedSession, study: Option<&Study>) {
    let is_listed = |group: &String| study.is_some_and(|study| study.design.groups.contains(group));
    if session.may_lack_group && !session.group.as_ref().is_some_and(is_listed) {
        session.group = None;
    }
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
