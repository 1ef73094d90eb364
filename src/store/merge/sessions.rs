//! Merging sessions. A log only ever grows, so of two copies the longer holds the shorter.

use super::Merge;
use crate::error::Result;
use crate::named::quoted;
use crate::session::{Action, Event, Fact, Happening};
use crate::store::AuditEntry;
use crate::study::SessionInfo;

fn is_note(event: &Event) -> bool {
    matches!(
        event.fact,
        Fact::Other(Happening::Examiner { action: Action::Note, .. } | Happening::MarkersFailed { .. })
    )
}

impl Merge<'_> {
    pub(super) fn merge_session(&mut self, original: &SessionInfo) -> Result<()> {
        let Some(participant) = self.people.get(&original.participant.id).cloned() else { return Ok(()) };
        let (log, theirs) = (self.theirs.log(original)?, SessionInfo { participant, ..original.clone() });
        let name = format!(
            "The session of {} at {} ({})",
            quoted(&theirs.participant.code),
            quoted(&theirs.visit),
            theirs.uid
        );
        if let Some(ours) = self.ours.session(&theirs.uid)? {
            let has_news = self.extend_log(&ours, &log, &name)? | self.refile(&ours, &theirs, &name)?;
            *(if has_news { &mut self.updated_sessions } else { &mut self.known_sessions }) += 1;
            return Ok(());
        }
        // One file may have been imported on both computers.
        let twin =
            theirs.import.as_ref().map(|import| self.ours.imported_session(theirs.participant.study_id(), import));
        if let Some(twin) = twin.transpose()?.flatten()
            && twin.participant.id == theirs.participant.id
            && self.ours.log(&twin)? == log
        {
            self.known_sessions += 1;
            return Ok(());
        }
        if !log
            .iter()
            .rfind(|event| !is_note(event))
            .is_some_and(|last| matches!(last.fact, Fact::Other(Happening::SessionEnded { .. })))
        {
            self.notes
                .push(format!("{name} has not ended. It is here as far as it goes; a later merge brings the rest."));
        }
        let added = self.ours.insert_session(theirs, &self.theirs.protocol_text(&original.protocol_sha256)?)?;
        self.added_sessions += 1;
        self.ours.refile(&added).and_then(|()| self.ours.append(added.id, &log))
    }

    /// Adds what only their copy has. True if there was any.
    fn extend_log(&mut self, ours: &SessionInfo, their_log: &[Event], name: &str) -> Result<bool> {
        let our_log = self.ours.log(ours)?;
        // Notes may have been added on either side, and stand apart from what was played.
        let played = |log: &[Event]| log.iter().filter(|event| !is_note(event)).cloned().collect::<Vec<_>>();
        let (our_play, their_play) = (played(&our_log), played(their_log));
        if !our_play.starts_with(&their_play) && !their_play.starts_with(&our_play) {
            let clash = format!("{name} went on differently in the two databases, and a log is never rewritten.");
            (if self.rules.differences.is_some() { &mut self.notes } else { &mut self.clashes }).push(clash);
            return Ok(false);
        }
        let mut place = 0;
        let is_new = |event: &&Event| {
            place += usize::from(!is_note(event));
            if is_note(event) { place >= our_play.len() && !our_log.contains(event) } else { place > our_play.len() }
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
        let filing = |info: &SessionInfo| (info.participant.id, info.visit.clone(), info.standing, info.chosen);
        if filing(ours) == filing(theirs) {
            return Ok(false);
        }
        let (our_trail, their_trail) = (self.ours.audit_of(ours.id)?, self.theirs.audit_of(theirs.id)?);
        let holds = |all: &[AuditEntry], some: &[AuditEntry]| {
            some.iter().all(|entry| all.iter().any(|held| held.uid == entry.uid))
        };
        let take = !holds(&our_trail, &their_trail)
            && (holds(&their_trail, &our_trail)
                || self.settle(format!("{name} was marked or moved differently in the two databases.")));
        if take {
            self.ours.refile(&SessionInfo { id: ours.id, ..theirs.clone() })?;
        }
        Ok(take)
    }
}
