//! One row of a table: its cells by column name, and errors that point at them.

use csv::StringRecord;

use super::{Table, without_padding};
use crate::error::ImportError;
use crate::error::import::{CellFault, Column, Place, Quantity, ShapeFault};
use crate::formats::formula_guard::unguard;

/// How statistics packages, spreadsheets and people write a missing value.
const MISSING_VALUE_MARKS: &[&str] = &[
    "na", "n/a", "#n/a", "nan", "null", "#null!", "none", ".", "-",
];
const CURLY_QUOTES: [char; 3] = ['“', '”', '„'];
/// Up to this width, a line of an ordinary note can have as many separators as a row has.
const MAX_NARROW_TABLE_COLUMNS: usize = 3;

pub(crate) struct Row<'a> {
    table: &'a Table<'a>,
    record: &'a StringRecord,
    pub(crate) line: u64,
}

impl<'a> Row<'a> {
    pub(super) fn new(table: &'a Table<'a>, record: &'a StringRecord, line: u64) -> Self {
        Self {
            table,
            record,
            line,
        }
    }

    /// A cell's text without padding. It is empty if the table has no such column.
    pub(crate) fn text(&self, column: &str) -> &'a str {
        let index = self.table.header.index_of(column);
        let Some(cell) = index.and_then(|index| self.record.get(index)) else {
            return "";
        };
        let text = without_padding(cell);
        // The CSV reader leaves the quotes on a cell that has a space before them.
        if cell.starts_with(' ') {
            unguard(without_quotes(text))
        } else {
            unguard(text)
        }
    }

    /// A cell's text, or None if it is empty or marks a missing value, as `NA` does.
    pub(crate) fn value(&self, column: &str) -> Option<&'a str> {
        let text = self.text(column);
        let mut marks = MISSING_VALUE_MARKS.iter();
        if text.is_empty() || marks.any(|mark| mark.eq_ignore_ascii_case(text)) {
            return None;
        }
        Some(text)
    }

    pub(crate) fn has_column(&self, column: &str) -> bool {
        self.table.has_column(column)
    }

    pub(crate) fn place(&self) -> Place {
        Place::new(self.table.origin, self.line)
    }

    pub(crate) fn column(&self, name: &str) -> Column {
        Column {
            name: name.into(),
            number: self.table.header.index_of(name).map(|index| index + 1),
        }
    }

    pub(crate) fn error(&self, column: &str, cause: CellFault) -> ImportError {
        ImportError::Cell {
            place: self.place(),
            column: self.column(column),
            cause,
        }
    }

    pub(crate) fn check_length(&self, column: &str, limit_chars: usize) -> Result<(), ImportError> {
        let text = self.text(column);
        // Counting characters is slower than looking at the number of bytes.
        if text.len() > limit_chars && text.chars().count() > limit_chars {
            return Err(self.error(column, CellFault::TooLong { limit_chars }));
        }
        Ok(())
    }

    /// Refuses the whole file at this row, if `count` has passed `limit`.
    pub(crate) fn check_limit(
        &self,
        quantity: Quantity,
        count: usize,
        limit: usize,
    ) -> Result<(), ImportError> {
        if count > limit {
            let place = self.place();
            return Err(ImportError::OverLimit {
                place,
                limit,
                quantity,
            });
        }
        Ok(())
    }

    /// Whether it ends before a column that was asked for. That is normal in a workbook.
    pub(crate) fn is_cut_short(&self) -> bool {
        let mut indices = self.table.header.used_indices();
        !self.table.is_in_workbook() && indices.any(|index| index >= self.record.len())
    }

    /// Whether a text file's row ends before this column.
    pub(crate) fn lacks_cell(&self, column: &str) -> bool {
        let index = self.table.header.index_of(column);
        !self.table.is_in_workbook() && index.is_some_and(|index| index >= self.record.len())
    }

    /// Refuses a row of a text file whose cells cannot be lined up with the header.
    pub(crate) fn check_shape(&self) -> Result<(), ImportError> {
        if self.table.is_in_workbook() {
            return Ok(());
        }
        let cause = if self.has_cell_split_inside_curly_quotes() {
            ShapeFault::CurlyQuotes
        } else if self.has_text_beyond_header() {
            ShapeFault::TooManyCells {
                cell_count: self.record.len(),
                column_count: self.table.header.width(),
            }
        } else if self.record.iter().any(|cell| self.holds_later_rows(cell)) {
            ShapeFault::UnclosedQuote
        } else {
            return Ok(());
        };
        let place = self.place();
        Err(ImportError::Shape { place, cause })
    }

    fn has_cell_split_inside_curly_quotes(&self) -> bool {
        let from_opening = self
            .record
            .iter()
            .skip_while(|cell| !opens_curly_quote(cell));
        from_opening.skip(1).any(closes_curly_quote)
    }

    fn has_text_beyond_header(&self) -> bool {
        let mut beyond = self.record.iter().skip(self.table.header.width());
        beyond.any(|cell| !without_padding(cell).is_empty())
    }

    /// Whether a cell has a further line that looks like a row, as after a quote left open.
    fn holds_later_rows(&self, cell: &str) -> bool {
        let is_narrow = self.table.header.width() <= MAX_NARROW_TABLE_COLUMNS;
        if is_narrow && !cell.ends_with('\n') {
            return false;
        }
        cell.split('\n')
            .skip(1)
            .any(|line| self.looks_like_row(line))
    }

    fn looks_like_row(&self, line: &str) -> bool {
        let cell_count = line.split(char::from(self.table.separator())).count();
        !line.is_empty() && cell_count >= self.table.header.width()
    }
}

fn without_quotes(text: &str) -> &str {
    let inside = text
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside.unwrap_or(text)
}

/// English opens a quote with `“`, and German with `„`.
fn opens_curly_quote(cell: &str) -> bool {
    cell.trim_start().starts_with(['“', '„']) && cell.matches(CURLY_QUOTES).count() == 1
}

/// English closes a quote with `”`, and German with `“`.
fn closes_curly_quote(cell: &str) -> bool {
    cell.trim_end().ends_with(['”', '“']) && cell.matches(CURLY_QUOTES).count() == 1
}
