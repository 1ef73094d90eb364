//! Names for participants and visits in formats that allow only some characters.
//!
//! A label is made from the name alone, and never from what was exported before it. So it means the
//! same in every export, whatever the filters and whichever database it comes from.

use std::collections::HashSet;

use hanoi_core::protocol::sha256;

use crate::formats::export::columns::participant::ParticipantRow;

const HASH_CHARS: usize = 6;

/// `allowed` is what is left of `name` without the characters that the format refuses.
pub(super) fn with_hash(allowed: &str, name: &str) -> String {
    format!("{allowed}x{:.HASH_CHARS$}", sha256(name))
}

/// A participant's code if that can stand as it is, and otherwise `allowed` with a hash.
pub(super) fn participant_label(row: &ParticipantRow, code: &str, allowed: &str) -> String {
    let participant = &row.participant;
    if row.has_namesake {
        let study = participant.study_name().unwrap_or_default();
        with_hash(allowed, &format!("{study}\n{}", participant.code))
    } else if allowed != code {
        with_hash(allowed, &participant.code)
    } else {
        code.into()
    }
}

/// Keeps labels apart in the rare case that a name equals another name's label.
#[derive(Default)]
pub(super) struct TakenLabels {
    /// Neither REDCap nor every file system tells capitals from small letters.
    in_small_letters: HashSet<String>,
}

impl TakenLabels {
    pub(super) fn claim(&mut self, mut label: String) -> String {
        while !self.in_small_letters.insert(label.to_lowercase()) {
            label = with_hash(&label, &label);
        }
        label
    }
}
