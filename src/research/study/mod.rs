//! Studies, their participants, and what is recorded about each session besides its moves.

mod age;
mod allocation;
mod counterbalancing;
mod dates;
mod design;
mod design_check;
mod design_file;
mod details;
mod field;
#[cfg(test)]
mod fuzz;
mod names;
mod participant;
mod schedule;
mod session;
#[cfg(test)]
mod tests;
mod visit;
mod web_address;
mod withdrawal;

pub(crate) use age::Age;
pub(crate) use allocation::{AllocationKind, AllocationSequence};
pub(crate) use counterbalancing::GivenForm;
pub(crate) use dates::{parse_date, parse_optional_date};
pub(crate) use design::{Allocation, Design, Study, StudyId};
pub(crate) use design_check::MAX_VISITS;
pub(crate) use details::{Details, Hand, MAX_EDUCATION_YEARS, MAX_NOTES_CHARS, OnConflict, Sex};
pub(crate) use field::{
    Answers, Field, FieldKind, MAX_FIELD_NAME_CHARS, MISSED_REASON_FIELD, Per, parse_number,
};
pub(crate) use names::{
    DEFAULT_VISIT, MAX_NAME_CHARS, Spellings, checked_name, comparison_key, compose_accents,
    looks_the_same, near_key, next_visit_name,
};
pub(crate) use participant::{Membership, Participant, ParticipantId};
pub(crate) use schedule::{Candidate, VisitSession, VisitState, index_of_counted_session};
pub(crate) use session::{
    Administration, DEFAULT_LANGUAGE, ImportOrigin, Inclusion, MODEL_TRANSLATED, SessionId,
    SessionInfo,
};
pub(crate) use visit::{COUNTERBALANCED, Visit};
pub(crate) use web_address::BaseUrl;
pub(crate) use withdrawal::{WITHDRAWAL_FIELD, Withdrawal};
