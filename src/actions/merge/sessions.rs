//! Merging sessions. A log only ever grows, so of two copies the longer holds the shorter.

use super::Merge;
use crate::error::Result;
use crate::error::merge::{Clash, SessionName};
use crate::research::study::SessionInfo;
use hanoi_core::session::{Event, EventKind, ExaminerAction, SessionEvent};

impl Merge<'_> {
    pub(super) fn merge_session(&mut self, mut theirs: SessionInfo) -> Result<()> {
        let Some(participant) = self.participants.get(&theirs.participant.id) else {
            return Ok(());
        };
        let their_log = self.theirs.events().of(&theirs)?;
        // From here on, its participant is ours. Its `id` is still that of their database.
        theirs.participant = participant.clone();
        theirs.visit = self
            .visits
            .unify(self.database, participant.study_id(), &theirs.visit)?;
        let Some(ours) = self.find_same_session(&theirs, &their_log)? else {
            if self.is_original_or_import_of_ours(&theirs)? {
                self.keep_ours(Clash::ImportedCopy {
                    session: name_of(&theirs),
                });
                return Ok(());
            }
            return self.add_session(theirs, &their_log);
        };
        self.sessions.insert(theirs.uid.clone(), ours.id);
        let has_new_events = self.extend_log(&ours, &theirs, &their_log)?;
        let has_new_filing = self.merge_filing(&ours, &theirs)?;
        self.counts.known_sessions.insert(ours.id);
        if has_new_events || has_new_filing {
            self.counts.updated_sessions.insert(ours.id);
        }
        self.note_choice(&theirs, &ours.uid);
        Ok(())
    }

    fn add_session(&mut self, theirs: SessionInfo, log: &[Event]) -> Result<()> {
        if !has_ended(log) {
            let name = name_of(&theirs);
            self.notes.push(format!(
                "{name} has not ended. It is here as far as it goes; a later merge brings the rest."
            ));
        }
        let protocol_text = self
            .theirs
            .sessions()
            .protocol_text(&theirs.protocol_sha256)?;
        self.note_choice(&theirs, &theirs.uid);
        let unchosen = SessionInfo {
            is_chosen: false,
            ..theirs
        };
        let added = self.ours.sessions().insert(unchosen, &protocol_text)?;
        self.ours.events().append(added.id, log)?;
        self.sessions.insert(added.uid, added.id);
        self.counts.added_sessions += 1;
        Ok(())
    }

    /// Whether one side has the session as it was given, and the other an import of its export.
    fn is_original_or_import_of_ours(&self, theirs: &SessionInfo) -> Result<bool> {
        if self.imported_session_ids.contains(&theirs.uid) {
            return Ok(true);
        }
        match &theirs.import {
            Some(import) => Ok(self.ours.sessions().by_uid(&import.session_id)?.is_some()),
            None => Ok(false),
        }
    }

    /// One file that was imported on both computers gives the same session two uids.
    fn find_same_session(
        &self,
        theirs: &SessionInfo,
        their_log: &[Event],
    ) -> Result<Option<SessionInfo>> {
        if let Some(ours) = self.ours.sessions().by_uid(&theirs.uid)? {
            return Ok(Some(ours));
        }
        let Some(import) = &theirs.import else {
            return Ok(None);
        };
        let Some(ours) = self
            .ours
            .sessions()
            .by_import(theirs.participant.study_id(), import)?
        else {
            return Ok(None);
        };
        let may_have_moved = !self.ours.audit_log().filings_of(ours.id)?.is_empty()
            || !self.theirs.audit_log().filings_of(theirs.id)?.is_empty();
        if ours.participant.id != theirs.participant.id && !may_have_moved {
            return Ok(None);
        }
        let our_log = self.ours.events().of(&ours)?;
        if without_notes(&our_log) != without_notes(their_log) {
            return Ok(None);
        }
        Ok(Some(ours))
    }

    /// Adds the events that only their copy has. Returns whether there were any.
    fn extend_log(
        &mut self,
        ours: &SessionInfo,
        theirs: &SessionInfo,
        their_log: &[Event],
    ) -> Result<bool> {
        let our_log = self.ours.events().of(ours)?;
        let our_play = without_notes(&our_log);
        let their_play = without_notes(their_log);
        let mut skipped_count = their_play.len();
        if their_play.starts_with(&our_play) {
            skipped_count = our_play.len();
        } else if !our_play.starts_with(&their_play) {
            self.keep_ours(Clash::Log {
                session: name_of(theirs),
            });
        }
        let new_events = events_to_append(&our_log, their_log, skipped_count);
        self.ours.events().append(ours.id, &new_events)?;
        if new_events.iter().any(|event| !is_note(event)) {
            self.ours.sessions().withdraw_resume_offer(ours.id)?;
        }
        Ok(!new_events.is_empty())
    }
}

pub(super) fn name_of(info: &SessionInfo) -> SessionName {
    SessionName {
        code: info.participant.code.clone(),
        visit: info.visit.clone(),
        uid: info.uid.clone(),
    }
}

/// Notes may have been added on either side, so they stand apart from what was played.
fn is_note(event: &Event) -> bool {
    matches!(
        event.kind,
        EventKind::Other(
            SessionEvent::Examiner {
                action: ExaminerAction::Note,
                ..
            } | SessionEvent::NoteCorrected { .. }
                | SessionEvent::MarkersFailed { .. }
                | SessionEvent::PressesRefused { .. }
        )
    )
}

fn without_notes(log: &[Event]) -> Vec<&Event> {
    log.iter().filter(|event| !is_note(event)).collect()
}

fn has_ended(log: &[Event]) -> bool {
    let last_played = log.iter().rfind(|event| !is_note(event));
    last_played.is_some_and(Event::ends_session)
}

/// Their notes that we lack, and what they played after their first `skipped_count` events.
fn events_to_append(our_log: &[Event], their_log: &[Event], skipped_count: usize) -> Vec<Event> {
    let mut played_count = 0;
    let mut new_events = Vec::new();
    for event in their_log {
        let is_new = if is_note(event) {
            !our_log.contains(event)
        } else {
            played_count += 1;
            played_count > skipped_count
        };
        if is_new {
            new_events.push(event.clone());
        }
    }
    new_events
}
