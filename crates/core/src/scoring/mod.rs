//! Every score, as a fold over attempts. Nothing here is ever stored.

mod attempts;
mod motor;
#[cfg(test)]
mod motor_tests;
mod session;
#[cfg(test)]
mod tests;
mod trial;

pub use attempts::{Quality, ScoredAttempt, last_drop, score_attempts};
pub use motor::{Response, ScoredReaction};
pub use session::{InputMethod, ScoredSession, ScoredTrial, SessionScores};
pub use trial::TrialScores;
