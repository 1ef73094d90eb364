//! A sheet's text, and the splitting of it into records.

use std::borrow::Cow;
use std::io::{self, Cursor, Read, Take};
use std::sync::Arc;

use csv::StringRecord;
use hanoi_core::named_enum;

use super::large_text::{Blocks, MAX_EMPTY_LINES, Remainder};
use super::{Cell, MAX_ROW_BYTES};
use crate::error::ImportError;
use crate::error::import::{Origin, Place};

named_enum! {
    /// What stands between the cells of a text file.
    Separator {
        Comma = "comma",
        Semicolon = "semicolon",
        Tab = "tab",
        Bar = "bar",
        Space = "space",
    }
}

impl Separator {
    pub(in crate::formats::import) fn character(self) -> char {
        match self {
            Self::Comma => ',',
            Self::Semicolon => ';',
            Self::Tab => '\t',
            Self::Bar => '|',
            Self::Space => ' ',
        }
    }
}

/// A workbook's sheet, or the whole of a text file.
#[derive(Clone)]
pub(crate) struct Sheet {
    pub(crate) origin: Arc<Origin>,
    /// Its lines end in `\n`.
    pub(super) text: String,
    /// What follows `text` in a large file.
    pub(super) remainder: Option<Remainder>,
    /// The number of columns of a workbook's sheet. It is 0 for a text file.
    pub(crate) width: usize,
    /// It has so many rows that the later ones were not converted.
    pub(crate) is_cut_off: bool,
    /// R's `write.table` puts a backslash before a quote, where other programs double the quote.
    pub(super) has_escaped_quotes: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct RowStart {
    /// The line of a text file, or the row of a workbook's sheet. From 1.
    pub(crate) line: u64,
    byte: usize,
}

impl RowStart {
    pub(crate) const FIRST: Self = Self { line: 1, byte: 0 };
}

impl Sheet {
    pub(super) fn of_text(file_name: &str, text: String) -> Self {
        let origin = Origin {
            file: file_name.into(),
            sheet: None,
        };
        Self {
            origin: Arc::new(origin),
            has_escaped_quotes: text.starts_with('"') && has_backslash_before_opening_quote(&text),
            text,
            remainder: None,
            width: 0,
            is_cut_off: false,
        }
    }

    pub(super) fn of_large_text(
        file_name: &str,
        first_block: String,
        remainder: Remainder,
    ) -> Self {
        let mut sheet = Self::of_text(file_name, first_block);
        sheet.has_escaped_quotes |=
            sheet.text.starts_with('"') && remainder.has_backslash_before_opening_quote;
        sheet.remainder = Some(remainder);
        sheet
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.origin.sheet.as_deref()
    }

    pub(crate) fn is_in_workbook(&self) -> bool {
        self.origin.sheet.is_some()
    }

    /// No sheet has more rows than this, and it is far quicker to count.
    pub(crate) fn line_count(&self) -> usize {
        let on_disk = self
            .remainder
            .as_ref()
            .map_or(0, |remainder| remainder.line_count);
        self.text.matches('\n').count() + on_disk + 1
    }

    /// Where each row could start. In a text file that is every line, because a stray quote in a
    /// title must not hide the lines under it.
    pub(crate) fn possible_starts(&self, count: usize) -> Vec<RowStart> {
        let mut starts = Vec::new();
        if self.is_in_workbook() {
            let mut records = self.records_from(RowStart::FIRST, Separator::Comma);
            while starts.len() < count
                && let Ok(Some(start)) = records.advance()
            {
                starts.push(start);
            }
            return starts;
        }
        let mut byte = 0;
        for (line, text) in (1..).zip(self.text.split_inclusive('\n').take(count)) {
            starts.push(RowStart { line, byte });
            byte += text.len();
        }
        starts
    }

    /// The line as it is written, separators and quotes included.
    pub(crate) fn line_at(&self, start: RowStart) -> &str {
        self.text[start.byte..].lines().next().unwrap_or_default()
    }

    /// The texts of the row that starts here. A quoted cell may run on over further lines.
    pub(crate) fn texts_at(&self, start: RowStart, separator: Separator) -> Vec<String> {
        let mut records = self.records_from(start, separator);
        match records.advance() {
            Ok(Some(found)) if found == start => records.texts(),
            _ => Vec::new(),
        }
    }

    /// Like `texts_at`, but in a text file it never reads past the line's end.
    pub(crate) fn texts_on_line(&self, start: RowStart, separator: Separator) -> Vec<String> {
        if self.is_in_workbook() {
            return self.texts_at(start, separator);
        }
        Self::of_text("", self.line_at(start).into()).texts_at(RowStart::FIRST, separator)
    }

