//! Pooling databases. People and sessions are known by their random ids, never by a code alone.

mod people;
mod sessions;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::{Change, Store};
use crate::error::{Error, Result};
use crate::research::study::{
    Design, Participant, ParticipantId, Sequence, SessionId, SessionInfo, StudyId,
};
use hanoi_core::named_enum;
use hanoi_core::progress::Progress;
use hanoi_core::text::{counted, quoted};

/// What a code means that was given out in both databases.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum SameCode {
    #[default]
    Ask,
    SamePerson,
    /// Another person, whose code gets this in front.
    Prefix(String),
}

named_enum! {
    /// Which side wins where both know something and disagree.
    Differences {
        Keep = "keep",
        Take = "take",
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct MergeRules {
    pub(crate) same_code: SameCode,
    /// None reports them, and merges nothing.
    pub(crate) differences: Option<Differences>,
}

/// One database being brought into another.
struct Merge<'a> {
    ours: &'a Store,
    theirs: &'a Store,
    rules: &'a MergeRules,
    /// Ours, by theirs.
    studies: HashMap<StudyId, StudyId>,
    people: HashMap<ParticipantId, Participant>,
    /// By their uids.
    sessions: HashMap<String, SessionId>,
    clashes: Vec<String>,
    notes: Vec<String>,
    added_people: u64,
    added_sessions: u64,
    updated_sessions: u64,
    known_sessions: u64,
}

impl Store {
    /// Brings in all of these databases, or nothing. They are only read. Gives a message for whoever asked.
    pub(crate) fn merge(
        &self,
        files: &[PathBuf],
        rules: &MergeRules,
        progress: &Progress,
    ) -> Result<String> {
        self.check_no_session_runs("merging")?;
        let sources = files
            .iter()
            .map(|file| self.source(file))
            .collect::<Result<Vec<_>>>()?;
        progress.set_total(
            sources
                .iter()
                .map(|source| source.session_count().map(u64::from))
                .sum::<Result<u64>>()?,
        );
        let merged = self.atomically(|| {
            let (mut messages, mut clashes) = (self.pool_erasures(&sources)?, Vec::new());
            for theirs in &sources {
                let mut merge = Merge::new(self, theirs, rules);
                merge.run(progress)?;
                let file = theirs.given_path.display();
                clashes.extend(merge.clashes.iter().map(|clash| format!("{file}: {clash}")));
                messages.push(format!("{file}: {}", merge.summary()));
                messages.append(&mut merge.notes);
            }
            if clashes.is_empty() {
                return Ok(messages.join("\n"));
            }
            Err(format!(
                "{}\nNothing was merged. Correct these in either database, or say how to settle them: in the window, \
                 or with --same-people or --prefix for codes, and --differences for the rest.",
                Error::list(clashes.into_iter())
            )
            .into())
        })?;
        if !self.is_in_transaction() {
            self.settle_erasures()?;
        }
        Ok(merged)
    }

    /// Takes whoever was erased anywhere out of the private copies. Someone who is here already is
    /// only pointed out, since an erasure is always deliberate.
    fn pool_erasures(&self, sources: &[Self]) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        for source in sources {
            let mut markers = source.stored_markers()?;
            let here = self.marked(&markers)?;
            for person in here.people {
                let (file, code) = (
                    source.given_path.display(),
                    quoted(&self.participant_by_id(person)?.code),
                );
                notes.push(format!(
                    "{file}: {code} was erased there, and is still here. Erase them here too."
                ));
            }
            for SessionInfo {
                uid, participant, ..
            } in &here.misfiled
            {
                let (file, code) = (source.given_path.display(), quoted(&participant.code));
                notes.push(format!(
                    "{file}: the session {uid}, filed under {code} here, was erased there as someone else's. \
                     Move it to that participant, or to a new one, and erase them."
                ));
            }
            markers.retain(|marker| !here.markers.contains(marker));
            self.uphold_erasures(&markers)?;
        }
        let markers = self.stored_markers()?;
        for source in sources {
            let (file, erased) = (
                source.given_path.display(),
                source.uphold_erasures(&markers)?,
            );
            notes.extend(
                erased
                    .describe()
                    .map(|erased| format!("{file}: left out, as erased: {erased}.")),
            );
        }
        Ok(notes)
    }

    fn source(&self, file: &Path) -> Result<Self> {
        let source = Self::open_copy(file)?;
        if source.real_path == self.real_path {
            return Err(format!(
                "{}: this is the database that is being merged into. Name another.",
                file.display()
            )
            .into());
        }
        Ok(source)
    }
}

impl<'a> Merge<'a> {
    fn new(ours: &'a Store, theirs: &'a Store, rules: &'a MergeRules) -> Self {
        let (
            studies,
            people,
            sessions,
            clashes,
            notes,
            added_people,
            added_sessions,
            updated_sessions,
            known_sessions,
        ) = Default::default();
        Self {
            ours,
            theirs,
            rules,
            studies,
            people,
            sessions,
            clashes,
            notes,
            added_people,
            added_sessions,
            updated_sessions,
            known_sessions,
        }
    }

