//! A list of participants, with any of their details and of a study's own fields.

mod columns;
mod new_field;
mod row;

use std::sync::Arc;

use chrono::{DateTime, FixedOffset};

pub(crate) use new_field::field_for_column;

use self::columns::{FieldColumn, field_columns, roster_columns};
use self::row::RowReader;
use super::dates::{DateOrder, DateReader};
use super::grid::{Table, TableFile};
use super::numbers::NumberReader;
use crate::error::ImportError;
use crate::error::import::{Origin, Place, Quantity};
use crate::research::study::{Answers, Design, Details, FieldKind};

pub(crate) const MAX_ROSTER_FILE_MB: u64 = 50;
const MAX_ROWS: usize = 200_000;
/// The number of rows times the number of columns that hold a study's fields.
const MAX_FIELD_CELLS: usize = 2_000_000;
/// One fault can list all of a field's choices, so faults are limited by size and not by number.
const MAX_FAULT_BYTES: usize = 10_000_000;

pub(crate) struct Roster {
    pub(crate) rows: Vec<RosterRow>,
    pub(crate) refused_rows: Vec<RefusedRow>,
    /// The headings that name neither a detail nor a field of the study.
    pub(crate) unread_columns: Vec<String>,
}

pub(crate) struct RosterRow {
    pub(crate) line: u64,
    pub(crate) code: String,
    pub(crate) group: Option<String>,
    pub(crate) details: Details,
    pub(crate) answers: Answers,
    origin: Arc<Origin>,
}

impl RosterRow {
    pub(crate) fn place(&self) -> Place {
        Place::new(&self.origin, self.line)
    }
}

#[derive(Debug)]
pub(crate) struct RefusedRow {
    pub(crate) line: u64,
    pub(crate) error: ImportError,
}

/// Reads every row that can be read. A bad row is listed, and is no reason to stop.
pub(crate) fn read_roster(
    file: &TableFile,
    design: &Design,
    date_order: Option<DateOrder>,
    now: DateTime<FixedOffset>,
) -> Result<Roster, ImportError> {
    let mut fields = field_columns(design);
    let table = file.table(&roster_columns(&fields))?;
    fields.retain(|column| table.has_column(&column.spec.name));
    let mut dates = DateReader::new(date_order, now);
    let mut numbers = NumberReader::new(table.separator());
    let row_count = count_and_observe_rows(&table, &fields, &mut dates, &mut numbers)?;
    if row_count == 0 {
        let file = file.name().into();
        return Err(ImportError::EmptyRoster { file });
    }
    let reader = RowReader {
        design,
        fields,
        dates,
        numbers,
    };
    read_rows(&table, &reader)
}

/// The first pass, which checks the limits and learns how the file writes dates and numbers.
fn count_and_observe_rows(
    table: &Table<'_>,
    fields: &[FieldColumn<'_>],
    dates: &mut DateReader,
    numbers: &mut NumberReader,
) -> Result<usize, ImportError> {
    let mut row_count = 0;
    let mut rows = table.rows();
    while let Some(row) = rows.next_row()? {
        row_count += 1;
        row.check_limit(Quantity::Rows, row_count, MAX_ROWS)?;
        row.check_limit(
            Quantity::FieldCells,
            row_count * fields.len(),
            MAX_FIELD_CELLS,
        )?;
        if let Some(text) = row.value("birth_date") {
            dates.observe(text);
        }
        for column in fields {
            let Some(text) = row.value(&column.spec.name) else {
                continue;
            };
            match column.field.kind {
                FieldKind::Date => dates.observe(text),
                FieldKind::Number => numbers.observe(text),
                FieldKind::Choice | FieldKind::Text => {}
            }
        }
    }
    Ok(row_count)
}

fn read_rows(table: &Table<'_>, reader: &RowReader<'_>) -> Result<Roster, ImportError> {
    let mut roster = Roster {
        rows: Vec::new(),
        refused_rows: Vec::new(),
        unread_columns: table
            .unused_headings()
            .into_iter()
            .map(String::from)
            .collect(),
    };
    let mut fault_bytes = 0;
    let mut rows = table.rows();
    while let Some(row) = rows.next_row()? {
        match reader.read(&row) {
            Ok(participant) => roster.rows.push(participant),
            Err(error) => {
                fault_bytes += error.to_string().len();
                let line = row.line;
                roster.refused_rows.push(RefusedRow { line, error });
            }
        }
        if fault_bytes > MAX_FAULT_BYTES {
            return Err(ImportError::TooManyFaults {
                first: Box::new(roster.refused_rows[0].error.clone()),
                place: row.place(),
                row_count: roster.refused_rows.len(),
            });
        }
    }
    Ok(roster)
}
