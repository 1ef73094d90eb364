//! Every score, as a fold over attempts. Nothing here is ever stored.

mod attempts;
mod motor;
#[cfg(test)]
mod motor_tests;
mod session;
#[cfg(test)]
mod tests;
mod trial;

pub(crate) use attempts::{Quality, ScoredAttempt, last_drop, score_attempts};
pub(crate) use motor::{Response, ScoredReaction};
pub(crate) use session::{InputMethod, ScoredSession, ScoredTrial, SessionScores};
pub(crate) use trial::TrialScores;
