//! The reference values that a site has loaded, and the groups that it has named as controls.

use std::path::Path;

use rusqlite::params;

use super::Store;
use crate::error::Result;
use crate::formats::import::{LARGEST_REFERENCE_FILE_MB, read_references};
use crate::formats::text::read_text;
use crate::research::assessment::{ControlGroup, Reference};

impl Store {
    /// Keeps a copy of the file, in place of any earlier one of that name. Gives its number of rows.
    pub(crate) fn load_reference_file(&self, path: &Path) -> Result<usize> {
        let text = read_text(path, LARGEST_REFERENCE_FILE_MB)?;
        let rows = read_references(&path.to_string_lossy(), &text)?.len();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        self.change(
            "INSERT OR REPLACE INTO reference_files (name, text) VALUES (?1, ?2)",
            [&*name, &text],
        )?;
        Ok(rows)
    }

    /// Each file's name and text.
    pub(crate) fn reference_files(&self) -> Result<Vec<(String, String)>> {
        self.rows(
            "SELECT name, text FROM reference_files ORDER BY name",
            [],
            |row| row.try_into(),
        )
    }

    pub(crate) fn file_references(&self) -> Result<Vec<Reference>> {
        Ok(self
            .reference_files()?
            .iter()
            .map(|(name, text)| read_references(name, text))
            .collect::<Result<Vec<_>>>()?
            .concat())
    }

    pub(crate) fn remove_reference_file(&self, name: &str) -> Result<()> {
        self.change("DELETE FROM reference_files WHERE name = ?1", [name])
    }

    pub(crate) fn control_groups(&self) -> Result<Vec<ControlGroup>> {
        let query = "SELECT group_name, age_within_years, education_within_years FROM control_groups ORDER BY group_name";
        self.rows(query, [], |row| {
            Ok(ControlGroup {
                group: row.get(0)?,
                age_within_years: row.get(1)?,
                education_within_years: row.get(2)?,
            })
        })
    }

    pub(crate) fn set_control_group(&self, controls: &ControlGroup) -> Result<()> {
        let values = params![
            controls.group,
            controls.age_within_years,
            controls.education_within_years
        ];
        self.change("INSERT OR REPLACE INTO control_groups (group_name, age_within_years, education_within_years) VALUES (?1, ?2, ?3)", values)
    }

    pub(crate) fn remove_control_group(&self, group: &str) -> Result<()> {
        self.change("DELETE FROM control_groups WHERE group_name = ?1", [group])
    }
}
