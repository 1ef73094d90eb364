//! Tables that were made elsewhere.

mod moves;
mod numbers;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use moves::{KEY_COLUMNS, RecordedTrial, ScoredFile, score_file};
