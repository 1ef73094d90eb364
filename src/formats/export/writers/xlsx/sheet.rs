//! One sheet of a workbook.

use std::io::{self, Seek, Write};
use std::path::Path;

use chrono::NaiveDate;
use zip::ZipWriter;

use super::compressor::Compressor;
use super::parts::{self, DECLARATION, MAIN_NAMESPACE};
use crate::error::export::FormatLimit;
use crate::formats::export::cell::Cell;
use crate::formats::export::heading::{Heading, Values};

const MAX_ROWS: u32 = 1_048_576;
const MAX_COLUMNS: usize = 16_384;
const MIN_COLUMN_CHARS: usize = 10;
const COLUMN_MARGIN_CHARS: usize = 3;
const FROZEN_HEADER: &str = concat!(
    r#"<sheetViews><sheetView workbookViewId="0">"#,
    r#"<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>"#,
    r#"<selection pane="bottomLeft"/></sheetView></sheetViews>"#,
);

pub(super) struct Sheet<'a> {
    name: String,
    headings: &'a [Heading],
    /// Each column's letters.
    letters: Vec<String>,
    xml: Compressor,
    row_count: u32,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(
        index: usize,
        name: String,
        headings: &'a [Heading],
        folder: &Path,
    ) -> io::Result<Self> {
        if headings.len() > MAX_COLUMNS {
            let limit = MAX_COLUMNS;
            return Err(FormatLimit::TooManyColumnsForExcel { sheet: name, limit }.into());
        }
        let mut sheet = Self {
            name,
            headings,
            letters: (0..headings.len()).map(column_letters).collect(),
            xml: Compressor::start(format!("xl/{}", parts::sheet_path(index)), folder)?,
            row_count: 0,
        };
        append(&mut sheet.xml.chunk, [&before_rows(headings)]);
        let names = headings.iter().map(|heading| Cell::text(&heading.name));
        sheet.write_row(&Vec::from_iter(names), parts::HEADING)?;
        Ok(sheet)
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn is_full(&self) -> bool {
        self.row_count == MAX_ROWS
    }

    pub(super) fn add_row(&mut self, cells: &[Cell<'_>]) -> io::Result<()> {
        self.write_row(cells, parts::TEXT)
    }

    fn write_row(&mut self, cells: &[Cell<'_>], text_attributes: &str) -> io::Result<()> {
        self.row_count += 1;
        let row = self.row_count.to_string();
        let xml = &mut self.xml.chunk;
        append(xml, ["<row r=\"", &row, "\">"]);
        for ((cell, heading), letters) in cells.iter().zip(self.headings).zip(&self.letters) {
            if matches!(cell, Cell::Empty) {
                continue;
            }
            append(xml, ["<c r=\"", letters, &row, "\""]);
            let date = match heading.values {
                Values::Date => cell.to_date().and_then(date_number),
                _ => None,
            };
            if let Some(date) = date {
                append(xml, [parts::DATE, "><v>", &date.to_string(), "</v></c>"]);
            } else if let Some(text) = cell.as_text() {
                append(xml, [text_attributes, "><is>"]);
                append_text(xml, text);
                append(xml, ["</is></c>"]);
            } else {
                append(xml, ["><v>"]);
                cell.append_digits(xml, b'.');
                append(xml, ["</v></c>"]);
            }
        }
        append(xml, ["</row>"]);
        self.xml.send_if_full()
    }

    pub(super) fn add_to(mut self, workbook: &mut ZipWriter<impl Write + Seek>) -> io::Result<()> {
        append(&mut self.xml.chunk, ["</sheetData></worksheet>"]);
        self.xml.add_to(workbook)
    }
}

/// It leaves out the optional `dimension`, since the number of rows is not known yet.
fn before_rows(headings: &[Heading]) -> String {
    let mut xml = format!(r#"{DECLARATION}<worksheet xmlns="{MAIN_NAMESPACE}">"#);
    xml += FROZEN_HEADER;
    xml += "<cols>";
    for (heading, number) in headings.iter().zip(1..) {
        let width = heading.name.len().max(MIN_COLUMN_CHARS) + COLUMN_MARGIN_CHARS;
        xml += &format!(r#"<col min="{number}" max="{number}" width="{width}" customWidth="1"/>"#);
    }
    xml + "</cols><sheetData>"
}

#[inline(always)]
fn append<const COUNT: usize>(xml: &mut Vec<u8>, pieces: [&str; COUNT]) {
    for piece in pieces {
        xml.extend_from_slice(piece.as_bytes());
    }
}

fn append_text(xml: &mut Vec<u8>, text: &str) {
    let is_plain = |byte: u8| byte.is_ascii_graphic() && !matches!(byte, b'<' | b'>' | b'&');
    if text.bytes().all(is_plain) && !text.as_bytes().array_windows().any(|pair| pair == b"_x") {
        append(xml, ["<t>", text, "</t>"]);
    } else {
        append(xml, [r#"<t xml:space="preserve">"#, &escaped(text), "</t>"]);
    }
}

/// Excel writes a character that XML cannot hold as `_x0001_`. So text that looks like that needs
/// its own underscore written in the same way.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for (index, character) in text.char_indices() {
        let needs_code = match character {
            '\t' | '\n' => false,
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => true,
            '_' => starts_with_code(&text.as_bytes()[index..]),
            _ => false,
        };
        if needs_code {
            escaped += &format!("_x{:04X}_", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    quick_xml::escape::partial_escape(escaped).into()
}

fn starts_with_code(text: &[u8]) -> bool {
    matches!(text.get(..7), Some([b'_', b'x', digits @ .., b'_']) if digits.iter().all(u8::is_ascii_hexdigit))
}

/// `A` for 0, `Z` for 25, and `AA` for 26.
fn column_letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    match index / 26 {
        0 => last.into(),
        earlier => format!("{}{last}", column_letters(earlier - 1)),
    }
}

/// Spreadsheets disagree about the days before March 1900, so such a date stays text.
fn date_number(date: NaiveDate) -> Option<i64> {
    const FIRST_OF_MARCH_1900: i64 = 61;
    let number = (date - NaiveDate::from_ymd_opt(1899, 12, 30)?).num_days();
    (number >= FIRST_OF_MARCH_1900).then_some(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_are_lettered_as_in_a_spreadsheet() {
        let letters = [0, 25, 26, 701, 702, MAX_COLUMNS - 1].map(column_letters);
        assert_eq!(letters, ["A", "Z", "AA", "ZZ", "AAA", "XFD"]);
    }

    #[test]
    fn markup_control_characters_and_lookalikes_of_their_codes_stay_text() {
        assert_eq!(escaped("<r>&\u{1}\r\n"), "&lt;r&gt;&amp;_x0001__x000D_\n");
        assert_eq!(escaped("_x0041_ a_x_"), "_x005F_x0041_ a_x_");
    }

    #[test]
    fn a_date_counts_days_as_a_spreadsheet_does() {
        let number = |text: &str| date_number(text.parse().unwrap());
        assert_eq!(number("2000-01-01"), Some(36526));
        assert_eq!(number("1900-02-28"), None);
    }
}
