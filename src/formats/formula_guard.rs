//! Keeps text in a CSV cell from being run as a formula, in a way that can be undone exactly.

use std::borrow::Cow;

/// A spreadsheet may run a cell that starts with one of these. The last four are full-width.
const FORMULA_STARTS: [char; 11] = ['=', '+', '-', '@', '\t', '\r', '\n', '＝', '＋', '－', '＠'];

/// Puts an apostrophe before text that could be run as a formula.
pub(crate) fn guard(text: &str) -> Cow<'_, str> {
    if needs_guard(text) && !is_negative_whole_number(text) {
        Cow::Owned(format!("'{text}"))
    } else {
        Cow::Borrowed(text)
    }
}

/// Removes the apostrophe that `guard` added, and no other.
pub(crate) fn unguard(cell: &str) -> &str {
    match cell.strip_prefix('\'') {
        Some(text) if needs_guard(text) => text,
        _ => cell,
    }
}

/// Such as a point of a rating scale. It is no formula, and must stay a number for other programs.
fn is_negative_whole_number(text: &str) -> bool {
    text.parse::<i16>()
        .is_ok_and(|number| number.to_string() == text)
}

/// Text such as `'=1` needs one too. Otherwise `unguard` would remove the text's own apostrophe.
fn needs_guard(text: &str) -> bool {
    // This settles nearly every cell of an export without decoding it.
    if text
        .as_bytes()
        .first()
        .is_none_or(u8::is_ascii_alphanumeric)
    {
        return false;
    }
    text.trim_start_matches('\'').starts_with(FORMULA_STARTS)
}
