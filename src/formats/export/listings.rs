//! Single CSV tables that are no part of an export: scores of a file, the audit trail, allocations.

use std::collections::HashSet;
use std::{io, iter};

use super::TRIAL_SCORES;
use super::column::{Cell, cells};
use super::formats::{Dialect, Sheet};
use crate::error::Result;
use crate::formats::import::{KEY_COLUMNS, RecordedTrial};
use crate::research::study::{Lot, SessionInfo, Study};
use crate::store::{Assignment, AuditEntry, Change, Store};
use hanoi_core::scoring::TrialScores;
use hanoi_core::text::{counted, quoted};

fn text(text: &str) -> Cell<'_> {
    Cell::text(text.into())
}

/// One row for each trial of a file of moves.
pub(crate) fn write_recorded_scores(
    out: impl io::Write,
    trials: &[(RecordedTrial, TrialScores)],
) -> io::Result<()> {
    let mut sheet = Sheet::new(
        out,
        Dialect::PLAIN,
        iter::chain(
            KEY_COLUMNS,
            TRIAL_SCORES.iter().map(|column| column.about.name),
        ),
    )?;
    for (trial, scores) in trials {
        sheet.row(
            trial
                .key
                .iter()
                .map(|part| text(part))
                .chain(cells(TRIAL_SCORES, scores)),
        )?;
    }
    sheet.finish()
}

pub(crate) fn write_session_list(out: impl io::Write, sessions: &[SessionInfo]) -> io::Result<()> {
    let mut sheet = Sheet::new(
        out,
        Dialect::PLAIN,
        [
            "session_id",
            "study",
            "participant",
            "visit",
            "protocol",
            "standing",
            "started_at",
        ],
    )?;
    for info in sessions {
        let study = info
            .participant
            .study
            .as_ref()
            .map_or("", |study| &study.name);
        let started_at = info
            .given_at()
            .map(|at| at.to_rfc3339())
            .unwrap_or_default();
        sheet.row(
            [
                &info.uid,
                study,
                &info.participant.code,
                &info.visit,
                &info.protocol,
                info.standing.name(),
                &started_at,
            ]
            .map(text),
        )?;
    }
    sheet.finish()
}

pub(crate) fn write_audit_trail(out: impl io::Write, trail: &[AuditEntry]) -> io::Result<()> {
    let mut sheet = Sheet::new(
        out,
        Dialect::PLAIN,
        ["made_at", "account", "session_id", "change", "reason"],
    )?;
    for AuditEntry {
        made_at,
        account,
        session_uid,
        change,
        reason,
        ..
    } in trail
    {
        sheet.row(
            [
                made_at,
                account,
                session_uid.as_deref().unwrap_or_default(),
                change,
                reason,
            ]
            .map(text),
        )?;
    }
    sheet.finish()
}

/// A study's assignments, each drawn again from its seed. What must stay secret is left empty.
pub(crate) struct AllocationAudit {
    /// With whether the draw gave the same.
    rows: Vec<(Assignment, bool)>,
}

impl AllocationAudit {
    pub(crate) fn new(store: &Store, study: &Study, include_groups: bool) -> Result<Self> {
        let design = &study.design;
        if design.blinded && include_groups {
            store.audit(Change::new(format!(
                "Listed the allocations of the blinded study {}",
                quoted(&design.name)
            )))?;
        }
        let is_sealed = design.blinded && !include_groups;
        // A database that was copied hands out the same places twice.
        let mut places = HashSet::new();
        let check = |mut assignment: Assignment| {
            let is_reproduced = assignment
                .sequence
                .draw(design, assignment.position)
                .as_ref()
                == Some(&assignment.value)
                && places.insert((assignment.sequence.clone(), assignment.position));
            if is_sealed || !design.is_closed() {
                assignment.sequence.seed.clear();
            }
            match assignment.sequence.lot {
                Lot::Group if is_sealed => assignment.value.clear(),
                // Orders are drawn within each group, so their places would tell who shares one.
                Lot::Forms if is_sealed => {
                    (assignment.sequence.stratum, assignment.position) = (String::new(), u32::MAX)
                }
                _ => {}
            }
            (assignment, is_reproduced)
        };
        Ok(Self {
            rows: store
                .assignments(study.id)?
                .into_iter()
                .map(check)
                .collect(),
        })
    }

    /// An error if any assignment is not what its seed gives.
    pub(crate) fn verdict(&self) -> Result<String> {
        match self.rows.iter().filter(|(_, is_reproduced)| !is_reproduced).count() {
            0 => Ok(format!(
                "Drew {} again from their seeds, and all came out the same.",
                counted(self.rows.len(), "assignment")
            )),
            failed => Err(format!(
                "{} did not come out as stored, or took a place in a sequence twice. The list marks them; tell whoever answers for the study.",
                counted(failed, "assignment")
            )
            .into()),
        }
    }

    pub(crate) fn write(&self, out: impl io::Write) -> io::Result<()> {
        let header = [
            "participant",
            "site",
            "kind",
            "stratum",
            "assignment",
            "made_at",
            "seed",
            "position",
            "reproduced",
        ];
        let mut sheet = Sheet::new(out, Dialect::PLAIN, header)?;
        for (
            Assignment {
                code,
                site,
                sequence,
                position,
                value,
                made_at,
            },
            is_reproduced,
        ) in &self.rows
        {
            let words = [
                code.as_deref().unwrap_or_default(),
                site,
                sequence.lot.name(),
                &sequence.stratum,
                value,
                made_at,
                &sequence.seed,
            ];
            let position = if *position == u32::MAX {
                Cell::Empty
            } else {
                Cell::Count((*position).into())
            };
            sheet.row(
                words
                    .map(text)
                    .into_iter()
                    .chain([position, Cell::Count((*is_reproduced).into())]),
            )?;
        }
        sheet.finish()
    }
}
