//! An Excel workbook's sheets as CSV text, so that one reader serves both.

use std::io::{self, Cursor, Read};
use std::panic;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::table::LONGEST_ROW_BYTES;
use crate::files::MEGABYTE;
use crate::formats::formula_guard::guard;
use hanoi_core::text::quoted;

const LARGEST_UNPACKED_MB: u64 = 200;
/// The two hold each sheet's text to a sane size, wherever its cells lie.
const MOST_ROWS: u32 = 1_048_576;
const MOST_COLUMNS: u32 = 16_384;
/// Each format takes many times its size in memory.
const LARGEST_STYLES_MB: u64 = 5;
const MOST_SHEETS: usize = 100;

fn unreadable() -> String {
    "it is not an Excel workbook, or is damaged. Use Save As to make an .xlsx or CSV file of it."
        .into()
}

/// Each visible sheet. Row numbers are kept.
pub(super) fn sheets_as_text(bytes: &[u8]) -> Result<Vec<String>, String> {
    // Calamine panics at some damage, such as a cell's address that overflows.
    panic::catch_unwind(|| read_sheets(bytes, LARGEST_UNPACKED_MB))
        .unwrap_or_else(|_| Err(unreadable()))
}

pub(super) fn read_sheets(bytes: &[u8], largest_mb: u64) -> Result<Vec<String>, String> {
    check_unpacked_size(bytes, largest_mb)?;
    let mut room_bytes = largest_mb * MEGABYTE;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(|_| unreadable())?;
    let shown = book.sheets_metadata().iter().filter(|sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
    });
    let (names, mut sheets) = (
        shown.map(|sheet| sheet.name.clone()).collect::<Vec<_>>(),
        Vec::new(),
    );
    if names.len() > MOST_SHEETS {
        return Err(format!(
            "it has more than the limit of {MOST_SHEETS} sheets. Save a copy with only the one that is meant."
        ));
    }
    for name in names {
        let mut cells = book
            .worksheet_cells_reader(&name)
            .map_err(|_| unreadable())?;
        let (mut text, mut at) = (String::new(), (0, 0));
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(|_| unreadable())? {
            let pattern = cells
                .styles()
                .get(style)
                .and_then(|style| style.number_format.as_ref());
            let (shown, (row, column)) = (
                shown_as(
                    cell.get_value(),
                    pattern.map_or("", |pattern| &pattern.format_code),
                ),
                cell.get_position(),
            );
            if shown.is_empty() {
                continue;
            }
            if (row, column) < at
                || row >= MOST_ROWS
                || column >= MOST_COLUMNS
                || shown.len() > LONGEST_ROW_BYTES
            {
                return Err(unreadable());
            }
            // Even an empty row gets a separator, so that it is counted.
            text += &",\n".repeat((row - at.0) as usize);
            text += &",".repeat((column - if row > at.0 { 0 } else { at.1 }) as usize);
            text += &format!(
                "\"{}\"",
                shown
                    .replace('"', "\"\"")
                    .replace("\r\n", "\n")
                    .replace(['\r', '\0'], "\n")
            );
            at = (row, column);
            if text.len() as u64 > room_bytes {
                return Err(format!(
                    "at row {} of the sheet {}, its cells and the gaps between them pass the limit of {largest_mb} MB. \
                     Copy the table alone to a new workbook, or save it as CSV.",
                    row + 1,
                    quoted(&name)
                ));
            }
        }
        room_bytes -= text.len() as u64;
        sheets.push(text);
    }
    Ok(sheets)
}

/// Counts by unpacking, since the sizes that an archive states may be false.
fn check_unpacked_size(bytes: &[u8], largest_mb: u64) -> Result<(), String> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| unreadable())?;
    let mut room_bytes = largest_mb * MEGABYTE;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|_| unreadable())?;
        let is_styles = part
            .name_raw()
            .to_ascii_lowercase()
            .ends_with(b"styles.xml");
        let size_bytes =
            io::copy(&mut part.take(room_bytes + 1), &mut io::sink()).map_err(|_| unreadable())?;
        room_bytes = room_bytes.checked_sub(size_bytes).ok_or_else(|| {
            format!("unpacked, it is larger than the limit of {largest_mb} MB. Save it as CSV.")
        })?;
        if is_styles && size_bytes > LARGEST_STYLES_MB * MEGABYTE {
            return Err(format!(
                "its cell formats take more than the limit of {LARGEST_STYLES_MB} MB. Save it as CSV."
            ));
        }
    }
    Ok(())
}

/// `pattern` is the cell's number format.
fn shown_as(value: &DataRef<'_>, pattern: &str) -> String {
    let number = match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            return guard(text).into();
        }
        DataRef::SharedString(text) => return guard(text).into(),
        DataRef::Bool(flag) => return u8::from(*flag).to_string(),
        DataRef::Error(error) => return error.to_string(),
        DataRef::Empty => return String::new(),
        DataRef::DateTime(moment)
            if moment.is_datetime() && (0.0..3e6).contains(&moment.as_f64()) =>
        {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            let time = if (hour, minute, second) == (0, 0, 0) {
                String::new()
            } else {
                format!(" {hour:02}:{minute:02}:{second:02}")
            };
            return format!("{year:04}-{month:02}-{day:02}{time}");
        }
        DataRef::DateTime(moment) => moment.as_f64(),
        DataRef::Int(number) => *number as f64,
        DataRef::Float(number) => *number,
    };
    // Excel shows 7 as 007 or P007 with the formats 000 and "P"000, and that is the code that was meant.
    let prefix = pattern.trim_end_matches('0');
    let literal = prefix
        .strip_prefix('\\')
        .or_else(|| prefix.strip_prefix('"')?.strip_suffix('"'))
        .or(prefix.is_empty().then_some(""));
    match (
        literal.filter(|literal| !literal.contains(['"', '#', '0', ';'])),
        number.to_string(),
    ) {
        (Some(literal), digits) if digits.bytes().all(|digit| digit.is_ascii_digit()) => {
            format!(
                "{literal}{digits:0>width$}",
                width = (pattern.len() - prefix.len()).min(64)
            )
        }
        // With exactly three decimals, the point could be taken for a thousands mark.
        (_, digits)
            if digits
                .split_once('.')
                .is_some_and(|(_, decimals)| decimals.len() == 3) =>
        {
            digits + "0"
        }
        (_, digits) => digits,
    }
}
