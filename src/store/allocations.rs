//! Assignments to groups and to orders of forms.

use rusqlite::{Params, Row, params};

use super::Store;
use super::cells::parsed;
use crate::error::Result;
use crate::research::study::{AllocationKind, AllocationSequence, ParticipantId, StudyId};

const SELECT: &str = include_str!("sql/select_assignments.sql");

/// One position in a random sequence, and what was drawn there.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Assignment {
    /// The participant's code. It is `None` once they have been erased.
    pub(crate) code: Option<String>,
    pub(crate) site: String,
    pub(crate) sequence: AllocationSequence,
    pub(crate) position: u32,
    pub(crate) value: String,
    /// In RFC 3339.
    pub(crate) made_at: String,
}

/// Only the database that started a sequence continues it, or two would hand out the same position.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    DrawnHere,
    Merged,
}

/// The seed of a site's sequences.
pub(crate) struct SiteSeed {
    pub(crate) site: String,
    pub(crate) seed: String,
}

pub(crate) struct Allocations<'a> {
    pub(super) store: &'a Store,
}

impl Allocations<'_> {
    /// The group or the order of forms that was drawn for someone.
    pub(crate) fn drawn_for(
        &self,
        participant: ParticipantId,
        kind: AllocationKind,
    ) -> Result<Option<String>> {
        let query = "SELECT value FROM allocations WHERE participant_id = ?1 AND kind = ?2";
        self.store.value(query, params![participant.0, kind.name()])
    }

    pub(crate) fn any_drawn(&self, study: StudyId, kind: AllocationKind) -> Result<bool> {
        let query = "SELECT 1 FROM allocations WHERE study_id = ?1 AND kind = ?2";
        self.store.exists(query, params![study.0, kind.name()])
    }

    /// In the order in which they were stored.
    pub(crate) fn of_study(&self, study: StudyId) -> Result<Vec<Assignment>> {
        self.select("a.study_id = ?1", [study.0])
    }

    pub(crate) fn of_participant(&self, participant: ParticipantId) -> Result<Vec<Assignment>> {
        self.select("participant_id = ?1", [participant.0])
    }

    pub(crate) fn of_erased_participants(&self, study: StudyId) -> Result<Vec<Assignment>> {
        self.select("a.study_id = ?1 AND participant_id IS NULL", [study.0])
    }

    /// The seeds that this database made itself.
    pub(crate) fn own_seeds(&self, study: StudyId) -> Result<Vec<SiteSeed>> {
        let query =
            "SELECT DISTINCT site, seed FROM allocations WHERE study_id = ?1 AND NOT merged";
        self.store.rows(query, [study.0], |row| {
            Ok(SiteSeed {
                site: row.get(0)?,
                seed: row.get(1)?,
            })
        })
    }

    pub(crate) fn next_position(&self, sequence: &AllocationSequence) -> Result<u32> {
        let values = params![sequence.seed, sequence.kind.name(), sequence.stratum];
        let position = self
            .store
            .value(include_str!("sql/select_next_position.sql"), values)?;
        Ok(position.unwrap_or(0))
    }

    pub(crate) fn is_position_taken(
        &self,
        sequence: &AllocationSequence,
        position: u32,
    ) -> Result<bool> {
        self.store.exists(
            "SELECT 1 FROM allocations WHERE (seed, kind, stratum, position) = (?1, ?2, ?3, ?4)",
            params![
                sequence.seed,
                sequence.kind.name(),
                sequence.stratum,
                position
            ],
        )
    }

    pub(crate) fn insert(
        &self,
        study: StudyId,
        participant: Option<ParticipantId>,
        assignment: &Assignment,
        origin: Origin,
    ) -> Result<()> {
        let sequence = &assignment.sequence;
        let values = params![
            study.0,
            participant.map(|participant| participant.0),
            sequence.kind.name(),
            assignment.site,
            sequence.seed,
            sequence.stratum,
            assignment.position,
            assignment.value,
            assignment.made_at,
            origin == Origin::Merged
        ];
        self.store
            .execute(include_str!("sql/insert_assignment.sql"), values)
    }

    fn select(&self, condition: &str, values: impl Params) -> Result<Vec<Assignment>> {
        let query = format!("{SELECT} WHERE {condition} ORDER BY a.id");
        self.store.rows(&query, values, read_assignment)
    }
}

fn read_assignment(row: &Row<'_>) -> rusqlite::Result<Assignment> {
    Ok(Assignment {
        code: row.get(0)?,
        site: row.get(1)?,
        sequence: AllocationSequence {
            kind: parsed(row, 2, AllocationKind::from_name)?.unwrap_or(AllocationKind::Group),
            seed: row.get(3)?,
            stratum: row.get(4)?,
        },
        position: row.get(5)?,
        value: row.get(6)?,
        made_at: row.get(7)?,
    })
}
