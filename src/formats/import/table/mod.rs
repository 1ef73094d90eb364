//! A grid under a mapping: where its header is, which rows are data, and the role of each column.
//!
//! `Table::propose` follows the mapping, and proposes whatever that leaves open. It never fails, so
//! that the user can always be shown a `TableView` to correct. A reader then asks `Row`s for their
//! cells by role.

mod columns;
mod header;
mod header_search;
mod program;
mod remarks;
mod repeats;
mod roles;
mod row;
mod rows;
mod shape;
mod survey;
mod view;

use std::collections::HashMap;
use std::sync::Arc;

use csv::StringRecord;
use hanoi_core::text::closest;

pub(super) use program::{Program, without_redcap_arm};
pub(super) use repeats::RepeatedCells;
pub(super) use roles::{CODE_HEADINGS, Role, Roles, heading_key};
pub(super) use row::Row;
pub(crate) use row::is_missing_mark;
pub(crate) use view::{Coding, TableView, ViewColumn, ViewRow};

use self::columns::{Basis, Columns};
use self::header::Header;
use self::remarks::RemarkTest;
use self::rows::Rows;
use super::grid::{Cell, Separator, Sheet, TableFile};
use super::numbers::parse_yes_or_no;
use super::{ColumnUse, Mapping};
use crate::error::ImportError;
use crate::error::import::{Excerpt, HeaderFault, Origin, Place, UnreadReason};

/// As many as Stata holds, and twice as many as Excel.
const MAX_COLUMNS: usize = 32_767;
/// How many rows a proposal is made from.
const SAMPLE_ROWS: usize = 200;
/// A heading counts as misspelt with up to one wrong character in this many.
const CHARS_PER_TYPO: usize = 5;
const MAX_BYTES_PER_CHAR: usize = 4;

pub(crate) struct Table<'a> {
    pub(crate) file: &'a TableFile,
    pub(crate) mapping: &'a Mapping,
    sheet: &'a Sheet,
    roles: Roles,
    header: Header,
    columns: Columns,
    remark_test: RemarkTest,
    /// What is wrong with the choice of the sheet or of the header's row.
    place_fault: Option<HeaderFault>,
    /// The column that each of these roles would have had.
    withdrawn: HashMap<String, usize>,
}

impl<'a> Table<'a> {
    pub(crate) fn propose(file: &'a TableFile, mapping: &'a Mapping, roles: Roles) -> Self {
        let place = header_search::find_header(file, mapping, &roles);
        let mut header = Header::read(&place, mapping, &roles);
        let mut place_fault = place.fault;
        if header.width() > MAX_COLUMNS {
            place_fault = Some(HeaderFault::TooManyColumns { limit: MAX_COLUMNS });
            header.headings.truncate(MAX_COLUMNS);
            header.labels.truncate(MAX_COLUMNS);
        }
        let mut table = Self {
            file,
            mapping,
            sheet: place.sheet,
            columns: Columns::new(&header, mapping, &roles, &file.stem()),
            roles,
            header,
            remark_test: RemarkTest::default(),
            place_fault,
            withdrawn: HashMap::new(),
        };
        table.learn_codes();
        table.withdraw_unlikely_codes();
        table
    }

    fn learn_codes(&mut self) {
        let mut first_rows = Vec::new();
        let mut rows = self.rows();
        while first_rows.len() < SAMPLE_ROWS
            && let Ok(Some(_)) = rows.advance_to_text()
            && (first_rows.is_empty() || !rows.is_set_apart())
        {
            first_rows.push(StringRecord::clone(&rows.records.record));
            rows.forget_gap();
        }
        let code_column = self.columns.index_of(&self.roles.main[0].name);
        let is_list_of_codes = self.roles.main.len() == 1;
        self.remark_test = RemarkTest::new(code_column, is_list_of_codes, &first_rows);
    }

    /// A column headed `patient` may say whether someone is one.
    fn withdraw_unlikely_codes(&mut self) {
        let column = self
            .columns
            .index_of("participant")
            .map(|index| &self.columns.list[index]);
        if column.is_none_or(|column| column.basis != Basis::Guess) {
            return;
        }
        let values = self.sample("participant");
        let has_zero_and_one = ["0", "1"]
            .iter()
            .all(|digit| values.iter().any(|value| value == digit));
        // Two participants may be numbered 0 and 1, but a list of people does not repeat them.
        let are_digits_answers = self.roles.main.len() == 1 && has_zero_and_one && values.len() > 2;
        let is_answer = |value: &String| {
            parse_yes_or_no(value).is_ok()
                && (are_digits_answers || value.contains(char::is_alphabetic))
        };
        if !values.is_empty() && values.iter().all(is_answer) {
            self.withdraw("participant", UnreadReason::NotCodes);
        }
    }

