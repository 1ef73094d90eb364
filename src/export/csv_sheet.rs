//! Cells to CSV.

use std::fmt::Write as _;
use std::io;

use super::column::Cell;
use crate::formula_guard::guard;

pub(super) struct CsvSheet<W: io::Write> {
    writer: csv::Writer<W>,
    scratch: String,
    pub(super) rows: u64,
}

impl<W: io::Write> CsvSheet<W> {
    pub(super) fn new<N: AsRef<[u8]>>(out: W, header: impl IntoIterator<Item = N>) -> io::Result<Self> {
        let mut writer = csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(out);
        writer.write_record(header).map_err(io_error)?;
        Ok(Self { writer, scratch: String::new(), rows: 0 })
    }

    pub(super) fn row<'a>(&mut self, cells: impl IntoIterator<Item = Cell<'a>>) -> io::Result<()> {
        for cell in cells {
            self.cell(&cell).map_err(io_error)?;
        }
        self.rows += 1;
        self.writer.write_record(None::<&[u8]>).map_err(io_error)
    }

    fn cell(&mut self, cell: &Cell<'_>) -> csv::Result<()> {
        self.scratch.clear();
        // Writing to a String cannot fail.
        match cell {
            Cell::Empty => self.writer.write_field(""),
            Cell::Text(text) => self.writer.write_field(&*guard(text)),
            Cell::Count(count) => self.writer.write_field(itoa::Buffer::new().format(*count)),
            Cell::Millis(time) => {
                let _ = write!(self.scratch, "{time}");
                self.writer.write_field(&self.scratch)
            }
            Cell::Number(number) => {
                let _ = write!(self.scratch, "{number:.6}");
                // One decimal always stays, so that a reader takes the column for fractions.
                let needed = self.scratch.trim_end_matches('0').len().max(self.scratch.len().saturating_sub(5));
                self.writer.write_field(&self.scratch[..needed])
            }
        }
    }

    pub(super) fn finish(self) -> io::Result<W> {
        self.writer.into_inner().map_err(|failed| failed.into_error())
    }
}

/// Keeps the kind of an I/O error, which the csv crate's own conversion hides.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => io::Error::other(format!("{other:?}")),
    }
}
