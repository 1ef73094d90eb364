//! Small helpers for wording messages and for making names.

use crate::prelude::*;

/// The known word that `word` is most likely a slip for.
pub fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(64).collect::<String>().to_lowercase();
    known
        .into_iter()
        .map(|candidate| {
            (
                strsim::jaro_winkler(&word, &candidate.to_lowercase()),
                candidate,
            )
        })
        .filter(|(likeness, _)| *likeness >= 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// A user's text, quoted for a message: on one line and of bounded length.
pub fn quoted(text: &str) -> String {
    const LONGEST_CHARS: usize = 70;
    let visible = |c: char| if c.is_control() { ' ' } else { c };
    let shown: String = text.chars().take(LONGEST_CHARS).map(visible).collect();
    let more = if text.chars().nth(LONGEST_CHARS).is_some() {
        "…"
    } else {
        ""
    };
    format!("\"{shown}{more}\"")
}

/// `1 disk`, `2 disks`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The runs of Latin letters and digits in a name, without their accents.
pub fn plain_words(name: &str) -> Vec<String> {
    use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
    let plain: String = name
        .replace('ß', "ss")
        .nfkd()
        .filter(|&c| !is_combining_mark(c))
        .collect();
    plain
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

/// Those words in small letters, joined by `_`. It starts with a letter.
pub fn snake_case(name: &str) -> String {
    let joined = plain_words(name).join("_").to_lowercase();
    if joined.starts_with(|c: char| c.is_ascii_alphabetic()) {
        joined
    } else {
        format!("v{joined}")
    }
}

/// The names in `pre, post`.
pub fn comma_list(list: &str) -> Vec<String> {
    list.split(',')
        .map(str::trim)
        .filter(|name| !name.is_empty())
        .map(String::from)
        .collect()
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Many messages as one text, a line each, cut off where nobody would read on.
pub fn bounded_lines(messages: impl ExactSizeIterator<Item = impl ToString>) -> String {
    const MOST_SHOWN: usize = 10_000;
    let hidden = messages.len().saturating_sub(MOST_SHOWN);
    let shown = messages.take(MOST_SHOWN);
    let mut lines: Vec<String> = shown.map(|message| message.to_string()).collect();
    if hidden > 0 {
        lines.push(format!("…and {hidden} more."));
    }
    lines.join("\n")
}
