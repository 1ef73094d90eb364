//! Giving each column its use: first as the mapping says, and then as the headings suggest.

use std::collections::{BTreeSet, HashMap};

use foldhash::fast::FixedState;
use hanoi_core::text::closest;

use super::header::Header;
use super::{Role, Roles, heading_key};
use crate::error::import::{Excerpt, HeaderFault, UnreadReason};
use crate::formats::import::{ColumnUse, FILE_NAME_MARK, Mapping};
use crate::research::study::comparison_key;

/// Where a role's text comes from.
pub(super) enum Source {
    Column {
        index: usize,
        /// What texts stand for, by their `comparison_key`.
        meanings: HashMap<String, String>,
    },
    Constant(String),
}

/// Why a column has its use.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Basis {
    /// Nothing has claimed it.
    Unclaimed,
    Mapping,
    Heading,
    /// It is likely but not sure, so the user is told.
    Guess,
    /// Its heading suggests a role that it cannot have.
    Withdrawn(UnreadReason),
}

pub(super) struct Column {
    pub(super) usage: ColumnUse,
    pub(super) basis: Basis,
}

pub(super) struct Columns {
    pub(super) list: Vec<Column>,
    /// By the name of the role. Every cell is found through it, so its hash is a fast one.
    pub(super) sources: HashMap<String, Source, FixedState>,
    /// The indices of the columns that have a role.
    pub(super) read: Vec<usize>,
    /// The first thing that the user must settle.
    pub(super) fault: Option<HeaderFault>,
    indices_by_key: HashMap<String, Vec<usize>>,
    /// What the mapping calls each column that it names, by index.
    mapped_names: HashMap<usize, String>,
    /// For each role that the mapping recodes, its `Source::Column::meanings`.
    meanings: HashMap<String, HashMap<String, String>>,
}

impl Columns {
    pub(super) fn new(header: &Header, mapping: &Mapping, roles: &Roles, file_stem: &str) -> Self {
        let unclaimed = |_| Column {
            usage: ColumnUse::NotRead,
            basis: Basis::Unclaimed,
        };
        let mut columns = Self {
            list: (0..header.width()).map(unclaimed).collect(),
            sources: HashMap::default(),
            read: Vec::new(),
            fault: None,
            indices_by_key: indices_by_key(&header.headings),
            mapped_names: HashMap::new(),
            meanings: HashMap::new(),
        };
        columns.follow(mapping, header, roles, file_stem);
        for role in roles.iter() {
            columns.check_constant(header, role);
            columns.propose_by_heading(role);
        }
        columns.guess(header, roles);
        columns
    }

    /// It goes on after a fault, so that the user is shown all their other choices.
    fn follow(&mut self, mapping: &Mapping, header: &Header, roles: &Roles, file_stem: &str) {
        for (typed_role, meanings) in &mapping.recode {
            if let Some(role) = self.role_name(roles, typed_role) {
                let by_key = meanings
                    .iter()
                    .map(|(text, meaning)| (comparison_key(text), meaning.clone()));
                self.meanings.entry(role).or_default().extend(by_key);
            }
        }
        for (typed_role, value) in &mapping.constants {
            if let Some(role) = self.role_name(roles, typed_role) {
                let value = value.trim().replace(FILE_NAME_MARK, file_stem);
                self.sources.insert(role, Source::Constant(value));
            }
        }
        let mut claims = Vec::new();
        for (typed_role, column) in &mapping.columns {
            claims.extend(
                self.role_name(roles, typed_role)
                    .map(|role| (column, ColumnUse::Role(role))),
            );
        }
        claims.extend(
            mapping
                .keep
                .iter()
                .map(|column| (column, ColumnUse::NewField)),
        );
        for (column, visit) in &mapping.keep_at {
            claims.push((
                column,
                ColumnUse::NewFieldAt {
                    visit: visit.clone(),
                },
            ));
        }
        claims.extend(
            mapping
                .skip
                .iter()
                .map(|column| (column, ColumnUse::NotRead)),
        );

        let absent_count = claims
            .iter()
            .filter(|(column, _)| self.named(header, column).is_empty())
            .count();
        let is_unrelated = absent_count > 1
            || (absent_count == mapping.columns.len() && absent_count == claims.len());
        for (column, usage) in claims {
            if let Err(fault) = self.claim(header, column, usage, is_unrelated) {
                self.fault.get_or_insert(fault);
            }
        }
    }

