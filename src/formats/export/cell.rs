//! One value of a table, before any format has written it.

use std::borrow::Cow;
use std::io::Write;

use chrono::NaiveDate;
use hanoi_core::micros::Micros;

/// An undefined value is `Empty`, never 0.
///
/// The manifest's `data_sha256` hashes the `Debug` text of cells, so renaming a variant changes it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cell<'a> {
    Empty,
    Count(u64),
    Millis(Micros),
    /// A score, which every format rounds to six decimals.
    Number(f64),
    /// A number that someone entered, with all its digits.
    Entered(f64),
    Text(Cow<'a, str>),
}

impl<'a> Cell<'a> {
    /// Empty text gives an empty cell.
    pub(crate) fn text(text: impl Into<Cow<'a, str>>) -> Self {
        let text = text.into();
        if text.is_empty() {
            Self::Empty
        } else {
            Self::Text(text)
        }
    }

    pub(crate) fn flag(is_set: bool) -> Self {
        Self::Count(is_set.into())
    }

    pub(crate) fn count(count: usize) -> Self {
        Self::Count(count as u64)
    }

    pub(crate) fn number(number: impl Into<Option<f64>>) -> Self {
        number.into().map_or(Self::Empty, Self::Number)
    }

    pub(super) fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(super) fn to_date(&self) -> Option<NaiveDate> {
        self.as_text()?.parse().ok()
    }

    /// Appends a number as every text format writes it. Other cells add nothing.
    pub(super) fn append_digits(&self, text: &mut Vec<u8>, decimal_mark: u8) {
        let start = text.len();
        // Writing to memory cannot fail.
        let _ = match *self {
            Self::Empty | Self::Text(_) => return,
            Self::Count(count @ ..10) => return text.push(b'0' + count as u8),
            Self::Count(count) => {
                return text.extend_from_slice(itoa::Buffer::new().format(count).as_bytes());
            }
            Self::Millis(time) => return time.append_as_ms(text, decimal_mark),
            Self::Entered(number) => write!(text, "{number}"),
            Self::Number(number) => write!(text, "{number:.6}"),
        };
        // One decimal always stays, so that a reader takes the column for fractions.
        while matches!(self, Self::Number(_)) && text.ends_with(b"0") && !text.ends_with(b".0") {
            text.pop();
        }
        if let Some(point) = text[start..].iter_mut().find(|byte| **byte == b'.') {
            *point = decimal_mark;
        }
    }

    /// Exactly the number that the digits in a CSV file give, so that all formats agree.
    pub(super) fn to_number(&self) -> Option<f64> {
        match *self {
            Self::Count(count) => Some(count as f64),
            Self::Millis(time) => Some(time.as_ms()),
            Self::Number(number) => format!("{number:.6}").parse().ok(),
            Self::Entered(number) => Some(number),
            Self::Empty | Self::Text(_) => None,
        }
    }
}
