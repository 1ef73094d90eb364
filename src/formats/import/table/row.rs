//! One row of a table: its cells by role, and errors that point at them.

use csv::StringRecord;

use super::columns::Source;
use super::{Program, Table};
use crate::error::ImportError;
use crate::error::import::{CellFault, Column, Place, Quantity};
use crate::formats::import::grid::Cell;
use crate::research::study::comparison_key;

/// How statistics packages, spreadsheets and people write a missing value in any column.
const MISSING_MARKS: &[&str] = &[
    "na", "n/a", "n.a.", "<na>", "#n/a", "nan", "null", "#null!", ".", "-", "–", "—",
];
/// These are missing where a number, a date or a known word is needed. As free text they say something.
const NON_ANSWERS: &[&str] = &["none", "?", "missing", "unknown", "prefer not to say"];

pub(crate) struct Row<'a> {
    pub(super) table: &'a Table<'a>,
    pub(super) record: &'a StringRecord,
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

    /// It is empty if the table does not have the role.
    pub(crate) fn cell(&self, role: &str) -> Cell<'a> {
        let text_only = |text| Cell { text, number: None };
        match self.table.columns.sources.get(role) {
            None => Cell::default(),
            Some(Source::Constant(text)) => text_only(text),
            Some(Source::Column { index, meanings }) => {
                let cell = Cell::new(self.record.get(*index).unwrap_or_default());
                if meanings.is_empty() {
                    return cell;
                }
                meanings
                    .get(&comparison_key(cell.text))
                    .map_or(cell, |meaning| text_only(meaning))
            }
        }
    }

    /// The cell's text, even if it marks a missing value.
    pub(crate) fn text(&self, role: &str) -> &'a str {
        self.cell(role).text
    }

    /// A name or a note. It is None if the cell is empty or marks a missing value, as `NA` does.
    pub(crate) fn free_text(&self, role: &str) -> Option<&'a str> {
        let text = self.text(role);
        // Our own export leaves a missing value empty, so its `NA` is what someone typed.
        let is_literal = self.table.program() == Some(Program::HanoiLab);
        // REDCap's codes are so short that one may well be a group's name.
        let is_prolifics =
            self.table.program() == Some(Program::Prolific) && self.is_programs_mark(text);
        let is_missing = self.is_empty_or_users_mark(text)
            || is_prolifics
            || (!is_literal && is_missing_mark(text));
        (!is_missing).then_some(text)
    }

    /// A number, a date or one of some known words. It is None if the cell gives none.
    pub(crate) fn value(&self, role: &str) -> Option<&'a str> {
        let text = self.text(role);
        (!self.is_missing(text)).then_some(text)
    }

    pub(crate) fn is_missing(&self, text: &str) -> bool {
        self.is_empty_or_users_mark(text)
            || self.is_programs_mark(text)
            || is_missing_mark(text)
            || is_one_of(NON_ANSWERS, text)
    }

    /// Like `value`, but a workbook's number comes without its format.
    pub(crate) fn plain_value(&self, role: &str) -> Option<&'a str> {
        let text = self.value(role)?;
        Some(self.cell(role).number.unwrap_or(text))
    }

    fn is_empty_or_users_mark(&self, text: &str) -> bool {
        let mut marks = self.table.mapping.missing.iter();
        text.is_empty() || marks.any(|mark| mark.trim().eq_ignore_ascii_case(text))
    }

    fn is_programs_mark(&self, text: &str) -> bool {
        self.table
            .program()
            .is_some_and(|program| program.missing_marks().contains(&text))
    }

    pub(crate) fn table(&self) -> &'a Table<'a> {
        self.table
    }

    pub(crate) fn place(&self) -> Place {
        Place::new(self.table.origin(), self.line)
    }

    pub(crate) fn column(&self, role: &str) -> Column {
        Column {
            name: role.into(),
            number: self.table.columns.index_of(role).map(|index| index + 1),
        }
    }

    pub(crate) fn error(&self, role: &str, cause: CellFault) -> ImportError {
        ImportError::Cell {
            place: self.place(),
            column: self.column(role),
            cause,
        }
    }

    pub(crate) fn check_length(&self, role: &str, limit_chars: usize) -> Result<(), ImportError> {
        let text = self.text(role);
        // Counting characters is slower than looking at the number of bytes.
        if text.len() > limit_chars && text.chars().count() > limit_chars {
            return Err(self.error(role, CellFault::TooLong { limit_chars }));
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
}

pub(crate) fn is_missing_mark(text: &str) -> bool {
    is_one_of(MISSING_MARKS, text)
}

fn is_one_of(marks: &[&str], text: &str) -> bool {
    // No mark starts with a digit, and most cells do.
    let is_number = text.as_bytes().first().is_some_and(u8::is_ascii_digit);
    !is_number && marks.iter().any(|mark| mark.eq_ignore_ascii_case(text))
}
