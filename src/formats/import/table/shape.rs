//! Rows of a text file whose cells cannot be trusted to line up with the header.

use super::{Row, Table};
use crate::error::ImportError;
use crate::error::import::{CellFault, ShapeFault};
use crate::formats::import::grid::{Cell, FileKind};

const CURLY_QUOTES: [char; 3] = ['“', '”', '„'];
/// Up to this width, a line of an ordinary note can have as many separators as a row has.
const MAX_NARROW_TABLE_COLUMNS: usize = 3;

impl Row<'_> {
    /// Whether it ends before a column that is read. That is normal in a workbook.
    pub(crate) fn is_cut_short(&self) -> bool {
        let mut indices = self.table.columns.read.iter();
        !self.table.sheet.is_in_workbook() && indices.any(|&index| index >= self.record.len())
    }

    /// Whether a text file's row ends before this role's column.
    pub(crate) fn lacks_cell(&self, role: &str) -> bool {
        let index = self.table.columns.index_of(role);
        !self.table.sheet.is_in_workbook() && index.is_some_and(|index| index >= self.record.len())
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.record.len()
    }

    /// Refuses a row that has been split wrongly, or whose text could not all be decoded.
    pub(crate) fn check_shape(&self) -> Result<(), ImportError> {
        let FileKind::Text {
            has_stray_bytes, ..
        } = self.table.file.kind
        else {
            return Ok(());
        };
        if let Some(cause) = self.shape_fault() {
            let place = self.place();
            return Err(ImportError::Shape { place, cause });
        }
        if has_stray_bytes {
            let roles = self.table.columns.sources.keys();
            let damaged =
                roles.filter(|role| self.text(role).contains(char::REPLACEMENT_CHARACTER));
            if let Some(role) = damaged.min() {
                return Err(self.error(role, CellFault::StrayByte));
            }
        }
        Ok(())
    }

    fn shape_fault(&self) -> Option<ShapeFault> {
        // Looking at the whole row first is far quicker, and settles nearly every row.
        let whole_row = self.record.as_slice();
        if !whole_row.is_ascii() && self.has_cell_split_inside_curly_quotes() {
            Some(ShapeFault::CurlyQuotes)
        } else if self.has_text_beyond_header() {
            Some(ShapeFault::TooManyCells {
                cell_count: self.record.len(),
                column_count: self.table.header.width(),
            })
        } else if whole_row.contains('\n')
            && self
                .record
                .iter()
                .any(|cell| holds_later_rows(self.table, cell))
        {
            Some(ShapeFault::UnclosedQuote)
        } else {
            None
        }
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
        beyond.any(|field| !Cell::new(field).text.is_empty())
    }
}

/// Whether a quote that the header leaves open has taken rows into a heading.
pub(super) fn swallows_rows(table: &Table<'_>) -> bool {
    if table.sheet.is_in_workbook() {
        return false;
    }
    let separator = table.separator().character();
    table.header.written.iter().any(|heading| {
        let later_lines = heading.lines().skip(1);
        let split_line_count = later_lines.filter(|line| line.contains(separator)).count();
        // One such line is natural in a heading such as `Age⏎(years, months)`.
        let has_stray_quote = split_line_count > 0 && heading.ends_with('"');
        split_line_count > 1 || has_stray_quote || holds_later_rows(table, heading)
    })
}

/// Whether a cell has a further line that looks like a row, as after a quote left open.
pub(super) fn holds_later_rows(table: &Table<'_>, cell: &str) -> bool {
    if table.sheet.is_in_workbook() || !cell.contains('\n') {
        return false;
    }
    let width = table.header.width();
    let separator = table.separator().character();
    let looks_like_row = |line: &&str| !line.is_empty() && line.split(separator).count() >= width;
    let mut row_like_lines = cell.split('\n').skip(1).filter(looks_like_row);
    let could_be_prose = width <= MAX_NARROW_TABLE_COLUMNS || separator == ' ';
    // Such a cell runs to the end of the file.
    if !could_be_prose || cell.ends_with('\n') {
        return row_like_lines.next().is_some();
    }
    // Prose has a space after its commas. A quote that closes by chance leaves its partner behind.
    let unspaced = |line: &&str| separator != ' ' && !line.contains(&format!("{separator} "));
    let count = row_like_lines.filter(unspaced).count();
    count > 1 || (count == 1 && cell.matches('"').count() % 2 == 1)
}

/// English opens a quote with `“`, and German with `„`.
fn opens_curly_quote(cell: &str) -> bool {
    cell.trim_start().starts_with(['“', '„']) && cell.matches(CURLY_QUOTES).count() == 1
}

/// English closes a quote with `”`, and German with `“`.
fn closes_curly_quote(cell: &str) -> bool {
    cell.trim_end().ends_with(['”', '“']) && cell.matches(CURLY_QUOTES).count() == 1
}
