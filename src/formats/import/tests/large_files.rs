//! A file that is too large to be held whole is read as any other is.

use std::fmt::Write;
use std::path::Path;

use super::*;
use crate::testing::Scratch;

/// Over 6 MB, with empty lines, a cell of two lines and a fault here and there.
fn large_table(line_end: &str) -> String {
    let padding = "x".repeat(300);
    let mut text = format!("\u{feff}participant,trial,start,goal,from,to,remark{line_end}");
    for row in 0..21_000 {
        let from = if row % 4999 == 4998 { "Z" } else { "A" };
        write!(
            text,
            "Zoë{row},1,A,C,{from},C,\"{padding}{line_end}é\"{line_end}"
        )
        .unwrap();
        if row % 7 == 0 {
            text += line_end;
        }
    }
    text
}

fn outcome(file: TableFile) -> Result<usize, String> {
    let scored = score_moves(file, &Mapping::default(), Limits::default(), &context());
    scored
        .map(|moves| moves.trials.len())
        .map_err(|error| error.to_string())
}

fn read(path: &Path) -> TableFile {
    TableFile::read(path, Limits::default().of_file(), None).unwrap()
}

#[test]
fn every_row_is_read_once_and_a_fault_has_its_true_line() {
    let scratch = Scratch::new();
    let text = large_table("\r\n");
    let path = scratch.file(FILE, &text);
    let name = path.to_string_lossy();
    let whole = TableFile::from_bytes(
        &name,
        text.clone().into(),
        Limits::default().of_file(),
        None,
    );
    let faults = outcome(read(&path)).unwrap_err();
    assert_eq!(faults.matches("column").count(), 4, "{faults}");
    assert_eq!(Err(faults), outcome(whole.unwrap()));

    let path = scratch.file(FILE, &text.replace(",Z,", ",A,"));
    assert_eq!(outcome(read(&path)), Ok(21_000));
}

#[test]
fn a_file_that_is_saved_again_after_it_was_chosen_is_refused_and_not_mixed() {
    let scratch = Scratch::new();
    let text = large_table("\n");
    let file = read(&scratch.file(FILE, &text));
    scratch.file(FILE, &text.replace("Zoë", "Zoe"));
    assert_says(
        &outcome(file).unwrap_err(),
        "has been changed or moved since it was chosen",
    );
}

#[test]
fn a_stray_byte_far_down_is_found_as_in_a_small_file() {
    let scratch = Scratch::new();
    let mut bytes = large_table("\n").replace(",Z,", ",A,").into_bytes();
    bytes.extend(b"Zo\xeb,1,A,C,A,C,\n");
    std::fs::write(scratch.path(FILE), bytes).unwrap();
    assert_says(&outcome(read(&scratch.path(FILE))).unwrap_err(), "45002");
}
