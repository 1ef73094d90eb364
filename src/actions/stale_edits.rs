//! Reconciling an edit with whatever has been stored since it was begun.

use super::Database;
use super::participant_edits::{AnswerEdit, Edit, GroupEdit};
use crate::error::{RecordError, Result};
use crate::research::study::{Details, Participant};

/// The same changes, made to the record as it is now. Answers that would not change are dropped.
///
/// Refuses if one of the changed values is no longer what the user saw.
pub(super) fn onto_stored_record(
    database: &Database,
    edit: &Edit,
    stored: &Participant,
) -> Result<Edit> {
    let mut clashes = Clashes::default();
    let code = clashes.choose("code", &edit.seen.code, &edit.code, &stored.code);
    let details = clashes.choose_details(&edit.seen.details, &edit.details, &stored.details);
    let participants = database.store().participants();
    if edit.group != GroupEdit::Keep && participants.unblinded_group(stored.id)? != edit.seen.group
    {
        clashes.names.push("group".into());
    }

    let mut answers = Vec::new();
    if !edit.answers.is_empty() {
        let stored_answers = participants.answers(stored.id)?;
        for answer in &edit.answers {
            let seen = stored_answers
                .get(&answer.visit, &answer.field)
                .map(String::from);
            let value = clashes.choose(&answer.field, &answer.seen, &answer.value, &seen);
            if value != seen {
                answers.push(AnswerEdit {
                    seen,
                    value,
                    ..answer.clone()
                });
            }
        }
    }

    if !clashes.names.is_empty() {
        return Err(RecordError::ChangedMeanwhile {
            code: stored.code.clone(),
            names: clashes.names,
        }
        .into());
    }
    Ok(Edit {
        seen: stored.clone(),
        code,
        details,
        group: edit.group.clone(),
        answers,
    })
}

/// Collects the names of the values that the user and someone else have changed differently.
#[derive(Default)]
struct Clashes {
    names: Vec<String>,
}

impl Clashes {
    /// The value to store: the user's if they changed it, and otherwise the stored one.
    fn choose<T: Clone + PartialEq>(&mut self, name: &str, seen: &T, wanted: &T, stored: &T) -> T {
        if wanted == seen {
            return stored.clone();
        }
        if stored != seen && stored != wanted {
            self.names.push(name.into());
        }
        wanted.clone()
    }

    fn choose_details(&mut self, seen: &Details, wanted: &Details, stored: &Details) -> Details {
        Details {
            age: self.choose("age", &seen.age, &wanted.age, &stored.age),
            sex: self.choose("sex", &seen.sex, &wanted.sex, &stored.sex),
            education_years: self.choose(
                "education",
                &seen.education_years,
                &wanted.education_years,
                &stored.education_years,
            ),
            handedness: self.choose(
                "handedness",
                &seen.handedness,
                &wanted.handedness,
                &stored.handedness,
            ),
            language: self.choose(
                "language",
                &seen.language,
                &wanted.language,
                &stored.language,
            ),
            notes: self.choose("notes", &seen.notes, &wanted.notes, &stored.notes),
            home_site: self.choose(
                "home site",
                &seen.home_site,
                &wanted.home_site,
                &stored.home_site,
            ),
        }
    }
}
