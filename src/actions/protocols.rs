//! Listing, loading, saving and generating protocol files, and saving study files.

use std::path::Path;

use hanoi_core::progress::Progress;
use hanoi_core::protocol::{self, FormRequest, Protocol, STRUCTURE_HEADINGS};

use crate::error::Result;
use crate::files::{check_unused, safe_file_stem, write_new_text};
use crate::formats::toml_files;
use crate::research::study::{COUNTERBALANCED, Design};

const STRUCTURE_TITLE: &str = "# The problems above, as they were when this was printed:";

pub(crate) fn built_in() -> Result<Vec<Protocol>> {
    let names = protocol::built_in_names();
    names.map(|name| load(Path::new(name))).collect()
}

/// Loads a built-in protocol by its name, or else a protocol file.
pub(crate) fn load(name_or_path: &Path) -> Result<Protocol> {
    toml_files::load_protocol(name_or_path)
}

/// The file name to suggest for a protocol or a study.
pub(crate) fn file_name(name: &str) -> String {
    format!("{}.toml", safe_file_stem(name))
}

/// Saves a protocol's text as a new file, and returns the message to show.
pub(crate) fn save(path: &Path, text: &str) -> Result<String> {
    write_new_text(path, text)?;
    Ok(format!("Saved {}.", path.display()))
}

/// Saves a study's design as a new file, and returns the message to show.
pub(crate) fn save_study_file(path: &Path, design: &Design) -> Result<String> {
    write_new_text(path, &design.to_text()?)?;
    Ok(format!(
        "Saved {}. It holds no participants.",
        path.display()
    ))
}

/// The name under which a study keeps a user's own protocol. It hides no built-in one.
pub(crate) fn name_in_study(own: &Protocol) -> String {
    let name = &own.name;
    if name == COUNTERBALANCED || protocol::built_in_text(name).is_some() {
        format!("{name} (own)")
    } else {
        name.clone()
    }
}

pub(crate) fn default_forms_name(model: &Protocol) -> String {
    format!("{}-form", model.name)
}

/// Generates parallel forms into a folder. The message names the files and any compromises.
pub(crate) fn write_forms(
    model: &Protocol,
    request: &FormRequest,
    folder: &Path,
    progress: &Progress,
) -> Result<String> {
    let forms = protocol::generate_forms(model, request, progress)?;
    let names: Vec<String> = forms
        .protocols
        .iter()
        .map(|form| file_name(&form.name))
        .collect();
    // Every name is checked first, so that one that is taken leaves no partial set.
    for name in &names {
        check_unused(&folder.join(name))?;
    }
    for (form, name) in forms.protocols.iter().zip(&names) {
        write_new_text(&folder.join(name), &form.text)?;
    }
    let mut message = format!("Wrote {} in {}.", names.join(", "), folder.display());
    for note in &forms.notes {
        message += &format!("\n{note}");
    }
    Ok(message)
}

/// The protocol's text, and then a table of its problems. The table is a comment, so the whole is
/// still a protocol file.
pub(crate) fn text_with_structure(protocol: &Protocol) -> Result<String> {
    let mut rows = vec![STRUCTURE_HEADINGS.map(String::from)];
    rows.extend(protocol.structure()?);
    let text = without_structure(&protocol.text).trim_end();
    Ok(format!(
        "{text}\n\n{STRUCTURE_TITLE}\n{}",
        table_as_comment(&rows)
    ))
}

/// A file that was made from an earlier printing ends with a table that may be out of date.
fn without_structure(text: &str) -> &str {
    let is_comment_or_empty = |line: &str| line.is_empty() || line.starts_with('#');
    match text.rsplit_once(STRUCTURE_TITLE) {
        Some((protocol, table)) if table.lines().all(is_comment_or_empty) => protocol,
        _ => text,
    }
}

fn table_as_comment<const COLUMNS: usize>(rows: &[[String; COLUMNS]]) -> String {
    let mut widths = [0; COLUMNS];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().max(*width);
        }
    }
    let mut comment = String::new();
    for row in rows {
        let mut line = String::from("#");
        for (cell, width) in row.iter().zip(widths) {
            line += &format!(" {cell:<width$} ");
        }
        comment += line.trim_end();
        comment.push('\n');
    }
    comment
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{PRE_POST, Scratch, assert_says, refusal};

    fn quick() -> Protocol {
        load(Path::new("quick")).unwrap()
    }

    #[test]
    fn every_built_in_protocol_is_listed() {
        let protocols = built_in().unwrap();
        let names = protocols.iter().map(|protocol| protocol.name.as_str());
        assert!(names.eq(protocol::built_in_names()));
    }

    #[test]
    fn a_misspelt_protocol_name_gets_a_suggestion() {
        assert_says(
            &refusal(load(Path::new("quik"))),
            "no protocol or file named \"quik\". Did you mean quick? The built-in ones are",
        );
    }

    #[test]
    fn a_printed_protocol_can_be_saved_and_prints_the_same_again() {
        let scratch = Scratch::new();
        let path = scratch.path(&file_name("my/copy"));
        let printed = text_with_structure(&quick()).unwrap();
        assert_says(&save(&path, &printed).unwrap(), "my_copy.toml.");
        assert_eq!(text_with_structure(&load(&path).unwrap()).unwrap(), printed);
        assert_says(&refusal(save(&path, "")), "exists already");
    }

    #[test]
    fn a_saved_study_file_loads_as_the_same_design() {
        let scratch = Scratch::new();
        let design = scratch.study(PRE_POST).design;
        let path = scratch.path("copy.toml");
        save_study_file(&path, &design).unwrap();
        assert_eq!(toml_files::load_study(&path).unwrap(), design);
    }

    #[test]
    fn an_own_protocol_does_not_take_a_built_in_name() {
        assert_eq!(name_in_study(&quick()), "quick (own)");
        assert_eq!(
            name_in_study(&crate::testing::protocol("", &["A C"])),
            "test"
        );
    }

    #[test]
    fn no_form_is_written_if_one_name_is_taken() {
        let scratch = Scratch::new();
        let model = quick();
        let request = FormRequest {
            name: default_forms_name(&model),
            count: 2,
            seed: 1,
            rename_pegs: true,
        };
        scratch.file("quick-form-b.toml", "mine");
        let outcome = write_forms(&model, &request, &scratch.path(""), &Progress::default());
        assert_says(&refusal(outcome), "quick-form-b.toml: this exists already");
        assert!(!scratch.path("quick-form-a.toml").exists());
    }
}
