//! Cells to CSV and its relatives.

use std::borrow::Borrow;
use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, BufWriter};

use super::Sink;
use crate::formats::export::column::Cell;
use crate::formats::export::folder::Staging;
use crate::formats::export::tables::{Layout, Table};
use crate::formats::formula_guard::guard;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::formats::export) struct Dialect {
    separator: u8,
    /// With a byte-order mark, without which Excel garbles accents, and Windows' line ends.
    for_excel: bool,
    decimal_comma: bool,
    missing: &'static str,
}

impl Dialect {
    pub(in crate::formats::export) const PLAIN: Self = Self {
        separator: b',',
        for_excel: false,
        decimal_comma: false,
        missing: "",
    };
    pub(super) const EXCEL: Self = Self {
        for_excel: true,
        ..Self::PLAIN
    };
    pub(super) const EXCEL_EU: Self = Self {
        separator: b';',
        decimal_comma: true,
        ..Self::EXCEL
    };
    pub(super) const BIDS: Self = Self {
        separator: b'\t',
        missing: "n/a",
        ..Self::PLAIN
    };
}

pub(in crate::formats::export) struct Sheet<W: io::Write> {
    writer: csv::Writer<W>,
    dialect: Dialect,
    scratch: String,
}

impl<W: io::Write> Sheet<W> {
    pub(in crate::formats::export) fn new<N: AsRef<[u8]>>(
        mut out: W,
        dialect: Dialect,
        header: impl IntoIterator<Item = N>,
    ) -> io::Result<Self> {
        let mut builder = csv::WriterBuilder::new();
        if dialect.for_excel {
            out.write_all("\u{feff}".as_bytes())?;
            builder.terminator(csv::Terminator::CRLF);
        }
        let mut writer = builder
            .delimiter(dialect.separator)
            .buffer_capacity(1 << 16)
            .from_writer(out);
        writer.write_record(header).map_err(io_error)?;
        Ok(Self {
            writer,
            dialect,
            scratch: String::new(),
        })
    }

    pub(in crate::formats::export) fn row<'a>(
        &mut self,
        cells: impl IntoIterator<Item = impl Borrow<Cell<'a>>>,
    ) -> io::Result<()> {
        for cell in cells {
            self.cell(cell.borrow()).map_err(io_error)?;
        }
        self.writer.write_record(None::<&[u8]>).map_err(io_error)
    }

    fn cell(&mut self, cell: &Cell<'_>) -> csv::Result<()> {
        self.scratch.clear();
        // Writing to a String cannot fail.
        let _ = match cell {
            Cell::Empty => return self.writer.write_field(self.dialect.missing),
            // BIDS has no way to put these within a cell that its validator accepts.
            Cell::Text(text) if self.dialect == Dialect::BIDS => {
                return self
                    .writer
                    .write_field(guard(text).replace(['\t', '\r', '\n'], " "));
            }
            Cell::Text(text) => return self.writer.write_field(&*guard(text)),
            Cell::Count(count) => {
                return self.writer.write_field(itoa::Buffer::new().format(*count));
            }
            Cell::Millis(time) => write!(self.scratch, "{time}"),
            Cell::Entered(number) => write!(self.scratch, "{number}"),
            Cell::Number(number) => write!(self.scratch, "{number:.6}").map(|()| {
                // One decimal always stays, so that a reader takes the column for fractions.
                self.scratch.truncate(
                    self.scratch
                        .trim_end_matches('0')
                        .len()
                        .max(self.scratch.len().saturating_sub(5)),
                );
            }),
        };
        if self.dialect.decimal_comma {
            self.scratch = self.scratch.replace('.', ",");
        }
        self.writer.write_field(&self.scratch)
    }

    pub(in crate::formats::export) fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Keeps the kind of an I/O error, which the csv crate's own conversion hides.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => io::Error::other(format!("{other:?}")),
    }
}

pub(super) type FileSheet = Sheet<BufWriter<File>>;

/// One file for each table, in the order of `Table::ALL`.
pub(super) struct Tables(Vec<FileSheet>);

impl Tables {
    pub(super) fn new(staging: &Staging, layout: &Layout, dialect: Dialect) -> io::Result<Self> {
        let sheet = |&table: &Table| {
            Sheet::new(
                staging.create(&format!("{}.csv", table.name()))?,
                dialect,
                layout.headings(table).iter().map(|heading| &heading.name),
            )
        };
        Table::ALL
            .iter()
            .map(sheet)
            .collect::<io::Result<_>>()
            .map(Self)
    }
}

impl Sink for Tables {
    fn row(&mut self, table: Table, cells: &[Cell<'_>]) -> io::Result<()> {
        self.0[table as usize].row(cells)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        self.0.into_iter().try_for_each(Sheet::finish)
    }
}
