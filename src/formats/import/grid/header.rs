//! Finding a table's header under any title lines, and matching its headings to columns.

use std::collections::{BTreeSet, HashMap, HashSet};

use csv::StringRecord;
use hanoi_core::text::closest;

use super::{ColumnSpec, Columns, MAX_ROW_BYTES, csv_reader, heading_key, without_padding};
use crate::error::import::{Excerpt, HeaderFault};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down the header may be.
const MAX_TITLE_LINES: usize = 50;
/// As many as Stata holds, and twice as many as Excel.
const MAX_COLUMNS: usize = 32_767;
/// A heading counts as misspelt with up to one wrong character in this many.
const CHARS_PER_TYPO: usize = 5;
const MAX_BYTES_PER_CHAR: usize = 4;

pub(super) struct Header {
    pub(super) separator: u8,
    pub(super) lines_above: u64,
    pub(super) bytes_above: usize,
    /// As they are written, without padding.
    headings: Vec<String>,
    /// The `heading_key` of each heading.
    keys: Vec<String>,
    /// The index of each matched column, by its name.
    indices: HashMap<String, usize>,
}

/// How many of the wanted columns a line names. Required columns count before optional ones.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct MatchCount {
    required: usize,
    optional: usize,
}

impl Header {
    /// The first line that names the most columns, by any separator. It must name a required one.
    pub(super) fn find(text: &str, columns: &Columns) -> Option<Self> {
        let required: Vec<_> = columns
            .required
            .iter()
            .map(ColumnSpec::heading_keys)
            .collect();
        let optional: Vec<_> = columns
            .optional
            .iter()
            .map(ColumnSpec::heading_keys)
            .collect();
        let mut best = None;
        let mut best_count = MatchCount::default();
        let mut bytes_above = 0;
        let lines = text.split_inclusive('\n').take(MAX_TITLE_LINES);
        for (lines_above, line) in (0..).zip(lines) {
            for separator in possible_separators(line) {
                let cells = split_line(line, separator);
                let keys: Vec<String> = cells.iter().map(heading_key).collect();
                let present: HashSet<&String> = keys.iter().collect();
                let count = MatchCount {
                    required: count_present(&required, &present),
                    optional: count_present(&optional, &present),
                };
                if count.required > 0 && count > best_count {
                    best_count = count;
                    best = Some(Self {
                        separator,
                        lines_above,
                        bytes_above,
                        headings: cells
                            .iter()
                            .map(without_padding)
                            .map(String::from)
                            .collect(),
                        keys,
                        indices: HashMap::new(),
                    });
                }
            }
            bytes_above += line.len();
        }
        best
    }

    /// Gives each column its heading. No heading serves two columns.
    pub(super) fn match_columns(&mut self, columns: &Columns) -> Result<(), HeaderFault> {
        if self.width() > MAX_COLUMNS {
            return Err(HeaderFault::TooManyColumns { limit: MAX_COLUMNS });
        }
        let mut unmatched = UnmatchedHeadings::new(&self.keys);
        for column in columns.required.iter().chain(&columns.optional) {
            match unmatched.candidates_for(column)[..] {
                [] => {}
                [index] => {
                    unmatched.remove(&self.keys[index]);
                    self.indices.insert(column.name.clone(), index);
                }
                [first, second, ..] => return Err(self.duplicate_fault(column, first, second)),
            }
        }
        self.check_required(columns)
    }

    fn duplicate_fault(&self, column: &ColumnSpec, first: usize, second: usize) -> HeaderFault {
        let is_same_heading = self.keys[first] == self.keys[second];
        let name = column.name.clone();
        let first = first + 1;
        let second = second + 1;
        if is_same_heading {
            HeaderFault::RepeatedHeading {
                first,
                second,
                name,
            }
        } else {
            HeaderFault::AmbiguousHeadings {
                first,
                second,
                name,
            }
        }
    }

    fn check_required(&self, columns: &Columns) -> Result<(), HeaderFault> {
        let missing: Vec<String> = self.absent(&columns.required).map(String::from).collect();
        let Some(first_missing) = missing.first() else {
            return Ok(());
        };
        let misspelt = closest(first_missing, self.unused_headings()).map(Excerpt::from);
        Err(HeaderFault::MissingColumns {
            missing,
            misspelt,
            required: columns.required_headings(),
        })
    }

