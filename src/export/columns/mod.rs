//! Every exported column, declared once. Names, once released, are never changed or removed.

mod attempt;
mod session;
mod trial;

pub(super) use attempt::ATTEMPT;
pub(crate) use session::SESSION_SCORES;
pub(super) use session::{CONDITIONS, DETAILS, PARTICIPANT, PROTOCOL, SESSION_KEY, SessionRow, VISIT};
pub(crate) use trial::TRIAL_SCORES;
pub(super) use trial::{PROBLEM, TRIAL, TRIAL_RESULT};
