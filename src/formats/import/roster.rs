//! A list of participants, with any of their details and of a study's own fields.

use chrono::{DateTime, FixedOffset};

use super::dates::{Calendar, DateOrder};
use super::numbers::{self, Evidence};
use super::source::Source;
use super::table::{Row, heading_key};
use crate::error::Result;
use crate::research::study::{
    Age, Answers, Design, Details, Field, FieldKind, Hand, LONGEST_FIELD_NAME_CHARS,
    LONGEST_NOTES_CHARS, MOST_EDUCATION_YEARS, Per, Sex, label,
};
use hanoi_core::text::{quoted, snake_case};

const KEY: &str = "participant|id|code|participant_id|participant_code";
const DETAILS: [&str; 9] = [
    "group|arm",
    "birth_date|date_of_birth|dob|born|birthday",
    "age|age_years",
    "sex|gender",
    "education_years|education|years_of_education",
    "handedness|hand",
    "language",
    "notes|note|participant_notes",
    "visit",
];
const NOT_CODES: [&str; 9] = [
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
const MOST_ROWS: usize = 200_000;
/// Rows times the columns that hold a study's fields.
const MOST_FIELD_CELLS: usize = 2_000_000;
/// A fault can list all of a field's choices, so faults are bounded by their size.
const MOST_FAULT_BYTES: usize = 10_000_000;
const MOST_FAULTS_PER_ROW: usize = 20;
const OLDEST_YEARS: i32 = 125;

pub(crate) struct RosterRow {
    pub(crate) line: u64,
    pub(crate) code: String,
    pub(crate) group: Option<String>,
    pub(crate) details: Details,
    pub(crate) answers: Answers,
}

pub(crate) struct Roster {
    pub(crate) rows: Vec<RosterRow>,
    /// Of the rows that are not among the above, each with its line.
    pub(crate) faults: Vec<(u64, String)>,
    pub(crate) unread_columns: Vec<String>,
}

/// A column that holds a study's field.
struct FieldColumn<'a> {
    /// As the table is asked for it.
    names: String,
    field: &'a Field,
    /// For a column such as `pre_stroop`. Otherwise a visit's field goes by the row's visit.
    visit: Option<&'a str>,
}

fn field_columns(design: &Design) -> Vec<FieldColumn<'_>> {
    let names = |field: &Field, spell: &dyn Fn(&str) -> String| {
        format!("{}|{}", spell(&field.name), spell(field.title()))
    };
    // A field's label never takes a detail's column.
    let is_detail = |name: &str| {
        DETAILS
            .iter()
            .flat_map(|names| names.split('|'))
            .any(|detail| heading_key(detail) == heading_key(name))
    };
    let plain_names = |field: &Field| {
        if is_detail(field.title()) {
            field.name.clone()
        } else {
            names(field, &|name| name.replace('|', " "))
        }
    };
    let plain = design.fields.iter().map(|field| FieldColumn {
        names: plain_names(field),
        field,
        visit: None,
    });
    let by_visit = design.fields_per(Per::Visit).flat_map(|field| {
        design
            .visits
            .iter()
            .map(move |visit| (field, visit.name.as_str()))
    });
    let by_visit = by_visit.map(|(field, visit)| {
        let [before, after] = [true, false].map(|is_before| {
            names(field, &|name| {
                if is_before {
                    format!("{visit}_{name}")
                } else {
                    format!("{name}_{visit}")
                }
                .replace('|', " ")
            })
        });
        FieldColumn {
            names: format!("{before}|{after}"),
            field,
            visit: Some(visit),
        }
    });
    plain.chain(by_visit).collect()
}

impl FieldColumn<'_> {
    fn name(&self) -> &str {
        self.names.split('|').next().unwrap_or_default()
    }
}

impl Roster {
    pub(crate) const LARGEST_FILE_MB: u64 = 50;

