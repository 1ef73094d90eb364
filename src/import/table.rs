//! A delimited table as people save one: any usual separator, padding, a title above the header.

use std::collections::HashMap;

use csv::StringRecord;

use crate::error::Result;
use crate::formula_guard::unguard;
use crate::named::{closest, quoted};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down the header may be.
const MOST_TITLE_LINES: usize = 50;

pub(super) struct Table<'a> {
    origin: &'a str,
    /// From the header on.
    text: &'a str,
    lines_above: u64,
    pub(super) separator: u8,
    header: Vec<String>,
    places: HashMap<&'static str, usize>,
}

pub(super) struct Row<'t> {
    table: &'t Table<'t>,
    record: &'t StringRecord,
    pub(super) line: u64,
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// A cell without padding, visible or not.
fn trimmed(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}'))
}

/// `Pickup (ms)`, `PickupMs` and `pickup_ms` are the same heading.
fn heading_key(cell: &str) -> String {
    cell.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl<'a> Table<'a> {
    /// Finds the header: the first line, by any separator, that has the most required columns.
    pub(super) fn find(
        origin: &'a str,
        text: &'a str,
        required: &[&'static str],
        optional: &[&'static str],
    ) -> Result<Self> {
        let mut best: Option<(usize, Self)> = None;
        let mut offset = 0;
        for (line, lines_above) in text.split_inclusive('\n').take(MOST_TITLE_LINES).zip(0..) {
            for separator in SEPARATORS {
                let cells = reader(line, separator).records().next().and_then(Result::ok).unwrap_or_default();
                let header: Vec<String> = cells.iter().map(heading_key).collect();
                let found = required.iter().filter(|name| header.contains(&heading_key(name))).count();
                if found > best.as_ref().map_or(0, |(most, _)| *most) {
                    best = Some((
                        found,
                        Self { origin, text: &text[offset..], lines_above, separator, header, places: HashMap::new() },
                    ));
                }
            }
            offset += line.len();
        }
        let needs = format!(
            "The first row must name the columns {}, separated by commas, semicolons or tabs.",
            required.join(", ")
        );
        let (_, mut table) = best.ok_or_else(|| format!("{origin}:1: no header row was found. {needs}"))?;
        let place = format!("{origin}:{}", table.lines_above + 1);
        for &name in required.iter().chain(optional) {
            let key = heading_key(name);
            let mut found =
                table.header.iter().enumerate().filter(|(_, heading)| **heading == key).map(|(index, _)| index);
            match (found.next(), found.next()) {
                (Some(first), Some(second)) => {
                    return Err(format!(
                        "{place}: columns {} and {} are both named {name}. Remove or rename one.",
                        first + 1,
                        second + 1
                    )
                    .into());
                }
                (Some(index), None) => drop(table.places.insert(name, index)),
                (None, _) => {}
            }
        }
        let missing: Vec<&str> = required.iter().copied().filter(|name| !table.has(name)).collect();
        let Some(first_missing) = missing.first() else { return Ok(table) };
        let meant = closest(first_missing, table.unused_headings())
            .map(|near| format!(" Is {} meant to be {first_missing}?", quoted(near)));
        Err(format!("{place}: the header has no column {}.{} {needs}", missing.join(", "), meant.unwrap_or_default())
            .into())
    }

    /// Refuses a heading that is a slip for one of these, where ignoring it would change the result unnoticed.
    pub(super) fn refuse_near_misses(&self, optional: &[&'static str]) -> Result<()> {
        let absent = optional.iter().filter(|name| !self.has(name));
        let is_slip =
            |(name, heading): &(&str, &str)| strsim::damerau_levenshtein(&heading_key(name), heading) <= name.len() / 5;
        match absent.flat_map(|&name| self.unused_headings().map(move |heading| (name, heading))).find(is_slip) {
            Some((name, heading)) => Err(format!(
                "{}:{}: the column {} is not known. Did you mean {name}? Rename or remove it.",
                self.origin,
                self.lines_above + 1,
                quoted(heading)
            )
            .into()),
            None => Ok(()),
        }
    }

    fn unused_headings(&self) -> impl Iterator<Item = &str> {
        let unused =
            self.header.iter().enumerate().filter(|(index, _)| !self.places.values().any(|used| used == index));
        unused.map(|(_, heading)| heading.as_str())
    }

    pub(super) fn has(&self, column: &str) -> bool {
        self.places.contains_key(column)
    }

    /// Visits each row of data. Empty rows, and the header again where files were joined, are passed over.
    pub(super) fn for_each_row(&self, mut visit: impl FnMut(&Row<'_>)) -> Result<()> {
        let (mut reader, mut record) = (reader(self.text, self.separator), StringRecord::new());
        let is_header = |record: &StringRecord| {
            self.places
                .values()
                .all(|&index| record.get(index).is_some_and(|cell| heading_key(cell) == self.header[index]))
        };
        while reader
            .read_record(&mut record)
            .map_err(|cause| format!("{}: {cause}. Save it again as CSV.", self.origin))?
        {
            if record.iter().all(|cell| trimmed(cell).is_empty()) || is_header(&record) {
                continue;
            }
            // The reader's position is that of the empty lines which it passed over first.
            let (line, byte) = record.position().map_or((1, 0), |position| (position.line(), position.byte() as usize));
            let empty_lines = self.text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count();
            visit(&Row { table: self, record: &record, line: self.lines_above + line + empty_lines as u64 });
        }
        Ok(())
    }
}

impl Row<'_> {
    /// Empty if the table has no such column.
    pub(super) fn text(&self, column: &str) -> &str {
        let cell = trimmed(self.table.places.get(column).and_then(|&index| self.record.get(index)).unwrap_or_default());
        // Quotes after padding are not seen as quotes by the reader.
        let padded_quotes = self
            .table
            .places
            .get(column)
            .and_then(|&index| self.record.get(index))
            .is_some_and(|raw| raw.starts_with(' '));
        let unquoted = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).filter(|_| padded_quotes);
        unguard(unquoted.unwrap_or(cell))
    }

    /// Like `text`, with the usual spellings of a missing value read as empty.
    pub(super) fn value(&self, column: &str) -> &str {
        const MISSING: &[&str] = &["na", "n/a", "#n/a", "nan", "null", "#null!", "none", ".", "-"];
        let text = self.text(column);
        if MISSING.iter().any(|mark| mark.eq_ignore_ascii_case(text)) { "" } else { text }
    }

    pub(super) fn fault(&self, column: &str, why: &str) -> String {
        let number = self.table.places.get(column).map(|index| format!("{} ", index + 1)).unwrap_or_default();
        format!("{}:{}: line {1}, column {number}({column}): {why}", self.table.origin, self.line)
    }

    pub(super) fn is_cut_short(&self) -> bool {
        self.table.places.values().any(|&index| index >= self.record.len())
    }

    /// Refuses a row whose cells cannot be lined up with the header.
    pub(super) fn check_shape(&self) -> Result<(), String> {
        let (origin, line, columns) = (self.table.origin, self.line, self.table.header.len());
        if self.record.iter().skip(columns).any(|cell| !trimmed(cell).is_empty()) {
            let cells = self.record.len();
            return Err(format!(
                "{origin}:{line}: line {line} has {cells} cells, but the header has {columns} columns. \
                 Put quotes around any cell that holds the separator, such as a decimal comma or a list of routes."
            ));
        }
        let is_like_row = |text: &str| text.bytes().filter(|&byte| byte == self.table.separator).count() + 1 >= columns;
        if self.record.iter().any(|cell| cell.split('\n').skip(1).any(is_like_row)) {
            return Err(format!(
                "{origin}:{line}: line {line} opens a quote that swallows the rows after it. Close or remove the quote."
            ));
        }
        Ok(())
    }
}
