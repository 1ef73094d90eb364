//! One Excel workbook with a sheet for each table. Text is always a text cell, never a formula.
//!
//! A workbook is a zip archive of XML parts (ECMA-376). They are written here because
//! `rust_xlsxwriter` takes five times as long over a study's moves.

mod archive_file;
mod compressor;
mod parts;
mod sheet;

use std::io::{self, Write};

use chrono::{DateTime, FixedOffset};
use zip::ZipWriter;

use super::FormatWriter;
use crate::formats::export::cell::Cell;
use crate::formats::export::layout::Layout;
use crate::formats::export::output_folder::OutputFolder;
use crate::formats::export::tables::Table;
use archive_file::ArchiveFile;
use sheet::Sheet;

/// The tables that people open most come first.
const SHEET_ORDER: [Table; Table::COUNT] = [
    Table::Wide,
    Table::Sessions,
    Table::Problems,
    Table::Trials,
    Table::Moves,
    Table::Reactions,
    Table::Codebook,
];

pub(super) struct XlsxWriter<'a> {
    folder: &'a OutputFolder,
    layout: &'a Layout,
    written_at: DateTime<FixedOffset>,
    sheets: Vec<Sheet<'a>>,
    by_table: [TableSheets; Table::COUNT],
}

#[derive(Clone, Copy, Default)]
struct TableSheets {
    count: usize,
    last_index: usize,
}

impl<'a> XlsxWriter<'a> {
    pub(super) fn new(
        folder: &'a OutputFolder,
        layout: &'a Layout,
        written_at: DateTime<FixedOffset>,
    ) -> io::Result<Self> {
        let mut writer = Self {
            folder,
            layout,
            written_at,
            sheets: Vec::new(),
            by_table: Default::default(),
        };
        for table in SHEET_ORDER {
            writer.add_sheet(table)?;
        }
        Ok(writer)
    }

    /// A table that outgrows its sheet goes on in `moves_2`, and so on.
    fn add_sheet(&mut self, table: Table) -> io::Result<()> {
        let index = self.sheets.len();
        let of_table = &mut self.by_table[table.index()];
        of_table.count += 1;
        of_table.last_index = index;
        let name = match of_table.count {
            1 => table.name().into(),
            number => format!("{}_{number}", table.name()),
        };
        let headings = self.layout.headings(table);
        self.sheets
            .push(Sheet::new(index, name, headings, self.folder.path())?);
        Ok(())
    }

    fn last_sheet(&mut self, table: Table) -> &mut Sheet<'a> {
        &mut self.sheets[self.by_table[table.index()].last_index]
    }
}

impl FormatWriter for XlsxWriter<'_> {
    fn write_row(&mut self, table: Table, cells: &[Cell<'_>]) -> io::Result<()> {
        if self.last_sheet(table).is_full() {
            self.add_sheet(table)?;
        }
        self.last_sheet(table).add_row(cells)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        let file = self.folder.create_file("tables.xlsx")?;
        let mut archive = ZipWriter::new(ArchiveFile::new(file));
        let names: Vec<&str> = self.sheets.iter().map(Sheet::name).collect();
        for part in parts::around_sheets(&names, self.written_at) {
            archive.start_file(part.path, compressor::options())?;
            archive.write_all(part.xml.as_bytes())?;
        }
        for sheet in self.sheets {
            sheet.add_to(&mut archive)?;
        }
        archive.finish()?.finish().map(drop)
    }
}
