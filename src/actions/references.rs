//! Listing and removing reference values: files of them, and groups of controls.

use hanoi_core::text::quoted;

use super::{Database, audit};
use crate::error::Result;
use crate::formats::import::read_stored_references;
use crate::research::assessment::{ControlGroup, Reference};

pub(crate) fn file_names(database: &Database) -> Result<Vec<String>> {
    let files = database.store().references().files()?;
    Ok(files.into_iter().map(|file| file.name).collect())
}

/// Replaces any earlier file of that name.
pub(super) fn save_file(database: &Database, name: &str, text: &str) -> Result<()> {
    change_file(database, name, "Loaded", || {
        database.store().references().save_file(name, text)
    })
}

pub(crate) fn remove_file(database: &Database, name: &str) -> Result<()> {
    change_file(database, name, "Removed", || {
        database.store().references().remove_file(name)
    })
}

fn change_file(
    database: &Database,
    name: &str,
    verb: &str,
    work: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let description = format!("{verb} the reference values {}", quoted(name));
    let read_text = || {
        let mut files = database.store().references().files()?.into_iter();
        Ok(files.find(|file| file.name == name).map(|file| file.text))
    };
    audit::change_setting(database, description, read_text, work)
}

/// The rows of every file that has been loaded.
pub(crate) fn from_files(database: &Database) -> Result<Vec<Reference>> {
    let mut references = Vec::new();
    for file in database.store().references().files()? {
        references.extend(read_stored_references(&file.name, &file.text)?);
    }
    Ok(references)
}

pub(crate) fn control_groups(database: &Database) -> Result<Vec<ControlGroup>> {
    database.store().references().control_groups()
}

/// Replaces any earlier choice for that group.
pub(crate) fn set_control_group(database: &Database, controls: &ControlGroup) -> Result<()> {
    change_control_group(database, &controls.group, "Set", || {
        database.store().references().save_control_group(controls)
    })
}

pub(crate) fn remove_control_group(database: &Database, group: &str) -> Result<()> {
    change_control_group(database, group, "Removed", || {
        database.store().references().remove_control_group(group)
    })
}

fn change_control_group(
    database: &Database,
    group: &str,
    verb: &str,
    work: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let description = format!("{verb} the control group {}", quoted(group));
    let read_matching = || {
        let mut groups = control_groups(database)?.into_iter();
        Ok(groups.find(|known| known.group == group).map(matching_text))
    };
    audit::change_setting(database, description, read_matching, work)
}

fn matching_text(controls: ControlGroup) -> String {
    let within = |years: Option<u8>| match years {
        Some(years) => format!("within {years} years"),
        None => "any".into(),
    };
    format!(
        "age: {}; education: {}",
        within(controls.age_within_years),
        within(controls.education_within_years)
    )
}