    pub(crate) fn read(
        source: &Source,
        design: &Design,
        order: Option<DateOrder>,
        now: DateTime<FixedOffset>,
    ) -> Result<Self> {
        let mut fields = field_columns(design);
        // A field's column is the study's own, even where it has another name for a detail.
        let optional: Vec<&str> = fields
            .iter()
            .map(|column| column.names.as_str())
            .chain(DETAILS)
            .collect();
        let table = source.table(&[KEY], &optional)?;
        fields.retain(|column| table.has(column.name()));
        let (mut calendar, mut decimals, mut count) =
            (Calendar::new(order, now), Evidence::default(), 0);
        table.try_for_each_row(|row| {
            count += 1;
            row.check_limit(count, MOST_ROWS, "rows")?;
            row.check_limit(
                count * fields.len(),
                MOST_FIELD_CELLS,
                "cells in the columns of the study's fields",
            )?;
            calendar.note(row.value("birth_date"));
            for column in &fields {
                match column.field.kind {
                    FieldKind::Date => calendar.note(row.value(column.name())),
                    FieldKind::Number => decimals.note(row.value(column.name())),
                    FieldKind::Choice | FieldKind::Text => {}
                }
            }
            Ok(())
        })?;
        if count == 0 {
            return Err(format!(
                "{}: it has no rows under its header. Add one for each participant.",
                source.origin
            )
            .into());
        }
        let reader = Reader {
            design,
            fields,
            calendar,
            decimals,
            separator: table.separator,
            now,
        };
        let mut roster = Self {
            rows: Vec::new(),
            faults: Vec::new(),
            unread_columns: table.unused_headings().map(String::from).collect(),
        };
        let mut fault_bytes = 0;
        table.try_for_each_row(|row| {
            match reader.row(row) {
                Ok(read) => roster.rows.push(read),
                Err(fault) => {
                    fault_bytes += fault.len();
                    roster.faults.push((row.line, fault));
                }
            }
            match roster.faults.first().filter(|_| fault_bytes > MOST_FAULT_BYTES) {
                Some((_, first)) => Err(format!(
                    "{first}\n{}:{}: {} rows up to here have faults, so the rest was not read. Correct them, and try again.",
                    source.origin,
                    row.line,
                    roster.faults.len()
                )),
                None => Ok(()),
            }
        })?;
        Ok(roster)
    }

    /// A field of the participant for one of the file's columns: a number if every value is one.
    pub(crate) fn field_for(source: &Source, heading: &str) -> Result<Field> {
        let column = heading.replace('|', " ");
        let table = source.table(&[KEY], &[&column])?;
        if !table.has(&column) {
            return Err(format!(
                "{}: there is no column {} to keep. Check its heading.",
                source.origin,
                quoted(heading)
            )
            .into());
        }
        let (mut decimals, mut is_numeric) = (Evidence::default(), true);
        table.for_each_row(|row| decimals.note(row.value(&column)))?;
        table.for_each_row(|row| {
            let value = row.value(&column);
            let has_leading_zero = value.len() > 1
                && value.starts_with('0')
                && value.bytes().all(|digit| digit.is_ascii_digit());
            is_numeric &= value.is_empty()
                || !has_leading_zero && decimals.parse(value, table.separator).is_ok();
        })?;
        let name: String = snake_case(heading)
            .chars()
            .take(LONGEST_FIELD_NAME_CHARS)
            .collect();
        let label = if name == heading {
            String::new()
        } else {
            heading.trim().into()
        };
        let kind = if is_numeric {
            FieldKind::Number
        } else {
            FieldKind::Text
        };
        Ok(Field {
            name: name.trim_end_matches('_').into(),
            label,
            per: Per::Participant,
            kind,
            choices: Vec::new(),
        })
    }
}

struct Reader<'a> {
    design: &'a Design,
    fields: Vec<FieldColumn<'a>>,
    calendar: Calendar,
    decimals: Evidence,
    separator: u8,
    now: DateTime<FixedOffset>,
}

/// By its name or its initial. Numbers are refused, since every study codes them differently.
fn word<T: Copy>(text: &str, spellings: &[(T, &[&str])]) -> Result<T, String> {
    let found = spellings
        .iter()
        .find(|(_, words)| words.contains(&heading_key(text).as_str()));
    found.map(|&(value, _)| value).ok_or_else(|| {
        format!(
            "{} is not understood. Use one of {}.",
            quoted(text),
            spellings
                .iter()
                .map(|(_, words)| words[0])
                .collect::<Vec<_>>()
                .join(", ")
        )
    })
}

