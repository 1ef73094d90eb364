//! Valid and distinct column names, whatever people call their visits and fields.

use std::collections::HashMap;

use crate::research::study::LONGEST_FIELD_NAME_CHARS;
use hanoi_core::text::snake_case;

pub(super) const LONGEST_NAME_CHARS: usize = 32;

/// For each visit, a distinct prefix that makes a valid name with every session score and field.
pub(super) fn visit_codes(visits: &[String]) -> Vec<String> {
    let room = LONGEST_NAME_CHARS - LONGEST_FIELD_NAME_CHARS - 1;
    let fits = |visit: &str| visit.len() <= room && snake_case(visit) == visit;
    // A name that fits is its own code, whichever visit came first.
    let mut taken = Names(
        visits
            .iter()
            .filter(|visit| fits(visit))
            .map(|visit| (visit.clone(), 0))
            .collect(),
    );
    let code = |visit: &String| {
        if fits(visit) {
            return visit.clone();
        }
        let stem = snake_case(visit);
        let stem = if stem.len() > room {
            stem.replace('_', "")
        } else {
            stem
        };
        // "week 12" and "week 24" differ only in their numbers, so those are what must stay.
        let (digits, word): (String, String) = stem.chars().partition(char::is_ascii_digit);
        let natural = if stem.len() > room {
            joined(
                &word,
                &digits[digits.len().saturating_sub(room - 1)..],
                room,
            )
        } else {
            stem
        };
        taken.claim(&natural, room)
    };
    visits.iter().map(code).collect()
}

/// As much of `word` as leaves room for `tail`. Both are ASCII.
fn joined(word: &str, tail: &str, room: usize) -> String {
    format!(
        "{}{tail}",
        &word[..word.len().min(room.saturating_sub(tail.len()).max(1))]
    )
}

/// The names that are taken, each with the last twin that was made of it, so that the next need not try them all.
#[derive(Default)]
pub(super) struct Names(HashMap<String, usize>);

impl Names {
    /// This ASCII name if it is free, and otherwise with `_b`, `_c`… since a number would pass for another visit's.
    pub(super) fn claim(&mut self, name: &str, room: usize) -> String {
        let letters = |number: usize| {
            let places = (0..=number.ilog(26)).rev();
            places
                .map(|place| char::from(b'a' + (number / 26usize.pow(place) % 26) as u8))
                .collect::<String>()
        };
        let Some(&last) = self.0.get(name) else {
            self.0.insert(name.into(), 0);
            return name.into();
        };
        let mut twins = (last + 1..)
            .map(|number| (joined(name, &format!("_{}", letters(number)), room), number));
        let (twin, number) = twins
            .find(|(twin, _)| !self.0.contains_key(twin))
            .unwrap_or_default();
        self.0.extend([(name.into(), number), (twin.clone(), 0)]);
        twin
    }
}