    fn run(&mut self, progress: &Progress) -> Result<()> {
        self.merge_studies()?;
        let theirs = self.theirs;
        theirs.for_each_participant(None, |participant| self.merge_participant(&participant))?;
        theirs.for_each_participant(None, |participant| {
            theirs
                .sessions_of(participant.id)?
                .iter()
                .try_for_each(|info| {
                    self.merge_session(info)
                        .and(progress.advance(1).map_err(Into::into))
                })
        })?;
        self.merge_anonymous_allocations()?;
        self.merge_audit()?;
        if self.added_people + self.added_sessions + self.updated_sessions > 0 {
            self.ours.audit(Change::new(format!(
                "Merged a database: {}",
                self.summary()
            )))?;
        }
        Ok(())
    }

    fn summary(&self) -> String {
        let (people, sessions) = (
            counted(self.added_people, "participant"),
            counted(self.added_sessions, "session"),
        );
        format!(
            "added {people} and {sessions}; {} brought up to date, {} here already.",
            self.updated_sessions, self.known_sessions
        )
    }

    /// Whether to take their side of a disagreement. Without a rule, it is a clash.
    fn settle(&mut self, disagreement: String) -> bool {
        match self.rules.differences {
            None => self.clashes.push(disagreement),
            Some(Differences::Keep) => self
                .notes
                .push(format!("{disagreement} This database's side was kept.")),
            Some(Differences::Take) => self
                .notes
                .push(format!("{disagreement} The other side was taken.")),
        }
        self.rules.differences == Some(Differences::Take)
    }

    /// For a disagreement in which their side can never be taken. Any rule accepts that.
    fn keep_ours(&mut self, disagreement: String) {
        match self.rules.differences {
            None => self.clashes.push(disagreement),
            Some(_) => self
                .notes
                .push(format!("{disagreement} This database's side was kept.")),
        }
    }

    fn merge_studies(&mut self) -> Result<()> {
        for theirs in self.theirs.studies()? {
            let ours = match self.ours.find_study(&theirs.design.name)? {
                None => self.ours.save_study(None, &theirs.design)?,
                Some(ours) => {
                    // The end of recruitment is each database's own to declare. A blind on either side holds for both.
                    let (name, blinded) = (
                        ours.design.name.clone(),
                        ours.design.blinded || theirs.design.blinded,
                    );
                    let (kept, mut offered) = (
                        Design {
                            blinded,
                            ..ours.design.clone()
                        },
                        Design {
                            name,
                            blinded,
                            ..theirs.design
                        },
                    );
                    offered
                        .allocation
                        .iter_mut()
                        .for_each(|allocation| allocation.closed = kept.is_closed());
                    let is_bare = |design: &Design| {
                        *design
                            == Design {
                                blinded,
                                ..Design::named(&design.name)
                            }
                    };
                    let take = offered != kept
                        && !is_bare(&offered)
                        && (is_bare(&kept)
                            || self.settle(format!(
                                "The study {} has another design there.",
                                quoted(&kept.name)
                            )));
                    self.notes.extend((blinded != ours.design.blinded).then(|| {
                        format!(
                            "The study {} is blinded there, and so now here too.",
                            quoted(&kept.name)
                        )
                    }));
                    self.ours
                        .save_study(Some(ours.id), if take { &offered } else { &kept })?
                }
            };
            self.studies.insert(theirs.id, ours.id);
        }
        Ok(())
    }

    /// The places of erased participants, without which a trial would seem to have randomised fewer.
    fn merge_anonymous_allocations(&self) -> Result<()> {
        for (theirs, &ours) in &self.studies {
            for assignment in self
                .theirs
                .assignments_where("a.study_id = ?1 AND participant_id IS NULL", [theirs.0])?
            {
                let (Sequence { lot, seed, stratum }, position) =
                    (&assignment.sequence, assignment.position);
                let same_place = "(seed, kind, stratum, position) = (?1, ?2, ?3, ?4)";
                if self
                    .ours
                    .assignments_where(same_place, (seed, lot.name(), stratum, position))?
                    .is_empty()
                {
                    self.ours.insert_assignment(ours, None, &assignment, true)?;
                }
            }
        }
        Ok(())
    }

    fn merge_audit(&mut self) -> Result<()> {
        for mut entry in self.theirs.audit_trail()? {
            let session = entry
                .session_uid
                .as_ref()
                .and_then(|uid| self.sessions.get(uid).copied());
            let people = entry
                .people
                .map(|person| Some(self.people.get(&person?)?.id));
            let is_all_here = session.is_some() == entry.session_uid.is_some()
                && people.map(|id| id.is_some()) == entry.people.map(|id| id.is_some());
            if is_all_here {
                entry.people = people;
                self.ours.insert_audit(session, &entry)?;
            }
        }
        Ok(())
    }
}
