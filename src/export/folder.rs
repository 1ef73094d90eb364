//! The tables as files in a folder. None appears until all are whole.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::column::Cell;
use super::csv_sheet::CsvSheet;
use super::tables::Table;
use crate::error::{Error, Result};
use crate::files::{Draft, create_folder};

pub(super) struct Folder {
    /// In the order of `Table::ALL`.
    sheets: Vec<(PathBuf, CsvSheet<Draft>)>,
}

impl Folder {
    pub(super) fn create(folder: &Path, visits: &[String]) -> Result<Self> {
        create_folder(folder)?;
        let sheet = |table: &Table| {
            let path = folder.join(table.file_name());
            check_replaceable(&path, *table)?;
            let names = table.headings(visits).into_iter().map(|heading| heading.name);
            let sheet =
                CsvSheet::new(Draft::new(&path)?, names).map_err(|cause| Error::file("write", &path, &cause))?;
            Ok((path, sheet))
        };
        Ok(Self { sheets: Table::ALL.iter().map(sheet).collect::<Result<_>>()? })
    }

    pub(super) fn row<'a>(&mut self, table: Table, cells: impl IntoIterator<Item = Cell<'a>>) -> Result<()> {
        let (path, sheet) = &mut self.sheets[table as usize];
        sheet.row(cells).map_err(|cause| Error::file("write", path, &cause))
    }

    pub(super) fn rows(&self, table: Table) -> u64 {
        self.sheets[table as usize].1.rows
    }

    pub(super) fn publish(self) -> Result<()> {
        let finished = self
            .sheets
            .into_iter()
            .map(|(path, sheet)| sheet.finish().map_err(|cause| Error::file("write", &path, &cause)));
        finished.collect::<Result<Vec<Draft>>>()?.into_iter().try_for_each(Draft::publish)
    }
}

/// Only an earlier export may be replaced, and only if no spreadsheet has it locked.
fn check_replaceable(path: &Path, table: Table) -> Result<()> {
    if !path.exists() {
        return Ok(());
    }
    let names: Vec<String> = table.headings(&[]).into_iter().take(6).map(|heading| heading.name).collect();
    let ours = names.join(",");
    let mut found = Vec::new();
    let file = std::fs::File::options().read(true).write(true).open(path);
    file.and_then(|file| file.take(ours.len() as u64).read_to_end(&mut found))
        .map_err(|cause| Error::file("replace", path, &cause))?;
    if found == ours.as_bytes() {
        return Ok(());
    }
    Err(format!(
        "{}: this file was not written by Hanoi Lab, so nothing was exported. Move it, or choose another folder.",
        path.display()
    )
    .into())
}
