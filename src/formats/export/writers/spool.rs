//! Rows held on disk, for the formats that must know each column's width before the first row.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use chrono::{DateTime, FixedOffset};

use super::{FormatWriter, dta, sav};
use crate::error::export::FormatLimit;
use crate::formats::export::cell::Cell;
use crate::formats::export::heading::{Heading, Values};
use crate::formats::export::layout::Layout;
use crate::formats::export::output_folder::OutputFolder;
use crate::formats::export::tables::Table;

/// A cell of a typed format. A category is its code, and a date counts days from 1970.
pub(super) enum Value<'a> {
    /// `None` is a missing value.
    Number(Option<f64>),
    Text(&'a [u8]),
}

/// Where a value stands in its table. Both count from 0.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub(super) row: u64,
    pub(super) column: usize,
}

/// One table in a temporary file. A number takes eight bytes, with NaN for a missing one. A text
/// takes eight bytes for its length, and then its own.
pub(super) struct Spool<'a> {
    table: Table,
    pub(super) headings: &'a [Heading],
    pub(super) row_count: u64,
    /// For each column, the most bytes of its text or digits of its whole part. At least 1.
    pub(super) widths: Vec<usize>,
    file: BufWriter<File>,
}

impl<'a> Spool<'a> {
    fn new(folder: &OutputFolder, table: Table, headings: &'a [Heading]) -> io::Result<Self> {
        Ok(Self {
            table,
            headings,
            row_count: 0,
            widths: vec![1; headings.len()],
            file: BufWriter::new(tempfile::tempfile_in(folder.path())?),
        })
    }

    pub(super) fn title(&self) -> String {
        format!("Hanoi Lab: {}", self.table.name())
    }

    fn push_row(&mut self, cells: &[Cell<'_>]) -> io::Result<()> {
        for (column, cell) in cells.iter().enumerate() {
            let heading = &self.headings[column];
            let width = if matches!(heading.values, Values::Text) {
                let text = cell.as_text().unwrap_or_default();
                self.file.write_all(&(text.len() as u64).to_le_bytes())?;
                self.file.write_all(text.as_bytes())?;
                text.len()
            } else {
                let number = stored_number(heading, cell)?;
                self.file
                    .write_all(&number.unwrap_or(f64::NAN).to_le_bytes())?;
                number.map_or(1, whole_digit_count)
            };
            self.widths[column] = self.widths[column].max(width);
        }
        self.row_count += 1;
        Ok(())
    }

    /// Reads every value back, row by row.
    pub(super) fn for_each_value(
        &self,
        mut visit: impl FnMut(Position, Value<'_>) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut file = BufReader::new(self.file.get_ref());
        file.rewind()?;
        let mut bytes = [0; 8];
        let mut text = Vec::new();
        for row in 0..self.row_count {
            for (column, heading) in self.headings.iter().enumerate() {
                file.read_exact(&mut bytes)?;
                let value = if matches!(heading.values, Values::Text) {
                    text.resize(u64::from_le_bytes(bytes) as usize, 0);
                    file.read_exact(&mut text)?;
                    Value::Text(&text)
                } else {
                    let number = f64::from_le_bytes(bytes);
                    Value::Number(if number.is_nan() { None } else { Some(number) })
                };
                visit(Position { row, column }, value)?;
            }
        }
        Ok(())
    }
}

fn stored_number(heading: &Heading, cell: &Cell<'_>) -> Result<Option<f64>, FormatLimit> {
    match heading.values {
        Values::Date => Ok(cell.to_date().map(|date| date.to_epoch_days().into())),
        Values::Choices(_) => {
            let Some(choice) = cell.as_text() else {
                return Ok(None);
            };
            match heading.values.code_of(choice) {
                Some(code) => Ok(Some(code.into())),
                None => Err(FormatLimit::UnlistedChoice {
                    column: heading.name.clone(),
                }),
            }
        }
        _ => Ok(cell.to_number()),
    }
}

fn whole_digit_count(number: f64) -> usize {
    number.abs().max(1.0).log10() as usize + 1
}

pub(super) enum SpooledFormat {
    Sav { written_at: DateTime<FixedOffset> },
    Dta,
}

/// One file for each table, written once all of its rows are known.
pub(super) struct SpooledWriter<'a> {
    folder: &'a OutputFolder,
    format: SpooledFormat,
    /// In the order of `Table::ALL`.
    spools: Vec<Spool<'a>>,
}

impl<'a> SpooledWriter<'a> {
    pub(super) fn new(
        folder: &'a OutputFolder,
        layout: &'a Layout,
        format: SpooledFormat,
    ) -> io::Result<Self> {
        let mut spools = Vec::new();
        for &table in Table::ALL {
            spools.push(Spool::new(folder, table, layout.headings(table))?);
        }
        Ok(Self {
            folder,
            format,
            spools,
        })
    }
}

impl FormatWriter for SpooledWriter<'_> {
    fn write_row(&mut self, table: Table, cells: &[Cell<'_>]) -> io::Result<()> {
        self.spools[table.index()].push_row(cells)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        let extension = match self.format {
            SpooledFormat::Sav { .. } => "sav",
            SpooledFormat::Dta => "dta",
        };
        for mut spool in self.spools {
            spool.file.flush()?;
            let name = format!("{}.{extension}", spool.table.name());
            let mut file = self.folder.create_file(&name)?;
            match self.format {
                SpooledFormat::Sav { written_at } => sav::write(&mut file, &spool, written_at)?,
                SpooledFormat::Dta => dta::write(&mut file, &spool)?,
            }
            file.flush()?;
        }
        Ok(())
    }
}
