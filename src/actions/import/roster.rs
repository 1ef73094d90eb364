//! Importing a roster, and previewing that import.

use hanoi_core::progress::Progress;
use hanoi_core::text::counted;

use super::files::read_each;
use super::report::MAX_SHOWN;
use super::roster_row::{RowImporter, RowOutcome};
use super::{
    ImportReport, ImportRequest, RowEffect, TargetStudy, all_or_nothing, find_or_start_study,
    refusal_for, with_context,
};
use crate::actions::audit::{self, AuditKind, Change};
use crate::actions::{Database, sessions, studies};
use crate::error::{ImportError, Result};
use crate::formats::import::{ROSTER_FILE_LIMITS, RefusedRow, RosterRow, RosterTable, TableFile};

pub(super) fn preview_roster(
    database: &Database,
    request: &ImportRequest,
    progress: &Progress,
) -> Result<ImportReport> {
    database
        .store()
        .dry_run(|| store_rosters(database, request, progress))
}

/// Stores every row, or none if any has a fault.
pub(crate) fn import_roster(
    database: &Database,
    request: &ImportRequest,
    progress: &Progress,
) -> Result<ImportReport> {
    all_or_nothing(database, || store_rosters(database, request, progress))
}

/// Stores the good rows and reports the bad ones. The caller decides whether to commit.
fn store_rosters(
    database: &Database,
    request: &ImportRequest,
    progress: &Progress,
) -> Result<ImportReport> {
    sessions::check_none_is_running(database, "importing")?;
    let target = find_or_start_study(database, request.study.as_deref())?;
    if target.study.is_none() && request.mapping.makes_fields() {
        return Err(ImportError::KeepNeedsStudy.into());
    }
    let mut import = RosterImport {
        database,
        request,
        progress,
        target,
        effects: Vec::new(),
        faults: Vec::new(),
        report: ImportReport::default(),
    };
    let notes = read_each(request, ROSTER_FILE_LIMITS, |file| import.store_file(&file))?;
    import.report.notes.extend(notes);
    let has_news = import
        .effects
        .iter()
        .any(|&effect| effect != RowEffect::Unchanged);
    let report = import.into_report();
    if has_news {
        let description = format!("Imported a roster: {}", report.counts);
        audit::record(database, &Change::new(AuditKind::DataIn, description))?;
    }
    Ok(report)
}

struct RosterImport<'a> {
    database: &'a Database,
    request: &'a ImportRequest,
    progress: &'a Progress,
    target: TargetStudy,
    /// Of each row that has no fault.
    effects: Vec<RowEffect>,
    faults: Vec<ImportError>,
    report: ImportReport,
}

impl RosterImport<'_> {
    fn store_file(&mut self, file: &TableFile) -> Result<()> {
        let study = &mut self.target.study;
        let design = study
            .as_ref()
            .map(|study| study.design.clone())
            .unwrap_or_default();
        let table = RosterTable::propose(file, &self.request.mapping, design);
        let roster = with_context(Some(self.database), |context| table.read(context))?;
        if let Some(study) = study
            && study.design != roster.design
        {
            *study = studies::save(self.database, Some(study.id), &roster.design)?;
        }
        self.report.notes.extend(roster.notes);
        self.progress
            .set_total((self.effects.len() + roster.rows.len()) as u64);

        let mut importer = RowImporter::new(
            self.database,
            study.as_ref().map(|study| study.id),
            self.request,
        );
        let mut refused_rows = roster.refused_rows;
        for mut row in roster.rows {
            self.progress.advance(1)?;
            match importer.import(&mut row)? {
                RowOutcome::Stored(effect) => self.count(row, effect),
                RowOutcome::Refused(cause) => refused_rows.push(RefusedRow {
                    line: row.line,
                    error: ImportError::RowNotStored {
                        place: row.place(),
                        cause: Box::new(cause),
                    },
                }),
            }
        }
        refused_rows.sort_by_key(|row| row.line);
        self.faults
            .extend(refused_rows.into_iter().map(|row| row.error));
        Ok(())
    }

    fn count(&mut self, mut row: RosterRow, effect: RowEffect) {
        self.effects.push(effect);
        if self.report.roster_rows.len() == MAX_SHOWN {
            return;
        }
        if self.is_blinded() && row.group.is_some() {
            row.group = Some("hidden".into());
        }
        self.report.roster_rows.push((row, effect));
    }

    fn is_blinded(&self) -> bool {
        self.target
            .study
            .as_ref()
            .is_some_and(|study| study.design.is_blinded)
    }

    fn into_report(self) -> ImportReport {
        let count = |wanted| {
            self.effects
                .iter()
                .filter(|&&effect| effect == wanted)
                .count()
        };
        let added = count(RowEffect::Added);
        let changed = count(RowEffect::Changed);
        let unchanged = count(RowEffect::Unchanged);
        let mut summary = format!(
            "{}Added {}; {} added to or changed a known one; {} had nothing new.",
            self.target.notice,
            counted(added, "participant"),
            counted(changed, "row"),
            counted(unchanged, "row")
        );
        if self.is_blinded() {
            summary +=
                " The study is blinded, so groups that it had were neither compared nor changed.";
        }
        ImportReport {
            summary,
            counts: format!("{added} new, {changed} changed, {unchanged} with nothing new"),
            refusal: refusal_for(self.faults),
            ..self.report
        }
    }
}
