//! A table whose header has been found, and the reading of its rows.

use std::io::{Read, Take};
use std::sync::Arc;

use csv::StringRecord;

use super::header::Header;
use super::{ColumnSpec, Columns, MAX_ROW_BYTES, Row, csv_reader, without_padding};
use crate::error::ImportError;
use crate::error::import::{HeaderFault, Origin, Place};

pub(crate) struct Table<'a> {
    pub(crate) origin: &'a Arc<Origin>,
    pub(super) header: Header,
    /// From the header on.
    text: &'a str,
}

impl<'a> Table<'a> {
    pub(super) fn find(
        origin: &'a Arc<Origin>,
        text: &'a str,
        columns: &Columns,
    ) -> Result<Self, ImportError> {
        let Some(header) = Header::find(text, columns) else {
            let required = columns.required_headings();
            return Err(ImportError::Header {
                place: Place::new(origin, 1),
                cause: HeaderFault::NotFound { required },
            });
        };
        let mut table = Self {
            origin,
            text: &text[header.bytes_above..],
            header,
        };
        match table.header.match_columns(columns) {
            Ok(()) => Ok(table),
            Err(cause) => Err(table.header_error(cause)),
        }
    }

    /// Refuses a misspelt heading for one of these optional columns. Use it where ignoring the
    /// column would change a result without anyone noticing.
    pub(crate) fn check_spelling(&self, columns: &[ColumnSpec]) -> Result<(), ImportError> {
        let checked = self.header.check_spelling(columns);
        checked.map_err(|cause| self.header_error(cause))
    }

    fn header_error(&self, cause: HeaderFault) -> ImportError {
        let place = Place::new(self.origin, self.header.lines_above + 1);
        ImportError::Header { place, cause }
    }

    pub(crate) fn separator(&self) -> u8 {
        self.header.separator
    }

    pub(crate) fn has_column(&self, column: &str) -> bool {
        self.header.index_of(column).is_some()
    }

    /// The headings of the columns that were not asked for.
    pub(crate) fn unused_headings(&self) -> Vec<&str> {
        self.header.unused_headings()
    }

    pub(super) fn is_in_workbook(&self) -> bool {
        self.origin.sheet.is_some()
    }

    /// Starts a pass over the rows.
    pub(crate) fn rows(&self) -> Rows<'_> {
        Rows {
            table: self,
            reader: csv_reader(self.text.as_bytes().take(0), self.separator()),
            record: StringRecord::new(),
        }
    }
}

/// One pass over a table. It is not an `Iterator`, because all rows share one buffer.
pub(crate) struct Rows<'a> {
    table: &'a Table<'a>,
    reader: csv::Reader<Take<&'a [u8]>>,
    record: StringRecord,
}

impl Rows<'_> {
    /// The next row of data. It skips empty rows, and repeats of the header in joined files.
    pub(crate) fn next_row(&mut self) -> Result<Option<Row<'_>>, ImportError> {
        while let Some(line) = self.read_record()? {
            let is_empty = self.record.iter().map(without_padding).all(str::is_empty);
            if !is_empty && !self.table.header.is_repeated_by(&self.record) {
                return Ok(Some(Row::new(self.table, &self.record, line)));
            }
        }
        Ok(None)
    }

    /// Fills `self.record`, and returns the line on which it starts. None at the end of the text.
    fn read_record(&mut self) -> Result<Option<u64>, ImportError> {
        // The reader's position is before any empty lines, which it skips.
        let start = self.reader.position().clone();
        let rest = &self.table.text.as_bytes()[start.byte() as usize..];
        let empty_lines = rest.iter().take_while(|&&byte| byte == b'\n').count() as u64;
        let line_in_table = if self.table.is_in_workbook() {
            // A sheet's row has one number, however many lines its cells have.
            start.record() + 1
        } else {
            start.line() + empty_lines
        };
        let line = self.table.header.lines_above + line_in_table;

        // Quotes can carry a row over any number of lines, so each row's input is limited.
        let allowed_bytes = empty_lines + MAX_ROW_BYTES as u64;
        self.reader.get_mut().set_limit(allowed_bytes + 1);
        let outcome = self.reader.read_record(&mut self.record);
        if self.reader.position().byte() - start.byte() > allowed_bytes {
            return Err(ImportError::RowTooLong {
                place: Place::new(self.table.origin, line),
                limit_bytes: MAX_ROW_BYTES,
            });
        }
        let has_record = outcome.map_err(|cause| ImportError::InvalidCsv {
            file: self.table.origin.file.clone(),
            cause: cause.to_string(),
        })?;
        Ok(has_record.then_some(line))
    }
}