    pub(crate) fn records_from(&self, start: RowStart, separator: Separator) -> Records<'_> {
        let bytes = &self.text.as_bytes()[start.byte..];
        Records {
            sheet: self,
            separator,
            first: start,
            reader: self.reader_of(bytes.into(), separator),
            has_more_on_disk: self.remainder.is_some(),
            blocks: None,
            record: StringRecord::new(),
            has_skipped_lines: false,
        }
    }

    fn reader_of<'a>(&self, bytes: Cow<'a, [u8]>, separator: Separator) -> TextReader<'a> {
        csv::ReaderBuilder::new()
            .delimiter(separator.character() as u8)
            .escape(self.has_escaped_quotes.then_some(b'\\'))
            .has_headers(false)
            .flexible(true)
            .from_reader(Cursor::new(bytes).take(0))
    }
}

type TextReader<'a> = csv::Reader<Take<Cursor<Cow<'a, [u8]>>>>;

/// In ordinary CSV, what follows a backslash and a quote is a separator or another quote.
pub(super) fn has_backslash_before_opening_quote(text: &str) -> bool {
    let mut after_each = text.split("\\\"").skip(1);
    after_each.any(|rest| rest.starts_with(char::is_alphanumeric))
}

/// One pass over a sheet. It is not an `Iterator`, because all records share one buffer.
pub(crate) struct Records<'a> {
    sheet: &'a Sheet,
    separator: Separator,
    /// Where the text that `reader` has starts.
    first: RowStart,
    reader: TextReader<'a>,
    has_more_on_disk: bool,
    blocks: Option<Blocks>,
    /// The one that `advance` has just read. `Cell::new` reads its fields.
    pub(crate) record: StringRecord,
    /// There are empty lines before it.
    pub(crate) has_skipped_lines: bool,
}

impl Records<'_> {
    /// Reads the next record, and returns where it starts. None at the end of the sheet.
    pub(crate) fn advance(&mut self) -> Result<Option<RowStart>, ImportError> {
        while self.has_more_on_disk && self.unread().len() <= MAX_EMPTY_LINES + MAX_ROW_BYTES {
            self.read_next_block()
                .map_err(|_| ImportError::FileChanged {
                    file: self.sheet.origin.file.clone(),
                })?;
        }
        // The reader's position is before any empty lines, which it skips.
        let position = self.reader.position().clone();
        let byte = self.first.byte + position.byte() as usize;
        let empty_lines = self
            .unread()
            .iter()
            .take_while(|&&byte| byte == b'\n')
            .count();
        let rows_before = if self.sheet.is_in_workbook() {
            // A sheet's row has one number, however many lines its cells have.
            position.record()
        } else {
            position.line() - 1 + empty_lines as u64
        };
        let start = RowStart {
            line: self.first.line + rows_before,
            byte: byte + empty_lines,
        };
        self.has_skipped_lines = empty_lines > 0;

        // Quotes can carry a row over any number of lines, so each row's input is limited.
        let allowed_bytes = (empty_lines + MAX_ROW_BYTES) as u64;
        self.reader.get_mut().set_limit(allowed_bytes + 1);
        let outcome = self.reader.read_record(&mut self.record);
        if self.reader.position().byte() - position.byte() > allowed_bytes {
            return Err(ImportError::RowTooLong {
                place: Place::new(&self.sheet.origin, start.line),
                limit_bytes: MAX_ROW_BYTES,
            });
        }
        let has_record = outcome.map_err(|cause| ImportError::InvalidCsv {
            file: self.sheet.origin.file.clone(),
            cause: cause.to_string(),
        })?;
        Ok(has_record.then_some(start))
    }

    fn unread(&self) -> &[u8] {
        let text = self.reader.get_ref().get_ref().get_ref();
        &text[self.reader.position().byte() as usize..]
    }

    /// Starts a new reader on what is still unread, followed by the file's next block.
    fn read_next_block(&mut self) -> io::Result<()> {
        if self.blocks.is_none() {
            self.blocks = self
                .sheet
                .remainder
                .as_ref()
                .map(Remainder::blocks)
                .transpose()?;
        }
        let Some(block) = self.blocks.as_mut().map_or(Ok(None), Blocks::read_next)? else {
            self.has_more_on_disk = false;
            return Ok(());
        };
        let text = [self.unread(), block.as_bytes()].concat();
        self.first.line += self.reader.position().line() - 1;
        self.first.byte += self.reader.position().byte() as usize;
        self.reader = self.sheet.reader_of(text.into(), self.separator);
        Ok(())
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.record
            .iter()
            .all(|field| Cell::new(field).text.is_empty())
    }

    pub(crate) fn texts(&self) -> Vec<String> {
        let fields = self.record.iter();
        fields.map(|field| Cell::new(field).text.into()).collect()
    }
}