impl Reader<'_> {
    /// The refusal has all the faults of the row, up to `MOST_FAULTS_PER_ROW`.
    fn row(&self, row: &Row<'_>) -> Result<RosterRow, String> {
        row.check_shape()?;
        let mut cells = Cells {
            row,
            faults: Vec::new(),
        };
        let text = |what: &'static str| {
            move |typed: &str| label(what, typed).map_err(|why| why.to_string())
        };
        let is_no_code = |typed: &str| {
            let is_rule =
                typed.len() >= 3 && typed.chars().all(|c| matches!(c, '-' | '=' | '_' | '`'));
            is_rule
                || NOT_CODES
                    .iter()
                    .any(|word| word.eq_ignore_ascii_case(typed))
        };
        let code = Some(row.text("participant"))
            .filter(|typed| !is_no_code(typed))
            .ok_or(
                "this looks like a ruled line, or a spreadsheet's sum or error, not a code. Remove the row.".to_owned(),
            )
            .and_then(text("participant code"))
            .map_err(|why| cells.faults.push(row.fault("participant", &why)));
        // A group may well be called "none", or anything that the study lists.
        let is_meant = |typed: &str| {
            typed.eq_ignore_ascii_case("none")
                || self.design.groups.iter().any(|group| group == typed)
        };
        let read_group = |typed: &str| self.design.group(typed).map_err(|why| why.to_string());
        let group = if is_meant(row.text("group")) {
            cells.words("group", read_group)
        } else {
            cells.value("group", read_group)
        };
        let born = cells.value("birth_date", |typed| {
            Age::Born(self.calendar.date(typed, -OLDEST_YEARS..=0)?).checked(self.now.date_naive())
        });
        let stated = cells.value("age", |typed| self.age(typed));
        let details = Details {
            age: born.or(stated),
            sex: cells.value("sex", |typed| {
                word(
                    typed,
                    &[
                        (Sex::Female, &["female", "f", "w", "woman", "girl"]),
                        (Sex::Male, &["male", "m", "man", "boy"]),
                        (Sex::Other, &["other", "o", "x", "d", "nonbinary"]),
                    ],
                )
            }),
            education_years: cells.value("education_years", |typed| {
                let years = numbers::whole(typed)
                    .and_then(|years| u8::try_from(years).ok())
                    .filter(|&years| years <= MOST_EDUCATION_YEARS);
                years.ok_or_else(|| {
                    format!(
                        "{} will not do. Give whole years, up to {MOST_EDUCATION_YEARS}.",
                        quoted(typed)
                    )
                })
            }),
            handedness: cells.value("handedness", |typed| {
                word(
                    typed,
                    &[
                        (Hand::Right, &["right", "r", "righthanded"]),
                        (Hand::Left, &["left", "l", "lefthanded"]),
                        (Hand::Both, &["both", "mixed", "ambidextrous", "a"]),
                    ],
                )
            }),
            language: cells
                .value("language", text("language"))
                .unwrap_or_default(),
            notes: cells
                .words("notes", |notes| {
                    let fits = notes.chars().count() <= LONGEST_NOTES_CHARS;
                    fits.then(|| notes.to_owned()).ok_or_else(|| {
                        format!("it is longer than {LONGEST_NOTES_CHARS} characters. Shorten it.")
                    })
                })
                .unwrap_or_default(),
        };
        let answers = Answers(
            self.fields
                .iter()
                .filter_map(|column| self.answer(&mut cells, column))
                .collect(),
        );
        match code {
            Ok(code) if cells.faults.is_empty() => Ok(RosterRow {
                line: row.line,
                code,
                group,
                details,
                answers,
            }),
            _ => Err(cells.faults.join("\n")),
        }
    }

    /// Whole years; a fraction is dropped, as it is in speech.
    fn age(&self, typed: &str) -> Result<Age, String> {
        let years = self
            .decimals
            .parse(typed, self.separator)
            .ok()
            .filter(|years| (0.0..256.0).contains(years));
        let years = years.ok_or_else(|| {
            format!(
                "{} is not an age. Give it in years, such as 67.",
                quoted(typed)
            )
        })?;
        Age::Stated {
            years: years as u8,
            on: self.now.date_naive(),
        }
        .checked(self.now.date_naive())
    }

    fn answer(
        &self,
        cells: &mut Cells<'_>,
        column: &FieldColumn<'_>,
    ) -> Option<((String, String), String)> {
        let (field, row) = (column.field, cells.row);
        let read = |typed: &str| {
            let plain = match field.kind {
                FieldKind::Number => self.decimals.parse(typed, self.separator)?.to_string(),
                FieldKind::Date => self.calendar.date(typed, -99..=20)?.to_string(),
                FieldKind::Choice | FieldKind::Text => typed.into(),
            };
            let visit = match (field.per, column.visit) {
                (Per::Participant, _) => "",
                (Per::Visit, Some(visit)) => visit,
                (Per::Visit, None) => &self.design.visit(row.text("visit")).ok_or_else(|| {
                    format!("it belongs to a visit. Name one of the study's in a column called visit, or in the heading, as in pre_{}.", field.name)
                })?.name,
            };
            Ok((
                (visit.to_owned(), field.name.clone()),
                field.value(&plain).map_err(|why| why.to_string())?,
            ))
        };
        // A choice may well be "none".
        let is_words = field.kind == FieldKind::Text
            || field.kind == FieldKind::Choice && field.value(row.text(column.name())).is_ok();
        if is_words {
            cells.words(column.name(), read)
        } else {
            cells.value(column.name(), read)
        }
    }
}

struct Cells<'a> {
    row: &'a Row<'a>,
    faults: Vec<String>,
}

impl Cells<'_> {
    /// None for the usual spellings of a missing value, and after a fault.
    fn value<T>(
        &mut self,
        column: &str,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Option<T> {
        if self.row.value(column).is_empty() {
            None
        } else {
            self.words(column, read)
        }
    }

    /// Like `value`, for a column in which `none` or `NA` could be meant.
    fn words<T>(
        &mut self,
        column: &str,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Option<T> {
        let text = Some(self.row.text(column))
            .filter(|text| !text.is_empty() && self.faults.len() < MOST_FAULTS_PER_ROW)?;
        read(text)
            .map_err(|why| self.faults.push(self.row.fault(column, &why)))
            .ok()
    }
}
