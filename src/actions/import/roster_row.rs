//! Storing one row of a roster: a new participant, or news about a known one.

use std::collections::HashSet;

use super::{ImportRequest, RowEffect};
use crate::actions::participant_edits::{self, AnswerEdit, Edit, EditSource, GroupEdit};
use crate::actions::visit_spellings::VisitSpellings;
use crate::actions::{Database, enrolment, participants};
use crate::error::import::Conflict;
use crate::error::{Error, ImportError, Result};
use crate::formats::import::RosterRow;
use crate::research::study::{OnConflict, Participant, ParticipantId, StudyId};

pub(super) enum RowOutcome {
    Stored(RowEffect),
    /// The fault is the row's own, so the other rows can still be checked.
    Refused(Error),
}

pub(super) struct RowImporter<'a> {
    database: &'a Database,
    study: Option<StudyId>,
    can_overwrite: bool,
    /// The participants of the earlier rows.
    seen: HashSet<ParticipantId>,
    visits: VisitSpellings,
}

impl<'a> RowImporter<'a> {
    pub(super) fn new(
        database: &'a Database,
        study: Option<StudyId>,
        request: &ImportRequest,
    ) -> Self {
        Self {
            database,
            study,
            can_overwrite: request.can_overwrite,
            seen: HashSet::new(),
            visits: VisitSpellings::default(),
        }
    }

    /// An `Err` is a failure of the database, and ends the import.
    pub(super) fn import(&mut self, row: &mut RosterRow) -> Result<RowOutcome> {
        for ((visit, field), value) in std::mem::take(&mut row.answers.0) {
            let visit = self.visits.unify(self.database, self.study, &visit)?;
            row.answers.0.insert((visit, field), value);
        }
        match self.store_row(row) {
            Ok(effect) => Ok(RowOutcome::Stored(effect)),
            Err(failure @ Error::Database(_)) => Err(failure),
            // SQLite ends the transaction after some failures. Any further write would then be kept.
            Err(failure) if !self.database.store().is_in_transaction() => Err(failure),
            Err(refusal) => Ok(RowOutcome::Refused(refusal)),
        }
    }

    fn store_row(&mut self, row: &RosterRow) -> Result<RowEffect> {
        let database = self.database;
        enrolment::check_study_is_meant(database, self.study, &row.code)?;
        let known = enrolment::check(database, self.study, &row.code, None)?;
        let is_new = known.is_none();
        let participant = match known {
            Some(participant) => participant,
            None => enrolment::add_checked(database, self.study, &row.code)?,
        };
        let is_first_row = self.seen.insert(participant.id);
        let update = Update::compare(database, &participant, row)?;
        let has_changes = update.changes(&participant);
        if !update.overwritten.is_empty() {
            let code = row.code.as_str().into();
            let details = update.overwritten;
            // A code's second row may add to its first, but never overrule it.
            if !is_first_row {
                return Err(ImportError::from(Conflict::RepeatedCode { code, details }).into());
            }
            if !self.can_overwrite {
                return Err(ImportError::from(Conflict::StoredDetails { code, details }).into());
            }
        }
        if has_changes && is_new {
            participant_edits::apply_to_newcomer(database, &update.edit)?;
        } else if has_changes {
            participant_edits::apply_current(database, &update.edit, EditSource::File)?;
        }
        Ok(if is_new {
            RowEffect::Added
        } else if has_changes {
            RowEffect::Changed
        } else {
            RowEffect::Unchanged
        })
    }
}

/// What a row would change in a participant's record.
struct Update {
    /// The stored record, with the row's values on top.
    edit: Edit,
    /// The names of the stored values that it would replace.
    overwritten: Vec<String>,
}

impl Update {
    fn compare(database: &Database, participant: &Participant, row: &RosterRow) -> Result<Self> {
        let mut edit = Edit::keeping(participant);
        let differing_details = edit.details.merge(&row.details, OnConflict::TakeTheirs);
        let mut update = Self {
            edit,
            overwritten: differing_details.into_iter().map(String::from).collect(),
        };
        update.compare_group(database, participant, row)?;
        update.compare_answers(database, participant, row)?;
        Ok(update)
    }

    fn compare_group(
        &mut self,
        database: &Database,
        participant: &Participant,
        row: &RosterRow,
    ) -> Result<()> {
        let Some(row_group) = &row.group else {
            return Ok(());
        };
        let stored_group = database
            .store()
            .participants()
            .unblinded_group(participant.id)?;
        // Telling whether a guess was right would lift the blind.
        if participant.is_blinded() && stored_group.is_some() {
            return Ok(());
        }
        let row_group = enrolment::group_name(database, participant.study_id(), row_group)?;
        if stored_group.as_ref() == Some(&row_group) {
            return Ok(());
        }
        if stored_group.is_some() {
            self.overwritten.push("group".into());
        }
        self.edit.group = GroupEdit::Set(row_group);
        Ok(())
    }

    fn compare_answers(
        &mut self,
        database: &Database,
        participant: &Participant,
        row: &RosterRow,
    ) -> Result<()> {
        if row.answers.0.is_empty() {
            return Ok(());
        }
        let stored_answers = participants::answers(database, participant.id)?;
        for ((visit, field), value) in &row.answers.0 {
            let stored_value = stored_answers.get(visit, field);
            if stored_value == Some(value) {
                continue;
            }
            if stored_value.is_some() {
                self.overwritten.push(field.clone());
            }
            self.edit.answers.push(AnswerEdit {
                visit: visit.clone(),
                field: field.clone(),
                seen: stored_value.map(String::from),
                value: Some(value.clone()),
            });
        }
        Ok(())
    }

    fn changes(&self, participant: &Participant) -> bool {
        !matches!(self.edit.group, GroupEdit::Keep)
            || !self.edit.answers.is_empty()
            || self.edit.details != participant.details
    }
}
