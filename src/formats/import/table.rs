//! A delimited table as people save one: any usual separator, padding, a title above the header.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::Read;

use csv::StringRecord;

use crate::error::Result;
use crate::formats::formula_guard::unguard;
use hanoi_core::text::{closest, quoted};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down the header may be.
const MOST_TITLE_LINES: usize = 50;
/// Far beyond any real row. It bounds the memory that one row can take.
pub(super) const LONGEST_ROW_BYTES: usize = 1_000_000;
/// As many as Stata holds, and twice as many as Excel.
const MOST_COLUMNS: usize = 32_767;

pub(super) struct Table<'a> {
    origin: &'a str,
    /// From the header on.
    text: &'a str,
    lines_above: u64,
    /// In a workbook a row has one number, however many lines its cells have.
    is_workbook: bool,
    pub(super) separator: u8,
    /// As written, and as `heading_key` makes them.
    headings: Vec<String>,
    header: Vec<String>,
    places: HashMap<String, usize>,
}

pub(super) struct Row<'t> {
    table: &'t Table<'t>,
    record: &'t StringRecord,
    pub(super) line: u64,
}

fn reader<R: Read>(bytes: R, separator: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(bytes)
}

/// A cell without padding, visible or not.
fn trimmed(cell: &str) -> &str {
    cell.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}')
    })
}

