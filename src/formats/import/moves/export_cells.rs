//! Reading the rows of one of an export's tables, other than its moves.

use hanoi_core::micros::Micros;

use super::attempt::read_time;
use crate::error::ImportError;
use crate::error::import::{CellFault, Quantity};
use crate::formats::import::grid::{ColumnSpec, Columns, Row, TableFile};
use crate::formats::import::numbers::{NumberReader, parse_whole, parse_yes_or_no};
use crate::research::study::MAX_NAME_CHARS;

/// The columns that are read from a table.
pub(super) struct TableSpec {
    pub(super) required: &'static [&'static str],
    pub(super) optional: &'static [&'static str],
}

/// Calls `read` for each row, and stops at the first fault.
pub(super) fn for_each_row(
    file: &TableFile,
    spec: &TableSpec,
    max_rows: usize,
    mut read: impl FnMut(&Cells<'_>) -> Result<(), ImportError>,
) -> Result<(), ImportError> {
    let table = file.table(&Columns {
        required: ColumnSpec::named(spec.required),
        optional: ColumnSpec::named(spec.optional),
    })?;
    let columns = || spec.required.iter().chain(spec.optional);
    let mut numbers = NumberReader::new(table.separator());
    let mut row_count = 0;
    let mut rows = table.rows();
    while let Some(row) = rows.next_row()? {
        row_count += 1;
        row.check_limit(Quantity::Rows, row_count, max_rows)?;
        for column in columns().filter(|column| column.ends_with("_ms")) {
            numbers.observe(row.text(column));
        }
    }
    let mut rows = table.rows();
    while let Some(row) = rows.next_row()? {
        row.check_shape()?;
        read(&Cells {
            row: &row,
            numbers: &numbers,
        })?;
    }
    Ok(())
}

/// Each method gives `None`, `false` or no text for an empty cell.
pub(super) struct Cells<'a> {
    pub(super) row: &'a Row<'a>,
    numbers: &'a NumberReader,
}

impl Cells<'_> {
    pub(super) fn text(&self, column: &str) -> Result<String, ImportError> {
        self.row.check_length(column, MAX_NAME_CHARS)?;
        Ok(self.row.text(column).into())
    }

    pub(super) fn flag(&self, column: &str) -> Result<bool, ImportError> {
        let text = self.row.value(column).unwrap_or_default();
        parse_yes_or_no(text).map_err(|cause| self.row.error(column, cause))
    }

    pub(super) fn time(&self, column: &str) -> Result<Option<Micros>, ImportError> {
        read_time(self.row, column, self.numbers)
    }

    pub(super) fn count<T: TryFrom<i64>>(&self, column: &str) -> Result<Option<T>, ImportError> {
        self.parsed(column, |text| T::try_from(parse_whole(text)?).ok())
    }

    pub(super) fn parsed<T>(
        &self,
        column: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, ImportError> {
        match self.row.value(column) {
            Some(text) => parse(text).map(Some).ok_or_else(|| self.unexpected(column)),
            None => Ok(None),
        }
    }

    pub(super) fn unexpected(&self, column: &str) -> ImportError {
        let text = self.row.text(column).into();
        self.row.error(column, CellFault::NotAsExported { text })
    }
}
