//! Reading values that are stored as text.

use rusqlite::Row;
use rusqlite::types::Type;

use hanoi_core::text::quoted;

/// Reads a text cell that may be empty. Text that is not understood is an error, never `None`.
pub(super) fn parsed<T>(
    row: &Row<'_>,
    column: usize,
    parse: impl Fn(&str) -> Option<T>,
) -> rusqlite::Result<Option<T>> {
    let Some(text) = row.get::<_, Option<String>>(column)? else {
        return Ok(None);
    };
    let Some(value) = parse(&text) else {
        let cause = format!("{} is not understood", quoted(&text));
        return Err(rusqlite::Error::FromSqlConversionFailure(
            column,
            Type::Text,
            cause.into(),
        ));
    };
    Ok(Some(value))
}

pub(super) fn from_json<T: serde::de::DeserializeOwned>(json: &str) -> Option<T> {
    serde_json::from_str(json).ok()
}
