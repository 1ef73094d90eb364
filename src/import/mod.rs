//! Tables that were made elsewhere.

mod moves;
mod numbers;
mod references;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use moves::{KEY_COLUMNS, RecordedTrial, ScoredFile, score_file};
pub(crate) use references::{LARGEST_REFERENCE_FILE_MB, read_references};
