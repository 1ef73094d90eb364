//! Adding participants, and the checks on their codes and groups.

use hanoi_core::text::quoted;

use super::Database;
use super::audit::{self, Change};
use super::record_changes::{EditSource, Record};
use crate::error::{RecordError, Result};
use crate::platform::new_uid;
use crate::research::study::{
    AllocationKind, Participant, ParticipantId, StudyId, checked_name, compose_accents,
    looks_the_same,
};
use crate::store::Identity;

/// Like `enrol`, with an audit entry if they are new or get a group. Call this in a transaction.
pub(super) fn enrol_and_audit(
    database: &Database,
    study: Option<StudyId>,
    code: &str,
    group: Option<&str>,
) -> Result<Participant> {
    let known = check(database, study, code, group)?;
    let before = known
        .map(|known| Record::read(database, known.id))
        .transpose()?;
    let participant = enrol(database, study, code, group)?;
    match before {
        Some(before) => drop(before.audit_changes(database, EditSource::Form)?),
        None => audit_adding(database, &participant)?,
    }
    Ok(participant)
}

pub(super) fn audit_adding(database: &Database, participant: &Participant) -> Result<()> {
    let description = format!("Added the participant {}", quoted(&participant.code));
    audit::record(database, &Change::of(participant.id, description))
}

/// Returns the real participant with this code, who is added if new. The caller audits that.
pub(crate) fn enrol(
    database: &Database,
    study: Option<StudyId>,
    code: &str,
    group: Option<&str>,
) -> Result<Participant> {
    let store = database.store();
    store.atomically(|| {
        let participant = match check(database, study, code, group)? {
            Some(known) => known,
            None => add_checked(database, study, code)?,
        };
        if group.is_some() {
            set_group(database, &participant, group)?;
        }
        store.participants().by_id(participant.id)
    })
}

/// Returns the participant whom `enrol` would find, if any. Anything doubtful is refused.
pub(crate) fn check(
    database: &Database,
    study: Option<StudyId>,
    code: &str,
    group: Option<&str>,
) -> Result<Option<Participant>> {
    checked_name("participant code", code)?;
    let group = match group {
        Some(typed) => Some(group_name(database, study, typed)?),
        None => None,
    };
    let participants = database.store().participants();
    let Some(known) = participants.by_code(study, code)? else {
        return Ok(None);
    };
    if known.is_simulated {
        return Err(RecordError::CodeIsSimulated { code: known.code }.into());
    }
    if !looks_the_same(&known.code, code) {
        return Err(RecordError::CodeSpeltDifferently { code: known.code }.into());
    }
    if let Some(given) = group
        && let Some(stored) = participants.unblinded_group(known.id)?
    {
        // Even a right guess is refused, or guessing would lift the blind.
        if known.is_blinded() {
            return Err(RecordError::GroupIsBlinded { code: known.code }.into());
        }
        if stored != given {
            return Err(RecordError::InOtherGroup {
                code: known.code,
                stored,
                given,
            }
            .into());
        }
    }
    Ok(Some(known))
}

/// Where no study was named, refuses a code that only studies have: it is probably that person.
pub(crate) fn check_study_is_meant(
    database: &Database,
    study: Option<StudyId>,
    code: &str,
) -> Result<()> {
    if study.is_some() {
        return Ok(());
    }
    let mut namesakes = database
        .store()
        .participants()
        .with_code_in_any_study(code)?;
    if namesakes.iter().any(|namesake| namesake.study.is_none()) {
        return Ok(());
    }
    match namesakes.pop().and_then(|namesake| namesake.study) {
        Some(study) => Err(RecordError::CodeInOtherStudy {
            code: code.into(),
            study: study.name,
        }
        .into()),
        None => Ok(()),
    }
}

/// Adds a real participant, whose code must be free.
pub(crate) fn add(database: &Database, study: Option<StudyId>, code: &str) -> Result<Participant> {
    let is_simulated = false;
    add_if_code_is_free(database, study, code, is_simulated)
}

/// Adds a real participant whom `check` has just found to be new.
pub(super) fn add_checked(
    database: &Database,
    study: Option<StudyId>,
    code: &str,
) -> Result<Participant> {
    let is_simulated = false;
    add_with_identity(
        database,
        study,
        checked_name("participant code", code)?,
        is_simulated,
    )
}

pub(crate) fn add_simulated(
    database: &Database,
    study: Option<StudyId>,
    code: &str,
) -> Result<Participant> {
    let is_simulated = true;
    add_if_code_is_free(database, study, code, is_simulated)
}

fn add_if_code_is_free(
    database: &Database,
    study: Option<StudyId>,
    code: &str,
    is_simulated: bool,
) -> Result<Participant> {
    database.store().atomically(|| {
        let code = free_code(database, study, code, None)?;
        add_with_identity(database, study, code, is_simulated)
    })
}

/// Call this in a transaction.
fn add_with_identity(
    database: &Database,
    study: Option<StudyId>,
    code: String,
    is_simulated: bool,
) -> Result<Participant> {
    let participants = database.store().participants();
    let id = participants.insert(study, &code, is_simulated)?;
    participants.add_identity(
        id,
        &Identity {
            uid: new_uid(),
            code,
        },
    )?;
    participants.by_id(id)
}

/// Returns the code as it will be stored. Nobody in the study but `owner` may have it.
pub(super) fn free_code(
    database: &Database,
    study: Option<StudyId>,
    typed: &str,
    owner: Option<ParticipantId>,
) -> Result<String> {
    let code = checked_name("participant code", typed)?;
    match database.store().participants().by_code(study, &code)? {
        Some(other) if Some(other.id) != owner => {
            Err(RecordError::CodeTaken { code: other.code }.into())
        }
        _ => Ok(code),
    }
}

/// Returns a group as it will be stored for someone of this study.
pub(super) fn group_name(
    database: &Database,
    study: Option<StudyId>,
    typed: &str,
) -> Result<String> {
    let store = database.store();
    let group = match study {
        Some(study) => store.studies().by_id(study)?.design.resolve_group(typed)?,
        None => checked_name("group", &compose_accents(typed))?,
    };
    let spelling_in_use = store.participants().group_spelling(study, &group)?;
    Ok(spelling_in_use.unwrap_or(group))
}

/// Refuses to change a group that was drawn at random.
///
/// This leaves no audit entry. To replace a group, use `participant_edits::edit`.
pub(super) fn set_group(
    database: &Database,
    participant: &Participant,
    typed: Option<&str>,
) -> Result<()> {
    let store = database.store();
    let group = match typed {
        Some(typed) => Some(group_name(database, participant.study_id(), typed)?),
        None => None,
    };
    let drawn = store
        .allocations()
        .drawn_for(participant.id, AllocationKind::Group)?;
    if drawn.is_some() && drawn != group {
        return Err(RecordError::GroupWasAllocated {
            code: participant.code.clone(),
        }
        .into());
    }
    store
        .participants()
        .set_group(participant.id, group.as_deref())
}
