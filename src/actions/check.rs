//! Verifying a database: its pages, its guards, every log in it, and the scores that are kept.

use hanoi_core::progress::Progress;
use hanoi_core::puzzle::SolverCache;
use hanoi_core::session::Session;
use hanoi_core::text::counted;

use super::pipeline::{self, Outbox};
use super::{Access, Database, database};
use crate::error::database::{CheckFault, DamagedLog, LogFault};
use crate::error::{DatabaseError, Error, Result};
use crate::research::outcomes::SessionSummary;
use crate::research::study::{SessionId, SessionInfo};
use crate::store::{CheckDepth, PackedSummary, Store};

#[derive(Default)]
struct Findings {
    participant_count: u64,
    session_count: u32,
    faults: Vec<CheckFault>,
    /// The sessions whose stored scores their logs do not bear out.
    wrongly_summarised: Vec<SessionId>,
}

/// One session as it was read.
struct ReadLog {
    info: SessionInfo,
    session: Result<Session, Box<DamagedLog>>,
    stored_summary: Option<PackedSummary>,
}

/// Says what was verified, or else fails with every fault that was found.
pub(crate) fn check(database: &Database, progress: &Progress) -> Result<String> {
    let store = database.store();
    let path = store.given_path();
    let access = Access::to(database).for_file(path);
    let check_records = || store.snapshot(|| check_records(store, progress));
    // A database in memory has no pages on a disk that could be damaged.
    let findings = if store.path().exists() {
        pipeline::side_by_side(
            || database::connect(&access)?.file().verify(CheckDepth::Full),
            check_records,
        )?
    } else {
        check_records()?
    };
    if !findings.wrongly_summarised.is_empty() {
        let mut sessions = findings.wrongly_summarised.iter();
        store.atomically(|| sessions.try_for_each(|&id| store.summaries().discard(id)))?;
    }
    if !findings.faults.is_empty() {
        let is_of_summary = |fault: &CheckFault| matches!(fault, CheckFault::SummaryDiffers { .. });
        let path = path.into();
        let faults = findings.faults;
        if faults.iter().all(is_of_summary) {
            return Err(DatabaseError::SummariesDiffered { path, faults }.into());
        }
        let advice = store.backup_folders().restore_advice();
        return Err(DatabaseError::FailedCheck {
            path,
            faults,
            advice,
        }
        .into());
    }
    Ok(format!(
        "{}: no fault. It holds {} and {}, and every log was replayed and scored. The audit \
         trail fits its chain of hashes.",
        path.display(),
        counted(findings.participant_count, "participant"),
        counted(findings.session_count, "session")
    ))
}

fn check_records(store: &Store, progress: &Progress) -> Result<Findings> {
    let mut findings = Findings {
        session_count: store.sessions().count()?,
        faults: store.schema().faults()?,
        ..Findings::default()
    };
    match store.audit_chain().faults() {
        Ok(faults) => findings.faults.extend(faults),
        Err(error) => findings
            .faults
            .push(CheckFault::UnreadableAudit(error.into())),
    }
    for protocol in store.sessions().altered_protocols()? {
        findings.faults.push(CheckFault::ProtocolAltered {
            name: protocol.name,
            sha256: protocol.sha256,
        });
    }
    if let Err(error) = store.studies().all() {
        findings
            .faults
            .push(CheckFault::UnreadableStudy(error.into()));
    }
    progress.set_total(findings.session_count.into());
    let mut solvers = SolverCache::default();
    findings.participant_count = pipeline::run(
        |outbox| read_every_log(store, progress, outbox),
        |log| {
            findings.score(log, &mut solvers);
            Ok(())
        },
    )?;
    Ok(findings)
}

/// Returns the number of participants.
fn read_every_log(store: &Store, progress: &Progress, outbox: &Outbox<ReadLog>) -> Result<u64> {
    let mut participant_count = 0;
    store.participants().for_each(None, |participant| {
        participant_count += 1;
        for info in store.sessions().of(participant.id)? {
            let session = match store.events().replay(&info) {
                Ok(session) => Ok(session),
                Err(Error::Database(DatabaseError::DamagedLog { log, .. })) => Err(log),
                Err(error) => return Err(error),
            };
            outbox.send(ReadLog {
                // If its table is missing, that is a fault of the schema.
                stored_summary: store.summaries().of(info.id).unwrap_or_default(),
                info,
                session,
            })?;
            progress.advance(1)?;
        }
        Ok(())
    })?;
    Ok(participant_count)
}

impl Findings {
    fn score(&mut self, log: ReadLog, solvers: &mut SolverCache) {
        let session_uid = log.info.uid;
        let code = log.info.participant.code;
        let fault = match log
            .session
            .map(|session| SessionSummary::of(&session, solvers))
        {
            Err(damaged) => CheckFault::Log(damaged),
            Ok(Err(cause)) => CheckFault::Log(Box::new(DamagedLog {
                session_uid,
                code,
                fault: LogFault::Unscorable { cause },
            })),
            Ok(Ok(summary)) => match &log.stored_summary {
                Some(stored) if *stored != PackedSummary::of(&summary) => {
                    CheckFault::SummaryDiffers { session_uid, code }
                }
                _ => return,
            },
        };
        self.faults.push(fault);
        if log.stored_summary.is_some() {
            self.wrongly_summarised.push(log.info.id);
        }
    }
}
