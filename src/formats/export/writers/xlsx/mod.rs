//! One Excel workbook with a sheet for each table. Text is always a text cell, never a formula.
//!
//! A workbook is a zip archive of XML parts (ECMA-376). They are written here because
//! `rust_xlsxwriter` takes five times as long over a study's moves.

mod parts;
mod sheet;

use std::io::{self, Write};

use chrono::{DateTime, FixedOffset};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::FormatWriter;
use crate::formats::export::cell::Cell;
use crate::formats::export::layout::Layout;
use crate::formats::export::output_folder::OutputFolder;
use crate::formats::export::tables::Table;
use sheet::Sheet;

/// The usual level of 6 takes five times as long.
const FASTEST_COMPRESSION: i64 = 1;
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
    /// For each table, the indices of its sheets.
    sheet_indices: [Vec<usize>; Table::COUNT],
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
            sheet_indices: Default::default(),
        };
        for table in SHEET_ORDER {
            writer.add_sheet(table)?;
        }
        Ok(writer)
    }

    /// A table that outgrows its sheet goes on in `moves_2`, and so on. Returns the sheet's index.
    fn add_sheet(&mut self, table: Table) -> io::Result<usize> {
        let index = self.sheets.len();
        let indices = &mut self.sheet_indices[table.index()];
        indices.push(index);
        let name = match indices.len() {
            1 => table.name().into(),
            number => format!("{}_{number}", table.name()),
        };
        let headings = self.layout.headings(table);
        self.sheets
            .push(Sheet::new(name, headings, self.folder.path())?);
        Ok(index)
    }
}

impl FormatWriter for XlsxWriter<'_> {
    fn write_row(&mut self, table: Table, cells: &[Cell<'_>]) -> io::Result<()> {
        let index = match self.sheet_indices[table.index()].last() {
            Some(&index) if !self.sheets[index].is_full() => index,
            _ => self.add_sheet(table)?,
        };
        self.sheets[index].add_row(cells)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        let options = SimpleFileOptions::DEFAULT
            .compression_method(CompressionMethod::Deflated)
            .compression_level(Some(FASTEST_COMPRESSION));
        let mut archive = ZipWriter::new(self.folder.create_file("tables.xlsx")?);
        let names: Vec<&str> = self.sheets.iter().map(Sheet::name).collect();
        for part in parts::around_sheets(&names, self.written_at) {
            archive.start_file(part.path, options)?;
            archive.write_all(part.xml.as_bytes())?;
        }
        for (index, sheet) in self.sheets.into_iter().enumerate() {
            // Old programs cannot read the form for large files, so only such a file gets it.
            let options = options.large_file(sheet.is_near_four_gigabytes());
            archive.start_file(format!("xl/{}", parts::sheet_path(index)), options)?;
            sheet.write_xml(&mut archive)?;
        }
        archive.finish()?.flush()
    }
}
