//! Reading tables that were made elsewhere: rosters, moves and reference values.
//!
//! There are two steps. `grid` turns a file into rows of text cells. `roster`, `moves` and
//! `references` then give the cells their meaning, with the help of `dates` and `numbers`.

mod dates;
mod grid;
mod moves;
mod numbers;
mod references;
mod roster;
#[cfg(test)]
mod tests;
mod written_date;

pub(crate) use dates::DateOrder;
pub(crate) use grid::TableFile;
pub(crate) use moves::{
    KEY_COLUMNS, Limits, MAX_MOVES_FILE_MB, RecordedSession, RecordedSessions, RecordedTrial,
    ScoredMoves, read_sessions, score_moves,
};
pub(crate) use references::{MAX_REFERENCE_FILE_MB, read_references};
pub(crate) use roster::{MAX_ROSTER_FILE_MB, RefusedRow, RosterRow, field_for_column, read_roster};
