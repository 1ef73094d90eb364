//! Reading one participant from a row of a roster.

use std::ops::{Range, RangeInclusive};

use super::RosterRow;
use super::columns::FieldColumn;
use crate::error::ImportError;
use crate::error::import::CellFault;
use crate::formats::import::dates::DateReader;
use crate::formats::import::grid::{Row, heading_key};
use crate::formats::import::numbers::{NumberReader, parse_whole};
use crate::research::study::{
    Age, Answers, Design, Details, FieldKind, Hand, MAX_EDUCATION_YEARS, MAX_NOTES_CHARS, Per, Sex,
    checked_name,
};

const MAX_FAULTS_PER_ROW: usize = 20;
// How far from this year a two-digit year may be.
const BIRTH_YEAR_OFFSETS: RangeInclusive<i32> = -125..=0;
const ANSWER_YEAR_OFFSETS: RangeInclusive<i32> = -99..=20;
/// The numbers whose whole part fits the `u8` of `Age::Stated`.
const STORABLE_YEARS: Range<f64> = 0.0..256.0;

const MIN_RULED_LINE_CHARS: usize = 3;
/// What spreadsheets and their users put under a list of codes.
const SUMMARY_WORDS: [&str; 9] = [
    "total",
    "grand total",
    "sum",
    "mean",
    "average",
    "#n/a",
    "#ref!",
    "#value!",
    "#name?",
];

// The first word of each value is the one that messages suggest. Numbers are not accepted, because
// every study codes them differently.
const SEX_WORDS: &[(Sex, &[&str])] = &[
    (Sex::Female, &["female", "f", "w", "woman", "girl"]),
    (Sex::Male, &["male", "m", "man", "boy"]),
    (Sex::Other, &["other", "o", "x", "d", "nonbinary"]),
];
const HAND_WORDS: &[(Hand, &[&str])] = &[
    (Hand::Right, &["right", "r", "righthanded"]),
    (Hand::Left, &["left", "l", "lefthanded"]),
    (Hand::Both, &["both", "mixed", "ambidextrous", "a"]),
];

pub(super) struct RowReader<'a> {
    pub(super) design: &'a Design,
    /// Those that the file has.
    pub(super) fields: Vec<FieldColumn<'a>>,
    pub(super) dates: DateReader,
    pub(super) numbers: NumberReader,
}

impl RowReader<'_> {
    /// The error lists all the row's faults, up to `MAX_FAULTS_PER_ROW`.
    pub(super) fn read(&self, row: &Row<'_>) -> Result<RosterRow, ImportError> {
        row.check_shape()?;
        let mut cells = CellParser {
            row,
            faults: Vec::new(),
        };
        let code = cells.parse("participant", parse_code);
        let group = self.read_group(&mut cells);
        let details = self.read_details(&mut cells);
        let answers = self.read_answers(&mut cells);
        match code {
            Some(code) if cells.faults.is_empty() => Ok(RosterRow {
                line: row.line,
                code,
                group,
                details,
                answers,
                origin: row.place().origin,
            }),
            _ => Err(ImportError::Several(cells.faults)),
        }
    }

    fn read_group(&self, cells: &mut CellParser<'_>) -> Option<String> {
        let parse_group = |text: &str| self.design.resolve_group(text).map_err(CellFault::study);
        // A group may be called `none`, and a study may list one such as `NA`.
        let text = cells.row.text("group");
        let is_listed = self.design.groups.iter().any(|group| group == text);
        if is_listed || text.eq_ignore_ascii_case("none") {
            cells.parse_unless_empty("group", parse_group)
        } else {
            cells.parse_unless_missing("group", parse_group)
        }
    }

    fn read_details(&self, cells: &mut CellParser<'_>) -> Details {
        let birth = cells.parse_unless_missing("birth_date", |text| self.parse_birth_date(text));
        let stated_age = cells.parse_unless_missing("age", |text| self.parse_age(text));
        let sex = cells.parse_unless_missing("sex", |text| parse_word(text, SEX_WORDS));
        let education_years = cells.parse_unless_missing("education_years", parse_education_years);
        let hand = cells.parse_unless_missing("handedness", |text| parse_word(text, HAND_WORDS));
        let language = cells.parse_unless_missing("language", parse_language);
        let notes = cells.parse_unless_empty("notes", parse_notes);
        let site_column = if cells.row.has_column("home_site") {
            "home_site"
        } else {
            "site"
        };
        let parse_site = |text: &str| checked_name("site", text).map_err(CellFault::study);
        let home_site = cells.parse_unless_missing(site_column, parse_site);
        Details {
            home_site: home_site.unwrap_or_default(),
            age: birth.or(stated_age),
            sex,
            education_years,
            handedness: hand,
            language: language.unwrap_or_default(),
            notes: notes.unwrap_or_default(),
        }
    }

    fn parse_birth_date(&self, text: &str) -> Result<Age, CellFault> {
        let age = Age::Born(self.dates.parse_date(text, BIRTH_YEAR_OFFSETS)?);
        age.validated(self.dates.today()).map_err(CellFault::study)
    }

    /// A fraction of a year is dropped, as it is in speech.
    fn parse_age(&self, text: &str) -> Result<Age, CellFault> {
        let years = match self.numbers.parse(text) {
            Ok(years) if STORABLE_YEARS.contains(&years) => years as u8,
            _ => return Err(CellFault::NotAnAge { text: text.into() }),
        };
        let today = self.dates.today();
        let age = Age::Stated { years, on: today };
        age.validated(today).map_err(CellFault::study)
    }

    fn read_answers(&self, cells: &mut CellParser<'_>) -> Answers {
        let row = cells.row;
        let mut answers = Answers::default();
        for column in &self.fields {
            let name = &column.spec.name;
            let parse_answer = |text: &str| self.parse_answer(text, column, row);
            let answer = if is_taken_literally(column, row) {
                cells.parse_unless_empty(name, parse_answer)
            } else {
                cells.parse_unless_missing(name, parse_answer)
            };
            if let Some(Answer { visit, value }) = answer {
                answers.0.insert((visit, column.field.name.clone()), value);
            }
        }
        answers
    }

    fn parse_answer(
        &self,
        text: &str,
        column: &FieldColumn<'_>,
        row: &Row<'_>,
    ) -> Result<Answer, CellFault> {
        let plain_text = match column.field.kind {
            FieldKind::Number => self.numbers.parse(text)?.to_string(),
            FieldKind::Date => self
                .dates
                .parse_date(text, ANSWER_YEAR_OFFSETS)?
                .to_string(),
            FieldKind::Choice | FieldKind::Text => text.into(),
        };
        Ok(Answer {
            visit: self.visit_of_answer(column, row)?,
            value: column
                .field
                .parse_value(&plain_text)
                .map_err(CellFault::study)?,
        })
    }

    /// The visit that the heading names, or else the one that the row names.
    fn visit_of_answer(
        &self,
        column: &FieldColumn<'_>,
        row: &Row<'_>,
    ) -> Result<String, CellFault> {
        if column.field.per == Per::Participant {
            return Ok(String::new());
        }
        if let Some(visit) = column.visit {
            return Ok(visit.into());
        }
        match self.design.find_visit(row.text("visit")) {
            Some(visit) => Ok(visit.name.clone()),
            None => Err(CellFault::AnswerWithoutVisit {
                field: column.field.name.clone(),
            }),
        }
    }
}

