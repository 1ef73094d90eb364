//! Changing a participant's record, from a form or from a file.
//!
//! An edit writes only what it changes, and is refused if someone else has changed that meanwhile.

pub(crate) use super::record_changes::EditSource;
use super::record_changes::Record;
use super::stale_edits::onto_stored_record;
use super::{Database, enrolment};
use crate::error::Result;
use crate::research::study::{Details, Participant};

/// What a participant's record is to say.
pub(crate) struct Edit {
    /// The record as it was when the edit was begun.
    pub(crate) seen: Participant,
    pub(crate) code: String,
    pub(crate) details: Details,
    pub(crate) group: GroupEdit,
    /// Answers that are not listed stay as they are.
    pub(crate) answers: Vec<AnswerEdit>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum GroupEdit {
    Keep,
    Set(String),
    Remove,
}

#[derive(Clone)]
pub(crate) struct AnswerEdit {
    /// Empty for a field of the participant.
    pub(crate) visit: String,
    pub(crate) field: String,
    /// The answer as it was when the edit was begun.
    pub(crate) seen: Option<String>,
    /// `None` removes the answer.
    pub(crate) value: Option<String>,
}

impl Edit {
    /// An edit that changes nothing, to start from.
    pub(crate) fn keeping(participant: &Participant) -> Self {
        Self {
            seen: participant.clone(),
            code: participant.code.clone(),
            details: participant.details.clone(),
            group: GroupEdit::Keep,
            answers: Vec::new(),
        }
    }
}

/// Returns the participant as they now are.
pub(crate) fn edit(database: &Database, edit: &Edit, source: EditSource) -> Result<Participant> {
    let store = database.store();
    store.atomically(|| {
        let stored = store.participants().by_id(edit.seen.id)?;
        let current = onto_stored_record(database, edit, &stored)?;
        apply_current(database, &current, source)
    })
}

/// For an edit whose `seen` values were read in this transaction.
pub(super) fn apply_current(
    database: &Database,
    edit: &Edit,
    source: EditSource,
) -> Result<Participant> {
    let before = Record::read(database, edit.seen.id)?;
    apply_to_newcomer(database, edit)?;
    Ok(before.audit_changes(database, source)?.participant)
}

/// Like `apply_current`, with no audit entry. The one for adding the participant covers it.
pub(super) fn apply_to_newcomer(database: &Database, edit: &Edit) -> Result<()> {
    let before = &edit.seen;
    let mut code = before.code.clone();
    if edit.code != code {
        code = enrolment::free_code(database, before.study_id(), &edit.code, Some(before.id))?;
    }
    // The group goes first, so that a refusal comes before anything is written.
    match &edit.group {
        GroupEdit::Keep => {}
        GroupEdit::Set(group) => enrolment::set_group(database, before, Some(group))?,
        GroupEdit::Remove => enrolment::set_group(database, before, None)?,
    }
    let participants = database.store().participants();
    participants.update(before.id, &code, &edit.details)?;
    for answer in &edit.answers {
        let value = answer.value.as_deref();
        participants.set_answer(before.id, &answer.visit, &answer.field, value)?;
    }
    Ok(())
}
