//! Refuses TOML that would take too much memory to parse.

/// Each of these can begin a table, for which the parser takes a kilobyte however short it is.
const MARKS: &[u8] = b"{[.,\n";
const MAX_MARKS: usize = 250_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "it has more than the limit of {MAX_MARKS} lines, opening brackets, commas and full stops \
     together. Check that it is the right file, or split it."
)]
pub struct TomlTooLarge;

/// Call this before parsing. Marks within strings count too.
pub fn ensure_toml_fits(text: &str) -> Result<(), TomlTooLarge> {
    let marks = text.bytes().filter(|byte| MARKS.contains(byte)).count();
    if marks > MAX_MARKS {
        return Err(TomlTooLarge);
    }
    Ok(())
}