    /// Refuses an unused heading that is close to the name of an absent column.
    pub(super) fn check_spelling(&self, columns: &[ColumnSpec]) -> Result<(), HeaderFault> {
        let unused = self.unused_headings();
        for name in self.absent(columns) {
            if let Some(&heading) = unused.iter().find(|heading| is_misspelling(heading, name)) {
                return Err(HeaderFault::MisspeltHeading {
                    heading: heading.into(),
                    suggestion: name.into(),
                });
            }
        }
        Ok(())
    }

    /// The names of those columns that have no heading.
    fn absent<'a>(&self, columns: &'a [ColumnSpec]) -> impl Iterator<Item = &'a str> {
        let names = columns.iter().map(|column| column.name.as_str());
        names.filter(|name| self.index_of(name).is_none())
    }

    pub(super) fn unused_headings(&self) -> Vec<&str> {
        let used: HashSet<usize> = self.used_indices().collect();
        let mut unused = Vec::new();
        for (index, heading) in self.headings.iter().enumerate() {
            if !heading.is_empty() && !used.contains(&index) {
                unused.push(heading.as_str());
            }
        }
        unused
    }

    pub(super) fn width(&self) -> usize {
        self.headings.len()
    }

    pub(super) fn index_of(&self, column: &str) -> Option<usize> {
        self.indices.get(column).copied()
    }

    pub(super) fn used_indices(&self) -> impl Iterator<Item = usize> {
        self.indices.values().copied()
    }

    /// Whether a record has the same heading as this header in every matched column.
    pub(super) fn is_repeated_by(&self, record: &StringRecord) -> bool {
        self.used_indices().all(|index| match record.get(index) {
            Some(cell) => heading_key(cell) == self.keys[index],
            None => false,
        })
    }
}

/// The indices of the headings that no column has yet, by their keys.
struct UnmatchedHeadings(HashMap<String, Vec<usize>>);

impl UnmatchedHeadings {
    fn new(keys: &[String]) -> Self {
        let mut indices = HashMap::<String, Vec<usize>>::new();
        for (index, key) in keys.iter().enumerate() {
            if !key.is_empty() {
                indices.entry(key.clone()).or_default().push(index);
            }
        }
        Self(indices)
    }

    /// In the order of the header. Aliases count only if no heading is the column's own name.
    fn candidates_for(&self, column: &ColumnSpec) -> Vec<usize> {
        if let Some(indices) = self.0.get(&heading_key(&column.name)) {
            return indices.clone();
        }
        let mut candidates = BTreeSet::new();
        for alias in &column.aliases {
            if let Some(indices) = self.0.get(&heading_key(alias)) {
                candidates.extend(indices.iter().copied());
            }
        }
        candidates.into_iter().collect()
    }

    fn remove(&mut self, key: &str) {
        self.0.remove(key);
    }
}

fn possible_separators(line: &str) -> Vec<u8> {
    if line.len() > MAX_ROW_BYTES {
        return Vec::new();
    }
    // The comma is always tried, so that a header of one column is found.
    let mut separators = SEPARATORS.to_vec();
    separators.retain(|separator| *separator == b',' || line.as_bytes().contains(separator));
    separators
}

fn split_line(line: &str, separator: u8) -> StringRecord {
    match csv_reader(line.as_bytes(), separator).records().next() {
        Some(Ok(cells)) => cells,
        _ => StringRecord::new(),
    }
}

/// `columns` holds the keys of each column's possible headings.
fn count_present(columns: &[Vec<String>], present: &HashSet<&String>) -> usize {
    let mut count = 0;
    for keys in columns {
        if keys.iter().any(|key| present.contains(key)) {
            count += 1;
        }
    }
    count
}

fn is_misspelling(heading: &str, name: &str) -> bool {
    // The edit distance is slow to compute for a very long heading.
    if heading.len() > MAX_BYTES_PER_CHAR * name.len() {
        return false;
    }
    let typo_count = strsim::damerau_levenshtein(&heading_key(name), &heading_key(heading));
    typo_count <= name.len() / CHARS_PER_TYPO
}
