//! Storing one row of a roster: a new participant, or news about a known one.

use std::collections::HashSet;

use hanoi_core::text::quoted;

use super::{ImportRequest, RowEffect};
use crate::error::import::Conflict;
use crate::error::{Error, ImportError, Result};
use crate::formats::import::RosterRow;
use crate::research::study::{Details, Participant, ParticipantId, StudyId};
use crate::store::{Change, Store};

pub(super) enum RowOutcome {
    Stored(RowEffect),
    /// The fault is the row's own, so the other rows can still be checked.
    Refused(Error),
}

pub(super) struct RowImporter<'a> {
    store: &'a Store,
    study: Option<StudyId>,
    can_overwrite: bool,
    /// The participants of the earlier rows.
    seen: HashSet<ParticipantId>,
}

impl<'a> RowImporter<'a> {
    pub(super) fn new(store: &'a Store, study: Option<StudyId>, request: &ImportRequest) -> Self {
        Self {
            store,
            study,
            can_overwrite: request.can_overwrite,
            seen: HashSet::new(),
        }
    }

    /// An `Err` is a failure of the database, and ends the import.
    pub(super) fn import(&mut self, row: &RosterRow) -> Result<RowOutcome> {
        let known = match self.find_participant(&row.code) {
            Ok(known) => known,
            // These checks refuse only a code that someone has. Otherwise the database failed.
            Err(error) if self.store.namesakes(&row.code)?.is_empty() => return Err(error),
            Err(refusal) => return Ok(RowOutcome::Refused(refusal)),
        };
        let is_new = known.is_none();
        let participant = match known {
            Some(participant) => participant,
            None => self.add_participant(&row.code)?,
        };
        let is_first_row = self.seen.insert(participant.id);
        let update = Update::compare(self.store, &participant, row)?;
        if !update.overwritten.is_empty() {
            let code = row.code.as_str().into();
            let details = update.overwritten.clone();
            // A code's second row may add to its first, but never overrule it.
            if !is_first_row {
                return Ok(refused(Conflict::RepeatedCode { code, details }));
            }
            if !self.can_overwrite {
                return Ok(refused(Conflict::StoredDetails { code, details }));
            }
            self.audit_overwrite(&participant, row, &details)?;
        }
        let effect = if is_new {
            RowEffect::Added
        } else if update.changes(&participant) {
            RowEffect::Changed
        } else {
            RowEffect::Unchanged
        };
        self.save(&participant, &update, effect)
    }

    fn find_participant(&self, code: &str) -> Result<Option<Participant>> {
        self.store.check_study_is_meant(self.study, code)?;
        self.store.check_enrolment(self.study, code, None)
    }

    fn add_participant(&self, code: &str) -> Result<Participant> {
        let is_simulated = false;
        self.store.add_participant(self.study, code, is_simulated)
    }

    fn audit_overwrite(
        &self,
        participant: &Participant,
        row: &RosterRow,
        details: &[String],
    ) -> Result<()> {
        let details = details.join(", ");
        let description = format!("Updated the {details} of {} from a file", quoted(&row.code));
        self.store.audit(Change::of(participant.id, description))
    }

    fn save(
        &self,
        participant: &Participant,
        update: &Update<'_>,
        effect: RowEffect,
    ) -> Result<RowOutcome> {
        let store = self.store;
        if let Some(group) = &update.new_group {
            match store.set_group(participant, Some(group)) {
                Ok(()) => {}
                // After a failed write, SQLite may have ended the transaction.
                Err(error) if !store.is_in_transaction() => return Err(error),
                Err(refusal) => return Ok(RowOutcome::Refused(refusal)),
            }
        }
        for answer in &update.new_answers {
            store.set_answer(
                participant.id,
                answer.visit,
                answer.field,
                Some(answer.value),
            )?;
        }
        store.update_participant(participant, &participant.code, &update.details)?;
        Ok(RowOutcome::Stored(effect))
    }
}

fn refused(conflict: Conflict) -> RowOutcome {
    RowOutcome::Refused(ImportError::Conflict(conflict).into())
}

/// What a row would change in a participant's record.
struct Update<'a> {
    /// The stored details, with the row's on top.
    details: Details,
    new_group: Option<String>,
    new_answers: Vec<Answer<'a>>,
    /// The names of the stored values that it would replace.
    overwritten: Vec<String>,
}

struct Answer<'a> {
    visit: &'a str,
    field: &'a str,
    value: &'a str,
}

impl<'a> Update<'a> {
    fn compare(store: &Store, participant: &Participant, row: &'a RosterRow) -> Result<Self> {
        let mut details = participant.details.clone();
        let does_row_win = true;
        let differing_details = details.absorb(&row.details, does_row_win);
        let mut update = Self {
            details,
            new_group: None,
            new_answers: Vec::new(),
            overwritten: differing_details.into_iter().map(String::from).collect(),
        };
        update.compare_group(store, participant, row)?;
        update.compare_answers(store, participant, row)?;
        Ok(update)
    }

    fn compare_group(
        &mut self,
        store: &Store,
        participant: &Participant,
        row: &RosterRow,
    ) -> Result<()> {
        let Some(row_group) = &row.group else {
            return Ok(());
        };
        let stored_group = store.sealed_group(participant.id)?;
        // Telling whether a guess was right would lift the blind.
        if participant.is_blinded() && stored_group.is_some() {
            return Ok(());
        }
        let row_group = store.group_name(participant.study_id(), row_group)?;
        if stored_group.as_ref() == Some(&row_group) {
            return Ok(());
        }
        if stored_group.is_some() {
            self.overwritten.push("group".into());
        }
        self.new_group = Some(row_group);
        Ok(())
    }

    fn compare_answers(
        &mut self,
        store: &Store,
        participant: &Participant,
        row: &'a RosterRow,
    ) -> Result<()> {
        let stored_answers = store.answers(participant.id)?;
        for ((visit, field), value) in &row.answers.0 {
            let stored_value = stored_answers.get(visit, field);
            if stored_value == Some(value) {
                continue;
            }
            if stored_value.is_some() {
                self.overwritten.push(field.clone());
            }
            self.new_answers.push(Answer {
                visit,
                field,
                value,
            });
        }
        Ok(())
    }

    fn changes(&self, participant: &Participant) -> bool {
        self.new_group.is_some()
            || !self.new_answers.is_empty()
            || self.details != participant.details
    }
}
