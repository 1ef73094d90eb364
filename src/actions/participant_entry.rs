//! Saving what an examiner typed about a participant, or about one of their visits.

use super::participant_edits::{self, AnswerEdit, Edit, EditSource, GroupEdit};
use super::session_setup::optional_label;
use super::{Database, enrolment};
use crate::error::{RecordError, Result};
use crate::platform::wall_time;
use crate::research::study::{
    Age, AllocationKind, Answers, Details, Field, MAX_EDUCATION_YEARS, MISSED_REASON_FIELD,
    Participant, ParticipantId, Study, StudyId, checked_name,
};

/// All that a form about a known participant starts from.
pub(crate) struct ParticipantRecord {
    pub(crate) participant: Participant,
    pub(crate) study: Option<Study>,
    pub(crate) answers: Answers,
    pub(crate) group_lock: Option<GroupLock>,
}

/// Why someone's group cannot be changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GroupLock {
    Blinded,
    Allocated,
}

/// A participant's record as it was typed. Only the code is required.
#[derive(Clone, Default)]
pub(crate) struct ParticipantEntry {
    pub(crate) code: String,
    pub(crate) group: String,
    /// Whole years, or a date of birth.
    pub(crate) age: String,
    pub(crate) education_years: String,
    /// Its age and education are the stored ones. The typed ones above replace them.
    pub(crate) details: Details,
    pub(crate) answers: Vec<TypedAnswer>,
}

#[derive(Clone)]
pub(crate) struct TypedAnswer {
    pub(crate) field: Field,
    /// The stored answer that the form started from.
    pub(crate) seen: Option<String>,
    /// Empty for no answer.
    pub(crate) text: String,
}

pub(crate) fn load_record(database: &Database, id: ParticipantId) -> Result<ParticipantRecord> {
    let store = database.store();
    let participant = store.participants().by_id(id)?;
    let study = match participant.study_id() {
        Some(study) => Some(store.studies().by_id(study)?),
        None => None,
    };
    let group_lock =
        if participant.is_blinded() && store.participants().unblinded_group(id)?.is_some() {
            Some(GroupLock::Blinded)
        } else if store
            .allocations()
            .drawn_for(id, AllocationKind::Group)?
            .is_some()
        {
            Some(GroupLock::Allocated)
        } else {
            None
        };
    Ok(ParticipantRecord {
        answers: store.participants().answers(id)?,
        participant,
        study,
        group_lock,
    })
}

/// An age as a form shows it: the date of birth, or else the years today.
pub(crate) fn age_text(age: Option<Age>) -> String {
    if let Some(Age::Born(date)) = age {
        return date.to_string();
    }
    let years = age.and_then(|age| age.years_on(wall_time().date_naive()));
    years.map(|years| years.to_string()).unwrap_or_default()
}

pub(crate) fn save_new(
    database: &Database,
    study: Option<StudyId>,
    entry: &ParticipantEntry,
) -> Result<Participant> {
    database.store().atomically(|| {
        let participant = enrolment::add(database, study, &entry.code)?;
        let edit = entry.to_edit(&participant, group_edit(None, &entry.group))?;
        participant_edits::apply_to_newcomer(database, &edit)?;
        enrolment::audit_adding(database, &participant)?;
        database.store().participants().by_id(participant.id)
    })
}

/// `record` is what the form started from.
pub(crate) fn save_changes(
    database: &Database,
    record: &ParticipantRecord,
    entry: &ParticipantEntry,
) -> Result<Participant> {
    let group = match record.group_lock {
        Some(_) => GroupEdit::Keep,
        None => group_edit(record.participant.group.as_deref(), &entry.group),
    };
    let edit = entry.to_edit(&record.participant, group)?;
    participant_edits::edit(database, &edit, EditSource::Form)
}

/// Why a visit was missed, as a form found it and as it was typed. No reason means not missed.
#[derive(Default)]
pub(crate) struct TypedReason {
    pub(crate) seen: Option<String>,
    pub(crate) text: String,
}

/// Saves a visit's answers.
pub(crate) fn save_visit(
    database: &Database,
    participant: &Participant,
    visit: &str,
    answers: &[TypedAnswer],
    missed_reason: &TypedReason,
) -> Result<()> {
    let mut edit = Edit::keeping(participant);
    edit.answers = answer_edits(visit, answers)?;
    edit.answers.push(AnswerEdit {
        visit: visit.into(),
        field: MISSED_REASON_FIELD.into(),
        seen: missed_reason.seen.clone(),
        value: match missed_reason.text.trim() {
            "" => None,
            reason => Some(checked_name("reason", reason)?),
        },
    });
    participant_edits::edit(database, &edit, EditSource::Form)?;
    Ok(())
}

impl ParticipantEntry {
    fn to_edit(&self, seen: &Participant, group: GroupEdit) -> Result<Edit> {
        let details = Details {
            age: self.parse_age()?,
            education_years: self.parse_education_years()?,
            language: self.details.language.trim().into(),
            notes: self.details.notes.trim().into(),
            home_site: optional_label("home site", &self.details.home_site)?,
            ..self.details.clone()
        };
        Ok(Edit {
            seen: seen.clone(),
            code: self.code.clone(),
            details,
            group,
            answers: answer_edits("", &self.answers)?,
        })
    }

    fn parse_age(&self) -> Result<Option<Age>> {
        match self.age.trim() {
            "" => Ok(None),
            // A stated age keeps the day on which it was stated.
            unchanged if unchanged == age_text(self.details.age) => Ok(self.details.age),
            typed => Ok(Some(Age::parse(typed, wall_time().date_naive())?)),
        }
    }

    fn parse_education_years(&self) -> Result<Option<u8>> {
        let typed = self.education_years.trim();
        if typed.is_empty() {
            return Ok(None);
        }
        match typed.parse() {
            Ok(years) if years <= MAX_EDUCATION_YEARS => Ok(Some(years)),
            _ => Err(RecordError::InvalidEducation {
                most_years: MAX_EDUCATION_YEARS,
            }
            .into()),
        }
    }
}

fn group_edit(shown: Option<&str>, typed: &str) -> GroupEdit {
    match typed.trim() {
        unchanged if unchanged == shown.unwrap_or_default() => GroupEdit::Keep,
        "" => GroupEdit::Remove,
        group => GroupEdit::Set(group.into()),
    }
}

fn answer_edits(visit: &str, answers: &[TypedAnswer]) -> Result<Vec<AnswerEdit>> {
    let mut edits = Vec::new();
    for TypedAnswer { field, seen, text } in answers {
        let value = if text.trim().is_empty() {
            None
        } else {
            Some(field.parse_value(text)?)
        };
        edits.push(AnswerEdit {
            visit: visit.into(),
            field: field.name.clone(),
            seen: seen.clone(),
            value,
        });
    }
    Ok(edits)
}