/// `Pickup (ms)`, `PickupMs` and `pickup_ms` are the same heading.
pub(super) fn heading_key(cell: &str) -> String {
    cell.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// A column is asked for as `name`, or as `name|other name|…`, and then goes by the first.
fn own_name(names: &str) -> &str {
    names.split('|').next().unwrap_or_default()
}

impl<'a> Table<'a> {
    /// Finds the header: the first line, by any separator, that has the most required columns, and then the most others.
    pub(super) fn find(
        origin: &'a str,
        text: &'a str,
        is_workbook: bool,
        required: &[&str],
        optional: &[&str],
    ) -> Result<Self> {
        let keys = |columns: &[&str]| {
            columns
                .iter()
                .map(|names| names.split('|').map(heading_key).collect())
                .collect::<Vec<Vec<String>>>()
        };
        let (wanted, mut best, mut offset) = (
            [keys(required), keys(optional)],
            None::<([usize; 2], Self)>,
            0,
        );
        for (line, lines_above) in text.split_inclusive('\n').take(MOST_TITLE_LINES).zip(0..) {
            // A line with no separator at all is one cell, which the first separator finds as well as any.
            let is_possible =
                |separator: &u8| *separator == SEPARATORS[0] || line.as_bytes().contains(separator);
            for separator in SEPARATORS
                .into_iter()
                .filter(|_| line.len() <= LONGEST_ROW_BYTES)
                .filter(is_possible)
            {
                let cells = reader(line.as_bytes(), separator)
                    .records()
                    .next()
                    .and_then(Result::ok)
                    .unwrap_or_default();
                let header: Vec<String> = cells.iter().map(heading_key).collect();
                let present: HashSet<&String> = header.iter().collect();
                let found = wanted.each_ref().map(|columns| {
                    columns
                        .iter()
                        .filter(|keys| keys.iter().any(|key| present.contains(key)))
                        .count()
                });
                if found[0] > 0 && best.as_ref().is_none_or(|(most, _)| found > *most) {
                    let (text, headings) = (
                        &text[offset..],
                        cells.iter().map(|cell| trimmed(cell).into()).collect(),
                    );
                    best = Some((
                        found,
                        Self {
                            origin,
                            text,
                            lines_above,
                            is_workbook,
                            separator,
                            headings,
                            header,
                            places: HashMap::new(),
                        },
                    ));
                }
            }
            offset += line.len();
        }
        let columns: Vec<String> = required
            .iter()
            .map(|names| names.replace('|', " or "))
            .collect();
        let needs = format!(
            "The first row must name the {} {}, separated by commas, semicolons or tabs.",
            if columns.len() == 1 {
                "column"
            } else {
                "columns"
            },
            columns.join(", ")
        );
        let (_, mut table) =
            best.ok_or_else(|| format!("{origin}:1: no header row was found. {needs}"))?;
        if table.header.len() > MOST_COLUMNS {
            return Err(format!(
                "{}: the header has more than the limit of {MOST_COLUMNS} columns. Remove those that are not needed.",
                table.header_place()
            )
            .into());
        }
        let mut unused = HashMap::<String, Vec<usize>>::new();
        for (index, heading) in table
            .header
            .iter()
            .enumerate()
            .filter(|(_, heading)| !heading.is_empty())
        {
            unused.entry(heading.clone()).or_default().push(index);
        }
        required
            .iter()
            .chain(optional)
            .try_for_each(|names| table.claim(names, &mut unused))?;
        let missing: Vec<&str> = required
            .iter()
            .map(|names| own_name(names))
            .filter(|name| !table.has(name))
            .collect();
        let Some(first_missing) = missing.first() else {
            return Ok(table);
        };
        let meant = closest(first_missing, table.unused_headings())
            .map(|near| format!(" Is {} meant to be {first_missing}?", quoted(near)));
        Err(format!(
            "{}: the header has no column {}.{} {needs}",
            table.header_place(),
            missing.join(", "),
            meant.unwrap_or_default()
        )
        .into())
    }

    fn header_place(&self) -> String {
        format!("{}:{}", self.origin, self.lines_above + 1)
    }

    /// Finds a column among those that are still unused. Its own name comes before its other names.
    fn claim(&mut self, names: &str, unused: &mut HashMap<String, Vec<usize>>) -> Result<()> {
        let headed = |keys: Vec<String>| -> Vec<usize> {
            let indices: BTreeSet<usize> = keys
                .iter()
                .filter_map(|key| unused.get(key))
                .flatten()
                .copied()
                .collect();
            indices.into_iter().collect()
        };
        let name = own_name(names);
        let exact = headed(vec![heading_key(name)]);
        match (if exact.is_empty() {
            headed(names.split('|').map(heading_key).collect())
        } else {
            exact
        })[..]
        {
            [] => {}
            [index] => {
                unused.remove(&self.header[index]);
                self.places.insert(name.into(), index);
            }
            [first, second, ..] => {
                let verb = if self.header[first] == self.header[second] {
                    "are both named"
                } else {
                    "could both be"
                };
                return Err(format!(
                    "{}: columns {} and {} {verb} {name}. Remove or rename one.",
                    self.header_place(),
                    first + 1,
                    second + 1
                )
                .into());
            }
        }
        Ok(())
    }

    /// Refuses a heading that is a slip for one of these, where ignoring it would change the result unnoticed.
    pub(super) fn refuse_near_misses(&self, optional: &[&str]) -> Result<()> {
        let absent = optional
            .iter()
            .map(|names| own_name(names))
            .filter(|name| !self.has(name));
        let is_slip = |(name, heading): &(&str, &str)| {
            heading.len() <= 4 * name.len()
                && strsim::damerau_levenshtein(&heading_key(name), &heading_key(heading))
                    <= name.len() / 5
        };
        match absent
            .flat_map(|name| self.unused_headings().map(move |heading| (name, heading)))
            .find(is_slip)
        {
            Some((name, heading)) => Err(format!(
                "{}: the column {} is not known. Did you mean {name}? Rename or remove it.",
                self.header_place(),
                quoted(heading)
            )
            .into()),
            None => Ok(()),
        }
    }

    pub(super) fn unused_headings(&self) -> impl Iterator<Item = &str> {
        let used: HashSet<&usize> = self.places.values().collect();
        let unused = self
            .headings
            .iter()
            .enumerate()
            .filter(move |(index, heading)| !used.contains(index) && !heading.is_empty());
        unused.map(|(_, heading)| heading.as_str())
    }

    pub(super) fn has(&self, column: &str) -> bool {
        self.places.contains_key(column)
    }

    /// Visits each row of data. Empty rows, and the header again where files were joined, are passed over.
    pub(super) fn for_each_row(&self, mut visit: impl FnMut(&Row<'_>)) -> Result<()> {
        self.try_for_each_row(|row| {
            visit(row);
            Ok(())
        })
    }

    /// Like `for_each_row`, and stops at the first refusal.
    pub(super) fn try_for_each_row(
        &self,
        mut visit: impl FnMut(&Row<'_>) -> Result<(), String>,
    ) -> Result<()> {
        let bytes = self.text.as_bytes();
        let (mut reader, mut record) = (reader(bytes.take(0), self.separator), StringRecord::new());
        let is_header = |record: &StringRecord| {
            let is_heading = |&index: &usize| {
                record
                    .get(index)
                    .is_some_and(|cell| heading_key(cell) == self.header[index])
            };
            self.places.values().all(is_heading)
        };
        loop {
            // The reader's position is that of the empty lines which it will pass over first.
            let position = reader.position().clone();
            let empty_lines = bytes[position.byte() as usize..]
                .iter()
                .take_while(|&&byte| byte == b'\n')
                .count() as u64;
            let line = self.lines_above
                + if self.is_workbook {
                    position.record() + 1
                } else {
                    position.line() + empty_lines
                };
            // Quotes can carry a row over any number of lines, so the reader is given only so much for each.
            let room_bytes = empty_lines + LONGEST_ROW_BYTES as u64;
            reader.get_mut().set_limit(room_bytes + 1);
            let read = reader.read_record(&mut record);
            if reader.position().byte() - position.byte() > room_bytes {
                return Err(format!(
                    "{}:{line}: the row is longer than the limit of {LONGEST_ROW_BYTES} bytes. \
                     Close any quote that it leaves open, or check that it is the right file.",
                    self.origin
                )
                .into());
            }
            if !read.map_err(|cause| format!("{}: {cause}. Save it again as CSV.", self.origin))? {
                return Ok(());
            }
            if !record.iter().all(|cell| trimmed(cell).is_empty()) && !is_header(&record) {
                visit(&Row {
                    table: self,
                    record: &record,
                    line,
                })?;
            }
        }
    }
}

impl Row<'_> {
    /// Empty if the table has no such column.
    pub(super) fn text(&self, column: &str) -> &str {
        let cell = trimmed(
            self.table
                .places
                .get(column)
                .and_then(|&index| self.record.get(index))
                .unwrap_or_default(),
        );
        // Quotes after padding are not seen as quotes by the reader.
        let padded_quotes = self
            .table
            .places
            .get(column)
            .and_then(|&index| self.record.get(index))
            .is_some_and(|raw| raw.starts_with(' '));
        let unquoted = cell
            .strip_prefix('"')
            .and_then(|cell| cell.strip_suffix('"'))
            .filter(|_| padded_quotes);
        unguard(unquoted.unwrap_or(cell))
    }

    /// Like `text`, with the usual spellings of a missing value read as empty.
    pub(super) fn value(&self, column: &str) -> &str {
        const MISSING: &[&str] = &[
            "na", "n/a", "#n/a", "nan", "null", "#null!", "none", ".", "-",
        ];
        let text = self.text(column);
        if MISSING.iter().any(|mark| mark.eq_ignore_ascii_case(text)) {
            ""
        } else {
            text
        }
    }

    pub(super) fn fault(&self, column: &str, why: &str) -> String {
        let number = self
            .table
            .places
            .get(column)
            .map(|index| format!("{} ", index + 1))
            .unwrap_or_default();
        format!(
            "{}:{}: line {1}, column {number}({column}): {why}",
            self.table.origin, self.line
        )
    }

    /// Refuses the file at the row with which `count` passes `most`. `what` is in the plural.
    pub(super) fn check_limit(&self, count: usize, most: usize, what: &str) -> Result<(), String> {
        if count <= most {
            return Ok(());
        }
        Err(format!(
            "{}:{}: here the file passes the limit of {most} {what}. Split it into several files.",
            self.table.origin, self.line
        ))
    }

    pub(super) fn is_cut_short(&self) -> bool {
        !self.table.is_workbook
            && self
                .table
                .places
                .values()
                .any(|&index| index >= self.record.len())
    }

    /// Refuses a row whose cells cannot be lined up with the header.
    pub(super) fn check_shape(&self) -> Result<(), String> {
        let (origin, line, columns) = (self.table.origin, self.line, self.table.header.len());
        if self.table.is_workbook {
            return Ok(());
        }
        let quotes = |cell: &str| cell.matches(['“', '”', '„']).count();
        let opens = |cell: &&str| cell.trim_start().starts_with(['“', '„']) && quotes(cell) == 1;
        let closes = |cell: &str| cell.trim_end().ends_with(['”', '“']) && quotes(cell) == 1;
        if self
            .record
            .iter()
            .skip_while(|cell| !opens(cell))
            .skip(1)
            .any(closes)
        {
            return Err(format!(
                "{origin}:{line}: line {line} has curly quotes, which word processors put in, around a cell that \
                 holds the separator. Type straight ones (\")."
            ));
        }
        if self
            .record
            .iter()
            .skip(columns)
            .any(|cell| !trimmed(cell).is_empty())
        {
            let cells = self.record.len();
            return Err(format!(
                "{origin}:{line}: line {line} has {cells} cells, but the header has {columns} columns. \
                 Put quotes around any cell that holds the separator, such as a decimal comma or a list of routes."
            ));
        }
        let is_like_row = |text: &str| {
            !text.is_empty()
                && text
                    .bytes()
                    .filter(|&byte| byte == self.table.separator)
                    .count()
                    + 1
                    >= columns
        };
        if self.record.iter().any(|cell| {
            cell.split('\n').skip(1).any(is_like_row) && (columns > 3 || cell.ends_with('\n'))
        }) {
            return Err(format!(
                "{origin}:{line}: line {line} opens a quote that swallows the rows after it. Close or remove the quote."
            ));
        }
        Ok(())
    }
}
