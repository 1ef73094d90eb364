//! Numbers with a decimal point or a decimal comma. The file as a whole decides which.

use std::borrow::Cow;

use hanoi_core::named_enum;

use super::Separator;
use super::table::{Program, Row, Table};
use crate::error::import::{CellFault, ImportNote, Place};

const MARKS: [char; 2] = ['.', ','];
const GROUP_DIGITS: usize = 3;

named_enum! {
    DecimalMark {
        Point = "point",
        Comma = "comma",
    }
}

impl DecimalMark {
    /// The mark that usually goes with a separator.
    pub(super) fn customary_with(separator: Separator) -> Self {
        match separator {
            Separator::Semicolon => Self::Comma,
            _ => Self::Point,
        }
    }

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
    /// The user's choice, which overrules what the file shows.
    stated_mark: Option<DecimalMark>,
    customary_mark: DecimalMark,
    /// Our own export never writes a thousands mark.
    is_own_export: bool,
    has_decimal_point: bool,
    has_decimal_comma: bool,
    /// The first few kinds of number that could be read in two ways, such as `1,500` and `1.000`.
    doubtful: Vec<DoubtfulNumber>,
}

struct DoubtfulNumber {
    place: Place,
    text: String,
}

impl NumberReader {
    pub(super) fn new(table: &Table<'_>) -> Self {
        Self {
            stated_mark: table.mapping.decimal,
            customary_mark: DecimalMark::customary_with(table.separator()),
            is_own_export: table.program() == Some(Program::HanoiLab),
            has_decimal_point: false,
            has_decimal_comma: false,
            doubtful: Vec::new(),
        }
    }

    /// Notes what a cell proves about the file's decimal mark.
    pub(super) fn observe(&mut self, row: &Row<'_>, role: &str) {
        let cell = row.cell(role);
        // Such a number can show nothing new.
        if self.has_decimal_point && is_digits_with_one_point(cell.text) {
            return;
        }
        let is_written_out = cell.number.is_none() && cell.text.contains(MARKS);
        if !is_written_out
            || cell.text.contains(is_letter_other_than_exponent)
            || row.value(role).is_none()
        {
            return;
        }
        match proven_mark(&normalised(cell.text)) {
            Some(DecimalMark::Point) => self.has_decimal_point = true,
            Some(DecimalMark::Comma) => self.has_decimal_comma = true,
            None => self.keep_if_new_kind(row, cell.text),
        }
    }

    fn keep_if_new_kind(&mut self, row: &Row<'_>, text: &str) {
        let kind = |text: &str| (text.contains(','), is_round_thousands(text));
        if self
            .doubtful
            .iter()
            .all(|known| kind(&known.text) != kind(text))
        {
            let place = row.place();
            let text = text.into();
            self.doubtful.push(DoubtfulNumber { place, text });
        }
    }

    /// Says so if a number that may well be in thousands was taken to have decimals.
    pub(super) fn note(&self) -> Option<ImportNote> {
        if self.stated_mark.is_some() || self.is_own_export {
            return None;
        }
        let is_by_custom = !self.has_decimal_point && !self.has_decimal_comma;
        let is_worth_a_word = |text: &str| match self.mark_for(&normalised(text)) {
            Some(DecimalMark::Comma) if text.contains(',') => {
                is_by_custom || is_round_thousands(text)
            }
            Some(DecimalMark::Point) if text.contains('.') => {
                is_by_custom && is_round_thousands(text)
            }
            _ => false,
        };
        let number = self
            .doubtful
            .iter()
            .find(|number| is_worth_a_word(&number.text))?;
        Some(ImportNote::ReadAsDecimal {
            place: number.place.clone(),
            text: number.text.as_str().into(),
            value: self.parse(&number.text).ok()?,
        })
    }

    /// It is None if the cell is empty, or marks a missing value.
    pub(super) fn read(&self, row: &Row<'_>, role: &str) -> Result<Option<f64>, CellFault> {
        let cell = row.cell(role);
        if row.is_missing(cell.text) {
            return Ok(None);
        }
        match cell
            .number
            .and_then(|number| parse_with_mark(number, DecimalMark::Point))
        {
            Some(number) => Ok(Some(number)),
            None => self.parse(cell.text).map(Some),
        }
    }

