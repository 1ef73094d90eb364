//! Changing a participant's record, from a form or from a file.
//!
//! An edit writes only what it changes, and is refused if someone else has changed that meanwhile.
//! Replacing or removing a value goes into the audit trail. Filling in a blank does not.

use super::audit::{self, Change};
use super::stale_edits::onto_stored_record;
use super::{Database, enrolment};
use crate::error::Result;
use crate::research::study::{Details, OnConflict, Participant, ParticipantId};
use hanoi_core::text::quoted;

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

/// Where an edit comes from, which decides only how its audit entry is worded.
#[derive(Clone, Copy)]
pub(crate) enum EditSource {
    Form,
    File,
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

/// The values that an edit replaced or removed.
struct Replaced<'a> {
    details: Vec<&'static str>,
    has_group: bool,
    answers: Vec<&'a AnswerEdit>,
}

/// Returns the participant as they now are.
pub(crate) fn edit(database: &Database, edit: &Edit, source: EditSource) -> Result<Participant> {
    let store = database.store();
    store.atomically(|| {
        let stored = store.participants().by_id(edit.seen.id)?;
        apply_current(
            database,
            &onto_stored_record(database, edit, &stored)?,
            source,
        )?;
        store.participants().by_id(stored.id)
    })
}

/// For an edit whose `seen` values were read in this transaction.
pub(super) fn apply_current(database: &Database, edit: &Edit, source: EditSource) -> Result<()> {
    let before = &edit.seen;
    let mut code = before.code.clone();
    if edit.code != code {
        code = enrolment::free_code(database, before.study_id(), &edit.code, Some(before.id))?;
    }
    // The group goes first, so that a refusal comes before anything is written.
    let has_group = apply_group(database, before, &edit.group)?;
    database
        .store()
        .participants()
        .update(before.id, &code, &edit.details)?;
    apply_answers(database, before.id, &edit.answers)?;

    let mut descriptions = Vec::new();
    if code != before.code {
        descriptions.push(format!(
            "Changed the code {} to {}",
            quoted(&before.code),
            quoted(&code)
        ));
    }
    let replaced = Replaced {
        details: replaced_details(&before.details, &edit.details),
        has_group,
        answers: edit
            .answers
            .iter()
            .filter(|answer| answer.seen.is_some())
            .collect(),
    };
    descriptions.extend(replaced.describe(&code, source));
    for description in descriptions {
        audit::record(database, &Change::of(before.id, description))?;
    }
    Ok(())
}

/// Returns whether an earlier group was replaced or removed.
fn apply_group(database: &Database, participant: &Participant, edit: &GroupEdit) -> Result<bool> {
    let group = match edit {
        GroupEdit::Keep => return Ok(false),
        GroupEdit::Set(group) => Some(group.as_str()),
        GroupEdit::Remove => None,
    };
    let participants = database.store().participants();
    let before = participants.unblinded_group(participant.id)?;
    enrolment::set_group(database, participant, group)?;
    Ok(before.is_some() && before != participants.unblinded_group(participant.id)?)
}

fn apply_answers(database: &Database, id: ParticipantId, edits: &[AnswerEdit]) -> Result<()> {
    let participants = database.store().participants();
    for edit in edits {
        participants.set_answer(id, &edit.visit, &edit.field, edit.value.as_deref())?;
    }
    Ok(())
}

fn replaced_details(before: &Details, after: &Details) -> Vec<&'static str> {
    let mut names = before.clone().merge(after, OnConflict::TakeTheirs);
    let known_after = known_details(after);
    for name in known_details(before) {
        if !known_after.contains(&name) {
            names.push(name);
        }
    }
    names
}

fn known_details(details: &Details) -> Vec<&'static str> {
    let mut names = Vec::new();
    for (name, is_known) in [
        ("age", details.age.is_some()),
        ("sex", details.sex.is_some()),
        ("education_years", details.education_years.is_some()),
        ("handedness", details.handedness.is_some()),
        ("language", !details.language.is_empty()),
        ("notes", !details.notes.is_empty()),
        ("home_site", !details.home_site.is_empty()),
    ] {
        if is_known {
            names.push(name);
        }
    }
    names
}

impl Replaced<'_> {
    /// Names what was replaced but never a value, since a group may be blinded.
    fn describe(&self, code: &str, source: EditSource) -> Option<String> {
        let mut names = self.details.clone();
        if self.has_group {
            names.push("group");
        }
        names.extend(self.answers.iter().map(|answer| answer.field.as_str()));
        if names.is_empty() {
            return None;
        }
        let names = names.join(", ");
        let code = quoted(code);
        Some(match source {
            EditSource::Form => format!("Changed the {names} of {code}"),
            EditSource::File => format!("Updated the {names} of {code} from a file"),
        })
    }
}
