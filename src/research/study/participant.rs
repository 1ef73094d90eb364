//! A person who is tested.

use super::{Details, StudyId};

/// A participant's number within one database. Nobody else gets it after an erasure or a restore.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ParticipantId(pub(crate) i64);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Participant {
    pub(crate) id: ParticipantId,
    pub(crate) study: Option<Membership>,
    /// The code is unique within the study.
    pub(crate) code: String,
    /// The group is never loaded for a blinded study, so that nothing can show it by accident.
    pub(crate) group: Option<String>,
    pub(crate) is_simulated: bool,
    pub(crate) details: Details,
}

/// The study that a participant belongs to, without its design.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Membership {
    pub(crate) id: StudyId,
    pub(crate) name: String,
    pub(crate) is_blinded: bool,
}

impl Participant {
    pub(crate) fn study_id(&self) -> Option<StudyId> {
        self.study.as_ref().map(|study| study.id)
    }

    pub(crate) fn study_name(&self) -> Option<&str> {
        self.study.as_ref().map(|study| study.name.as_str())
    }

    pub(crate) fn is_blinded(&self) -> bool {
        self.study.as_ref().is_some_and(|study| study.is_blinded)
    }
}
