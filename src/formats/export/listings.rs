//! Single CSV tables that are no part of an export: scores, sessions, the audit trail, allocations.

use std::io::{self, Write};

use chrono::NaiveDate;
use hanoi_core::scoring::TrialScores;

use super::cell::Cell;
use super::columns::trial_scores::TRIAL_SCORES;
use super::writers::delimited::{DelimitedFile, Dialect};
use crate::formats::import::{KEY_COLUMNS, RecordedTrial};
use crate::research::study::{AllocationKind, SessionInfo};

/// Any table whose rows are all at hand.
pub(crate) fn write_table(
    out: impl Write,
    header: &[&str],
    rows: &[Vec<Cell<'_>>],
) -> io::Result<()> {
    let mut file = DelimitedFile::new(out, Dialect::PLAIN, header.iter().copied())?;
    for row in rows {
        file.write_row(row)?;
    }
    file.finish()
}

/// One row for each trial of a file of moves.
pub(crate) fn write_recorded_scores(
    out: impl Write,
    trials: &[(RecordedTrial, TrialScores)],
) -> io::Result<()> {
    let score_names = TRIAL_SCORES.iter().map(|column| column.info.name);
    let header = KEY_COLUMNS.into_iter().chain(score_names);
    let mut file = DelimitedFile::new(out, Dialect::PLAIN, header)?;
    for (trial, scores) in trials {
        let key_cells = trial.key.iter().map(Cell::text);
        let score_cells = TRIAL_SCORES.iter().map(|column| column.cell(scores));
        file.write_row(key_cells.chain(score_cells))?;
    }
    file.finish()
}

pub(crate) struct LinkRow {
    pub(crate) code: String,
    pub(crate) url: String,
    pub(crate) expires_on: NaiveDate,
}

/// It is for a mail merge in Word or Excel, which need a byte order mark to read UTF-8.
pub(crate) fn write_link_rows(mut out: impl Write, links: &[LinkRow]) -> io::Result<()> {
    out.write_all("\u{feff}".as_bytes())?;
    let mut file = DelimitedFile::new(out, Dialect::PLAIN, ["participant", "link", "expires_on"])?;
    for link in links {
        file.write_row([
            Cell::text(&link.code),
            Cell::text(&link.url),
            Cell::text(link.expires_on.to_string()),
        ])?;
    }
    file.finish()
}

pub(crate) fn write_session_list(out: impl Write, sessions: &[SessionInfo]) -> io::Result<()> {
    let header = [
        "session_id",
        "study",
        "participant",
        "visit",
        "protocol",
        "standing",
        "started_at",
    ];
    let mut file = DelimitedFile::new(out, Dialect::PLAIN, header)?;
    for session in sessions {
        let started_at = session.given_at().map(|time| time.to_rfc3339());
        file.write_row([
            Cell::text(&session.uid),
            Cell::text(session.participant.study_name().unwrap_or_default()),
            Cell::text(&session.participant.code),
            Cell::text(&session.visit),
            Cell::text(&session.protocol),
            Cell::text(session.inclusion.name()),
            started_at.map_or(Cell::Empty, Cell::text),
        ])?;
    }
    file.finish()
}

/// One entry of the audit trail.
pub(crate) struct AuditRow {
    pub(crate) made_at: String,
    pub(crate) account: String,
    pub(crate) session_uid: Option<String>,
    pub(crate) change: String,
    pub(crate) reason: String,
    pub(crate) examiner: String,
    pub(crate) kind: &'static str,
    pub(crate) before: String,
    pub(crate) participant: String,
    pub(crate) is_merged: bool,
    pub(crate) chain_sha256: String,
}

pub(crate) fn write_audit_rows(out: impl Write, rows: &[AuditRow]) -> io::Result<()> {
    let header = [
        "made_at",
        "account",
        "session_id",
        "change",
        "reason",
        "examiner",
        "kind",
        "before",
        "participant",
        "merged",
        "chain_sha256",
    ];
    let mut file = DelimitedFile::new(out, Dialect::PLAIN, header)?;
    for row in rows {
        file.write_row([
            Cell::text(&row.made_at),
            Cell::text(&row.account),
            optional_text(&row.session_uid),
            Cell::text(&row.change),
            Cell::text(&row.reason),
            Cell::text(&row.examiner),
            Cell::text(row.kind),
            Cell::text(&row.before),
            Cell::text(&row.participant),
            Cell::flag(row.is_merged),
            Cell::text(&row.chain_sha256),
        ])?;
    }
    file.finish()
}

/// One assignment to a group or to an order of forms. What must stay secret is `None`.
pub(crate) struct AllocationRow {
    /// `None` once the participant has been erased.
    pub(crate) participant: Option<String>,
    pub(crate) site: String,
    pub(crate) kind: AllocationKind,
    pub(crate) stratum: Option<String>,
    pub(crate) assignment: Option<String>,
    pub(crate) made_at: String,
    pub(crate) seed: Option<String>,
    pub(crate) position: Option<u64>,
    pub(crate) is_reproduced: bool,
}

pub(crate) fn write_allocations(out: impl Write, rows: &[AllocationRow]) -> io::Result<()> {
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
    let mut file = DelimitedFile::new(out, Dialect::PLAIN, header)?;
    for row in rows {
        file.write_row([
            optional_text(&row.participant),
            Cell::text(&row.site),
            Cell::text(row.kind.name()),
            optional_text(&row.stratum),
            optional_text(&row.assignment),
            Cell::text(&row.made_at),
            optional_text(&row.seed),
            row.position.map_or(Cell::Empty, Cell::Count),
            Cell::flag(row.is_reproduced),
        ])?;
    }
    file.finish()
}

fn optional_text(text: &Option<String>) -> Cell<'_> {
    text.as_deref().map_or(Cell::Empty, Cell::text)
}
