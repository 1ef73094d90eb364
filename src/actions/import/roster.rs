//! Importing a roster, and previewing that import.

use hanoi_core::progress::Progress;

use super::roster_row::{RowImporter, RowOutcome};
use super::{ImportRequest, RosterReport, find_or_start_study, nothing_imported};
use crate::actions::{Database, sessions, studies};
use crate::error::{Error, ImportError, Result};
use crate::formats::import::{
    MAX_ROSTER_FILE_MB, RefusedRow, TableFile, field_for_column, read_roster,
};
use crate::platform::wall_time;
use crate::research::study::{Design, Field, Study};

/// It leaves room for a number within the longest name that a field may have.
const NUMBERED_FIELD_STEM_CHARS: usize = 20;

/// A dry run: it does the whole import, and then rolls it back.
pub(crate) fn preview_roster(
    database: &Database,
    request: &ImportRequest,
    progress: &Progress,
) -> Result<RosterReport> {
    database
        .store()
        .dry_run(|| store_roster(database, request, progress))
}

/// Stores every row, or none if any has a fault. Returns the message to show.
pub(crate) fn import_roster(
    database: &Database,
    request: &ImportRequest,
    progress: &Progress,
) -> Result<String> {
    database.store().atomically(|| {
        let report = store_roster(database, request, progress)?;
        match report.refusal {
            Some(faults) => Err(nothing_imported(faults)),
            None => Ok(report.message()),
        }
    })
}

/// Stores the good rows and reports the bad ones. The caller decides whether to commit.
fn store_roster(
    database: &Database,
    request: &ImportRequest,
    progress: &Progress,
) -> Result<RosterReport> {
    sessions::check_none_is_running(database, "importing")?;
    let file = TableFile::read(&request.file, MAX_ROSTER_FILE_MB)?;
    let target = find_or_start_study(database, request.study.as_deref())?;
    let study = with_kept_columns(database, target.study, &file, &request.kept_headings)?;
    let study_id = study.as_ref().map(|study| study.id);
    let design = study.map(|study| study.design).unwrap_or_default();
    let roster = read_roster(&file, &design, request.date_order, wall_time())?;

    progress.set_total(roster.rows.len() as u64);
    let mut importer = RowImporter::new(database, study_id, request);
    let mut stored_rows = Vec::new();
    let mut refused_rows = roster.refused_rows;
    for row in roster.rows {
        progress.advance(1)?;
        match importer.import(&row)? {
            RowOutcome::Stored(effect) => stored_rows.push((row, effect)),
            RowOutcome::Refused(cause) => refused_rows.push(RefusedRow {
                line: row.line,
                error: ImportError::RowNotStored {
                    place: row.place(),
                    cause: Box::new(cause),
                },
            }),
        }
    }
    let mut report = RosterReport {
        rows: stored_rows,
        refusal: list_faults(refused_rows),
        unread_columns: roster.unread_columns,
        is_blinded: design.is_blinded,
        new_study_notice: target.notice,
    };
    report.hide_groups_if_blinded();
    Ok(report)
}

/// One error that lists the faults in the order of the file, if there are any.
fn list_faults(mut refused_rows: Vec<RefusedRow>) -> Option<Error> {
    if refused_rows.is_empty() {
        return None;
    }
    refused_rows.sort_by_key(|row| row.line);
    let faults = refused_rows.into_iter().map(|row| row.error).collect();
    Some(ImportError::Several(faults).into())
}

/// Saves the study with a field for each of these columns.
fn with_kept_columns(
    database: &Database,
    study: Option<Study>,
    file: &TableFile,
    kept_headings: &[String],
) -> Result<Option<Study>> {
    if kept_headings.is_empty() {
        return Ok(study);
    }
    let mut study = study.ok_or(ImportError::KeepNeedsStudy)?;
    for heading in kept_headings {
        add_field_if_new(&mut study.design, field_for_column(file, heading)?);
    }
    let saved = studies::save(database, Some(study.id), &study.design)?;
    Ok(Some(saved))
}

fn add_field_if_new(design: &mut Design, mut field: Field) {
    if design
        .fields
        .iter()
        .any(|known| known.title() == field.title())
    {
        return;
    }
    // Names keep only Latin letters, so all headings in another script give the same name.
    if design.fields.iter().any(|known| known.name == field.name) {
        let stem: String = field.name.chars().take(NUMBERED_FIELD_STEM_CHARS).collect();
        let number = design.fields.len() + 1;
        field.name = format!("{}_{number}", stem.trim_end_matches('_'));
    }
    design.fields.push(field);
}
