//! Merging where a session is filed, how it is marked, and whether it was chosen to count.
//!
//! The database that has seen all of the other's edits wins. If neither has, the user decides.

use super::sessions::name_of;
use super::{Merge, Side};
use crate::error::Result;
use crate::error::merge::Clash;
use crate::research::study::{SessionId, SessionInfo};

/// A session that their examiner chose to count for its visit.
pub(super) struct Choice {
    /// With our participant, and their `id`.
    theirs: SessionInfo,
    our_uid: String,
}

impl Merge<'_> {
    /// Returns whether ours changed. A choice that they made is left to `merge_choices`.
    pub(super) fn merge_filing(
        &mut self,
        ours: &SessionInfo,
        theirs: &SessionInfo,
    ) -> Result<bool> {
        let is_alike = ours.is_filed_like(theirs);
        let has_lost_choice = ours.is_chosen && !theirs.is_chosen;
        if is_alike && !has_lost_choice {
            return Ok(false);
        }
        let winner = match self.side_ahead(ours.id, theirs.id)? {
            Some(side) => side,
            None if is_alike => Side::Ours,
            None => self.settle(Clash::Filing {
                session: name_of(theirs),
            }),
        };
        if winner == Side::Ours {
            return Ok(false);
        }
        self.ours.sessions().update_filing(&SessionInfo {
            id: ours.id,
            is_chosen: false,
            ..theirs.clone()
        })?;
        Ok(true)
    }

    pub(super) fn note_choice(&mut self, theirs: &SessionInfo, our_uid: &str) {
        if theirs.is_chosen {
            self.choices.push(Choice {
                theirs: theirs.clone(),
                our_uid: our_uid.into(),
            });
        }
    }

    /// Call this once every session is where it belongs, and before the audit trails are merged.
    pub(super) fn merge_choices(&mut self) -> Result<()> {
        for Choice { theirs, our_uid } in std::mem::take(&mut self.choices) {
            let Some(ours) = self.ours.sessions().by_uid(&our_uid)? else {
                continue;
            };
            if ours.is_chosen || !ours.is_filed_like(&theirs) {
                continue;
            }
            if self.winner_of_choice(&ours, &theirs)? == Side::Theirs {
                if self.counts.known_sessions.contains(&ours.id) {
                    self.counts.updated_sessions.insert(ours.id);
                }
                self.ours.sessions().update_filing(&SessionInfo {
                    is_chosen: true,
                    ..ours
                })?;
            }
        }
        Ok(())
    }

    fn winner_of_choice(&mut self, ours: &SessionInfo, theirs: &SessionInfo) -> Result<Side> {
        let mut rivals = self.ours.sessions().of(ours.participant.id)?.into_iter();
        let Some(rival) = rivals.find(|rival| rival.is_chosen && rival.visit == ours.visit) else {
            let is_withdrawn_here = self.side_ahead(ours.id, theirs.id)? == Some(Side::Ours);
            return Ok(if is_withdrawn_here {
                Side::Ours
            } else {
                Side::Theirs
            });
        };
        if let Some(side) = self.side_ahead(rival.id, theirs.id)? {
            return Ok(side);
        }
        Ok(self.settle(Clash::Choice {
            code: ours.participant.code.clone(),
            visit: ours.visit.clone(),
        }))
    }

    /// The side that has seen the other's edits to its session, if just one side has.
    fn side_ahead(&self, ours: SessionId, theirs: SessionId) -> Result<Option<Side>> {
        let have_we_seen_theirs = self.ours.audit_log().has_seen(self.theirs, theirs)?;
        let have_they_seen_ours = self.theirs.audit_log().has_seen(self.ours, ours)?;
        Ok(match (have_we_seen_theirs, have_they_seen_ours) {
            (true, false) => Some(Side::Ours),
            (false, true) => Some(Side::Theirs),
            _ => None,
        })
    }
}
