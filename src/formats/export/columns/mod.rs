//! Every exported column, declared once. Names, once released, are never changed or removed.

mod attempt;
mod person;
mod reaction;
mod session;
mod trial;

pub(super) use attempt::ATTEMPT;
pub(super) use person::{
    BIRTH_DATE, DETAILS, FIRST_AGE, GROUP_NUMBER, MISSED_REASON, MISSED_VISIT, NOTES, PARTICIPANT,
    PersonRow,
};
pub(super) use reaction::REACTION;
pub(crate) use session::SESSION_SCORES;
pub(super) use session::{
    CONDITIONS, PROTOCOL, REMARKS, SESSION_KEY, SessionRow, VISIT, VISIT_NUMBER,
};
pub(crate) use trial::TRIAL_SCORES;
pub(super) use trial::{PROBLEM, TRIAL, TRIAL_RESULT};
