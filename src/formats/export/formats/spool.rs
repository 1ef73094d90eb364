//! Rows held on disk for the formats that must know each column's width before the first row.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use super::Sink;
use crate::formats::export::column::Cell;
use crate::formats::export::folder::Staging;
use crate::formats::export::tables::{Heading, Layout, Table, Values};

/// A cell of a typed format, in which a category is a labelled number and a date counts days from 1970.
pub(super) enum Value<'a> {
    /// None is a missing value.
    Number(Option<f64>),
    Text(&'a [u8]),
}

pub(super) struct Spool<'a> {
    pub(super) table: Table,
    pub(super) headings: &'a [Heading],
    pub(super) row_count: u64,
    /// For each column, the most bytes of its text or digits of its whole part. At least 1.
    pub(super) widths: Vec<usize>,
    file: BufWriter<File>,
}

impl Spool<'_> {
    fn push(&mut self, cells: &[Cell<'_>]) -> io::Result<()> {
        for ((heading, width), cell) in self.headings.iter().zip(&mut self.widths).zip(cells) {
            let text = if let Cell::Text(text) = cell {
                text
            } else {
                ""
            };
            let number = match &heading.values {
                Values::Text => {
                    *width = text.len().max(*width);
                    self.file.write_all(&(text.len() as u64).to_le_bytes())?;
                    self.file.write_all(text.as_bytes())?;
                    continue;
                }
                Values::Words(_) if text.is_empty() => None,
                Values::Date => cell.date().map(|date| date.to_epoch_days().into()),
                Values::Words(_) => {
                    let unlisted = || {
                        io::Error::new(
                            io::ErrorKind::Unsupported,
                            format!("{} has a value that is not among its choices", heading.name),
                        )
                    };
                    Some(heading.values.code(text).ok_or_else(unlisted)?.into())
                }
                _ => cell.number(),
            };
            *width = number
                .map_or(1, |number| number.abs().max(1.0).log10() as usize + 1)
                .max(*width);
            self.file
                .write_all(&number.unwrap_or(f64::NAN).to_le_bytes())?;
        }
        self.row_count += 1;
        Ok(())
    }

    /// Visits every cell, row by row, with its column's place.
    pub(super) fn for_each_value(
        &self,
        mut visit: impl FnMut(usize, Value<'_>) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut file = BufReader::new(self.file.get_ref());
        file.rewind()?;
        let (mut word, mut text) = ([0; 8], Vec::new());
        for (place, heading) in (0..self.row_count).flat_map(|_| self.headings.iter().enumerate()) {
            file.read_exact(&mut word)?;
            if heading.values == Values::Text {
                text.resize(u64::from_le_bytes(word) as usize, 0);
                file.read_exact(&mut text)?;
                visit(place, Value::Text(&text))?;
            } else {
                visit(
                    place,
                    Value::Number(Some(f64::from_le_bytes(word)).filter(|number| !number.is_nan())),
                )?;
            }
        }
        Ok(())
    }
}

type Writer = fn(&Spool<'_>, &mut BufWriter<File>) -> io::Result<()>;

pub(super) struct Spools<'a> {
    staging: &'a Staging,
    extension: &'static str,
    write: Writer,
    /// In the order of `Table::ALL`.
    spools: Vec<Spool<'a>>,
}

impl<'a> Spools<'a> {
    pub(super) fn new(staging: &'a Staging, layout: &'a Layout, write: Writer) -> io::Result<Self> {
        let spool = |&table: &Table| {
            let (headings, file) = (
                layout.headings(table),
                BufWriter::new(tempfile::tempfile_in(staging.path())?),
            );
            Ok(Spool {
                table,
                headings,
                row_count: 0,
                widths: vec![1; headings.len()],
                file,
            })
        };
        Ok(Self {
            staging,
            extension: layout.format.name(),
            write,
            spools: Table::ALL.iter().map(spool).collect::<io::Result<_>>()?,
        })
    }
}

impl Sink for Spools<'_> {
    fn row(&mut self, table: Table, cells: &[Cell<'_>]) -> io::Result<()> {
        self.spools[table as usize].push(cells)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        for mut spool in self.spools {
            spool.file.flush()?;
            let mut file =
                self.staging
                    .create(&format!("{}.{}", spool.table.name(), self.extension))?;
            (self.write)(&spool, &mut file)?;
            file.flush()?;
        }
        Ok(())
    }
}
