//! A file that holds a table: delimited text in any usual encoding, or a workbook.

use std::path::{Path, PathBuf};

use super::{MAX_HEADER_ROW, Sheet, large_text, workbook};
use crate::error::{ImportError, Result};
use crate::files::MEGABYTE;
use crate::formats::encoding::TextEncoding;
use crate::formats::text::{OLD_OFFICE_MAGIC, ZIP_MAGIC, decode, read_bytes};

/// For a workbook, and for text that is not UTF-8. Decoding can triple the size of such text.
const MAX_CONVERTED_MB: u64 = 100;

#[derive(Clone, Copy)]
pub(crate) struct FileLimits {
    pub(crate) size_mb: u64,
    /// Under the header.
    pub(crate) rows: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FileKind {
    Text {
        encoding: TextEncoding,
        has_stray_bytes: bool,
        is_overruled_utf8: bool,
    },
    Xlsx,
    Xls,
    Ods,
}

pub(crate) struct TableFile {
    /// What messages call the file.
    name: String,
    /// Where it was read from, if from a file.
    path: Option<PathBuf>,
    pub(in crate::formats::import) limits: FileLimits,
    pub(in crate::formats::import) kind: FileKind,
    /// There is at least one.
    pub(in crate::formats::import) sheets: Vec<Sheet>,
    pub(in crate::formats::import) hidden_sheets: Vec<String>,
}

impl TableFile {
    /// Without an `encoding`, that of a text file is detected.
    pub(crate) fn read(
        path: &Path,
        limits: FileLimits,
        encoding: Option<TextEncoding>,
    ) -> Result<Self> {
        let name = path.to_string_lossy();
        let mut file = if encoding.is_none_or(|stated| stated == TextEncoding::UTF_8)
            && let Some((first, remainder)) = large_text::split(path, limits.size_mb * MEGABYTE)
        {
            let kind = FileKind::Text {
                encoding: TextEncoding::UTF_8,
                has_stray_bytes: false,
                is_overruled_utf8: false,
            };
            Self::new(
                &name,
                limits,
                kind,
                vec![Sheet::of_large_text(&name, first, remainder)],
            )
        } else {
            Self::from_bytes(&name, read_bytes(path, limits.size_mb)?, limits, encoding)?
        };
        file.path = Some(path.into());
        Ok(file)
    }

    pub(crate) fn from_bytes(
        name: &str,
        bytes: Vec<u8>,
        limits: FileLimits,
        encoding: Option<TextEncoding>,
    ) -> Result<Self, ImportError> {
        let file = name.to_owned();
        let is_workbook = bytes.starts_with(ZIP_MAGIC) || bytes.starts_with(OLD_OFFICE_MAGIC);
        if bytes.len() as u64 > MAX_CONVERTED_MB * MEGABYTE && (is_workbook || !is_utf8(&bytes)) {
            let limit_mb = MAX_CONVERTED_MB;
            return Err(ImportError::TooLargeToConvert { file, limit_mb });
        }
        if is_workbook {
            return Self::from_workbook(name, &bytes, limits);
        }
        let decoded =
            decode(bytes, encoding).map_err(|cause| ImportError::NotText { file, cause })?;
        let kind = FileKind::Text {
            encoding: decoded.encoding,
            has_stray_bytes: decoded.has_stray_bytes,
            is_overruled_utf8: decoded.is_overruled_utf8,
        };
        Ok(Self::new(
            name,
            limits,
            kind,
            vec![Sheet::of_text(name, decoded.text)],
        ))
    }

    fn from_workbook(name: &str, bytes: &[u8], limits: FileLimits) -> Result<Self, ImportError> {
        let max_rows = limits.rows + MAX_HEADER_ROW;
        let read = workbook::read(name, bytes, workbook::MAX_UNPACKED_MB, max_rows);
        let mut workbook = read.map_err(|cause| {
            let file = name.into();
            ImportError::Workbook { file, cause }
        })?;
        if workbook.sheets.is_empty() {
            // Without a visible cell, a workbook is refused as an empty file is.
            workbook.sheets.push(Sheet::of_text(name, String::new()));
        }
        Ok(Self {
            hidden_sheets: workbook.hidden_sheets,
            ..Self::new(name, limits, workbook.kind, workbook.sheets)
        })
    }

    fn new(name: &str, limits: FileLimits, kind: FileKind, sheets: Vec<Sheet>) -> Self {
        Self {
            name: name.into(),
            path: None,
            limits,
            kind,
            sheets,
            hidden_sheets: Vec::new(),
        }
    }

    /// The workbook's sheet of this name, or else the CSV file of this name in the same folder.
    pub(in crate::formats::import) fn companion(
        &self,
        name: &str,
        limits: FileLimits,
        encoding: Option<TextEncoding>,
    ) -> Result<Option<Self>> {
        if let Some(sheet) = self.sheets.iter().find(|sheet| sheet.name() == Some(name)) {
            return Ok(Some(Self::new(
                &self.name,
                limits,
                self.kind,
                vec![sheet.clone()],
            )));
        }
        let beside = self
            .path
            .as_ref()
            .map(|path| path.with_file_name(format!("{name}.csv")));
        match beside {
            Some(path) if path.is_file() => Self::read(&path, limits, encoding).map(Some),
            _ => Ok(None),
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The file's name without its folder or its extension.
    pub(in crate::formats::import) fn stem(&self) -> String {
        let stem = Path::new(&self.name).file_stem().unwrap_or_default();
        stem.to_string_lossy().into()
    }
}

fn is_utf8(bytes: &[u8]) -> bool {
    // Latin text in UTF-16 is also valid UTF-8, but has a zero in each pair of bytes.
    let is_utf16 = bytes.iter().take(2).any(|&byte| byte == 0);
    !is_utf16 && str::from_utf8(bytes).is_ok()
}
