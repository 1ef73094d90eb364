//! Loading a session's results, and saving its report.

use std::fmt;
use std::io::Write;
use std::path::{Path, PathBuf};

use hanoi_core::progress::Progress;
use hanoi_core::protocol::Protocol;
use hanoi_core::puzzle::SolverCache;

use super::amendments::session_change;
use super::audit::{self, AuditKind, Change};
use super::{Database, references, sessions};
use crate::error::{RecordError, ReportError, Result};
use crate::files;
use crate::formats::report::{MISSING_LETTERS, Paper, SessionReport};
use crate::research::assessment::{Assessment, PlanningProfile, Reference, SessionWithScores};
use crate::research::study::{Inclusion, Participant, ParticipantId, SessionInfo};
use crate::store::Store;

/// The participant's latest session, of one visit or of any. A pilot or excluded session is chosen
/// only if there is no other. A refusal names the participant by `typed_code`.
pub(crate) fn choose_session(
    database: &Database,
    participant: ParticipantId,
    typed_code: &str,
    visit: Option<&str>,
) -> Result<SessionInfo> {
    let sessions = database.store().sessions().of(participant)?;
    let code = typed_code.to_owned();
    if sessions.is_empty() {
        return Err(ReportError::NoSession { code }.into());
    }
    let mut candidates: Vec<&SessionInfo> = sessions.iter().collect();
    if let Some(visit) = visit {
        candidates.retain(|session| session.visit == visit);
    }
    let latest_included = candidates
        .iter()
        .rfind(|session| session.inclusion == Inclusion::Included);
    if let Some(&session) = latest_included.or(candidates.last()) {
        return Ok(session.clone());
    }
    let visits = sessions.into_iter().map(|session| session.visit).collect();
    Err(ReportError::NoSuchVisit { code, visits }.into())
}

/// A participant's sessions with their scores, earliest first.
pub(crate) fn participant_history(
    database: &Database,
    participant: ParticipantId,
) -> Result<Vec<SessionWithScores>> {
    let store = database.store();
    score_sessions(store, participant, &mut SolverCache::default())
}

/// Scores a session, and compares it with the participant's earlier ones and with reference values.
/// `extra_references` are used besides the site's stored references and control groups.
pub(crate) fn load(
    database: &Database,
    session: &SessionInfo,
    extra_references: Vec<Reference>,
    progress: &Progress,
) -> Result<SessionReport> {
    database
        .store()
        .snapshot(|| read_report(database, session, extra_references, progress))
}

fn read_report(
    database: &Database,
    session: &SessionInfo,
    extra_references: Vec<Reference>,
    progress: &Progress,
) -> Result<SessionReport> {
    let store = database.store();
    let session = sessions::as_now_stored(database, session)?;
    let mut solvers = SolverCache::default();
    let mut history = score_sessions(store, session.participant.id, &mut solvers)?;
    let Some(index) = history.iter().position(|case| case.info.id == session.id) else {
        return Err(RecordError::SessionGone.into());
    };
    history.truncate(index + 1);
    let current = history[index].clone();
    let earlier = &history[..index];
    let baseline = Assessment::baseline(earlier, &current);

    let mut all_references = extra_references;
    all_references.extend(references::from_files(database)?);
    let mut control_processes = Vec::new();
    for group in references::control_groups(database)? {
        let members = store.participants().in_group(&group.group)?;
        let controls = score_members(store, &members, &mut solvers, progress)?;
        control_processes.push(group.process_scores(&controls, &current));
        all_references.extend(group.references(&controls, baseline, &current));
    }
    let assessment = Assessment::new(earlier, &current, &all_references);
    let largest_group = control_processes.into_iter().max_by_key(Vec::len);
    let planning = PlanningProfile::new(
        &current.scored.scores.process,
        &largest_group.unwrap_or_default(),
        current.info.participant.is_simulated,
    );
    Ok(SessionReport {
        planning,
        about_protocol: about_protocol(store, &session)?,
        history,
        current,
        assessment,
    })
}

fn about_protocol(store: &Store, session: &SessionInfo) -> Result<Option<String>> {
    let text = store.sessions().protocol_text(&session.protocol_sha256)?;
    // An imported session has no protocol that can be read.
    let protocol = Protocol::parse(&session.protocol, &text).ok();
    let published = protocol.filter(|protocol| !protocol.source.is_empty());
    Ok(published.map(|protocol| [protocol.purpose, protocol.source, protocol.evidence].join(" ")))
}

