//! Keeps text in a CSV cell from being run as a formula, in a way that can be undone exactly.

use std::borrow::Cow;

/// Whether the text, after any apostrophes, starts as a spreadsheet formula does.
fn is_risky(text: &str) -> bool {
    text.trim_start_matches('\'')
        .starts_with(['=', '+', '-', '@', '\t', '\r', '\n', '＝', '＋', '－', '＠'])
}

pub(crate) fn guard(text: &str) -> Cow<'_, str> {
    if is_risky(text) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

pub(crate) fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|text| is_risky(text))
        .unwrap_or(cell)
}
