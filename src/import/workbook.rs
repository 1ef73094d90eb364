//! An Excel workbook's sheets as CSV text, so that one reader serves both.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use crate::formula_guard::guard;

const LARGEST_UNPACKED_MB: u64 = 200;
/// The two hold each sheet's text to a sane size, wherever its cells lie.
const MOST_ROWS: u32 = 1_048_576;
const MOST_COLUMNS: u32 = 16_384;

/// Each visible sheet. Row numbers are kept.
pub(super) fn sheets_as_text(bytes: &[u8]) -> Result<Vec<String>, String> {
    let unreadable =
        || "it is not an Excel workbook, or is damaged. Use Save As to make an .xlsx or CSV file of it.".to_owned();
    let too_large = || format!("unpacked, it is larger than the limit of {LARGEST_UNPACKED_MB} MB. Save it as CSV.");
    let mut room = LARGEST_UNPACKED_MB * 1_000_000;
    if unpacked_bytes(bytes, room).ok_or_else(unreadable)? > room {
        return Err(too_large());
    }
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(|_| unreadable())?;
    let shown = book
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    let mut sheets = Vec::new();
    for name in shown.map(|sheet| sheet.name.clone()).collect::<Vec<_>>() {
        let mut cells = book.worksheet_cells_reader(&name).map_err(|_| unreadable())?;
        let (mut text, mut at) = (String::new(), (0, 0));
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(|_| unreadable())? {
            let pattern = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
            let (shown, (row, column)) =
                (shown_as(cell.get_value(), pattern.map_or("", |pattern| &pattern.format_code)), cell.get_position());
            if shown.is_empty() {
                continue;
            }
            if (row, column) < at || row >= MOST_ROWS || column >= MOST_COLUMNS {
                return Err(unreadable());
            }
            // Even an empty row gets a separator, so that it is counted.
            text += &",\n".repeat((row - at.0) as usize);
            text += &",".repeat((column - if row > at.0 { 0 } else { at.1 }) as usize);
            text += &format!("\"{}\"", shown.replace('"', "\"\"").replace("\r\n", "\n").replace(['\r', '\0'], "\n"));
            at = (row, column);
            if text.len() as u64 > room {
                return Err(too_large());
            }
        }
        room -= text.len() as u64;
        sheets.push(text);
    }
    Ok(sheets)
}

/// Counted by unpacking, since the sizes that an archive states may be false. It stops just past `most`.
fn unpacked_bytes(bytes: &[u8], most: u64) -> Option<u64> {
    let (mut archive, mut total) = (zip::ZipArchive::new(Cursor::new(bytes)).ok()?, 0);
    for index in 0..archive.len() {
        total += io::copy(&mut archive.by_index(index).ok()?.take(most + 1 - total), &mut io::sink()).ok()?;
    }
    Some(total)
}

/// `pattern` is the cell's number format.
fn shown_as(value: &DataRef<'_>, pattern: &str) -> String {
    let number = match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => return guard(text).into(),
        DataRef::SharedString(text) => return guard(text).into(),
        DataRef::Bool(flag) => return u8::from(*flag).to_string(),
        DataRef::Error(error) => return error.to_string(),
        DataRef::Empty => return String::new(),
        DataRef::DateTime(moment) if moment.is_datetime() && (0.0..3e6).contains(&moment.as_f64()) => {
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
    match (literal.filter(|literal| !literal.contains(['"', '#', '0', ';'])), number.to_string()) {
        (Some(literal), digits) if digits.bytes().all(|digit| digit.is_ascii_digit()) => {
            format!("{literal}{digits:0>width$}", width = (pattern.len() - prefix.len()).min(64))
        }
        // With exactly three decimals, the point could be taken for a thousands mark.
        (_, digits) if digits.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3) => digits + "0",
        (_, digits) => digits,
    }
}
