//! A file that holds a table: delimited text in any usual encoding, or a workbook.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Columns, Table, workbook};
use crate::error::import::Origin;
use crate::error::{ImportError, Result};
use crate::files::MEGABYTE;
use crate::formats::text::{BYTE_ORDER_MARK, ZIP_MAGIC, decode, read_bytes};

/// For a workbook, and for text that is not UTF-8. Decoding can triple the size of such text.
const MAX_CONVERTED_MB: u64 = 100;

pub(crate) struct TableFile {
    /// What messages call the file.
    name: String,
    sheets: Vec<Sheet>,
    /// Where it was read from, if from a file.
    path: Option<PathBuf>,
}

/// A workbook's sheet, or the whole of a text file.
#[derive(Clone)]
struct Sheet {
    origin: Arc<Origin>,
    text: String,
}

impl Sheet {
    fn new(file: &str, sheet: Option<String>, text: String) -> Self {
        let file = file.into();
        let origin = Arc::new(Origin { file, sheet });
        Self { origin, text }
    }
}

impl TableFile {
    pub(crate) fn read(path: &Path, limit_mb: u64) -> Result<Self> {
        let bytes = read_bytes(path, limit_mb)?;
        let mut file = Self::from_bytes(&path.to_string_lossy(), bytes)?;
        file.path = Some(path.into());
        Ok(file)
    }

    /// The workbook's sheet of this name, or else the CSV file of this name in the same folder.
    pub(in crate::formats::import) fn companion(
        &self,
        name: &str,
        limit_mb: u64,
    ) -> Result<Option<Self>> {
        let mut sheets = self.sheets.iter();
        if let Some(sheet) = sheets.find(|sheet| sheet.origin.sheet.as_deref() == Some(name)) {
            return Ok(Some(Self {
                name: self.name.clone(),
                sheets: vec![sheet.clone()],
                path: None,
            }));
        }
        let beside = self
            .path
            .as_ref()
            .map(|path| path.with_file_name(format!("{name}.csv")));
        match beside {
            Some(path) if path.is_file() => Self::read(&path, limit_mb).map(Some),
            _ => Ok(None),
        }
    }

    pub(crate) fn from_bytes(name: &str, mut bytes: Vec<u8>) -> Result<Self, ImportError> {
        let file = name.to_owned();
        let is_workbook = bytes.starts_with(ZIP_MAGIC);
        if bytes.len() as u64 > MAX_CONVERTED_MB * MEGABYTE {
            if is_workbook || !is_utf8(&bytes) {
                let limit_mb = MAX_CONVERTED_MB;
                return Err(ImportError::TooLargeToConvert { file, limit_mb });
            }
            // With the mark, decoding would copy the whole text.
            if bytes.starts_with(BYTE_ORDER_MARK.as_bytes()) {
                bytes.drain(..BYTE_ORDER_MARK.len());
            }
        }
        if is_workbook {
            return Self::from_workbook(name, &bytes);
        }
        let text = decode(bytes).map_err(|cause| ImportError::NotText { file, cause })?;
        Ok(Self::from_text(name, text))
    }

    /// `text` must have been decoded, because only `\n` is counted as the end of a line.
    pub(in crate::formats::import) fn from_text(name: &str, text: String) -> Self {
        Self {
            name: name.into(),
            sheets: vec![Sheet::new(name, None, text)],
            path: None,
        }
    }

    fn from_workbook(name: &str, bytes: &[u8]) -> Result<Self, ImportError> {
        let converted =
            workbook::read_sheets(bytes, workbook::MAX_UNPACKED_MB).map_err(|cause| {
                let file = name.into();
                ImportError::Workbook { file, cause }
            })?;
        let mut sheets = Vec::new();
        for sheet in converted {
            sheets.push(Sheet::new(name, Some(sheet.name), sheet.csv));
        }
        if sheets.is_empty() {
            // Without a visible sheet, a workbook is refused as an empty file is.
            return Ok(Self::from_text(name, String::new()));
        }
        let name = name.into();
        Ok(Self {
            name,
            sheets,
            path: None,
        })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The table on the one sheet that has the required columns. If none has them, the first
    /// sheet's fault is returned.
    pub(crate) fn table(&self, columns: &Columns) -> Result<Table<'_>, ImportError> {
        let first = &self.sheets[0];
        let mut found = Table::find(&first.origin, &first.text, columns);
        for sheet in &self.sheets[1..] {
            let Ok(table) = Table::find(&sheet.origin, &sheet.text, columns) else {
                continue;
            };
            if found.is_ok() {
                let file = self.name.clone();
                return Err(ImportError::SeveralTables { file });
            }
            found = Ok(table);
        }
        found
    }
}

fn is_utf8(bytes: &[u8]) -> bool {
    // Latin text in UTF-16 is also valid UTF-8, but has a zero in each pair of bytes.
    let is_utf16 = bytes.iter().take(2).any(|&byte| byte == 0);
    !is_utf16 && str::from_utf8(bytes).is_ok()
}
