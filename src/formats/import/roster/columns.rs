//! The columns of a roster, and the headings that each may have.

use crate::formats::import::grid::{ColumnSpec, Columns, heading_key};
use crate::research::study::{Design, Field, Per};

/// A column that holds one of a study's own fields.
pub(super) struct FieldColumn<'a> {
    pub(super) spec: ColumnSpec,
    pub(super) field: &'a Field,
    /// The visit that the heading names, as in `pre_stroop`.
    pub(super) visit: Option<&'a str>,
}

pub(super) fn code_column() -> ColumnSpec {
    ColumnSpec::new(
        "participant",
        &["id", "code", "participant_id", "participant_code"],
    )
}

fn detail_columns() -> Vec<ColumnSpec> {
    vec![
        ColumnSpec::new("group", &["arm"]),
        ColumnSpec::new("birth_date", &["date_of_birth", "dob", "born", "birthday"]),
        ColumnSpec::new("age", &["age_years"]),
        ColumnSpec::new("sex", &["gender"]),
        ColumnSpec::new("education_years", &["education", "years_of_education"]),
        ColumnSpec::new("handedness", &["hand"]),
        ColumnSpec::new("language", &[]),
        ColumnSpec::new("notes", &["note", "participant_notes"]),
        ColumnSpec::new("home_site", &[]),
        ColumnSpec::new("site", &["centre", "center"]),
        ColumnSpec::new("visit", &[]),
    ]
}

pub(super) fn roster_columns(fields: &[FieldColumn<'_>]) -> Columns {
    // Fields come first, so that one named `hand` keeps its column although that is also an alias.
    let mut optional: Vec<ColumnSpec> = fields.iter().map(|column| column.spec.clone()).collect();
    optional.extend(detail_columns());
    Columns {
        required: vec![code_column()],
        optional,
    }
}

/// Every column that the study's fields could have: one each, and one for each visit.
pub(super) fn field_columns(design: &Design) -> Vec<FieldColumn<'_>> {
    let detail_keys: Vec<String> = detail_columns()
        .iter()
        .flat_map(ColumnSpec::heading_keys)
        .collect();
    let mut columns = Vec::new();
    for field in &design.fields {
        // A field's label, unlike its name, never takes a detail's column.
        let spec = if detail_keys.contains(&heading_key(field.title())) {
            ColumnSpec::new(&field.name, &[])
        } else {
            ColumnSpec::new(&field.name, &[field.title()])
        };
        columns.push(FieldColumn {
            spec,
            field,
            visit: None,
        });
    }
    for field in design.fields_per(Per::Visit) {
        for visit in &design.visits {
            columns.push(column_for_visit(field, &visit.name));
        }
    }
    columns
}

/// The visit may come before or after the field's name or label.
fn column_for_visit<'a>(field: &'a Field, visit: &'a str) -> FieldColumn<'a> {
    let name = &field.name;
    let title = field.title();
    let spec = ColumnSpec {
        name: format!("{visit}_{name}"),
        aliases: vec![
            format!("{visit}_{title}"),
            format!("{name}_{visit}"),
            format!("{title}_{visit}"),
        ],
    };
    FieldColumn {
        spec,
        field,
        visit: Some(visit),
    }
}
