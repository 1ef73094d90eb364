//! Assignments to groups and to orders of forms. Each is drawn only when it is stored.

use rusqlite::{Params, params};

use super::Store;
use super::participants::{code_key, parsed};
use crate::error::Result;
use crate::platform::wall_time;
use crate::research::study::{Lot, Participant, ParticipantId, Sequence, Study, StudyId};
use hanoi_core::text::quoted;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Assignment {
    /// Empty once the participant has been erased.
    pub(crate) code: Option<String>,
    pub(crate) site: String,
    pub(crate) sequence: Sequence,
    pub(crate) position: u32,
    pub(crate) value: String,
    pub(crate) made_at: String,
}

impl Store {
    pub(crate) fn allocated(&self, participant: ParticipantId, lot: Lot) -> Result<Option<String>> {
        let query = "SELECT value FROM allocations WHERE participant_id = ?1 AND kind = ?2";
        Ok(self
            .rows(query, params![participant.0, lot.name()], |row| row.get(0))?
            .pop())
    }

    /// In the order in which they were stored.
    pub(crate) fn assignments(&self, study: StudyId) -> Result<Vec<Assignment>> {
        self.assignments_where("a.study_id = ?1", [study.0])
    }

    pub(super) fn assignments_where(
        &self,
        condition: &str,
        values: impl Params,
    ) -> Result<Vec<Assignment>> {
        let query = format!(
            "SELECT code, site, kind, seed, stratum, position, value, made_at FROM allocations AS a \
             LEFT JOIN participants AS p ON p.id = participant_id WHERE {condition} ORDER BY a.id"
        );
        self.rows(&query, values, |row| {
            let sequence = Sequence {
                lot: parsed(row, 2, Lot::from_name)?.unwrap_or(Lot::Group),
                seed: row.get(3)?,
                stratum: row.get(4)?,
            };
            Ok(Assignment {
                code: row.get(0)?,
                site: row.get(1)?,
                sequence,
                position: row.get(5)?,
                value: row.get(6)?,
                made_at: row.get(7)?,
            })
        })
    }

    /// Whether the study allocates at random, and this participant has no group yet.
    pub(crate) fn awaits_group(&self, study: &Study, participant: &Participant) -> Result<bool> {
        Ok(study.design.allocation.is_some()
            && !participant.simulated
            && self.sealed_group(participant.id)?.is_none())
    }

    pub(crate) fn allocate_group(
        &self,
        study: &Study,
        participant: &Participant,
        site: &str,
    ) -> Result<()> {
        self.atomically(|| {
            let (study, name) = (self.study_by_id(study.id)?, quoted(&participant.code));
            if study.design.is_closed() {
                return Err(format!("Allocation is closed, so {name} cannot be given a group at random. Enter their group in their details.").into());
            }
            if !self.awaits_group(&study, participant)? {
                return Err(format!("{name} has a group already, or the study does not allocate. Nothing was changed.").into());
            }
            let stratum = study.design.stratum(participant, &self.answers(participant.id)?)?;
            self.write_group(participant.id, Some(&self.draw(&study, participant.id, site, Lot::Group, stratum)?))
        })
    }

    /// Someone's order of forms, drawn now if they have none. Orders are balanced within each group.
    pub(crate) fn form_order(
        &self,
        study: &Study,
        participant: ParticipantId,
        site: &str,
    ) -> Result<Vec<String>> {
        let drawn = self.atomically(|| match self.allocated(participant, Lot::Forms)? {
            Some(drawn) => Ok(drawn),
            None => self.draw(
                study,
                participant,
                site,
                Lot::Forms,
                self.sealed_group(participant)?.unwrap_or_default(),
            ),
        })?;
        Ok(study.design.form_order(&drawn))
    }

    fn draw(
        &self,
        study: &Study,
        participant: ParticipantId,
        site: &str,
        lot: Lot,
        stratum: String,
    ) -> Result<String> {
        let own = "SELECT DISTINCT site, seed FROM allocations WHERE study_id = ?1 AND NOT merged";
        let seeds: Vec<(String, String)> = self.rows(own, [study.id.0], |row| row.try_into())?;
        let known = seeds
            .into_iter()
            .find(|(known, _)| code_key(known) == code_key(site));
        let (site, seed) = known.unwrap_or_else(|| {
            (
                site.trim().into(),
                uuid::Uuid::new_v4().simple().to_string(),
            )
        });
        let next = "SELECT coalesce(max(position) + 1, 0) FROM allocations WHERE (seed, kind, stratum) = (?1, ?2, ?3)";
        let position = self
            .rows(next, [&seed, lot.name(), &stratum], |row| row.get(0))?
            .pop()
            .unwrap_or(0);
        let sequence = Sequence { lot, seed, stratum };
        let value = sequence.draw(&study.design, position).ok_or_else(|| {
            "The study allocates nothing of that kind. Check its design.".to_owned()
        })?;
        let assignment = Assignment {
            code: None,
            site,
            sequence,
            position,
            value,
            made_at: wall_time().to_rfc3339_opts(chrono::SecondsFormat::Secs, false),
        };
        self.insert_assignment(study.id, Some(participant), &assignment, false)
            .map(|()| assignment.value)
    }

    pub(super) fn insert_assignment(
        &self,
        study: StudyId,
        participant: Option<ParticipantId>,
        assignment: &Assignment,
        merged: bool,
    ) -> Result<()> {
        let Assignment {
            site,
            sequence: Sequence { lot, seed, stratum },
            position,
            value,
            made_at,
            ..
        } = assignment;
        self.change(
            "INSERT INTO allocations (study_id, participant_id, kind, site, seed, stratum, position, value, made_at, merged) \
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)",
            params![study.0, participant.map(|participant| participant.0), lot.name(), site, seed, stratum, position, value, made_at, merged],
        )
    }
}
