//! Numbers with a decimal point or a decimal comma. The file as a whole decides which.

use hanoi_core::text::quoted;

/// What the numbers seen so far prove about a file's decimal mark.
#[derive(Default)]
pub(super) struct Evidence {
    point: bool,
    comma: bool,
}

/// Without the spaces or apostrophes that part thousands. Any others stay, and spoil the number.
fn compact(text: &str) -> String {
    let spaced: String = text
        .chars()
        .map(|c| {
            if c.is_whitespace() || matches!(c, '\'' | '’') {
                ' '
            } else {
                c
            }
        })
        .collect();
    let spaced = spaced.replace('−', "-");
    if is_grouped(spaced.split(['.', ',']).next().unwrap_or_default(), ' ') {
        spaced.replace(' ', "")
    } else {
        spaced
    }
}

/// Whether `mark` could be separating thousands in these digits.
fn is_grouped(digits: &str, mark: char) -> bool {
    let mut groups = digits.trim_start_matches(['-', '+']).split(mark);
    let first = groups.next().unwrap_or_default();
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3)
}

/// The decimal mark that this number cannot do without, if any.
fn mark_proved_by(number: &str) -> Option<char> {
    let last = number.chars().rfind(|c| matches!(c, '.' | ','))?;
    let other = if last == '.' { ',' } else { '.' };
    if number.contains(other) || !is_grouped(number, last) {
        Some(last)
    } else {
        (number.matches(last).count() > 1).then_some(other)
    }
}

impl Evidence {
    pub(super) fn note(&mut self, text: &str) {
        match mark_proved_by(&compact(text))
            .filter(|_| !text.contains(|c: char| c.is_alphabetic() && !matches!(c, 'e' | 'E')))
        {
            Some('.') => self.point = true,
            Some(_) => self.comma = true,
            None => {}
        }
    }

    /// Reads a number of a file whose cells are parted by `separator`.
    pub(super) fn parse(&self, text: &str, separator: u8) -> Result<f64, String> {
        let number = compact(text);
        // Without proof, only the mark that goes with the separator is taken on trust.
        let customary = if separator == b';' { ',' } else { '.' };
        let decimal = match (mark_proved_by(&number), self.point, self.comma) {
            (Some(mark), ..) => mark,
            (None, true, false) => '.',
            (None, false, true) => ',',
            (None, false, false) if !number.contains(['.', ',']) || number.contains(customary) => {
                customary
            }
            (None, true, true) if !number.contains(['.', ',']) => customary,
            _ => {
                return Err(format!(
                    "{} could have a decimal mark or a thousands mark. Save the numbers with one kind of decimal mark and no thousands marks.",
                    quoted(text)
                ));
            }
        };
        let thousands = if decimal == '.' { ',' } else { '.' };
        let whole = number.split(decimal).next().unwrap_or_default();
        let well_grouped = !number.contains(thousands) || is_grouped(whole, thousands);
        let parsed = number
            .replace(thousands, "")
            .replace(decimal, ".")
            .parse()
            .ok();
        parsed
            .filter(|value: &f64| well_grouped && value.is_finite())
            .ok_or_else(|| {
                format!(
                    "{} is not a number. Write it like 1250.5, or leave it empty.",
                    quoted(text)
                )
            })
    }
}

/// A whole number, also as a spreadsheet shows one: `3`, `3.0`, `3,00`.
pub(super) fn whole(text: &str) -> Option<i64> {
    let (digits, decimals) = text.split_once(['.', ',']).unwrap_or((text, ""));
    digits
        .parse()
        .ok()
        .filter(|_| decimals.bytes().all(|digit| digit == b'0'))
}

pub(super) fn flag(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "" | "false" | "no" | "n" | "f" => Some(false),
        "true" | "yes" | "y" | "t" => Some(true),
        number => whole(number)
            .filter(|value| (0..=1).contains(value))
            .map(|value| value == 1),
    }
}
