//! Checking and comparing the names that users type: codes, groups, visits and the like.

use unicode_normalization::UnicodeNormalization;

use crate::error::{Result, StudyError};

pub(crate) const DEFAULT_VISIT: &str = "visit1";
pub(crate) const MAX_NAME_CHARS: usize = 200;

/// Trims a typed name, and refuses one that cannot be stored. `what` is its name in the error.
pub(crate) fn checked_name(what: &str, typed: &str) -> Result<String> {
    let name = typed.trim();
    if name.contains('\0') {
        return Err(StudyError::NameNotText { what: what.into() }.into());
    }
    if name.is_empty() {
        return Err(StudyError::NameEmpty { what: what.into() }.into());
    }
    if name.chars().count() > MAX_NAME_CHARS {
        let error = StudyError::NameTooLong {
            what: what.into(),
            name: name.into(),
            max_chars: MAX_NAME_CHARS,
        };
        return Err(error.into());
    }
    Ok(name.into())
}

/// Joins each accent to its letter (Unicode NFC). Some programs save the two apart, which looks
/// the same but compares as different.
pub(crate) fn compose_accents(name: &str) -> String {
    if name.is_ascii() {
        name.into()
    } else {
        name.nfc().collect()
    }
}

/// A key that is equal for names that differ only in case, or in how their accents were saved.
pub(super) fn comparison_key(name: &str) -> String {
    compose_accents(name).to_lowercase()
}

/// The first of `visit1`, `visit2` and so on that has not been used.
pub(crate) fn next_visit_name(used_names: &[&str]) -> String {
    let mut number = 1;
    loop {
        let name = format!("visit{number}");
        if !used_names.contains(&name.as_str()) {
            return name;
        }
        number += 1;
    }
}
