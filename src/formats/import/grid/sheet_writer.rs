//! Writing a workbook's cells as the text of a `Sheet`.

use std::collections::{BTreeMap, HashMap};
use std::iter::repeat_n;
use std::rc::Rc;
use std::sync::Arc;

use calamine::Dimensions;

use super::{MAX_ROW_BYTES, Sheet};
use crate::error::import::{Origin, WorkbookFault};

// Excel's own limits. They bound the gap that one distant cell can leave.
const MAX_ROWS: u32 = 1_048_576;
const MAX_COLUMNS: u32 = 16_384;
const MAX_MERGED_CELLS: u64 = 1_000_000;

/// The row and then the column, both from 0, as calamine gives them. Cells come in this order.
pub(super) type Position = (u32, u32);

/// What the sheets that are still to be converted may take.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub(super) bytes: usize,
    /// For the message.
    pub(super) limit_mb: u64,
    /// For each sheet. Rows without text are not counted.
    pub(super) rows: usize,
}

pub(super) struct SheetWriter {
    origin: Origin,
    allowance: Allowance,
    text: String,
    last: Position,
    width: u32,
    row_count: usize,
    /// Each merged region, by its first cell.
    merged_regions: HashMap<Position, Dimensions>,
    merged_cell_count: u64,
    /// The cells further on that show the text of a merged region's first cell.
    covered_cells: BTreeMap<Position, Rc<str>>,
}

impl SheetWriter {
    pub(super) fn new(origin: Origin, merged_regions: &[Dimensions], allowance: Allowance) -> Self {
        let by_first_cell = merged_regions.iter().map(|region| (region.start, *region));
        Self {
            origin,
            allowance,
            text: String::new(),
            last: (0, 0),
            width: 0,
            row_count: 0,
            merged_regions: by_first_cell.collect(),
            merged_cell_count: 0,
            covered_cells: BTreeMap::new(),
        }
    }

    /// Such a sheet will be refused if it is used, so there is no need to read on.
    pub(super) fn has_too_many_rows(&self) -> bool {
        self.row_count > self.allowance.rows
    }

    pub(super) fn push(&mut self, position: Position, cell: &str) -> Result<(), WorkbookFault> {
        // A merged region hides whatever its other cells hold.
        if cell.is_empty() || self.covered_cells.contains_key(&position) {
            return Ok(());
        }
        self.write_covered_cells_before(position)?;
        self.write(position, cell)?;
        match self.merged_regions.remove(&position) {
            Some(region) => self.cover(region, cell),
            None => Ok(()),
        }
    }

    pub(super) fn finish(mut self) -> Result<Sheet, WorkbookFault> {
        self.write_covered_cells_before((u32::MAX, u32::MAX))?;
        Ok(Sheet {
            is_cut_off: self.has_too_many_rows(),
            origin: Arc::new(self.origin),
            text: self.text,
            remainder: None,
            has_escaped_quotes: false,
            width: self.width as usize,
        })
    }

    fn cover(&mut self, region: Dimensions, cell: &str) -> Result<(), WorkbookFault> {
        let (first_row, first_column) = region.start;
        let (last_row, last_column) = region.end;
        let cell: Rc<str> = cell.into();
        for row in first_row..=last_row.min(MAX_ROWS) {
            for column in first_column..=last_column {
                self.merged_cell_count += 1;
                if self.merged_cell_count > MAX_MERGED_CELLS {
                    let limit = MAX_MERGED_CELLS;
                    return Err(WorkbookFault::TooManyMergedCells { limit });
                }
                self.covered_cells.insert((row, column), cell.clone());
            }
        }
        self.covered_cells.remove(&region.start);
        Ok(())
    }

    fn write_covered_cells_before(&mut self, end: Position) -> Result<(), WorkbookFault> {
        while let Some(next) = self.covered_cells.first_entry()
            && *next.key() < end
        {
            let (position, cell) = next.remove_entry();
            self.write(position, &cell)?;
        }
        Ok(())
    }

    fn write(&mut self, position: Position, cell: &str) -> Result<(), WorkbookFault> {
        let (row, column) = position;
        let (last_row, last_column) = self.last;
        let is_in_sheet = row < MAX_ROWS && column < MAX_COLUMNS;
        let is_in_order = self.text.is_empty() || position > self.last;
        if !is_in_sheet || !is_in_order || cell.len() > MAX_ROW_BYTES {
            return Err(WorkbookFault::Damaged);
        }
        let column_gap = if row > last_row {
            self.row_count += 1;
            column
        } else {
            column - last_column
        };
        // Even an empty row gets a comma, because the CSV reader does not count empty lines.
        self.text.extend(repeat_n(",\n", (row - last_row) as usize));
        self.text.extend(repeat_n(',', column_gap as usize));
        self.text.extend(["\"", &cell.replace('"', "\"\""), "\""]);
        self.last = position;
        self.width = self.width.max(column + 1);
        if self.text.len() > self.allowance.bytes {
            return Err(WorkbookFault::CellsTooLarge {
                sheet: self.origin.sheet.as_deref().unwrap_or_default().into(),
                row: row + 1,
                limit_mb: self.allowance.limit_mb,
            });
        }
        Ok(())
    }
}
