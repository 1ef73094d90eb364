//! Reading the rows of one of an export's tables, other than its moves.

use hanoi_core::micros::Micros;

use super::times::read_time;
use crate::error::ImportError;
use crate::error::import::CellFault;
use crate::formats::import::numbers::{NumberReader, parse_whole, parse_yes_or_no};
use crate::formats::import::table::{Role, Roles, Row, Table};
use crate::formats::import::{Mapping, TableFile, TimeUnit};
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
    mut read: impl FnMut(&Cells<'_>) -> Result<(), ImportError>,
) -> Result<(), ImportError> {
    let roles = Roles {
        main: Role::named(spec.required),
        others: Role::named(spec.optional),
    };
    let mapping = Mapping::default();
    let table = Table::propose(file, &mapping, roles);
    table.require(spec.required)?;
    let columns = spec.required.iter().chain(spec.optional);
    let time_columns = Vec::from_iter(columns.filter(|column| column.ends_with("_ms")));
    let mut numbers = NumberReader::new(&table);
    table.survey(|row| {
        for column in &time_columns {
            numbers.observe(row, column);
        }
        Ok(())
    })?;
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
        Ok(self.row.free_text(column).unwrap_or_default().into())
    }

    pub(super) fn flag(&self, column: &str) -> Result<bool, ImportError> {
        let text = self.row.value(column).unwrap_or_default();
        parse_yes_or_no(text).map_err(|cause| self.row.error(column, cause))
    }

    pub(super) fn time(&self, column: &str) -> Result<Option<Micros>, ImportError> {
        read_time(self.row, column, self.numbers, TimeUnit::Milliseconds)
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
