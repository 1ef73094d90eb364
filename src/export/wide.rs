//! Column names for the wide table, and which session speaks for a visit.

use std::collections::HashSet;

use super::columns::{SESSION_SCORES, SessionRow};

pub(super) const LONGEST_NAME_CHARS: usize = 32;

/// For each visit, a distinct prefix that makes a valid name with every session score.
pub(super) fn visit_codes(visits: &[String]) -> Vec<String> {
    let longest_score = SESSION_SCORES.iter().map(|column| column.about.name.len()).max().unwrap_or(0);
    let room = LONGEST_NAME_CHARS - longest_score - 1;
    let fits = |visit: &str| visit.len() <= room && snake_case(visit) == visit;
    // A name that fits is its own code, whichever visit came first.
    let mut taken: HashSet<String> = visits.iter().filter(|visit| fits(visit)).cloned().collect();
    let code = |visit: &String| {
        if fits(visit) {
            return visit.clone();
        }
        let stem = snake_case(visit);
        let stem = if stem.len() > room { stem.replace('_', "") } else { stem };
        // "week 12" and "week 24" differ only in their numbers, so those are what must stay.
        let (digits, word): (String, String) = stem.chars().partition(char::is_ascii_digit);
        let joined = |word: &str, tail: &str| {
            format!("{}{tail}", &word[..word.len().min(room.saturating_sub(tail.len()).max(1))])
        };
        let natural =
            if stem.len() > room { joined(&word, &digits[digits.len().saturating_sub(room - 1)..]) } else { stem };
        // Letters tell twins apart, since a number would pass for another visit's.
        let letters =
            |number: usize| [number / 676, number / 26, number].map(|digit| char::from(b'a' + (digit % 26) as u8));
        let twin = natural.clone();
        let numbered = (1..).map(move |number| {
            joined(&twin, &format!("_{}", String::from_iter(letters(number)).trim_start_matches('a')))
        });
        std::iter::once(natural).chain(numbered).find(|code| taken.insert(code.clone())).unwrap_or_default()
    };
    visits.iter().map(code).collect()
}

fn snake_case(name: &str) -> String {
    let lower = name.to_lowercase();
    let words: Vec<&str> = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let joined = words.join("_");
    if joined.starts_with(|c: char| c.is_ascii_alphabetic()) { joined } else { format!("v{joined}") }
}

/// Marks, for each visit, the earliest complete session or else the earliest: the least practised.
pub(super) fn choose_sessions(earliest_first: &mut [SessionRow]) {
    let mut chosen = HashSet::new();
    for needs_complete in [true, false] {
        for session in earliest_first.iter_mut().filter(|session| session.scores.complete || !needs_complete) {
            session.in_wide_table |= chosen.insert(session.info.visit.clone());
        }
    }
}
