//! The formats in which tables are exported, and what each can hold.

use hanoi_core::named_enum;

use super::tables::Table;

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

const SPSS_KEYWORDS: &[&str] = &[
    "all", "and", "by", "eq", "ge", "gt", "le", "lt", "ne", "not", "or", "with",
];
const STATA_KEYWORDS: &[&str] = &[
    "byte", "double", "float", "if", "in", "int", "long", "strl", "using", "with",
];
/// Columns to which BIDS gives a meaning of its own, and which a study's field might be called.
const BIDS_COLUMNS: &[&str] = &[
    "participant_id",
    "age",
    "species",
    "strain",
    "strain_rrid",
    "acq_time",
    "pathology",
];

impl Format {
    pub(crate) fn has_table(self, table: Table) -> bool {
        match self {
            Self::Bids => table != Table::Codebook,
            Self::Redcap => matches!(table, Table::Trials | Table::Sessions | Table::Wide),
            _ => true,
        }
    }

    /// The codes that would give the same record or folder as this one. Other formats have none.
    pub(crate) fn codes_with_same_label(self, code: &str) -> Vec<String> {
        match self {
            Self::Bids => {
                let bare = code.strip_prefix("sub-").unwrap_or(code);
                vec![bare.into(), format!("sub-{bare}")]
            }
            Self::Redcap => vec![code.into()],
            _ => Vec::new(),
        }
    }

    /// Whether one cell can hold this text.
    pub(super) fn can_hold(self, text: &str) -> bool {
        /// SPSS counts bytes, and Excel UTF-16 code units.
        const LONGEST: usize = 32_767;
        match self {
            Self::Sav => text.len() <= LONGEST,
            Self::Xlsx => text.encode_utf16().count() <= LONGEST,
            _ => true,
        }
    }

    /// Whether Excel, opening a file of this format, would change the text, as it makes 7 of `007`.
    pub(crate) fn lets_excel_change(self, text: &str) -> bool {
        matches!(self, Self::CsvExcel | Self::CsvExcelEu)
            && text
                .parse::<f64>()
                .is_ok_and(|number| number.to_string() != text)
    }

    /// The name itself, or a substitute where the format reserves that word.
    pub(super) fn allowed_column_name(self, name: &str) -> String {
        match (self, name) {
            (Self::Sav, "to") => "to_peg".into(),
            (Self::Bids, "session_id") => "session_uid".into(),
            _ if self.is_reserved(name) => format!("{name}_var"),
            _ => name.into(),
        }
    }

    fn is_reserved(self, name: &str) -> bool {
        match self {
            Self::Sav => SPSS_KEYWORDS.contains(&name),
            Self::Dta => STATA_KEYWORDS.contains(&name) || is_stata_text_type(name),
            Self::Bids => BIDS_COLUMNS.contains(&name),
            _ => false,
        }
    }
}

/// Such as `str20`.
fn is_stata_text_type(name: &str) -> bool {
    name.strip_prefix("str")
        .is_some_and(|width| width.parse::<u32>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reserved_word_is_replaced_only_in_the_format_that_reserves_it() {
        assert_eq!(Format::Sav.allowed_column_name("to"), "to_peg");
        assert_eq!(Format::Sav.allowed_column_name("by"), "by_var");
        assert_eq!(Format::Dta.allowed_column_name("str20"), "str20_var");
        assert_eq!(Format::Bids.allowed_column_name("age"), "age_var");
        assert_eq!(Format::Csv.allowed_column_name("to"), "to");
    }
}
