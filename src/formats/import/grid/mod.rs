//! The one reader: from any file to rows of text cells. Nothing here knows what a cell means.
//!
//! A `TableFile` has one `Sheet` if it is text, and one for each visible sheet if it is a workbook.
//! Every sheet is held as delimited text, which takes far less memory than a string for each cell.
//! Most of a large text file stays on the disk.

mod cell;
mod file;
mod large_text;
mod sheet;
mod sheet_writer;
pub(super) mod workbook;

pub(super) use cell::Cell;
pub(super) use file::FileKind;
pub(crate) use file::{FileLimits, TableFile};
pub(crate) use sheet::Separator;
pub(super) use sheet::{Records, RowStart, Sheet};

/// Far beyond any real row. It bounds the memory that one row can take.
const MAX_ROW_BYTES: usize = 1_000_000;
/// How far down a sheet its header may be.
pub(super) const MAX_HEADER_ROW: usize = 1000;