struct Answer {
    /// Empty for a field of the participant.
    visit: String,
    value: String,
}

/// Whether a cell such as `none` or `NA` is an answer in this column, and not a missing value.
fn is_taken_literally(column: &FieldColumn<'_>, row: &Row<'_>) -> bool {
    match column.field.kind {
        FieldKind::Text => true,
        FieldKind::Choice => column
            .field
            .parse_value(row.text(&column.spec.name))
            .is_ok(),
        FieldKind::Number | FieldKind::Date => false,
    }
}

fn parse_code(text: &str) -> Result<String, CellFault> {
    let is_ruled_line =
        text.len() >= MIN_RULED_LINE_CHARS && text.trim_matches(['-', '=', '_', '`']).is_empty();
    let is_summary = SUMMARY_WORDS
        .iter()
        .any(|word| word.eq_ignore_ascii_case(text));
    if is_ruled_line || is_summary {
        return Err(CellFault::NotACode);
    }
    checked_name("participant code", text).map_err(CellFault::study)
}

fn parse_word<T: Copy>(text: &str, values: &[(T, &[&'static str])]) -> Result<T, CellFault> {
    let key = heading_key(text);
    for &(value, words) in values {
        if words.contains(&key.as_str()) {
            return Ok(value);
        }
    }
    Err(CellFault::UnknownWord {
        text: text.into(),
        known: values.iter().map(|(_, words)| words[0]).collect(),
    })
}

fn parse_education_years(text: &str) -> Result<u8, CellFault> {
    match parse_whole(text).map(u8::try_from) {
        Some(Ok(years)) if years <= MAX_EDUCATION_YEARS => Ok(years),
        _ => Err(CellFault::NotEducationYears {
            text: text.into(),
            max_years: MAX_EDUCATION_YEARS,
        }),
    }
}

fn parse_language(text: &str) -> Result<String, CellFault> {
    checked_name("language", text).map_err(CellFault::study)
}

fn parse_notes(text: &str) -> Result<String, CellFault> {
    let limit_chars = MAX_NOTES_CHARS;
    if text.chars().count() > limit_chars {
        return Err(CellFault::TooLong { limit_chars });
    }
    Ok(text.into())
}

/// Parses the cells of one row, and collects their faults. A cell with a fault gives None.
struct CellParser<'a> {
    row: &'a Row<'a>,
    faults: Vec<ImportError>,
}

impl CellParser<'_> {
    fn parse<T>(
        &mut self,
        column: &str,
        parse: impl FnOnce(&str) -> Result<T, CellFault>,
    ) -> Option<T> {
        if self.faults.len() == MAX_FAULTS_PER_ROW {
            return None;
        }
        match parse(self.row.text(column)) {
            Ok(value) => Some(value),
            Err(cause) => {
                self.faults.push(self.row.error(column, cause));
                None
            }
        }
    }

    fn parse_unless_empty<T>(
        &mut self,
        column: &str,
        parse: impl FnOnce(&str) -> Result<T, CellFault>,
    ) -> Option<T> {
        if self.row.text(column).is_empty() {
            return None;
        }
        self.parse(column, parse)
    }

    /// Skips an empty cell, and also one such as `NA`.
    fn parse_unless_missing<T>(
        &mut self,
        column: &str,
        parse: impl FnOnce(&str) -> Result<T, CellFault>,
    ) -> Option<T> {
        self.row.value(column)?;
        self.parse(column, parse)
    }
}
