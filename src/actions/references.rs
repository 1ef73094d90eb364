//! Loading, listing and removing reference values: files of them, and groups of controls.

use std::path::Path;

use super::Database;
use crate::error::Result;
use crate::formats::import::{MAX_REFERENCE_FILE_MB, read_references};
use crate::formats::text::read_text;
use crate::research::assessment::{ControlGroup, Reference};

/// Keeps a copy of the file, in place of any earlier one of that name. Returns its number of rows.
pub(crate) fn load_file(database: &Database, path: &Path) -> Result<usize> {
    let text = read_text(path, MAX_REFERENCE_FILE_MB)?;
    let references = read_references(&path.to_string_lossy(), &text)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    database.store().references().save_file(&name, &text)?;
    Ok(references.len())
}

pub(crate) fn file_names(database: &Database) -> Result<Vec<String>> {
    let files = database.store().references().files()?;
    Ok(files.into_iter().map(|file| file.name).collect())
}

pub(crate) fn remove_file(database: &Database, name: &str) -> Result<()> {
    database.store().references().remove_file(name)
}

/// The rows of every file that has been loaded.
pub(crate) fn from_files(database: &Database) -> Result<Vec<Reference>> {
    let mut references = Vec::new();
    for file in database.store().references().files()? {
        references.extend(read_references(&file.name, &file.text)?);
    }
    Ok(references)
}

pub(crate) fn control_groups(database: &Database) -> Result<Vec<ControlGroup>> {
    database.store().references().control_groups()
}

/// Replaces any earlier choice for that group.
pub(crate) fn set_control_group(database: &Database, controls: &ControlGroup) -> Result<()> {
    database.store().references().save_control_group(controls)
}

pub(crate) fn remove_control_group(database: &Database, group: &str) -> Result<()> {
    database.store().references().remove_control_group(group)
}