    fn role_name(&mut self, roles: &Roles, typed: &str) -> Option<String> {
        let role = roles.find(typed);
        if role.is_none() {
            self.fault.get_or_insert_with(|| HeaderFault::UnknownRole {
                role: typed.into(),
                known: roles.iter().map(|role| role.name.clone()).collect(),
            });
        }
        Some(role?.name.clone())
    }

    /// Gives the column that the user has named its use.
    fn claim(
        &mut self,
        header: &Header,
        column: &str,
        usage: ColumnUse,
        is_unrelated: bool,
    ) -> Result<(), HeaderFault> {
        let indices = self.named(header, column);
        if indices.is_empty() {
            let headings = header.headings.iter().map(String::as_str);
            return Err(HeaderFault::UnknownColumn {
                heading: column.into(),
                closest: closest(column, headings).map(Excerpt::from),
                is_unrelated,
            });
        }
        if let ColumnUse::Role(role) = &usage
            && self.sources.contains_key(role)
        {
            return Err(HeaderFault::RoleGivenTwice { role: role.clone() });
        }
        if let [first, second, ..] = indices[..]
            && usage != ColumnUse::NotRead
        {
            return Err(repeated_heading(first, second, column));
        }
        for index in indices {
            let known = &self.list[index];
            if known.basis == Basis::Mapping && known.usage != usage {
                let heading = column.into();
                return Err(HeaderFault::ColumnUsedTwice { heading });
            }
            self.set(index, usage.clone(), Basis::Mapping);
            self.mapped_names.insert(index, column.into());
        }
        Ok(())
    }

    /// The columns with exactly this heading, or this number, or a heading or label like it.
    fn named(&self, header: &Header, column: &str) -> Vec<usize> {
        let key = heading_key(column);
        let all = 0..header.width();
        let exact: Vec<usize> = all
            .clone()
            .filter(|&index| header.headings[index] == column)
            .collect();
        let number = column
            .strip_prefix('#')
            .and_then(|digits| digits.parse::<usize>().ok());
        if !exact.is_empty() {
            exact
        } else if let Some(number) = number {
            all.filter(|index| index + 1 == number).collect()
        } else if let Some(indices) = self.indices_by_key.get(&key) {
            indices.clone()
        } else {
            indices_by_key(&header.labels)
                .remove(&key)
                .unwrap_or_default()
        }
    }

    pub(super) fn set(&mut self, index: usize, usage: ColumnUse, basis: Basis) {
        if let ColumnUse::Role(role) = &self.list[index].usage {
            self.sources.remove(role);
            self.read.retain(|&read| read != index);
        }
        if let ColumnUse::Role(role) = &usage {
            self.read_as(index, role);
        }
        self.list[index] = Column { usage, basis };
    }

    pub(super) fn read_as(&mut self, index: usize, role: &str) {
        let meanings = self.meanings.get(role).cloned().unwrap_or_default();
        self.sources
            .insert(role.into(), Source::Column { index, meanings });
        self.read.push(index);
    }

    pub(super) fn index_of(&self, role: &str) -> Option<usize> {
        match self.sources.get(role)? {
            Source::Column { index, .. } => Some(*index),
            Source::Constant(_) => None,
        }
    }

    /// Whether the user has given this role its column, or said what its texts mean.
    pub(super) fn is_chosen(&self, role: &str) -> bool {
        let is_mapped = |index: usize| self.list[index].basis == Basis::Mapping;
        self.index_of(role).is_some_and(is_mapped) || self.meanings.contains_key(role)
    }

    /// A saved mapping's value must not silently overrule a later file's own column.
    fn check_constant(&mut self, header: &Header, role: &Role) {
        if let Some(Source::Constant(_)) = self.sources.get(&role.name)
            && let Some(&index) = self
                .unclaimed_with(&self.indices_by_key, &role.sure_keys())
                .first()
        {
            self.fault.get_or_insert(HeaderFault::ConstantHasColumn {
                role: role.name.clone(),
                heading: header.headings[index].as_str().into(),
            });
        }
    }

