//! From a file to rows of text cells. Nothing here knows what a cell means.
//!
//! A `TableFile` holds the text of each sheet. Given the `Columns` that a reader wants, it finds
//! the `Table`, whose `Row`s give their cells by the columns' names.

mod columns;
mod file;
mod header;
mod row;
mod table;
pub(super) mod workbook;
mod workbook_cell;

pub(super) use columns::{ColumnSpec, Columns, heading_key};
pub(crate) use file::TableFile;
pub(super) use row::Row;
pub(super) use table::Table;

/// Far beyond any real row. It bounds the memory that one row can take.
const MAX_ROW_BYTES: usize = 1_000_000;

fn csv_reader<R: std::io::Read>(bytes: R, separator: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(bytes)
}

fn without_padding(cell: &str) -> &str {
    cell.trim_matches(is_padding)
}

/// White space, a byte order mark, a zero-width space or a mark of direction.
fn is_padding(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}')
}
