//! One writer for each format. All take the same headings and the same rows.

mod bids;
pub(super) mod delimited;
mod dta;
mod labels;
mod redcap;
mod sav;
mod spool;
mod xlsx;

use std::io::{self, Write};

use chrono::{DateTime, FixedOffset};

use super::cell::Cell;
use super::columns::participant::ParticipantRow;
use super::columns::session::SessionRow;
use super::format::Format;
use super::layout::Layout;
use super::output_folder::OutputFolder;
use super::tables::Table;
use bids::BidsWriter;
use delimited::{CsvWriter, Dialect};
use redcap::RedcapWriter;
use spool::{SpooledFormat, SpooledWriter};
use xlsx::XlsxWriter;

/// Receives, for each participant: the trials, moves and reactions of each session, then a row for
/// each session, and then the wide row. The codebook comes after the last participant.
pub(super) trait FormatWriter: Send {
    fn begin_participant(&mut self, _participant: &ParticipantRow) {}

    fn begin_session(&mut self, _session: &SessionRow) -> io::Result<()> {
        Ok(())
    }

    fn write_row(&mut self, table: Table, cells: &[Cell<'_>]) -> io::Result<()>;

    /// Like `write_row`. The first `_repeated_count` cells are those of the move before, so a
    /// writer can save itself the work.
    fn write_move(&mut self, cells: &[Cell<'_>], _repeated_count: usize) -> io::Result<()> {
        self.write_row(Table::Moves, cells)
    }

    fn finish(self: Box<Self>) -> io::Result<()>;
}

pub(super) fn open<'a>(
    folder: &'a OutputFolder,
    layout: &'a Layout,
    written_at: DateTime<FixedOffset>,
) -> io::Result<Box<dyn FormatWriter + 'a>> {
    Ok(match layout.format {
        Format::Csv => Box::new(CsvWriter::new(folder, layout, Dialect::PLAIN)?),
        Format::CsvExcel => Box::new(CsvWriter::new(folder, layout, Dialect::EXCEL)?),
        Format::CsvExcelEu => Box::new(CsvWriter::new(folder, layout, Dialect::EXCEL_EU)?),
        Format::Xlsx => Box::new(XlsxWriter::new(folder, layout, written_at)?),
        Format::Sav => {
            let format = SpooledFormat::Sav { written_at };
            Box::new(SpooledWriter::new(folder, layout, format)?)
        }
        Format::Dta => Box::new(SpooledWriter::new(folder, layout, SpooledFormat::Dta)?),
        Format::Bids => Box::new(BidsWriter::new(folder, layout)?),
        Format::Redcap => Box::new(RedcapWriter::new(folder, layout)?),
    })
}

/// Writes exactly `length` bytes: `bytes`, cut or filled up.
fn write_padded(out: &mut impl Write, bytes: &[u8], length: usize, filler: u8) -> io::Result<()> {
    const CHUNK_BYTES: usize = 64;
    let bytes = &bytes[..bytes.len().min(length)];
    out.write_all(bytes)?;
    let mut missing = length - bytes.len();
    while missing > 0 {
        let count = missing.min(CHUNK_BYTES);
        out.write_all(&[filler; CHUNK_BYTES][..count])?;
        missing -= count;
    }
    Ok(())
}
