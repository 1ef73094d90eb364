//! CSV and its relatives.

use std::borrow::Borrow;
use std::io::{self, BufWriter, Write};

use super::FormatWriter;
use crate::formats::export::cell::Cell;
use crate::formats::export::layout::Layout;
use crate::formats::export::output_file::OutputFile;
use crate::formats::export::output_folder::OutputFolder;
use crate::formats::export::tables::Table;
use crate::formats::formula_guard::guard;

const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Copy)]
pub(in crate::formats::export) struct Dialect {
    separator: u8,
    /// Adds a byte-order mark, without which Excel garbles accents, and Windows' line ends.
    is_for_excel: bool,
    decimal_mark: u8,
    /// Whether a cell may hold tabs and line ends. If not, they become spaces.
    can_hold_breaks: bool,
    /// Whether text that looks like a formula gets an apostrophe.
    guards_formulas: bool,
    empty_cell: &'static str,
}

impl Dialect {
    pub(in crate::formats::export) const PLAIN: Self = Self {
        separator: b',',
        is_for_excel: false,
        decimal_mark: b'.',
        can_hold_breaks: true,
        guards_formulas: true,
        empty_cell: "",
    };
    pub(super) const EXCEL: Self = Self {
        is_for_excel: true,
        ..Self::PLAIN
    };
    pub(super) const EXCEL_EU: Self = Self {
        separator: b';',
        decimal_mark: b',',
        ..Self::EXCEL
    };
    pub(super) const REDCAP: Self = Self {
        // REDCap would store the apostrophe as a part of the value.
        guards_formulas: false,
        ..Self::PLAIN
    };
    pub(super) const BIDS: Self = Self {
        separator: b'\t',
        // The BIDS validator accepts no way of quoting them.
        can_hold_breaks: false,
        empty_cell: "n/a",
        ..Self::PLAIN
    };
}

/// One table, written as its rows arrive.
///
/// It puts its lines together itself, because `csv::Writer` takes three times as long over the
/// hundred million cells of a large study.
pub(in crate::formats::export) struct DelimitedFile<Out: Write = BufWriter<OutputFile>> {
    out: Out,
    dialect: Dialect,
    /// The last row, with a separator after each cell.
    line: Vec<u8>,
    /// The length of `line` before each cell.
    cell_starts: Vec<usize>,
}

impl<Out: Write> DelimitedFile<Out> {
    pub(in crate::formats::export) fn new<'a>(
        mut out: Out,
        dialect: Dialect,
        header: impl IntoIterator<Item = &'a str>,
    ) -> io::Result<Self> {
        if dialect.is_for_excel {
            out.write_all(BYTE_ORDER_MARK.as_bytes())?;
        }
        let mut file = Self {
            out,
            dialect,
            line: Vec::new(),
            cell_starts: Vec::new(),
        };
        for name in header {
            file.append_quoted_if_needed(name);
            file.line.push(dialect.separator);
        }
        file.write_line()?;
        Ok(file)
    }

    pub(in crate::formats::export) fn write_row<'a>(
        &mut self,
        cells: impl IntoIterator<Item = impl Borrow<Cell<'a>>>,
    ) -> io::Result<()> {
        self.line.clear();
        self.cell_starts.clear();
        self.append_and_write(cells)
    }

    /// The first `repeated_count` cells are those of the row before.
    fn write_similar_row(&mut self, cells: &[Cell<'_>], repeated_count: usize) -> io::Result<()> {
        let repeated_bytes = self.cell_starts.get(repeated_count).copied();
        self.line.truncate(repeated_bytes.unwrap_or(0));
        self.cell_starts.truncate(repeated_count);
        self.append_and_write(&cells[repeated_count..])
    }

    pub(in crate::formats::export) fn finish(mut self) -> io::Result<()> {
        self.out.flush()
    }

    fn append_and_write<'a>(
        &mut self,
        cells: impl IntoIterator<Item = impl Borrow<Cell<'a>>>,
    ) -> io::Result<()> {
        for cell in cells {
            self.cell_starts.push(self.line.len());
            match cell.borrow() {
                Cell::Empty => self.line.extend(self.dialect.empty_cell.as_bytes()),
                Cell::Text(text) => self.append_text(text),
                number => number.append_digits(&mut self.line, self.dialect.decimal_mark),
            }
            self.line.push(self.dialect.separator);
        }
        self.write_line()
    }

    fn write_line(&mut self) -> io::Result<()> {
        let without_last_separator = &self.line[..self.line.len().saturating_sub(1)];
        self.out.write_all(without_last_separator)?;
        let line_end = if self.dialect.is_for_excel {
            "\r\n"
        } else {
            "\n"
        };
        self.out.write_all(line_end.as_bytes())
    }

    fn append_text(&mut self, text: &str) {
        let guarded = if self.dialect.guards_formulas {
            guard(text)
        } else {
            text.into()
        };
        if self.dialect.can_hold_breaks {
            self.append_quoted_if_needed(&guarded);
        } else {
            self.append_quoted_if_needed(&guarded.replace(['\t', '\r', '\n'], " "));
        }
    }

    fn append_quoted_if_needed(&mut self, text: &str) {
        let separator = self.dialect.separator;
        let is_special = |byte| byte == separator || matches!(byte, b'"' | b'\r' | b'\n');
        if text.bytes().any(is_special) {
            let quoted = format!("\"{}\"", text.replace('"', "\"\""));
            self.line.extend(quoted.as_bytes());
        } else {
            self.line.extend(text.as_bytes());
        }
    }
}

