//! The text that stands for one cell of a workbook.

use std::ops::Range;

use calamine::{DataRef, ExcelDateTime};

use crate::formats::formula_guard::guard;

/// Excel counts days from 1900. This range ends soon after its last year, 9999.
const DATE_SERIALS: Range<f64> = 0.0..3e6;
const MAX_PADDED_DIGITS: usize = 64;
const THOUSANDS_GROUP_DIGITS: usize = 3;

/// `format_code` is the cell's number format, such as `0.00`.
pub(super) fn cell_text(value: &DataRef<'_>, format_code: &str) -> String {
    // Text is guarded because every cell is unguarded when it is read from a row.
    match value {
        DataRef::Empty => String::new(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            guard(text).into()
        }
        DataRef::SharedString(text) => guard(text).into(),
        DataRef::Bool(flag) => u8::from(*flag).to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(date) if is_date(date) => date_text(date),
        DataRef::DateTime(duration) => number_text(duration.as_f64(), format_code),
        DataRef::Int(number) => number_text(*number as f64, format_code),
        DataRef::Float(number) => number_text(*number, format_code),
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
    if let Some(code) = participant_code(&digits, format_code) {
        return code;
    }
    match digits.split_once('.') {
        // With exactly three decimals, the point could be taken for a thousands mark.
        Some((_, decimals)) if decimals.len() == THOUSANDS_GROUP_DIGITS => digits + "0",
        _ => digits,
    }
}

/// Excel shows 7 as `007` with the format `000`, and as `P007` with `"P"000`. What it shows is the
/// code that was meant.
fn participant_code(digits: &str, format_code: &str) -> Option<String> {
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let before_zeros = format_code.trim_end_matches('0');
    let prefix = if before_zeros.is_empty() {
        ""
    } else if let Some(escaped) = before_zeros.strip_prefix('\\') {
        escaped
    } else {
        before_zeros.strip_prefix('"')?.strip_suffix('"')?
    };
    // These belong to more complex formats.
    if prefix.contains(['"', '#', '0', ';']) {
        return None;
    }
    let zero_count = format_code.len() - before_zeros.len();
    let width = zero_count.min(MAX_PADDED_DIGITS);
    Some(format!("{prefix}{digits:0>width$}"))
}
