//! Tests of the readers, without a database.

mod fuzz;
mod limits;
mod moves;
mod references;
mod workbooks;

use super::roster::Roster;
use super::{Limits, ScoredMoves, TableFile, read_roster, score_moves};
use crate::error::ImportError;
use crate::research::study::Design;
use crate::testing::at_hour;

/// What messages call every file in these tests.
const FILE: &str = "f.csv";

fn score(bytes: impl Into<Vec<u8>>) -> Result<ScoredMoves, ImportError> {
    score_moves(
        TableFile::from_bytes(FILE, bytes.into())?,
        Limits::default(),
    )
}

fn roster(design: &Design, bytes: impl Into<Vec<u8>>) -> Result<Roster, ImportError> {
    let file = TableFile::from_bytes(FILE, bytes.into())?;
    read_roster(&file, design, None, at_hour(9))
}
