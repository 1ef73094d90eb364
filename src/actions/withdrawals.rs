//! Recording that someone has left a study, and taking that back.

use hanoi_core::text::quoted;

use super::Database;
use super::audit::{self, Change};
use crate::error::{RecordError, Result, StudyError};
use crate::platform::wall_time;
use crate::research::study::{Participant, SessionInfo, WITHDRAWAL_FIELD, Withdrawal, parse_date};

/// It is stored, because a merge would fill a blank with the withdrawal from another copy.
const TAKEN_BACK: &str = "(taken back)";

/// Replaces any earlier record of it. An empty day means today. Returns a message for the user.
pub(crate) fn withdraw(
    database: &Database,
    participant: &Participant,
    typed_day: &str,
    typed_reason: &str,
) -> Result<String> {
    let today = wall_time().date_naive();
    let day = match typed_day.trim() {
        "" => today,
        typed => parse_date(typed)?,
    };
    let withdrawal = Withdrawal::new(day, typed_reason, today)?;
    let sessions = database.store().sessions().of(participant.id)?;
    let first_day = SessionInfo::first_day(&sessions);
    if let Some(first_day) = first_day.filter(|&first_day| day < first_day) {
        return Err(StudyError::WithdrawalBeforeFirstVisit { day, first_day }.into());
    }
    set(database, participant, Some(&withdrawal))
}

pub(crate) fn take_back(database: &Database, participant: &Participant) -> Result<String> {
    set(database, participant, None)
}

fn set(
    database: &Database,
    participant: &Participant,
    withdrawal: Option<&Withdrawal>,
) -> Result<String> {
    let store = database.store();
    store.atomically(|| {
        let participants = store.participants();
        let Participant { id, code, .. } = participants.by_id(participant.id)?;
        let earlier = participants.answers(id)?.withdrawal();
        let before = earlier
            .as_ref()
            .map(Withdrawal::to_answer)
            .unwrap_or_default();
        let description = match (withdrawal, earlier) {
            (Some(new), _) => format!("Recorded that {} withdrew on {}", quoted(&code), new.day),
            (None, Some(_)) => format!("Took back the withdrawal of {}", quoted(&code)),
            (None, None) => return Err(RecordError::NotWithdrawn { code }.into()),
        };
        let answer = withdrawal.map_or(TAKEN_BACK.into(), Withdrawal::to_answer);
        participants.set_answer(id, "", WITHDRAWAL_FIELD, Some(&answer))?;
        audit::record(
            database,
            &Change::of(id, description.clone()).replacing(before),
        )?;
        Ok(format!("{description}."))
    })
}
