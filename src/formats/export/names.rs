//! Valid and distinct column names, whatever people call their visits and fields.

use std::collections::HashMap;

use hanoi_core::text::snake_case;

use crate::research::study::MAX_FIELD_NAME_CHARS;

/// Stata's limit, which is the lowest of the formats'.
pub(super) const MAX_NAME_CHARS: usize = 32;
const MAX_PREFIX_CHARS: usize = MAX_NAME_CHARS - MAX_FIELD_NAME_CHARS - "_".len();
const ALPHABET: &[u8] = b"abcdefghijklmnopqrstuvwxyz";

/// For each visit, a distinct prefix that makes a valid name with every session score and field.
pub(super) fn visit_prefixes(visits: &[String]) -> Vec<String> {
    let mut names = UniqueNames::new(MAX_PREFIX_CHARS);
    // A visit whose name is a valid prefix keeps it, even if an earlier visit shortens to the same.
    for visit in visits {
        if is_valid_prefix(visit) {
            names.reserve(visit);
        }
    }
    let mut prefixes = Vec::new();
    for visit in visits {
        if is_valid_prefix(visit) {
            prefixes.push(visit.clone());
        } else {
            prefixes.push(names.claim(&shortened(visit)));
        }
    }
    prefixes
}

fn is_valid_prefix(visit: &str) -> bool {
    visit.len() <= MAX_PREFIX_CHARS && snake_case(visit) == visit
}

fn shortened(visit: &str) -> String {
    let words = snake_case(visit);
    if words.len() <= MAX_PREFIX_CHARS {
        return words;
    }
    let joined = words.replace('_', "");
    if joined.len() <= MAX_PREFIX_CHARS {
        return joined;
    }
    // "week 12" and "week 24" differ only in their numbers, so it is the letters that are cut.
    let (digits, letters): (String, String) = joined.chars().partition(char::is_ascii_digit);
    let first_digit_kept = digits.len().saturating_sub(MAX_PREFIX_CHARS - 1);
    with_suffix(&letters, &digits[first_digit_kept..], MAX_PREFIX_CHARS)
}

/// `stem` and `suffix`, with the stem cut to fit, but never to nothing. Both are ASCII.
fn with_suffix(stem: &str, suffix: &str, max_chars: usize) -> String {
    let room = max_chars.saturating_sub(suffix.len()).max(1);
    format!("{}{suffix}", &stem[..stem.len().min(room)])
}

/// `_b` for 1, `_c` for 2, `_ba` for 26. Digits could be mistaken for another visit's number.
fn letter_suffix(mut number: usize) -> String {
    let mut letters = String::new();
    while number > 0 {
        letters.insert(0, ALPHABET[number % ALPHABET.len()].into());
        number /= ALPHABET.len();
    }
    format!("_{letters}")
}

/// Hands out each name once.
pub(super) struct UniqueNames {
    max_chars: usize,
    /// Each name that is taken, with the number of the last suffix that it was given, so that a
    /// search for a free suffix need not start again.
    last_suffixes: HashMap<String, usize>,
}

impl UniqueNames {
    pub(super) fn new(max_chars: usize) -> Self {
        Self {
            max_chars,
            last_suffixes: HashMap::new(),
        }
    }

    pub(super) fn reserve(&mut self, name: &str) {
        self.last_suffixes.insert(name.into(), 0);
    }

    /// This ASCII name if it is free, and otherwise the name with `_b`, `_c` and so on.
    pub(super) fn claim(&mut self, name: &str) -> String {
        let Some(mut number) = self.last_suffixes.get(name).copied() else {
            self.reserve(name);
            return name.into();
        };
        loop {
            number += 1;
            let candidate = with_suffix(name, &letter_suffix(number), self.max_chars);
            if !self.last_suffixes.contains_key(&candidate) {
                self.last_suffixes.insert(name.into(), number);
                self.reserve(&candidate);
                return candidate;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_visit_keeps_a_valid_name_and_others_are_shortened_to_keep_their_numbers() {
        let visits = ["Pre", "pre", "week 12", "after 24 months"].map(String::from);
        assert_eq!(
            visit_prefixes(&visits),
            ["pre_b", "pre", "week12", "afte24"]
        );
    }

    #[test]
    fn suffixes_go_on_with_two_letters_after_the_alphabet() {
        assert_eq!(
            [1, 25, 26, 27].map(letter_suffix),
            ["_b", "_z", "_ba", "_bb"]
        );
    }
}
