//! One cell, and the text that stands for it in a sheet.

use std::ops::Range;

use calamine::{Data, ExcelDateTime};
use ssfmt::FormatOptions;

use crate::formats::formula_guard::{guard, unguard};

/// In a workbook's sheet, this stands between what a cell shows and its number. No text holds it.
const BEFORE_NUMBER: char = '\0';
/// Excel counts days from 1900. This range ends soon after its last year, 9999.
const DATE_SERIALS: Range<f64> = 1.0..3e6;
/// A spreadsheet keeps 15 digits. It has turned any further ones into zeros.
const EXACT_WHOLE_NUMBERS: Range<f64> = -1e15..1e15;
/// Excel's own limit.
const MAX_FORMAT_BYTES: usize = 255;

#[derive(Clone, Copy, Default)]
pub(crate) struct Cell<'a> {
    /// What a spreadsheet shows, without padding.
    pub(crate) text: &'a str,
    /// The unrounded number of a workbook's cell, with a decimal point, unless `text` is its digits.
    pub(crate) number: Option<&'a str>,
}

impl<'a> Cell<'a> {
    /// `stored` is one field of a sheet's record.
    pub(crate) fn new(stored: &'a str) -> Self {
        // This settles nearly every cell of a large file.
        if stored
            .bytes()
            .all(|byte| byte.is_ascii_graphic() && byte != b'\'')
        {
            return Self {
                text: stored,
                number: None,
            };
        }
        let (shown, number) = match stored.bytes().position(|byte| byte == BEFORE_NUMBER as u8) {
            Some(index) => (&stored[..index], Some(&stored[index + 1..])),
            None => (stored, None),
        };
        let mut text = shown.trim_matches(is_padding);
        // The CSV reader leaves the quotes on a cell that has a space before them.
        if shown.starts_with(' ') {
            text = without_quotes(text);
        }
        let text = unguard(text);
        Self { text, number }
    }
}

/// White space, a byte order mark, a zero-width space or a mark of direction.
fn is_padding(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}')
}

fn without_quotes(text: &str) -> &str {
    let inside = text
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside.unwrap_or(text)
}

/// What `Cell::new` reads back. `format_code` is the cell's number format, such as `"P"000`.
pub(super) fn stored_text(value: &Data, format_code: &str) -> String {
    match value {
        Data::Empty => String::new(),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => {
            // It is guarded because every cell is unguarded when it is read.
            guard(
                &text
                    .replace("\r\n", "\n")
                    .replace(['\r', BEFORE_NUMBER], "\n"),
            )
            .into()
        }
        Data::Bool(true) => format!("TRUE{BEFORE_NUMBER}1"),
        Data::Bool(false) => format!("FALSE{BEFORE_NUMBER}0"),
        Data::Error(error) => error.to_string(),
        Data::DateTime(date) if is_date(date) => date_text(date),
        // A time is stored as a fraction of a day, which must not pass for milliseconds.
        Data::DateTime(time) => formatted(time.as_f64(), "[h]:mm:ss.000").unwrap_or_default(),
        Data::Int(number) => number_text(*number as f64, format_code),
        Data::Float(number) => number_text(*number, format_code),
    }
}

fn is_date(value: &ExcelDateTime) -> bool {
    value.is_datetime() && DATE_SERIALS.contains(&value.as_f64())
}

/// The year is first, so that the order of day and month is never in doubt.
fn date_text(value: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, _millisecond) = value.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    if hour == 0 && minute == 0 && second == 0 {
        date
    } else {
        format!("{date} {hour:02}:{minute:02}:{second:02}")
    }
}

fn number_text(number: f64, format_code: &str) -> String {
    let digits = number.to_string();
    let is_whole = number.fract() == 0.0;
    let shown = if !EXACT_WHOLE_NUMBERS.contains(&number) {
        formatted(number, "0.#####E+00")
    } else if is_whole {
        // The library leaves the number out of a format such as `"S"General`.
        let shown = formatted(number, &format_code.replace("General", "0"));
        shown.filter(|shown| !is_only_punctuated(shown, &digits))
    } else if format_code.contains("General") {
        None
    } else {
        formatted(number, format_code)
    };
    match shown {
        None if is_whole => digits,
        None => format!("{digits}{BEFORE_NUMBER}{digits}"),
        Some(shown) => format!("{shown}{BEFORE_NUMBER}{digits}"),
    }
}

fn formatted(number: f64, format_code: &str) -> Option<String> {
    if matches!(format_code, "" | "0") || format_code.len() > MAX_FORMAT_BYTES {
        return None;
    }
    let shown = ssfmt::format(number, format_code, &FormatOptions::default()).ok()?;
    let shown = shown.replace(BEFORE_NUMBER, "");
    // A format can hide a number, but that does not make it a missing value.
    shown
        .contains(|character: char| character.is_ascii_digit())
        .then_some(shown)
}

/// Whether a whole number is shown as `1,234` or `7.00`. As a code, that is still 1234 or 7.
fn is_only_punctuated(shown: &str, digits: &str) -> bool {
    let plain = shown.trim().replace(',', "");
    let (whole_part, decimals) = plain.split_once('.').unwrap_or((&plain, ""));
    whole_part == digits && decimals.bytes().all(|digit| digit == b'0')
}
