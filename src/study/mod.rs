//! Who was tested, and on which occasion.

mod details;

use chrono::{DateTime, FixedOffset};

pub(crate) use details::{Age, Details, Hand, Setting, Sex};

use crate::error::Result;
use crate::named::quoted;

pub(crate) const DEFAULT_VISIT: &str = "visit1";
pub(crate) const DEFAULT_LANGUAGE: &str = "en";
const LONGEST_LABEL_CHARS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ParticipantId(pub(crate) i64);

/// A session's number within one database. Its `uid` is the same in every database.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SessionId(pub(crate) i64);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Participant {
    pub(crate) id: ParticipantId,
    pub(crate) code: String,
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
}

impl SessionInfo {
    pub(crate) fn age_years(&self) -> Option<u8> {
        self.participant.details.age?.years_on(self.started_at.date_naive())
    }
}

/// A code, group or visit as it will be stored. `what` names it in a refusal.
pub(crate) fn label(what: &str, typed: &str) -> Result<String> {
    let label = typed.trim();
    match label.chars().count() {
        0 => Err(format!("The {what} is empty. Type one.").into()),
        1..=LONGEST_LABEL_CHARS => Ok(label.into()),
        _ => {
            Err(format!("The {what} {} is too long. Use at most {LONGEST_LABEL_CHARS} characters.", quoted(label))
                .into())
        }
    }
}

/// The first of `visit1`, `visit2`… that is not among these.
pub(crate) fn next_visit(given: &[&str]) -> String {
    let mut names = (1..).map(|number: usize| format!("visit{number}"));
    names.find(|name| !given.contains(&name.as_str())).unwrap_or_default()
}
