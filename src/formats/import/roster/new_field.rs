//! Making a study's field from a column of a roster.

use hanoi_core::text::snake_case;

use super::columns::code_column;
use crate::error::ImportError;
use crate::formats::import::grid::{ColumnSpec, Columns, Table, TableFile};
use crate::formats::import::numbers::NumberReader;
use crate::research::study::{Field, FieldKind, MAX_FIELD_NAME_CHARS, Per};

/// A participant's field for the column with this heading. It is a number if every value is one.
pub(crate) fn field_for_column(file: &TableFile, heading: &str) -> Result<Field, ImportError> {
    let table = file.table(&Columns {
        required: vec![code_column()],
        optional: ColumnSpec::named(&[heading]),
    })?;
    if !table.has_column(heading) {
        return Err(ImportError::NoColumnToKeep {
            file: file.name().into(),
            heading: heading.into(),
        });
    }
    let name: String = snake_case(heading)
        .chars()
        .take(MAX_FIELD_NAME_CHARS)
        .collect();
    let label = if name == heading { "" } else { heading.trim() };
    Ok(Field {
        name: name.trim_end_matches('_').into(),
        label: label.into(),
        per: Per::Participant,
        kind: kind_of_values(&table, heading)?,
        choices: Vec::new(),
    })
}

fn kind_of_values(table: &Table<'_>, column: &str) -> Result<FieldKind, ImportError> {
    let mut numbers = NumberReader::new(table.separator());
    let mut rows = table.rows();
    while let Some(row) = rows.next_row()? {
        if let Some(text) = row.value(column) {
            numbers.observe(text);
        }
    }
    let mut rows = table.rows();
    while let Some(row) = rows.next_row()? {
        if let Some(text) = row.value(column)
            && (is_zero_padded(text) || numbers.parse(text).is_err())
        {
            return Ok(FieldKind::Text);
        }
    }
    Ok(FieldKind::Number)
}

/// A value such as `007` is a code, and would lose its zeros as a number.
fn is_zero_padded(text: &str) -> bool {
    text.len() > 1 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit())
}