    /// Aliases count only if no heading is the role's own name.
    fn propose_by_heading(&mut self, role: &Role) {
        if self.sources.contains_key(&role.name) {
            return;
        }
        let mut candidates = self.unclaimed_with(&self.indices_by_key, &[heading_key(&role.name)]);
        let has_own_name = !candidates.is_empty();
        if !has_own_name {
            candidates = self.unclaimed_with(&self.indices_by_key, &role.alias_keys);
        }
        match candidates[..] {
            [] => {}
            [index] => self.set(index, ColumnUse::Role(role.name.clone()), Basis::Heading),
            [first, second, ..] if has_own_name => {
                self.fault
                    .get_or_insert(repeated_heading(first, second, &role.name));
            }
            [first, second, ..] => {
                self.fault.get_or_insert(HeaderFault::AmbiguousHeadings {
                    first: first + 1,
                    second: second + 1,
                    role: role.name.clone(),
                });
            }
        }
    }

    /// A guess is made only where there is just one candidate.
    fn guess(&mut self, header: &Header, roles: &Roles) {
        let by_label = indices_by_key(&header.labels);
        let before_bracket =
            |heading: &String| heading.split('(').next().unwrap_or_default().to_owned();
        let by_start = indices_by_key(
            &header
                .headings
                .iter()
                .map(before_bracket)
                .collect::<Vec<_>>(),
        );
        for role in roles.iter() {
            if self.sources.contains_key(&role.name) {
                continue;
            }
            let programs_own = header
                .program
                .and_then(|program| program.column_of(&role.name, header));
            let mut candidates = Vec::from_iter(programs_own);
            if candidates.is_empty() {
                candidates = self.unclaimed_with(&self.indices_by_key, &role.guess_keys);
                candidates.extend(self.unclaimed_with(&by_label, &role.sure_keys()));
                if role.has_no_unit {
                    candidates.extend(self.unclaimed_with(&by_start, &role.sure_keys()));
                }
                candidates.dedup();
            }
            if candidates.is_empty() && role.name == "participant" {
                candidates.extend(
                    header
                        .program
                        .and_then(|program| program.code_column(header)),
                );
            }
            if let [index] = candidates[..]
                && self.list[index].basis == Basis::Unclaimed
            {
                self.set(index, ColumnUse::Role(role.name.clone()), Basis::Guess);
            }
        }
    }

    /// In the order of the header.
    fn unclaimed_with(
        &self,
        indices_by_key: &HashMap<String, Vec<usize>>,
        keys: &[String],
    ) -> Vec<usize> {
        let indices: BTreeSet<usize> = keys
            .iter()
            .filter_map(|key| indices_by_key.get(key))
            .flatten()
            .copied()
            .collect();
        let is_unclaimed = |index: &usize| self.list[*index].basis == Basis::Unclaimed;
        indices.into_iter().filter(is_unclaimed).collect()
    }

    pub(super) fn mapped_name(&self, index: usize) -> Option<&String> {
        self.mapped_names.get(&index)
    }

    /// The column's heading, or its number if the heading is empty or repeated.
    pub(super) fn own_name(&self, header: &Header, index: usize) -> String {
        let heading = &header.headings[index];
        match self.indices_by_key.get(&heading_key(heading)) {
            Some(indices) if indices.len() == 1 => heading.clone(),
            _ => format!("#{}", index + 1),
        }
    }
}

fn indices_by_key(texts: &[String]) -> HashMap<String, Vec<usize>> {
    let mut indices = HashMap::<String, Vec<usize>>::new();
    for (index, text) in texts.iter().enumerate() {
        let key = heading_key(text);
        if !key.is_empty() {
            indices.entry(key).or_default().push(index);
        }
    }
    indices
}

fn repeated_heading(first_index: usize, second_index: usize, heading: &str) -> HeaderFault {
    HeaderFault::RepeatedHeading {
        first: first_index + 1,
        second: second_index + 1,
        heading: heading.into(),
    }
}
