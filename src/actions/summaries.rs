//! Keeping each session's summary, so that a study need not be scored again to be shown.

use hanoi_core::progress::Progress;
use hanoi_core::puzzle::SolverCache;
use hanoi_core::session::Session;

use super::pipeline;
use crate::error::Result;
use crate::research::outcomes::SessionSummary;
use crate::research::study::{SessionInfo, StudyId};
use crate::store::{PackedSummary, Store};

/// So few are stored in a few milliseconds, and a session in another window never waits long.
const SESSIONS_PER_COMMIT: usize = 500;

struct Log {
    info: SessionInfo,
    event_count: i64,
}

/// The stored summary, or else one that is made now. It is `None` if the log is damaged.
pub(super) fn of(
    store: &Store,
    info: &SessionInfo,
    solvers: &mut SolverCache,
) -> Result<Option<SessionSummary>> {
    let stored = store.summaries().of(info.id)?;
    if let Some(summary) = stored.and_then(|stored| stored.unpack()) {
        return Ok(Some(summary));
    }
    let session = store.events().replay(info).ok();
    Ok(session.and_then(|session| SessionSummary::of(&session, solvers).ok()))
}

/// Stores the summaries that one study lacks, or that any does. Only a cancellation or a failure to
/// read is an error, since a database that cannot be written can still be shown.
pub(super) fn store_missing(
    store: &Store,
    study: Option<StudyId>,
    progress: &Progress,
) -> Result<()> {
    let missing = store.summaries().missing(study)?;
    progress.set_total(missing.len() as u64);
    let mut solvers = SolverCache::default();
    for uids in missing.chunks(SESSIONS_PER_COMMIT) {
        let made = summarise(store, uids, &mut solvers, progress)?;
        let saved = store.atomically(|| {
            made.iter().try_for_each(|(log, summary)| {
                store.summaries().save(&log.info, log.event_count, summary)
            })
        });
        if saved.is_err() {
            break;
        }
    }
    Ok(())
}

/// Call it after adding many sessions. What fails or is cancelled is done when a study is opened.
pub(super) fn prepare(store: &Store, study: Option<StudyId>, progress: &Progress) {
    let _ = store_missing(store, study, progress);
}

/// Damaged logs are left out.
fn summarise(
    store: &Store,
    uids: &[String],
    solvers: &mut SolverCache,
    progress: &Progress,
) -> Result<Vec<(Log, PackedSummary)>> {
    let mut made = Vec::new();
    pipeline::run(
        |outbox| {
            for uid in uids {
                progress.advance(1)?;
                let Some(info) = store.sessions().by_uid(uid)? else {
                    continue;
                };
                // It is counted first. If the log then grows, the summary is not stored.
                let event_count = store.events().count(info.id)?;
                if let Ok(session) = store.events().replay(&info) {
                    outbox.send((Log { info, event_count }, session))?;
                }
            }
            Ok(())
        },
        |(log, session): (Log, Session)| {
            if let Ok(summary) = SessionSummary::of(&session, solvers) {
                made.push((log, PackedSummary::of(&summary)));
            }
            Ok(())
        },
    )?;
    Ok(made)
}
