//! Studies, their participants, and what is recorded about each session besides its moves.

mod age;
mod allocation;
mod counterbalancing;
#[cfg(test)]
mod database_tests;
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

pub(crate) use age::Age;
pub(crate) use allocation::{Lot, Sequence};
pub(crate) use dates::typed_date;
pub(crate) use design::{Allocation, COUNTERBALANCED, Design, Study, StudyId, Visit};
pub(crate) use design_check::MAX_VISITS;
pub(crate) use details::{
    Details, Hand, LONGEST_NOTES_CHARS, MOST_EDUCATION_YEARS, OnConflict, Sex,
};
pub(crate) use field::{Answers, Field, FieldKind, LONGEST_FIELD_NAME_CHARS, MISSED, Per};
pub(crate) use names::{DEFAULT_VISIT, LONGEST_LABEL_CHARS, composed, label, next_visit};
pub(crate) use participant::{Membership, Participant, ParticipantId};
pub(crate) use schedule::{
    Candidate, Occasion, VisitState, counting_session, index_of_counted_session,
};
pub(crate) use session::{
    DEFAULT_LANGUAGE, Import, MODEL_TRANSLATED, SessionId, SessionInfo, Setting, Standing,
};
