//! Carrying erasures over to an older copy of a database, such as a backup or another laptop's.
//!
//! The copy may still have a session under the erased participant that has since been moved to
//! someone else. That session is not theirs, so it must stay.

use super::audit::{self, AuditKind, Change};
use crate::error::Result;
use crate::research::study::{Participant, ParticipantId, SessionInfo, StudyId};
use crate::store::{AuditStamp, ErasedRecords, Identity, Store, erasure_marker, moved_marker};
use hanoi_core::text::quoted;

/// How much of a session's uid makes a stand-in's code unique.
const UID_CHARS_IN_CODE: usize = 8;

pub(super) struct AppliedErasures {
    pub(super) records: ErasedRecords,
    /// A sentence for each session that was kept under someone else.
    pub(super) notes: Vec<String>,
}

/// `newer` is the database that knows where the moved sessions went, if it is at hand.
pub(super) fn apply_erasures(
    copy: &Store,
    markers: &[String],
    newer: Option<&Store>,
) -> Result<AppliedErasures> {
    copy.atomically(|| {
        let mut notes = Vec::new();
        for erased in copy.erasures().find(markers)?.participants {
            for session in copy.sessions().of(erased)? {
                notes.extend(keep_if_moved(copy, &session, markers, newer)?);
            }
        }
        let records = copy.erasures().apply(markers)?;
        Ok(AppliedErasures { records, notes })
    })
}

fn keep_if_moved(
    copy: &Store,
    session: &SessionInfo,
    markers: &[String],
    newer: Option<&Store>,
) -> Result<Option<String>> {
    if markers.contains(&erasure_marker(&session.uid)) {
        return Ok(None);
    }
    // A newer database that is damaged is no worse than none.
    if let Some(newer) = newer
        && let Ok(Some(moved)) = newer.sessions().by_uid(&session.uid)
        // Otherwise it is the copy that is ahead, and has moved the session to the erased person.
        && !copy.audit_log().has_seen(newer, moved.id).unwrap_or(true)
        && let Ok(owner) = Owner::in_newer(copy, newer, &moved.participant)
    {
        let code = quoted(&refile(copy, session, moved, owner)?);
        return Ok(Some(format!(
            "Kept under {code}: a session that was moved there from someone who is now erased."
        )));
    }
    if !markers.contains(&moved_marker(&session.uid)) {
        return Ok(None);
    }
    let code = quoted(&refile(
        copy,
        session,
        session.clone(),
        Owner::unknown(session),
    )?);
    Ok(Some(format!(
        "Kept under {code}: a session that was moved away from someone who is now erased. This \
         copy does not say whose it is, so move it to them."
    )))
}

/// Whom a session is to be filed under. The copy may not have them yet.
struct Owner {
    /// In the copy.
    study: Option<StudyId>,
    code: String,
    identities: Vec<Identity>,
}

impl Owner {
    /// Adds their study to the copy, if it lacks that.
    fn in_newer(copy: &Store, newer: &Store, participant: &Participant) -> Result<Self> {
        let mut study = None;
        if let Some(newer_study) = participant.study_id() {
            let design = newer.studies().by_id(newer_study)?.design;
            if copy.studies().by_name(&design.name)?.is_none() {
                copy.studies().save(None, &design)?;
            }
            study = copy.studies().by_name(&design.name)?.map(|study| study.id);
        }
        Ok(Self {
            study,
            code: participant.code.clone(),
            identities: newer.participants().identities(participant.id)?,
        })
    }

    /// A stand-in, who is the same in every copy.
    fn unknown(session: &SessionInfo) -> Self {
        let code = code_made_unique("unknown", session);
        let identity = Identity {
            uid: format!("unknown-owner-of-{}", session.uid),
            code: code.clone(),
        };
        Self {
            study: session.participant.study_id(),
            code,
            identities: vec![identity],
        }
    }

    fn find_or_add(mut self, copy: &Store, session: &SessionInfo) -> Result<ParticipantId> {
        let participants = copy.participants();
        for identity in &self.identities {
            if let Some(known) = participants.by_identity(&identity.uid)? {
                return Ok(known.id);
            }
        }
        if participants.by_code(self.study, &self.code)?.is_some() {
            self.code = code_made_unique(&self.code, session);
        }
        let id = participants.insert(self.study, &self.code, session.participant.is_simulated)?;
        for identity in &self.identities {
            participants.add_identity(id, identity)?;
        }
        Ok(id)
    }
}

fn code_made_unique(code: &str, session: &SessionInfo) -> String {
    let ending: String = session.uid.chars().take(UID_CHARS_IN_CODE).collect();
    format!("{code}-{ending}")
}

/// Gives the copy's `session` the visit and the marks of `filing`. Returns the owner's code.
fn refile(
    copy: &Store,
    session: &SessionInfo,
    filing: SessionInfo,
    owner: Owner,
) -> Result<String> {
    let participant = copy
        .participants()
        .by_id(owner.find_or_add(copy, session)?)?;
    let refiled = SessionInfo {
        id: session.id,
        participant,
        ..filing
    };
    copy.sessions().update_filing(&refiled)?;
    // The erasure finds the session by this entry, and removes the erased person's code from it.
    let change = Change::new(AuditKind::Filing, "Moved this session").about_session(session);
    // With a fixed id, merging the same copy again adds no second entry.
    let stamp = AuditStamp {
        uid: moved_marker(&session.uid),
        ..audit::stamp("")
    };
    copy.audit_log().append(&change, &stamp)?;
    Ok(refiled.participant.code)
}
