//! Who was tested, in which study, and on which occasion.

mod allocation;
mod design;
mod details;
mod field;
#[cfg(test)]
mod fuzz;
mod schedule;
#[cfg(test)]
mod tests;

use chrono::{DateTime, FixedOffset};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

pub(crate) use allocation::{Lot, Sequence};
pub(crate) use design::{Allocation, COUNTERBALANCED, Design, MAX_VISITS, Visit};
pub(crate) use details::{
    Age, Details, Hand, LONGEST_NOTES_CHARS, MOST_EDUCATION_YEARS, Setting, Sex, typed_date,
};
pub(crate) use field::{Answers, Field, FieldKind, LONGEST_FIELD_NAME_CHARS, MISSED, Per};
pub(crate) use schedule::{Occasion, VisitState, counting_session};

use crate::error::Result;
use hanoi_core::named_enum;
use hanoi_core::text::quoted;

pub(crate) const DEFAULT_VISIT: &str = "visit1";
pub(crate) const DEFAULT_LANGUAGE: &str = "en";
pub(crate) const LONGEST_LABEL_CHARS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ParticipantId(pub(crate) i64);

/// A session's number within one database. Its `uid` is the same in every database.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SessionId(pub(crate) i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StudyId(pub(crate) i64);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Study {
    pub(crate) id: StudyId,
    pub(crate) design: Design,
}

/// What a participant's record says of their study.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Membership {
    pub(crate) id: StudyId,
    pub(crate) name: String,
    pub(crate) blinded: bool,
}

named_enum! {
    /// Whether a session belongs in an analysis.
    Standing {
        Included = "included",
        Pilot = "pilot",
        Excluded = "excluded",
    }
}

/// What a file called a session that was recorded elsewhere.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Import {
    pub(crate) session_id: String,
    pub(crate) participant: String,
    pub(crate) visit: String,
    /// If the file gave no date, the session's is that of the import, and means nothing.
    pub(crate) is_dated: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Participant {
    pub(crate) id: ParticipantId,
    pub(crate) study: Option<Membership>,
    /// Unique within the study.
    pub(crate) code: String,
    /// Never read from a blinded study, so that nothing can show it by accident.
    pub(crate) group: Option<String>,
    pub(crate) simulated: bool,
    pub(crate) details: Details,
}

/// What is known of a session when it starts.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SessionInfo {
    pub(crate) id: SessionId,
    pub(crate) uid: String,
    pub(crate) participant: Participant,
    pub(crate) visit: String,
    pub(crate) protocol: String,
    pub(crate) protocol_sha256: String,
    pub(crate) seed: u32,
    pub(crate) started_at: DateTime<FixedOffset>,
    pub(crate) language: String,
    pub(crate) app_version: String,
    pub(crate) system: String,
    pub(crate) setting: Setting,
    pub(crate) standing: Standing,
    /// By the examiner, from among the sessions of its visit.
    pub(crate) chosen: bool,
    pub(crate) import: Option<Import>,
}

impl Participant {
    pub(crate) fn study_id(&self) -> Option<StudyId> {
        self.study.as_ref().map(|study| study.id)
    }

    pub(crate) fn is_blinded(&self) -> bool {
        self.study.as_ref().is_some_and(|study| study.blinded)
    }
}

impl SessionInfo {
    /// When it was given, if that is known.
    pub(crate) fn given_at(&self) -> Option<DateTime<FixedOffset>> {
        self.import
            .as_ref()
            .is_none_or(|import| import.is_dated)
            .then_some(self.started_at)
    }

    pub(crate) fn age_years(&self) -> Option<u8> {
        self.participant
            .details
            .age?
            .years_on(self.given_at()?.date_naive())
    }
}

/// A code, group or visit as it will be stored. `what` names it in a refusal.
pub(crate) fn label(what: &str, typed: &str) -> Result<String> {
    let label = typed.trim();
    match label.chars().count() {
        _ if label.contains('\0') => {
            Err(format!("The {what} has a character that is not text. Type it again.").into())
        }
        0 => Err(format!("The {what} is empty. Type one.").into()),
        1..=LONGEST_LABEL_CHARS => Ok(label.into()),
        _ => Err(format!(
            "The {what} {} is too long. Use at most {LONGEST_LABEL_CHARS} characters.",
            quoted(label)
        )
        .into()),
    }
}

/// With each accent joined to its letter. Some programs save the two apart, which looks the same.
pub(crate) fn composed(name: &str) -> String {
    if name.is_ascii() {
        name.into()
    } else {
        name.nfc().collect()
    }
}

/// The same for names that differ only in case, or in how their accents were saved.
fn folded(name: &str) -> String {
    composed(name).to_lowercase()
}

/// The first of `visit1`, `visit2`… that is not among these.
pub(crate) fn next_visit(given: &[&str]) -> String {
    let mut names = (1..).map(|number: usize| format!("visit{number}"));
    names
        .find(|name| !given.contains(&name.as_str()))
        .unwrap_or_default()
}
