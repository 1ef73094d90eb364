//! Importing files of reference values.

use std::path::{Path, PathBuf};

use hanoi_core::text::counted;

use super::files::read_each;
use super::{ImportReport, ImportRequest};
use crate::actions::{Database, references};
use crate::error::Result;
use crate::formats::import::{REFERENCE_FILE_LIMITS, read_references};
use crate::research::assessment::Reference;

/// A file's values as the database keeps them.
struct PlainCopy {
    file_name: String,
    text: String,
}

pub(super) fn preview_references(request: &ImportRequest) -> Result<ImportReport> {
    read(request, &mut Vec::new())
}

/// Keeps a copy of each file's values, in place of any from an earlier file of that name.
pub(crate) fn import_references(
    database: &Database,
    request: &ImportRequest,
) -> Result<ImportReport> {
    let mut copies = Vec::new();
    let report = read(request, &mut copies)?;
    let store = database.store();
    store.atomically(|| {
        let mut copies = copies.iter();
        copies.try_for_each(|copy| references::save_file(database, &copy.file_name, &copy.text))
    })?;
    Ok(report)
}

/// Reads reference values for one report, without storing them.
pub(crate) fn read_reference_files(paths: &[PathBuf]) -> Result<ImportReport> {
    let mut all = ImportReport::default();
    for path in paths {
        let report = preview_references(&ImportRequest::of_file(path))?;
        all.references.extend(report.references);
        all.notes.extend(report.notes);
    }
    Ok(all)
}

fn read(request: &ImportRequest, copies: &mut Vec<PlainCopy>) -> Result<ImportReport> {
    let mut references: Vec<Reference> = Vec::new();
    let mut notes = Vec::new();
    let files_left_out = read_each(request, REFERENCE_FILE_LIMITS, |file| {
        let read = read_references(&file, &request.mapping)?;
        references.extend(read.references);
        notes.extend(read.notes);
        copies.push(PlainCopy {
            file_name: name_within(Path::new(file.name()), &request.file),
            text: read.plain_text,
        });
        Ok(())
    })?;
    notes.extend(files_left_out);
    let counts = counted(references.len(), "row");
    Ok(ImportReport {
        summary: format!("Loaded {counts}."),
        counts,
        notes,
        references,
        ..ImportReport::default()
    })
}

/// Files in different folders inside the chosen one may have the same name.
fn name_within(file: &Path, chosen: &Path) -> String {
    let name = match file.strip_prefix(chosen) {
        Ok(relative) if file != chosen => relative.as_os_str(),
        _ => file.file_name().unwrap_or_default(),
    };
    name.to_string_lossy().into()
}
