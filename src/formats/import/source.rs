//! A file that holds a table: delimited text in any usual encoding, or a workbook.

use std::path::Path;

use super::table::Table;
use super::workbook;
use crate::error::Result;
use crate::formats::text::{decode, read_bytes};

/// For a workbook, and for text that is not UTF-8, which can take three times the room once it is decoded.
const LARGEST_CONVERTED_MB: usize = 100;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub(crate) struct Source {
    pub(crate) origin: String,
    /// One, for a text file.
    sheets: Vec<String>,
    is_workbook: bool,
}

impl Source {
    pub(crate) fn read(path: &Path, largest_mb: u64) -> Result<Self> {
        Self::from_bytes(
            path.to_string_lossy().into_owned(),
            read_bytes(path, largest_mb)?,
        )
    }

    pub(super) fn from_bytes(origin: String, mut bytes: Vec<u8>) -> Result<Self> {
        let is_workbook = bytes.starts_with(b"PK\x03\x04");
        if bytes.len() > LARGEST_CONVERTED_MB * 1_000_000 {
            // UTF-16 can pass for UTF-8 but for its zeros.
            if is_workbook || bytes[..2].contains(&0) || str::from_utf8(&bytes).is_err() {
                return Err(format!(
                    "{origin}: it is larger than the limit of {LARGEST_CONVERTED_MB} MB for a workbook, \
                     or for text that is not UTF-8. Save it as CSV in UTF-8, or split it."
                )
                .into());
            }
            // With the mark, decoding would copy the whole text.
            if bytes.starts_with(BYTE_ORDER_MARK) {
                bytes.drain(..BYTE_ORDER_MARK.len());
            }
        }
        let sheets = if is_workbook {
            workbook::sheets_as_text(&bytes)
        } else {
            decode(bytes).map(|text| vec![text]).map_err(String::from)
        };
        Ok(Self {
            sheets: sheets.map_err(|why| format!("{origin}: {why}"))?,
            origin,
            is_workbook,
        })
    }

    #[cfg(test)]
    pub(crate) fn text(origin: &str, text: &str) -> Self {
        Self {
            origin: origin.into(),
            sheets: vec![text.into()],
            is_workbook: false,
        }
    }

    /// The one sheet that has the required columns.
    pub(super) fn table(&self, required: &[&str], optional: &[&str]) -> Result<Table<'_>> {
        let mut found: Vec<_> = self
            .sheets
            .iter()
            .map(|text| Table::find(&self.origin, text, self.is_workbook, required, optional))
            .collect();
        if found.iter().flatten().count() > 1 {
            return Err(format!(
                "{}: more than one of its sheets has such a table. Save a copy with only the one that is meant.",
                self.origin
            )
            .into());
        }
        found.sort_by_key(Result::is_err);
        found
            .into_iter()
            .next()
            .unwrap_or_else(|| Table::find(&self.origin, "", false, required, optional))
    }
}
