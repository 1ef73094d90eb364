//! Verifying a database: its pages, its guards, and every log in it.

use super::Database;
use crate::error::database::CheckFault;
use crate::error::{DatabaseError, Error, Result};
use crate::store::{CheckDepth, Store};
use hanoi_core::progress::Progress;
use hanoi_core::puzzle::SolverCache;
use hanoi_core::text::counted;

/// Says what was verified, or else fails with every fault that was found.
pub(crate) fn check(database: &Database, progress: &Progress) -> Result<String> {
    let store = database.store();
    store.snapshot(|| {
        store.file().verify(CheckDepth::Full)?;
        let mut faults = store.schema().faults()?;
        for protocol in store.sessions().altered_protocols()? {
            faults.push(CheckFault::ProtocolAltered {
                name: protocol.name,
                sha256: protocol.sha256,
            });
        }
        if let Err(error) = store.studies().all() {
            faults.push(CheckFault::UnreadableStudy(error.into()));
        }
        let session_count = store.sessions().count()?;
        progress.set_total(session_count.into());
        let participant_count = score_every_log(store, progress, &mut faults)?;

        let path = store.given_path();
        if !faults.is_empty() {
            let advice = store.backup_folders().restore_advice();
            return Err(DatabaseError::FailedCheck {
                path: path.into(),
                faults,
                advice,
            }
            .into());
        }
        Ok(format!(
            "{}: no fault. It holds {} and {}, and every log was replayed and scored.",
            path.display(),
            counted(participant_count, "participant"),
            counted(session_count, "session")
        ))
    })
}

/// Adds each damaged log to `faults`. Returns the number of participants.
fn score_every_log(
    store: &Store,
    progress: &Progress,
    faults: &mut Vec<CheckFault>,
) -> Result<u64> {
    let mut solvers = SolverCache::default();
    let mut participant_count = 0;
    store.participants().for_each(None, |participant| {
        participant_count += 1;
        for info in store.sessions().of(participant.id)? {
            match store.events().score(&info, &mut solvers) {
                Ok(_) => {}
                Err(Error::Database(DatabaseError::DamagedLog { log, .. })) => {
                    faults.push(CheckFault::Log(log))
                }
                Err(error) => return Err(error),
            }
            progress.advance(1)?;
        }
        Ok(())
    })?;
    Ok(participant_count)
}
