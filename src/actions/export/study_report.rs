//! Saving a study's report into a folder, and any one chart as a file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hanoi_core::text::{quoted, snake_case};
use serde::Serialize;

use super::folder::ExportFolder;
use crate::actions::Database;
use crate::actions::audit::{self, AuditKind, Change};
use crate::error::{ReportError, Result};
use crate::files;
use crate::formats::export::{OutputFolder, write_table};
use crate::formats::report::{CHART_KIND, Chart, MISSING_LETTERS, Paper, Pdf, StudyReport};
use crate::platform::{documents_folder, new_uid, wall_time};

const MANIFEST_FILE: &str = "report-manifest.json";
const PDF_FILE: &str = "report.pdf";

#[derive(Serialize)]
struct Description {
    app_version: &'static str,
    written_at: String,
}

pub(crate) fn default_report_folder(study_name: &str) -> PathBuf {
    let study = files::safe_file_stem(study_name);
    let today = wall_time().format("%Y-%m-%d");
    documents_folder().join(format!("{study} report {today}"))
}

/// Writes the PDF, each figure as SVG and each table as CSV, in place of an earlier report's.
/// Returns a message for the user.
pub(crate) fn save_study_report(
    database: &Database,
    report: &StudyReport,
    path: &Path,
    paper: Paper,
) -> Result<String> {
    let description = format!("Saved the study report {}", quoted(&report.title));
    let change = Change::new(AuditKind::DataOut, description);
    audit::record_ahead(database, &change, || write_report(report, path, paper))
}

fn write_report(report: &StudyReport, path: &Path, paper: Paper) -> Result<String> {
    let pdf = report.to_pdf(paper)?;
    let folder = ExportFolder::open(path, MANIFEST_FILE)?;
    folder.explain(write_files(report, &pdf, folder.staging()))?;
    let description = Description {
        app_version: env!("CARGO_PKG_VERSION"),
        written_at: wall_time().to_rfc3339(),
    };
    // No two reports count as the same data, so no figure of an earlier one is left beside this.
    folder.publish(description, new_uid())?;
    let mut message = format!(
        "Saved {PDF_FILE}, with its figures and tables, in {}.",
        path.display()
    );
    if pdf.has_missing_letters {
        message = format!("{message} {MISSING_LETTERS}");
    }
    Ok(message)
}

fn write_files(report: &StudyReport, pdf: &Pdf, folder: &OutputFolder) -> io::Result<()> {
    let mut file = folder.create_file(PDF_FILE)?;
    file.write_all(&pdf.bytes)?;
    file.flush()?;
    for figure in report.figures() {
        folder.write_file(&format!("{}.svg", figure.name), &figure.chart.to_svg())?;
    }
    for table in &report.data_tables {
        let file = folder.create_file(&format!("{}.csv", table.name))?;
        write_table(file, &table.header, &table.rows)?;
    }
    Ok(())
}

pub(crate) fn chart_file_name(chart: &Chart) -> String {
    format!("{}.svg", snake_case(&chart.title))
}

/// Returns a message for the user.
pub(crate) fn save_chart(database: &Database, chart: &Chart, path: &Path) -> Result<String> {
    if !files::has_extension(path, "svg") {
        return Err(ReportError::NotSvgName { path: path.into() }.into());
    }
    audit::record_ahead(
        database,
        &Change::new(AuditKind::DataOut, "Saved a chart"),
        || {
            files::write_signed(path, CHART_KIND, |file| {
                file.write_all(chart.to_svg().as_bytes())
            })
        },
    )?;
    Ok(format!("Saved {}.", path.display()))
}
