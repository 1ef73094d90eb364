//! Looks through the text of a Fluent file, line by line, without parsing it.

use std::collections::BTreeMap;

/// The id of the message that starts on this line.
pub(super) fn message_id(line: &str) -> Option<&str> {
    let (before_equals, _) = line.split_once('=')?;
    let id = before_equals.trim_end();
    let starts_with_letter = id.starts_with(|first: char| first.is_ascii_alphabetic());
    if starts_with_letter && id.chars().all(is_id_character) {
        Some(id)
    } else {
        None
    }
}

fn is_id_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '-' | '_')
}

/// Each message's id, with its line number. If a message is defined twice, the last one counts.
pub(super) fn message_line_numbers(source: &str) -> BTreeMap<&str, usize> {
    let mut line_numbers = BTreeMap::new();
    for (index, line) in source.lines().enumerate() {
        if let Some(id) = message_id(line) {
            line_numbers.insert(id, index + 1);
        }
    }
    line_numbers
}

/// The first line of a message, such as `moves = Moves: { $count }`.
pub(super) fn message_line<'a>(source: &'a str, id: &str) -> Option<&'a str> {
    source.lines().find(|line| message_id(line) == Some(id))
}

/// The names of the variables on a line of a built-in file, where a space follows each.
pub(super) fn variables(line: &str) -> impl Iterator<Item = &str> {
    let after_each_dollar = line.split('$').skip(1);
    after_each_dollar.filter_map(|rest| rest.split(' ').next())
}

/// The language's name in itself, such as `Deutsch`.
pub(super) fn language_name(source: &str) -> Option<&str> {
    source.lines().find_map(|line| {
        let (_, name) = line.strip_prefix("language-name")?.split_once('=')?;
        Some(name.trim())
    })
}

pub(super) fn line_number_at(source: &str, byte_offset: usize) -> usize {
    let earlier_bytes = source.bytes().take(byte_offset);
    1 + earlier_bytes.filter(|&byte| byte == b'\n').count()
}

/// The number of the first line on which one message has opened more than `limit` brackets.
/// Closing brackets are not subtracted, because they may be only text.
pub(super) fn line_with_too_many_brackets(source: &str, limit: usize) -> Option<usize> {
    let mut opened = 0;
    for (index, line) in source.lines().enumerate() {
        if message_id(line).is_some() {
            opened = 0;
        }
        let is_comment = line.starts_with('#');
        if !is_comment {
            opened += line.matches(['{', '(']).count();
        }
        if opened > limit {
            return Some(index + 1);
        }
    }
    None
}