    pub(super) fn parse(&self, text: &str) -> Result<f64, CellFault> {
        // This settles nearly every number of a large file.
        if self.is_point_certain()
            && let Ok(number) = text.parse::<f64>()
            && number.is_finite()
        {
            return Ok(number);
        }
        let number = normalised(text);
        let Some(mark) = self.mark_for(&number) else {
            return Err(CellFault::AmbiguousNumber { text: text.into() });
        };
        parse_with_mark(&number, mark).ok_or_else(|| CellFault::NotANumber { text: text.into() })
    }

    fn is_point_certain(&self) -> bool {
        match self.stated_mark {
            Some(mark) => mark == DecimalMark::Point,
            None => self.has_decimal_point && !self.has_decimal_comma,
        }
    }

    /// None if the number could be read in two ways, as `1,500` can.
    fn mark_for(&self, number: &str) -> Option<DecimalMark> {
        if self.stated_mark.is_some() {
            return self.stated_mark;
        }
        if !number.contains(MARKS) {
            return Some(self.customary_mark);
        }
        if let Some(mark) = proven_mark(number) {
            return Some(mark);
        }
        match (self.has_decimal_point, self.has_decimal_comma) {
            (true, true) => None,
            (true, false) => Some(DecimalMark::Point),
            (false, true) => Some(DecimalMark::Comma),
            // Custom alone is too little to make `1,000` one.
            (false, false) if number.ends_with(",000") && !self.is_own_export => None,
            (false, false) if number.contains(self.customary_mark.character()) => {
                Some(self.customary_mark)
            }
            (false, false) => None,
        }
    }
}

fn is_digits_with_one_point(text: &str) -> bool {
    let mut others = text.bytes().filter(|byte| !byte.is_ascii_digit());
    others.next() == Some(b'.') && others.next().is_none()
}

fn is_round_thousands(text: &str) -> bool {
    text.ends_with("000")
}

fn is_letter_other_than_exponent(character: char) -> bool {
    character.is_alphabetic() && !matches!(character, 'e' | 'E')
}

/// With a plain minus sign, and without spaces or apostrophes between thousands. Other spaces
/// stay, so that `12 13` is refused.
fn normalised(text: &str) -> Cow<'_, str> {
    if text
        .bytes()
        .all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b','))
    {
        return text.into();
    }
    let number: String = text.chars().map(plain_character).collect();
    let whole_part = number.split(MARKS).next().unwrap_or_default();
    if is_grouped_in_thousands(whole_part, ' ') {
        number.replace(' ', "").into()
    } else {
        number.into()
    }
}

fn plain_character(character: char) -> char {
    match character {
        '−' => '-',
        // Chinese and Japanese keyboards can type digits at full width.
        '０'..='９' => char::from(b'0' + (u32::from(character) - u32::from('０')) as u8),
        '．' => '.',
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

/// A number that cannot reach 1,000, also as a spreadsheet shows one: `3`, `3.0` or `3,00`.
pub(super) fn parse_whole(text: &str) -> Option<i64> {
    let (whole_part, decimals) = text.split_once(MARKS).unwrap_or((text, ""));
    if decimals.bytes().any(|digit| digit != b'0') {
        return None;
    }
    whole_part.parse().ok()
}

/// `3` for `3.0` or `3,00`. Any other text is returned as it is, and so is `3,000`.
pub(super) fn without_zero_decimals(text: &str) -> &str {
    match text.split_once(MARKS) {
        Some((whole_part, _)) if parse_whole(text).is_some() && !text.ends_with(",000") => {
            whole_part
        }
        _ => text,
    }
}

/// An empty cell means no.
pub(super) fn parse_yes_or_no(text: &str) -> Result<bool, CellFault> {
    match text.to_lowercase().as_str() {
        "" | "false" | "no" | "n" | "f" => Ok(false),
        "true" | "yes" | "y" | "t" => Ok(true),
        // Excel writes its own language's words for true and false.
        "falsch" | "faux" | "falso" => Ok(false),
        "wahr" | "vrai" | "verdadero" | "verdadeiro" => Ok(true),
        number => match parse_whole(number) {
            Some(0) => Ok(false),
            Some(1) => Ok(true),
            _ => Err(CellFault::NotYesOrNo { text: text.into() }),
        },
    }
}
