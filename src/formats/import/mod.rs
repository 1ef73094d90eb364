//! Tables that were made elsewhere.

mod dates;
#[cfg(test)]
mod fuzz;
#[cfg(test)]
mod limit_tests;
mod moves;
mod numbers;
mod references;
mod roster;
mod sessions;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod workbook;

pub(crate) use dates::DateOrder;
pub(crate) use moves::{KEY_COLUMNS, RecordedTrial, ScoredFile, score_file};
pub(crate) use references::{LARGEST_REFERENCE_FILE_MB, read_references};
pub(crate) use roster::{Roster, RosterRow};
pub(crate) use sessions::{RecordedSession, read_sessions};
pub(crate) use source::Source;