/// One CSV file for each table.
pub(super) struct CsvWriter {
    /// In the order of `Table::ALL`.
    files: Vec<DelimitedFile>,
}

impl CsvWriter {
    pub(super) fn new(
        folder: &OutputFolder,
        layout: &Layout,
        dialect: Dialect,
    ) -> io::Result<Self> {
        let mut files = Vec::new();
        for &table in Table::ALL {
            let file = folder.create_file(&format!("{}.csv", table.name()))?;
            files.push(DelimitedFile::new(
                file,
                dialect,
                layout.column_names(table),
            )?);
        }
        Ok(Self { files })
    }
}

impl FormatWriter for CsvWriter {
    fn write_row(&mut self, table: Table, cells: &[Cell<'_>]) -> io::Result<()> {
        self.files[table.index()].write_row(cells)
    }

    fn write_move(&mut self, cells: &[Cell<'_>], repeated_count: usize) -> io::Result<()> {
        self.files[Table::Moves.index()].write_similar_row(cells, repeated_count)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        self.files.into_iter().try_for_each(DelimitedFile::finish)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(dialect: Dialect, cells: &[Cell<'_>]) -> String {
        let mut bytes = Vec::new();
        let mut file = DelimitedFile::new(&mut bytes, dialect, cells.iter().map(|_| "x")).unwrap();
        file.write_row(cells).unwrap();
        file.finish().unwrap();
        let text = String::from_utf8(bytes).unwrap();
        text.lines().nth(1).unwrap().into()
    }

    #[test]
    fn a_score_has_one_to_six_decimals() {
        let cells = [100.0, 0.5, 1.05, 2.0 / 3.0].map(Cell::Number);
        assert_eq!(written(Dialect::PLAIN, &cells), "100.0,0.5,1.05,0.666667");
        assert_eq!(
            written(Dialect::EXCEL_EU, &cells),
            "100,0;0,5;1,05;0,666667"
        );
    }

    #[test]
    fn any_text_is_quoted_as_the_csv_library_would() {
        let texts = [
            "a",
            "a,b",
            "a;b",
            "say \"a\"",
            "a\nb",
            "a\rb",
            " a ",
            "a\tb",
            "é'",
        ];
        for dialect in [Dialect::PLAIN, Dialect::EXCEL_EU] {
            let mut ours = Vec::new();
            let mut file = DelimitedFile::new(&mut ours, dialect, texts).unwrap();
            file.write_row(texts.map(Cell::text)).unwrap();

            let mut builder = csv::WriterBuilder::new();
            let mut start = Vec::new();
            if dialect.is_for_excel {
                builder.terminator(csv::Terminator::CRLF);
                start.extend(BYTE_ORDER_MARK.bytes());
            }
            let mut library = builder.delimiter(dialect.separator).from_writer(start);
            library.write_record(texts).unwrap();
            library.write_record(texts).unwrap();
            assert_eq!(ours, library.into_inner().unwrap());
        }
    }

    #[test]
    fn bids_marks_empty_cells_and_has_no_breaks_within_one() {
        let cells = [Cell::Empty, Cell::text("a\tb\nc")];
        assert_eq!(written(Dialect::BIDS, &cells), "n/a\ta b c");
    }
}