fn score_sessions(
    store: &Store,
    participant: ParticipantId,
    solvers: &mut SolverCache,
) -> Result<Vec<SessionWithScores>> {
    let mut cases = Vec::new();
    for info in store.sessions().of(participant)? {
        match store.events().score(&info, solvers) {
            Ok(scored) => cases.push(SessionWithScores { info, scored }),
            Err(error) if info.inclusion == Inclusion::Included => return Err(error),
            // Users are told to exclude a damaged session in order to go on without it.
            Err(_) => {}
        }
    }
    Ok(cases)
}

/// The sessions of each member of a group, without their trials.
pub(super) fn score_members(
    store: &Store,
    members: &[Participant],
    solvers: &mut SolverCache,
    progress: &Progress,
) -> Result<Vec<Vec<SessionWithScores>>> {
    progress.set_total(members.len() as u64);
    let mut histories = Vec::new();
    for member in members {
        progress.advance(1)?;
        let mut cases = score_sessions(store, member.id, solvers)?;
        // Only the session scores are needed, and a group can be large.
        for case in &mut cases {
            case.scored.trials = Vec::new();
        }
        histories.push(cases);
    }
    Ok(histories)
}

/// A report that has been saved. It displays as the message for the user.
pub(crate) struct SavedReport {
    path: PathBuf,
    has_missing_letters: bool,
}

impl fmt::Display for SavedReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Saved {}.", self.path.display())?;
        if self.has_missing_letters {
            write!(formatter, " {MISSING_LETTERS}")?;
        }
        Ok(())
    }
}

pub(crate) fn save_pdf(
    database: &Database,
    report: &SessionReport,
    path: &Path,
    paper: Paper,
) -> Result<SavedReport> {
    if !files::has_extension(path, "pdf") {
        return Err(ReportError::NotPdfName { path: path.into() }.into());
    }
    let pdf = report.to_pdf(paper)?;
    let change = taking_out(database, "Saved a report on", &report.current.info)?;
    audit::record_ahead(database, &change, || {
        files::write_signed(path, "report", |file| file.write_all(&pdf.bytes))
    })?;
    Ok(SavedReport {
        path: path.into(),
        has_missing_letters: pdf.has_missing_letters,
    })
}

/// The paragraph for a patient's chart, to be printed or copied.
pub(crate) fn take_summary(database: &Database, report: &SessionReport) -> Result<String> {
    let change = taking_out(database, "Took the summary of", &report.current.info)?;
    audit::record_handing_over(database, &change)?;
    Ok(report.assessment.summary.to_string())
}

/// The audit entry for something that leaves with a session's results in it.
pub(super) fn taking_out(database: &Database, deed: &str, seen: &SessionInfo) -> Result<Change> {
    Ok(Change {
        kind: AuditKind::DataOut,
        ..session_change(deed, &sessions::as_now_stored(database, seen)?)
    })
}

/// For example, `P001 pre 2026-03-01 0900.pdf`.
pub(crate) fn file_name(session: &SessionInfo) -> String {
    let code = files::safe_file_stem(&session.participant.code);
    let visit = files::safe_file_stem(&session.visit);
    let started_at = session.started_at.format("%Y-%m-%d %H%M");
    format!("{code} {visit} {started_at}.pdf")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::actions::amendments::{self, Amendment};
    use crate::actions::enrolment;
    use crate::testing::{Scratch, ScriptedSession, StoredGame, refusal};

    #[test]
    fn the_latest_included_session_is_chosen_and_a_refusal_lists_the_visits() {
        let scratch = Scratch::new();
        let database = scratch.database();
        let participant = enrolment::enrol(&database, None, "P1", None).unwrap();
        let choose = |visit| choose_session(&database, participant.id, "p1", visit);
        assert_eq!(
            refusal(choose(None)),
            r#""p1" has no session to report on. Give one first."#
        );

        let mut game = ScriptedSession::new("", &["A B"]);
        game.start().play("AB");
        let pre = game.store_for(&database, &participant, "pre", 9);
        let post = game.store_for(&database, &participant, "post", 10);
        assert_eq!(choose(None).unwrap().uid, post.uid);
        assert_eq!(choose(Some("pre")).unwrap().uid, pre.uid);
        assert_eq!(
            refusal(choose(Some("later"))),
            r#""p1" has no such visit. Choose from "pre", "post"."#
        );

        let exclusion = Amendment::Mark(Inclusion::Excluded);
        amendments::amend(&database, &post.uid, &exclusion, "unwell").unwrap();
        assert_eq!(choose(None).unwrap().uid, pre.uid);
        assert_eq!(choose(Some("post")).unwrap().uid, post.uid);
    }
}
