use crate::formats::export::column::{Column, Kind};
use crate::research::study::{Age, Answers, Hand, Participant, Sex};

/// A participant, with what only the rest of the database can tell.
pub(in crate::formats::export) struct PersonRow {
    pub(in crate::formats::export) participant: Participant,
    pub(in crate::formats::export) group_number: Option<u64>,
    pub(in crate::formats::export) form_order: String,
    pub(in crate::formats::export) first_age_years: Option<u8>,
    pub(in crate::formats::export) answers: Answers,
}

type Person = Column<PersonRow>;
/// Why a visit was missed, if it is marked so.
type Missed = Column<Option<String>>;

#[rustfmt::skip]
pub(in crate::formats::export) static PARTICIPANT: &[Person] = &[
    Person::text("participant", "Participant code", |p| p.participant.code.as_str().into())
        .means("Text, even where it looks like a number. Unique within a study."),
    Person::text("group", "Group", |p| p.participant.group.as_deref().unwrap_or_default().into())
        .means("Empty in a blinded study, unless the groups were asked for."),
    Person::text("study", "Study", |p| p.participant.study.as_ref().map_or("", |study| &study.name).into()),
    Person::flag("simulated", "Simulated data", |p| Some(p.participant.simulated))
        .means("Played by the program, not by a person."),
];

#[rustfmt::skip]
pub(in crate::formats::export) static GROUP_NUMBER: &[Person] = &[
    Person::count("group_number", "Group, numbered", |p| p.group_number).of_kind(Kind::GroupNumber)
        .means("The group's place in the study's list, for procedures that need a numeric factor."),
];

#[rustfmt::skip]
pub(in crate::formats::export) static FIRST_AGE: &[Person] = &[
    Person::count("age_years", "Age at the first session", |p| p.first_age_years.map(u64::from)).unit("years")
        .means("Whole years. For someone with no dated session: as it was stated, or from the birth date on the day of the export."),
];

#[rustfmt::skip]
pub(in crate::formats::export) static DETAILS: &[Person] = &[
    Person::choice("sex", "Sex", Sex::NAMES, |p| p.participant.details.sex.map(Sex::name)),
    Person::count("education_years", "Education", |p| p.participant.details.education_years.map(u64::from)).unit("years"),
    Person::choice("handedness", "Handedness", Hand::NAMES, |p| p.participant.details.handedness.map(Hand::name)),
    Person::text("form_order", "Order of forms", |p| p.form_order.as_str().into())
        .means("The order of parallel forms that was allocated, in a counterbalanced study."),
];

#[rustfmt::skip]
pub(in crate::formats::export) static BIRTH_DATE: &[Person] = &[
    Person::text("birth_date", "Birth date", |p| match p.participant.details.age { Some(Age::Born(date)) => date.to_string().into(), _ => "".into() }).of_kind(Kind::Date)
        .means("ISO 8601. Exported only when asked for."),
];

#[rustfmt::skip]
pub(in crate::formats::export) static NOTES: &[Person] = &[
    Person::text("participant_notes", "Notes on the participant", |p| p.participant.details.notes.as_str().into())
        .means("Free text. Exported only when asked for."),
];

#[rustfmt::skip]
pub(in crate::formats::export) static MISSED_VISIT: &[Missed] = &[
    Missed::flag("missed", "Marked as missed", |reason| Some(reason.is_some()))
        .means("The examiner marked the visit as missed, and it has no session in this table."),
];

#[rustfmt::skip]
pub(in crate::formats::export) static MISSED_REASON: &[Missed] = &[
    Missed::text("missed_reason", "Why it was missed", |reason| reason.as_deref().unwrap_or_default().into())
        .means("Free text. Exported only when asked for."),
];
