//! Numbers with a decimal point or a decimal comma. The file as a whole decides which.

use crate::error::import::CellFault;

const MARKS: [char; 2] = ['.', ','];
const GROUP_DIGITS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    fn character(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }

    fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }
}

/// Reads the numbers of one file. It must `observe` all of them before it parses any.
pub(super) struct NumberReader {
    /// The mark that usually goes with the file's separator.
    customary_mark: DecimalMark,
    has_decimal_point: bool,
    has_decimal_comma: bool,
}

impl NumberReader {
    pub(super) fn new(separator: u8) -> Self {
        let customary_mark = match separator {
            b';' => DecimalMark::Comma,
            _ => DecimalMark::Point,
        };
        Self {
            customary_mark,
            has_decimal_point: false,
            has_decimal_comma: false,
        }
    }

    /// Notes what a cell proves about the file's decimal mark.
    pub(super) fn observe(&mut self, text: &str) {
        if text.contains(is_letter_other_than_exponent) {
            return;
        }
        match proven_mark(&normalised(text)) {
            Some(DecimalMark::Point) => self.has_decimal_point = true,
            Some(DecimalMark::Comma) => self.has_decimal_comma = true,
            None => {}
        }
    }

    pub(super) fn parse(&self, text: &str) -> Result<f64, CellFault> {
        let number = normalised(text);
        let Some(mark) = self.mark_for(&number) else {
            return Err(CellFault::AmbiguousNumber { text: text.into() });
        };
        parse_with_mark(&number, mark).ok_or_else(|| CellFault::NotANumber { text: text.into() })
    }

    /// None if the number could be read in two ways, as `1,500` can.
    fn mark_for(&self, number: &str) -> Option<DecimalMark> {
        if !number.contains(MARKS) {
            return Some(self.customary_mark);
        }
        if let Some(mark) = proven_mark(number) {
            return Some(mark);
        }
        if self.has_decimal_point && self.has_decimal_comma {
            None
        } else if self.has_decimal_point {
            Some(DecimalMark::Point)
        } else if self.has_decimal_comma {
            Some(DecimalMark::Comma)
        } else if number.contains(self.customary_mark.character()) {
            Some(self.customary_mark)
        } else {
            None
        }
    }
}

fn is_letter_other_than_exponent(character: char) -> bool {
    character.is_alphabetic() && !matches!(character, 'e' | 'E')
}

/// With a plain minus sign, and without spaces or apostrophes between thousands. Other spaces
/// stay, so that `12 13` is refused.
fn normalised(text: &str) -> String {
    let number: String = text.chars().map(plain_character).collect();
    let whole_part = number.split(MARKS).next().unwrap_or_default();
    if is_grouped_in_thousands(whole_part, ' ') {
        number.replace(' ', "")
    } else {
        number
    }
}

fn plain_character(character: char) -> char {
    match character {
        '−' => '-',
        '\'' | '’' => ' ',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

/// Whether `mark` could be separating thousands in these digits.
fn is_grouped_in_thousands(digits: &str, mark: char) -> bool {
    let mut groups = digits.trim_start_matches(['-', '+']).split(mark);
    let first = groups.next().unwrap_or_default();
    (1..=GROUP_DIGITS).contains(&first.len())
        && !first.starts_with('0')
        && groups.all(|group| group.len() == GROUP_DIGITS)
}

/// The decimal mark, if only one of the two makes sense of this number.
fn proven_mark(number: &str) -> Option<DecimalMark> {
    let last = match number.rmatches(MARKS).next()? {
        "." => DecimalMark::Point,
        _ => DecimalMark::Comma,
    };
    let has_both_marks = number.contains(last.other().character());
    if has_both_marks || !is_grouped_in_thousands(number, last.character()) {
        return Some(last);
    }
    // A mark that occurs twice can only separate thousands.
    if number.matches(last.character()).count() > 1 {
        return Some(last.other());
    }
    None
}

fn parse_with_mark(number: &str, mark: DecimalMark) -> Option<f64> {
    let decimal_mark = mark.character();
    let thousands_mark = mark.other().character();
    let whole_part = number.split(decimal_mark).next().unwrap_or_default();
    if number.contains(thousands_mark) && !is_grouped_in_thousands(whole_part, thousands_mark) {
        return None;
    }
    let plain = number
        .replace(thousands_mark, "")
        .replace(decimal_mark, ".");
    plain.parse().ok().filter(|value: &f64| value.is_finite())
}

/// A whole number, also as a spreadsheet shows one: `3`, `3.0` or `3,00`.
pub(super) fn parse_whole(text: &str) -> Option<i64> {
    let (whole_part, decimals) = text.split_once(MARKS).unwrap_or((text, ""));
    if decimals.bytes().any(|digit| digit != b'0') {
        return None;
    }
    whole_part.parse().ok()
}

/// `3` for `3.0` or `3,00`. Text that is not a whole number is returned as it is.
pub(super) fn without_zero_decimals(text: &str) -> &str {
    match text.split_once(MARKS) {
        Some((whole_part, _)) if parse_whole(text).is_some() => whole_part,
        _ => text,
    }
}

/// An empty cell means no.
pub(super) fn parse_yes_or_no(text: &str) -> Result<bool, CellFault> {
    match text.to_lowercase().as_str() {
        "" | "false" | "no" | "n" | "f" => Ok(false),
        "true" | "yes" | "y" | "t" => Ok(true),
        number => match parse_whole(number) {
            Some(0) => Ok(false),
            Some(1) => Ok(true),
            _ => Err(CellFault::NotYesOrNo { text: text.into() }),
        },
    }
}
