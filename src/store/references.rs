//! The files of reference values that a site has loaded, and the groups that it uses as controls.

use rusqlite::params;

use super::Store;
use crate::error::Result;
use crate::research::assessment::ControlGroup;

pub(crate) struct ReferenceFile {
    pub(crate) name: String,
    pub(crate) text: String,
}

pub(crate) struct References<'a> {
    pub(super) store: &'a Store,
}

impl References<'_> {
    /// In order of name.
    pub(crate) fn files(&self) -> Result<Vec<ReferenceFile>> {
        let query = "SELECT name, text FROM reference_files ORDER BY name";
        self.store.rows(query, [], |row| {
            Ok(ReferenceFile {
                name: row.get(0)?,
                text: row.get(1)?,
            })
        })
    }

    /// Replaces any earlier file of that name.
    pub(crate) fn save_file(&self, name: &str, text: &str) -> Result<()> {
        let statement = "INSERT OR REPLACE INTO reference_files (name, text) VALUES (?1, ?2)";
        self.store.execute(statement, [name, text])
    }

    pub(crate) fn remove_file(&self, name: &str) -> Result<()> {
        self.store
            .execute("DELETE FROM reference_files WHERE name = ?1", [name])
    }

    /// In order of name.
    pub(crate) fn control_groups(&self) -> Result<Vec<ControlGroup>> {
        self.store
            .rows(include_str!("sql/select_control_groups.sql"), [], |row| {
                Ok(ControlGroup {
                    group: row.get(0)?,
                    age_within_years: row.get(1)?,
                    education_within_years: row.get(2)?,
                })
            })
    }

    pub(crate) fn save_control_group(&self, controls: &ControlGroup) -> Result<()> {
        let values = params![
            controls.group,
            controls.age_within_years,
            controls.education_within_years
        ];
        self.store
            .execute(include_str!("sql/save_control_group.sql"), values)
    }

    pub(crate) fn remove_control_group(&self, group: &str) -> Result<()> {
        self.store
            .execute("DELETE FROM control_groups WHERE group_name = ?1", [group])
    }
}
