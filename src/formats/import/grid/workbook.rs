//! An Excel workbook's sheets as CSV text, so that one reader serves both kinds of file.

use std::io::{self, Cursor, Read};
use std::iter::repeat_n;

use calamine::{Reader, SheetType, SheetVisible, Xlsx};

use super::MAX_ROW_BYTES;
use super::workbook_cell::cell_text;
use crate::error::import::WorkbookFault;
use crate::error::panic;
use crate::files::MEGABYTE;

pub(super) const MAX_UNPACKED_MB: u64 = 200;
/// Each cell format takes many times its size in memory.
const MAX_STYLES_MB: u64 = 5;
const MAX_SHEETS: usize = 100;
// Excel's own limits. They bound the gap that one distant cell can leave.
const MAX_ROWS: u32 = 1_048_576;
const MAX_COLUMNS: u32 = 16_384;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(crate) struct ConvertedSheet {
    pub(super) name: String,
    /// Each record has the number that its row has in the sheet.
    pub(super) csv: String,
}

/// Converts each visible sheet. `limit_mb` bounds both the unpacked workbook and all the text.
pub(crate) fn read_sheets(
    bytes: &[u8],
    limit_mb: u64,
) -> Result<Vec<ConvertedSheet>, WorkbookFault> {
    // Calamine panics at some kinds of damage, such as a cell address that overflows.
    panic::catch(|| convert_sheets(bytes, limit_mb)).map_err(damaged)?
}

/// The libraries' messages describe XML and zip internals, which do not help the user.
fn damaged<E>(_cause: E) -> WorkbookFault {
    WorkbookFault::Damaged
}

fn convert_sheets(bytes: &[u8], limit_mb: u64) -> Result<Vec<ConvertedSheet>, WorkbookFault> {
    check_unpacked_size(bytes, limit_mb)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let names = visible_sheet_names(&workbook);
    if names.len() > MAX_SHEETS {
        return Err(WorkbookFault::TooManySheets { limit: MAX_SHEETS });
    }
    let mut sheets = Vec::new();
    let mut used_bytes = 0;
    for name in names {
        let csv = sheet_as_csv(&mut workbook, &name, used_bytes, limit_mb)?;
        used_bytes += csv.len();
        sheets.push(ConvertedSheet { name, csv });
    }
    Ok(sheets)
}

/// Measures by unpacking, because the sizes that an archive states may be false.
fn check_unpacked_size(bytes: &[u8], limit_mb: u64) -> Result<(), WorkbookFault> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut remaining_bytes = limit_mb * MEGABYTE;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let is_styles = part
            .name_raw()
            .to_ascii_lowercase()
            .ends_with(b"styles.xml");
        let mut limited_part = part.take(remaining_bytes + 1);
        let size_bytes = io::copy(&mut limited_part, &mut io::sink()).map_err(damaged)?;
        if size_bytes > remaining_bytes {
            return Err(WorkbookFault::TooLargeUnpacked { limit_mb });
        }
        if is_styles && size_bytes > MAX_STYLES_MB * MEGABYTE {
            let limit_mb = MAX_STYLES_MB;
            return Err(WorkbookFault::StylesTooLarge { limit_mb });
        }
        remaining_bytes -= size_bytes;
    }
    Ok(())
}

fn visible_sheet_names(workbook: &Workbook<'_>) -> Vec<String> {
    let sheets = workbook.sheets_metadata().iter();
    sheets
        .filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet)
        .map(|sheet| sheet.name.clone())
        .collect()
}

/// `used_bytes` is the size of the earlier sheets' text, which counts towards the limit.
fn sheet_as_csv(
    workbook: &mut Workbook<'_>,
    name: &str,
    used_bytes: usize,
    limit_mb: u64,
) -> Result<String, WorkbookFault> {
    let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let mut csv = SparseCsv::default();
    while let Some((cell, style_id)) = cells.next_cell_with_style_id().map_err(damaged)? {
        let style = cells.styles().get(style_id);
        let number_format = style.and_then(|style| style.number_format.as_ref());
        let format_code = number_format.map_or("", |format| &format.format_code);
        let text = cell_text(cell.get_value(), format_code);
        if text.is_empty() {
            continue;
        }
        let (row, column) = cell.get_position();
        csv.push(Position { row, column }, &text)?;
        if (used_bytes + csv.text.len()) as u64 > limit_mb * MEGABYTE {
            return Err(WorkbookFault::CellsTooLarge {
                sheet: name.into(),
                row: row + 1,
                limit_mb,
            });
        }
    }
    Ok(csv.text)
}

/// Both count from 0. Positions are ordered as cells are read: by row, and then by column.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Position {
    row: u32,
    column: u32,
}

/// CSV text that is built from only those cells that have text.
#[derive(Default)]
struct SparseCsv {
    text: String,
    last: Position,
}

impl SparseCsv {
    fn push(&mut self, position: Position, cell: &str) -> Result<(), WorkbookFault> {
        let is_in_sheet = position.row < MAX_ROWS && position.column < MAX_COLUMNS;
        if !is_in_sheet || position < self.last || cell.len() > MAX_ROW_BYTES {
            return Err(WorkbookFault::Damaged);
        }
        let row_gap = position.row - self.last.row;
        let column_gap = if row_gap > 0 {
            position.column
        } else {
            position.column - self.last.column
        };
        // Even an empty row gets a comma, because the CSV reader does not count empty lines.
        self.text.extend(repeat_n(",\n", row_gap as usize));
        self.text.extend(repeat_n(',', column_gap as usize));
        let escaped = cell
            .replace('"', "\"\"")
            .replace("\r\n", "\n")
            .replace(['\r', '\0'], "\n");
        self.text.extend(["\"", &escaped, "\""]);
        self.last = position;
        Ok(())
    }
}
