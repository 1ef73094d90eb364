//! Pooling databases. People and sessions are known by their random ids, never by a code alone.
//!
//! "Ours" is the database that is merged into, and "theirs" a private copy of one that is brought in.

mod counts;
mod erasures;
mod filing;
mod participants;
mod sessions;
mod studies;

use std::collections::{HashMap, HashSet};

use super::audit::{self, AuditKind, Change};
use super::sessions::check_none_is_running;
use super::visit_spellings::VisitSpellings;
use super::{Access, Database, database, erasure};
use crate::error::merge::{Clash, ClashInFile};
use crate::error::{MergeError, Result};
use crate::research::study::{Participant, ParticipantId, SessionId, StudyId};
use crate::store::Store;
use counts::Counts;
use hanoi_core::named_enum;
use hanoi_core::progress::Progress;
use hanoi_core::text::counted;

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
    /// `None` reports the differences, and merges nothing.
    pub(crate) differences: Option<Differences>,
}

/// Brings in all of these databases, or nothing. They are only read. Returns a message for the user.
pub(crate) fn merge(
    database: &Database,
    files: &[Access],
    rules: &MergeRules,
    progress: &Progress,
) -> Result<String> {
    check_none_is_running(database, "merging")?;
    let mut sources = Vec::new();
    let mut session_count = 0;
    for file in files {
        let source = open_source(database, file)?;
        session_count += u64::from(source.sessions().count()?);
        sources.push(source);
    }
    progress.set_total(session_count);
    let mut message = database
        .store()
        .atomically(|| merge_sources(database, &sources, rules, progress))?;
    if database.store().key().is_none() && files.iter().any(Access::has_key) {
        message += "\nThis database is not protected, though what it took in was. Protect it too.";
    }
    erasure::finish_pending(database)?;
    super::summaries::prepare(database.store(), None, progress);
    Ok(message)
}

/// Refuses what a merge into a new database would, so that none is made only to stay empty.
pub(crate) fn check_before_creating(files: &[Access], rules: &MergeRules) -> Result<()> {
    let database = database::in_memory()?;
    let mut sources = Vec::new();
    for file in files {
        sources.push(open_source(&database, file)?);
    }
    database
        .store()
        .dry_run(|| merge_sources(&database, &sources, rules, &Progress::default()))?;
    Ok(())
}

fn open_source(database: &Database, file: &Access) -> Result<Store> {
    let source = database::private_copy(file, &Access::to(database))?;
    if source.path() == database.store().path() {
        return Err(MergeError::IntoItself {
            path: file.path().into(),
        }
        .into());
    }
    Ok(source)
}

/// Goes on after a clash, so that all of them are reported at once.
fn merge_sources(
    database: &Database,
    sources: &[Store],
    rules: &MergeRules,
    progress: &Progress,
) -> Result<String> {
    let mut lines = erasures::pool(database.store(), sources)?;
    let mut clashes = Vec::new();
    for source in sources {
        let mut merge = Merge::new(database, source, rules);
        merge.run(progress)?;
        let path = source.given_path();
        lines.push(format!("{}: {}", path.display(), merge.counts.summary()));
        lines.extend(merge.notes);
        for clash in merge.clashes {
            clashes.push(ClashInFile {
                path: path.into(),
                clash,
            });
        }
    }
    if !clashes.is_empty() {
        return Err(MergeError::Unsettled { clashes }.into());
    }
    Ok(lines.join("\n"))
}

/// One database being brought into another.
struct Merge<'a> {
    database: &'a Database,
    ours: &'a Store,
    theirs: &'a Store,
    rules: &'a MergeRules,
    /// Our study for each of theirs.
    studies: HashMap<StudyId, StudyId>,
    /// Our participant for each of theirs, apart from those that clash.
    participants: HashMap<ParticipantId, Participant>,
    /// Our session for each of their uids.
    sessions: HashMap<String, SessionId>,
    /// What the files of our imported sessions called them.
    imported_session_ids: HashSet<String>,
    visits: VisitSpellings,
    choices: Vec<filing::Choice>,
    clashes: Vec<Clash>,
    notes: Vec<String>,
    counts: Counts,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Ours,
    Theirs,
}

impl<'a> Merge<'a> {
    fn new(database: &'a Database, theirs: &'a Store, rules: &'a MergeRules) -> Self {
        Self {
            database,
            ours: database.store(),
            theirs,
            rules,
            studies: HashMap::new(),
            participants: HashMap::new(),
            sessions: HashMap::new(),
            imported_session_ids: HashSet::new(),
            visits: VisitSpellings::default(),
            choices: Vec::new(),
            clashes: Vec::new(),
            notes: Vec::new(),
            counts: Counts::default(),
        }
    }

    fn run(&mut self, progress: &Progress) -> Result<()> {
        let theirs = self.theirs;
        self.imported_session_ids
            .extend(self.ours.sessions().imported_session_ids()?);
        self.merge_studies()?;
        theirs
            .participants()
            .for_each(None, |participant| self.follow_prefix(&participant))?;
        theirs
            .participants()
            .for_each(None, |participant| self.merge_participant(&participant))?;
        theirs.participants().for_each(None, |participant| {
            for info in theirs.sessions().of(participant.id)? {
                self.merge_session(info)?;
                progress.advance(1)?;
            }
            Ok(())
        })?;
        self.merge_choices()?;
        self.merge_assignments_of_erased()?;
        self.merge_audit_trail()?;
        let kept_count = self.counts.differences_kept;
        if self.counts.has_changes() || kept_count > 0 {
            let mut description = format!("Merged a database: {}", self.counts.summary());
            if kept_count > 0 {
                let differences = counted(kept_count, "difference");
                description += &format!(" This database's side was kept in {differences}.");
            }
            audit::record(self.database, &Change::new(AuditKind::DataIn, description))?;
        }
        Ok(())
    }

    fn merge_audit_trail(&mut self) -> Result<()> {
        for mut entry in self.theirs.audit_log().all()? {
            // Here these would seem to be about this database's settings and examiners.
            if matches!(entry.kind, AuditKind::Setting | AuditKind::Access) {
                continue;
            }
            entry.stamp.is_merged = true;
            self.ours.audit_log().adopt(
                entry,
                |uid| Ok(self.sessions.get(uid).copied()),
                |id| Ok(self.participants.get(&id).map(|ours| ours.id)),
            )?;
        }
        // Here its entries get sound links, which would hide that they were altered.
        if !self.theirs.audit_chain().faults()?.is_empty() {
            let warning = "The audit trail of a merged database had been altered";
            audit::record(self.database, &Change::new(AuditKind::DataIn, warning))?;
            self.notes
                .push(format!("{warning}. Check that file to see where."));
        }
        Ok(())
    }

    fn is_taking_theirs(&self) -> bool {
        self.rules.differences == Some(Differences::Take)
    }

    /// Decides a disagreement by the user's rule. With no rule, it will stop the merge.
    fn settle(&mut self, clash: Clash) -> Side {
        if self.is_taking_theirs() {
            self.notes
                .push(format!("{clash} The other side was taken."));
            return Side::Theirs;
        }
        self.keep_ours(clash);
        Side::Ours
    }

    /// For a disagreement in which their side is not taken. Any rule accepts that.
    fn keep_ours(&mut self, clash: Clash) {
        match self.rules.differences {
            None => self.clashes.push(clash),
            Some(_) => {
                self.counts.differences_kept += 1;
                self.notes
                    .push(format!("{clash} This database's side was kept."));
            }
        }
    }
}
