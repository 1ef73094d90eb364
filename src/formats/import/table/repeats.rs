//! Noticing that a row repeats the cells of the row before, so that they need not be read again.

use super::{Row, Table};

/// Watches the columns that are read, apart from some that change with every row.
pub(crate) struct RepeatedCells {
    indices: Vec<usize>,
    /// As they were written in the row that was last remembered.
    texts: Vec<String>,
}

impl RepeatedCells {
    pub(crate) fn apart_from(table: &Table<'_>, changing_roles: &[&str]) -> Self {
        let roles = table.columns.sources.keys();
        let watched = roles.filter(|role| !changing_roles.contains(&role.as_str()));
        Self {
            indices: watched
                .filter_map(|role| table.columns.index_of(role))
                .collect(),
            texts: Vec::new(),
        }
    }

    pub(crate) fn are_in(&self, row: &Row<'_>) -> bool {
        // For cells as short as these, comparing byte by byte is the fastest way.
        let is_same = |(&index, text): (&usize, &String)| {
            let cell = row.record.get(index);
            cell.is_some_and(|cell| cell.len() == text.len() && cell.bytes().eq(text.bytes()))
        };
        !self.texts.is_empty() && self.indices.iter().zip(&self.texts).all(is_same)
    }

    pub(crate) fn remember(&mut self, row: &Row<'_>) {
        let texts = self.indices.iter().map(|&index| row.record.get(index));
        self.texts = texts.map(|text| text.unwrap_or_default().into()).collect();
    }
}
