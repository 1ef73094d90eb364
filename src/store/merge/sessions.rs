//! Merging sessions. A log only ever grows, so of two copies the longer holds the shorter.

use super::Merge;
use crate::error::Result;
use crate::research::study::SessionInfo;
use crate::store::AuditEntry;
use hanoi_core::session::{Action, Event, Fact, Happening};
use hanoi_core::text::quoted;

fn is_note(event: &Event) -> bool {
    matches!(
        event.fact,
        Fact::Other(
            Happening::Examiner {
                action: Action::Note,
                ..
            } | Happening::MarkersFailed { .. }
        )
    )
}

/// Notes may have been added on either side, and stand apart from what was played.
fn played(log: &[Event]) -> Vec<&Event> {
    log.iter().filter(|event| !is_note(event)).collect()
}

impl Merge<'_> {
    pub(super) fn merge_session(&mut self, original: &SessionInfo) -> Result<()> {
        let Some(participant) = self.people.get(&original.participant.id).cloned() else {
            return Ok(());
        };
        let (log, theirs) = (
            self.theirs.log(original)?,
            SessionInfo {
                participant,
                ..original.clone()
            },
        );
        let name = format!(
            "The session of {} at {} ({})",
            quoted(&theirs.participant.code),
            quoted(&theirs.visit),
            theirs.uid
        );
        if let Some(ours) = self
            .ours
            .session(&theirs.uid)?
            .map_or_else(|| self.twin(&theirs, &log), |same| Ok(Some(same)))?
        {
            self.sessions.insert(theirs.uid.clone(), ours.id);
            let has_news =
                self.extend_log(&ours, &log, &name)? | self.refile(&ours, &theirs, &name)?;
            *(if has_news {
                &mut self.updated_sessions
            } else {
                &mut self.known_sessions
            }) += 1;
            return Ok(());
        }
        if !log
            .iter()
            .rfind(|event| !is_note(event))
            .is_some_and(|last| matches!(last.fact, Fact::Other(Happening::SessionEnded { .. })))
        {
            self.notes.push(format!(
                "{name} has not ended. It is here as far as it goes; a later merge brings the rest."
            ));
        }
        let added = self.ours.insert_session(
            theirs,
            &self.theirs.protocol_text(&original.protocol_sha256)?,
        )?;
        self.added_sessions += 1;
        self.sessions.insert(added.uid.clone(), added.id);
        self.ours
            .refile(&added)
            .and_then(|()| self.ours.append(added.id, &log))
    }

    /// The same session, from one file that was imported on both computers.
    fn twin(&self, theirs: &SessionInfo, log: &[Event]) -> Result<Option<SessionInfo>> {
        let Some(import) = &theirs.import else {
            return Ok(None);
        };
        let Some(twin) = self
            .ours
            .imported_session(theirs.participant.study_id(), import)?
        else {
            return Ok(None);
        };
        let may_have_moved = !self.ours.audit_of(twin.id)?.is_empty()
            || !self.theirs.audit_of(theirs.id)?.is_empty();
        let is_same = (twin.participant.id == theirs.participant.id || may_have_moved)
            && played(&self.ours.log(&twin)?) == played(log);
        Ok(is_same.then_some(twin))
    }

    /// Adds what only their copy has. True if there was any.
    fn extend_log(&mut self, ours: &SessionInfo, their_log: &[Event], name: &str) -> Result<bool> {
        let our_log = self.ours.log(ours)?;
        let (our_play, their_play) = (played(&our_log), played(their_log));
        if !our_play.starts_with(&their_play) && !their_play.starts_with(&our_play) {
            self.keep_ours(format!(
                "{name} went on differently in the two databases, and a log is never rewritten."
            ));
            return Ok(false);
        }
        let mut place = 0;
        let is_new = |event: &&Event| {
            place += usize::from(!is_note(event));
            if is_note(event) {
                place >= our_play.len() && !our_log.contains(event)
            } else {
                place > our_play.len()
            }
        };
        let news: Vec<Event> = their_log.iter().filter(is_new).cloned().collect();
        self.ours.append(ours.id, &news)?;
        if their_play.len() > our_play.len() {
            self.ours.withdraw_offer(ours.id)?;
        }
        Ok(!news.is_empty())
    }

    /// The side whose audit trail holds the other's has the later word. True if that is theirs.
    fn refile(&mut self, ours: &SessionInfo, theirs: &SessionInfo, name: &str) -> Result<bool> {
        let filing = |info: &SessionInfo| {
            (
                info.participant.id,
                info.visit.clone(),
                info.standing,
                info.chosen,
            )
        };
        if filing(ours) == filing(theirs) {
            return Ok(false);
        }
        let (our_trail, their_trail) = (
            self.ours.audit_of(ours.id)?,
            self.theirs.audit_of(theirs.id)?,
        );
        let holds = |all: &[AuditEntry], some: &[AuditEntry]| {
            some.iter()
                .all(|entry| all.iter().any(|held| held.uid == entry.uid))
        };
        let take = !holds(&our_trail, &their_trail)
            && (holds(&their_trail, &our_trail)
                || self.settle(format!(
                    "{name} was marked or moved differently in the two databases."
                )));
        if take {
            self.ours.refile(&SessionInfo {
                id: ours.id,
                ..theirs.clone()
            })?;
        }
        Ok(take)
    }
}
