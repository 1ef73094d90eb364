//! One Excel workbook with a sheet for each table. Text is always a text cell, never a formula.

use std::io::{self, Write};

use rust_xlsxwriter::{ExcelDateTime, Format, XlsxError};

use super::Sink;
use crate::formats::export::column::Cell;
use crate::formats::export::folder::Staging;
use crate::formats::export::tables::{Layout, Table, Values};

const ROWS_PER_SHEET: u32 = 1_048_576;

pub(super) struct Workbook<'a> {
    staging: &'a Staging,
    layout: &'a Layout,
    book: rust_xlsxwriter::Workbook,
    text: Format,
    /// In the order of `Table::ALL`.
    cursors: [Cursor; Table::ALL.len()],
}

#[derive(Clone, Copy, Default)]
struct Cursor {
    sheet: usize,
    sheets_used: u32,
    next_row: u32,
}

fn explained(error: XlsxError) -> io::Error {
    match error {
        XlsxError::IoError(cause) => cause,
        other => io::Error::new(
            io::ErrorKind::Unsupported,
            format!("a workbook cannot hold this data ({other})"),
        ),
    }
}

impl<'a> Workbook<'a> {
    pub(super) fn new(staging: &'a Staging, layout: &'a Layout) -> io::Result<Self> {
        let mut book = rust_xlsxwriter::Workbook::new();
        book.set_tempdir(staging.path()).map_err(explained)?;
        let mut workbook = Self {
            staging,
            layout,
            book,
            text: Format::new().set_num_format("@"),
            cursors: Default::default(),
        };
        let smallest_first = [
            Table::Wide,
            Table::Sessions,
            Table::Trials,
            Table::Moves,
            Table::Reactions,
            Table::Codebook,
        ];
        smallest_first
            .into_iter()
            .try_for_each(|table| workbook.add_sheet(table))
            .map_err(explained)?;
        Ok(workbook)
    }

    /// A table that outgrows its sheet goes on in `moves_2`, and so on.
    fn add_sheet(&mut self, table: Table) -> Result<(), XlsxError> {
        let (sheets_used, bold) = (
            self.cursors[table as usize].sheets_used + 1,
            Format::new().set_bold(),
        );
        self.cursors[table as usize] = Cursor {
            sheet: self.book.worksheets().len(),
            sheets_used,
            next_row: 1,
        };
        let sheet = self.book.add_worksheet_with_constant_memory()?;
        sheet.set_name(if sheets_used == 1 {
            table.name().into()
        } else {
            format!("{}_{sheets_used}", table.name())
        })?;
        for (heading, column) in self.layout.headings(table).iter().zip(0..) {
            sheet.set_column_width(column, heading.name.len().max(10) as f64 + 2.0)?;
            sheet.write_string_with_format(0, column, &heading.name, &bold)?;
        }
        sheet.set_freeze_panes(1, 0).map(drop)
    }

    fn write_row(&mut self, table: Table, cells: &[Cell<'_>]) -> Result<(), XlsxError> {
        if self.cursors[table as usize].next_row == ROWS_PER_SHEET {
            self.add_sheet(table)?;
        }
        let cursor = &mut self.cursors[table as usize];
        let (sheet, row) = (
            self.book.worksheet_from_index(cursor.sheet)?,
            cursor.next_row,
        );
        cursor.next_row += 1;
        for ((cell, heading), column) in cells.iter().zip(self.layout.headings(table)).zip(0..) {
            match (cell, cell.number()) {
                // Excel has no dates before 1900; those stay text.
                (Cell::Text(text), _)
                    if heading.values == Values::Date
                        && let Ok(date) = ExcelDateTime::parse_from_str(text) =>
                {
                    sheet.write_datetime_with_format(
                        row,
                        column,
                        date,
                        &Format::new().set_num_format("yyyy-mm-dd"),
                    )?
                }
                // The crate would take such text for its own rich-text markup, and write it unescaped.
                (Cell::Text(text), _) if text.starts_with("<r>") => {
                    let plain = Format::default();
                    sheet.write_rich_string_with_format(
                        row,
                        column,
                        &[(&plain, &text[..1]), (&plain, &text[1..])],
                        &self.text,
                    )?
                }
                (Cell::Text(text), _) => {
                    sheet.write_string_with_format(row, column, &**text, &self.text)?
                }
                (_, Some(number)) => sheet.write_number(row, column, number)?,
                (_, None) => continue,
            };
        }
        Ok(())
    }
}

impl Sink for Workbook<'_> {
    fn row(&mut self, table: Table, cells: &[Cell<'_>]) -> io::Result<()> {
        self.write_row(table, cells).map_err(explained)
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        let mut file = self.staging.create("tables.xlsx")?;
        self.book.save_to_writer(&mut file).map_err(explained)?;
        file.flush()
    }
}
