//! The formats. Each takes the same rows, and the same headings.

mod bids;
mod delimited;
mod dta;
mod redcap;
mod sav;
mod spool;
mod workbook;

use std::io;

pub(super) use delimited::{Dialect, Sheet};

use super::column::Cell;
use super::folder::Staging;
use super::tables::{Layout, Table};
use crate::research::study::{Participant, SessionInfo};
use hanoi_core::named_enum;

named_enum! {
    Format {
        Csv = "csv",
        CsvExcel = "csv-excel",
        CsvExcelEu = "csv-excel-eu",
        Xlsx = "xlsx",
        Sav = "sav",
        Dta = "dta",
        Bids = "bids",
        Redcap = "redcap",
    }
}

/// Takes, for each participant: the trials and moves of each session, a row for each session, and
/// then their wide row. The codebook comes last.
pub(super) trait Sink {
    fn begin_participant(&mut self, _: &Participant) {}

    fn begin_session(&mut self, _: &SessionInfo) -> io::Result<()> {
        Ok(())
    }

    fn row(&mut self, table: Table, cells: &[Cell<'_>]) -> io::Result<()>;

    fn finish(self: Box<Self>) -> io::Result<()>;
}

impl Format {
    pub(super) fn sink<'a>(
        self,
        staging: &'a Staging,
        layout: &'a Layout,
    ) -> io::Result<Box<dyn Sink + 'a>> {
        Ok(match self {
            Self::Csv => Box::new(delimited::Tables::new(staging, layout, Dialect::PLAIN)?),
            Self::CsvExcel => Box::new(delimited::Tables::new(staging, layout, Dialect::EXCEL)?),
            Self::CsvExcelEu => {
                Box::new(delimited::Tables::new(staging, layout, Dialect::EXCEL_EU)?)
            }
            Self::Xlsx => Box::new(workbook::Workbook::new(staging, layout)?),
            Self::Sav => Box::new(spool::Spools::new(staging, layout, sav::write)?),
            Self::Dta => Box::new(spool::Spools::new(staging, layout, dta::write)?),
            Self::Bids => Box::new(bids::Dataset::new(staging, layout)?),
            Self::Redcap => Box::new(redcap::Project::new(staging, layout)?),
        })
    }

    pub(super) fn has(self, table: Table) -> bool {
        match self {
            Self::Bids => table != Table::Codebook,
            Self::Redcap => !matches!(table, Table::Codebook | Table::Moves | Table::Reactions),
            _ => true,
        }
    }

    /// A column's name, or what stands for it where the package reserves that word.
    pub(super) fn allowed_name(self, name: &str) -> String {
        const SPSS: &[&str] = &[
            "all", "and", "by", "eq", "ge", "gt", "le", "lt", "ne", "not", "or", "with",
        ];
        const STATA: &[&str] = &[
            "byte", "double", "float", "if", "in", "int", "long", "strl", "using", "with",
        ];
        let is_stata_type = || {
            name.strip_prefix("str")
                .is_some_and(|width| width.parse::<u32>().is_ok())
        };
        match (self, name) {
            (Self::Sav, "to") => "to_peg".into(),
            (Self::Bids, "session_id") => "session_uid".into(),
            (Self::Sav, _) if SPSS.contains(&name) => format!("{name}_var"),
            (Self::Dta, _) if STATA.contains(&name) || is_stata_type() => format!("{name}_var"),
            (Self::Bids, _) if bids::RESERVED.contains(&name) => format!("{name}_var"),
            _ => name.into(),
        }
    }
}

/// The longest start of `text` that has at most this many bytes.
fn cut(text: &str, most_bytes: usize) -> &str {
    &text[..text.floor_char_boundary(most_bytes)]
}

/// `bytes`, filled up to `length`.
fn padded(bytes: &[u8], length: usize, filler: u8) -> Vec<u8> {
    let mut padded = bytes.to_vec();
    padded.resize(length, filler);
    padded
}
