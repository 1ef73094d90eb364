//! Why a file cannot be read as a table, whatever its cells mean.

use super::Excerpt;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum WorkbookFault {
    #[error(
        "it is not an Excel workbook, or is damaged. Use Save As to make an .xlsx or CSV file of \
         it."
    )]
    Damaged,
    #[error("unpacked, it is larger than the limit of {limit_mb} MB. Save it as CSV.")]
    TooLargeUnpacked { limit_mb: u64 },
    #[error("its cell formats take more than the limit of {limit_mb} MB. Save it as CSV.")]
    StylesTooLarge { limit_mb: u64 },
    #[error(
        "it has more than the limit of {limit} sheets. Save a copy with only the one that is \
         meant."
    )]
    TooManySheets { limit: usize },
    #[error(
        "at row {row} of the sheet {sheet}, its cells and the gaps between them pass the limit of \
         {limit_mb} MB. Copy the table alone to a new workbook, or save it as CSV."
    )]
    CellsTooLarge {
        sheet: Excerpt,
        row: u32,
        limit_mb: u64,
    },
}

/// `required` lists each required column by all the headings that it may have.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum HeaderFault {
    #[error("no header row was found. {}", header_advice(required))]
    NotFound { required: Vec<Vec<String>> },
    #[error(
        "the header has no column {}.{} {}",
        missing.join(", "),
        misspelling_hint(misspelt.as_ref(), missing),
        header_advice(required)
    )]
    MissingColumns {
        missing: Vec<String>,
        /// A heading that resembles the first missing column.
        misspelt: Option<Excerpt>,
        required: Vec<Vec<String>>,
    },
    #[error(
        "the header has more than the limit of {limit} columns. Remove those that are not needed."
    )]
    TooManyColumns { limit: usize },
    #[error("columns {first} and {second} are both named {name}. Remove or rename one.")]
    RepeatedHeading {
        first: usize,
        second: usize,
        name: String,
    },
    #[error("columns {first} and {second} could both be {name}. Remove or rename one.")]
    AmbiguousHeadings {
        first: usize,
        second: usize,
        name: String,
    },
    #[error("the column {heading} is not known. Did you mean {suggestion}? Rename or remove it.")]
    MisspeltHeading {
        heading: Excerpt,
        suggestion: String,
    },
}

fn header_advice(required: &[Vec<String>]) -> String {
    let noun = if required.len() == 1 {
        "column"
    } else {
        "columns"
    };
    let columns: Vec<String> = required.iter().map(|names| names.join(" or ")).collect();
    format!(
        "The first row must name the {noun} {}, separated by commas, semicolons or tabs.",
        columns.join(", ")
    )
}

fn misspelling_hint(misspelt: Option<&Excerpt>, missing: &[String]) -> String {
    match (misspelt, missing.first()) {
        (Some(heading), Some(name)) => format!(" Is {heading} meant to be {name}?"),
        _ => String::new(),
    }
}

/// Why a row's cells cannot be lined up with the header. Each message follows "line 4".
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum ShapeFault {
    #[error(
        "has curly quotes, which word processors put in, around a cell that holds the separator. \
         Type straight ones (\")."
    )]
    CurlyQuotes,
    #[error(
        "has {cell_count} cells, but the header has {column_count} columns. Put quotes around any \
         cell that holds the separator, such as a decimal comma or a list of routes."
    )]
    TooManyCells {
        cell_count: usize,
        column_count: usize,
    },
    #[error("opens a quote that swallows the rows after it. Close or remove the quote.")]
    UnclosedQuote,
}

/// What a limit on a file's size counts.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Quantity {
    #[error("rows")]
    Rows,
    #[error("trials")]
    Trials,
    #[error("bytes of its trials' names, routes and costs")]
    TrialTextBytes,
    #[error("cells in the columns of the study's fields")]
    FieldCells,
}