    /// Refuses a mapping that does not suit the file, or that leaves one of these roles out.
    pub(crate) fn require(&self, roles: &[&str]) -> Result<(), ImportError> {
        if let Some(fault) = &self.place_fault {
            return Err(self.header_error(fault.clone()));
        }
        if self.header.written.iter().all(String::is_empty) {
            return Err(self.header_error(HeaderFault::NotFound));
        }
        if shape::swallows_rows(self) {
            return Err(self.header_error(HeaderFault::UnclosedQuote));
        }
        if let Some(fault) = &self.columns.fault {
            return Err(self.header_error(fault.clone()));
        }
        let missing: Vec<String> = roles
            .iter()
            .filter(|role| !self.has(role))
            .map(|&role| role.into())
            .collect();
        let Some(first_missing) = missing.first() else {
            return Ok(());
        };
        let unread = self.unread_columns();
        let headings = unread.iter().map(|&index| self.heading(index));
        Err(self.header_error(HeaderFault::MissingColumns {
            misspelt: closest(first_missing, headings).map(Excerpt::from),
            is_unrelated: missing.len() > 1 || self.columns.read.is_empty(),
            missing,
            unread: unread
                .iter()
                .map(|&index| self.column_title(index))
                .collect(),
        }))
    }

    /// Refuses a heading that is close to the name of a role that has no column. Use it where
    /// ignoring the column would change a result without anyone noticing.
    pub(crate) fn check_spelling(&self) -> Result<(), ImportError> {
        for role in self
            .roles
            .others
            .iter()
            .filter(|role| !self.has(&role.name))
        {
            let mut headings = self
                .unclaimed_columns()
                .into_iter()
                .map(|index| self.heading(index));
            if let Some(heading) = headings.find(|heading| is_misspelling(heading, &role.name)) {
                return Err(self.header_error(HeaderFault::MisspeltHeading {
                    heading: heading.into(),
                    suggestion: role.name.clone(),
                }));
            }
        }
        Ok(())
    }

    pub(crate) fn header_error(&self, cause: HeaderFault) -> ImportError {
        let place = Place::new(self.origin(), self.header.start.line);
        ImportError::Header { place, cause }
    }

    pub(crate) fn origin(&self) -> &'a Arc<Origin> {
        &self.sheet.origin
    }

    pub(crate) fn separator(&self) -> Separator {
        self.header.separator
    }

    pub(crate) fn program(&self) -> Option<Program> {
        self.header.program
    }

    /// Whether the role has a column, or one value for every row.
    pub(crate) fn has(&self, role: &str) -> bool {
        self.columns.sources.contains_key(role)
    }

    pub(crate) fn heading(&self, index: usize) -> &str {
        &self.header.headings[index]
    }

    pub(crate) fn headings(&self) -> &[String] {
        &self.header.headings
    }

    /// It is empty if the role has no column.
    pub(crate) fn heading_of(&self, role: &str) -> &str {
        self.columns
            .index_of(role)
            .map_or("", |index| self.heading(index))
    }

    /// Starts a pass over the rows.
    pub(crate) fn rows(&self) -> Rows<'_> {
        Rows::new(self)
    }

    /// The role's values in the first rows of data, apart from missing ones.
    pub(crate) fn sample(&self, role: &str) -> Vec<String> {
        let mut values = Vec::new();
        let mut rows = self.rows();
        for _ in 0..SAMPLE_ROWS {
            let Ok(Some(row)) = rows.next_row() else {
                break;
            };
            values.extend(row.value(role).map(String::from));
        }
        values
    }
}

/// How a reader improves on the proposal.
impl Table<'_> {
    /// The columns of which neither the mapping nor the proposal says anything.
    pub(crate) fn unclaimed_columns(&self) -> Vec<usize> {
        let is_unclaimed = |&index: &usize| self.columns.list[index].basis == Basis::Unclaimed;
        (0..self.header.width()).filter(is_unclaimed).collect()
    }

    pub(crate) fn column_uses(&self) -> Vec<ColumnUse> {
        self.columns
            .list
            .iter()
            .map(|column| column.usage.clone())
            .collect()
    }

    /// Lets rows be asked for this column by `role`. What the user is shown of it does not change.
    pub(crate) fn read_as(&mut self, index: usize, role: &str) {
        self.columns.read_as(index, role);
    }

    /// Proposes a column for a role.
    pub(crate) fn guess(&mut self, index: usize, role: &str) {
        self.columns
            .set(index, ColumnUse::Role(role.into()), Basis::Guess);
        self.learn_codes();
    }

    /// Takes back the column that was proposed for a role. What the user has chosen stays.
    pub(crate) fn withdraw(&mut self, role: &str, reason: UnreadReason) {
        if let Some(index) = self.columns.index_of(role)
            && !self.columns.is_chosen(role)
        {
            self.columns
                .set(index, ColumnUse::NotRead, Basis::Withdrawn(reason));
            self.withdrawn.insert(role.into(), index);
        }
    }

    pub(crate) fn is_chosen(&self, role: &str) -> bool {
        self.columns.is_chosen(role)
    }

    /// The texts of the first rows in one column, whatever its use.
    pub(crate) fn sample_column(&self, index: usize) -> Vec<String> {
        let mut texts = Vec::new();
        let mut rows = self.rows();
        while texts.len() < SAMPLE_ROWS
            && let Ok(Some(_)) = rows.next_row()
        {
            let field = rows.records.record.get(index).unwrap_or_default();
            texts.push(Cell::new(field).text.into());
        }
        texts
    }
}

fn is_misspelling(heading: &str, name: &str) -> bool {
    // The edit distance is slow to compute for a very long heading.
    if heading.len() > MAX_BYTES_PER_CHAR * name.len() {
        return false;
    }
    let typo_count = strsim::damerau_levenshtein(&heading_key(name), &heading_key(heading));
    typo_count <= name.len() / CHARS_PER_TYPO
}
