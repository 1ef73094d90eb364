//! Listing and loading the participant's languages, and saving one for a site to edit.

use std::fmt;
use std::path::PathBuf;

use hanoi_core::text::quoted;

use super::Database;
use super::audit::{self, AuditKind, Change};
use super::database::{languages, languages_folder};
use crate::error::Result;
use crate::formats::locale::{Language, Texts, built_in_code};
use crate::research::study::DEFAULT_LANGUAGE;

/// The built-in languages, then those that the site has added.
pub(crate) fn list(database: &Database) -> Vec<Language> {
    languages(database).into_vec()
}

/// The participant's texts in a language, which is given by its code or its name.
pub(crate) fn load_texts(database: &Database, name: &str) -> Result<Texts> {
    Texts::load(languages(database).named(name)?)
}

pub(crate) struct CheckedLanguage {
    pub(crate) language: Language,
    /// The warnings about its site file, or the reason why that file cannot be used.
    pub(crate) warnings: Result<Vec<String>>,
}

/// The built-in language that a browser's own, such as `pt-BR`, names, or else English.
pub(crate) fn built_in_for_browser(browser_language: &str) -> &'static str {
    let code = browser_language.split('-').next().unwrap_or_default();
    built_in_code(code).unwrap_or(DEFAULT_LANGUAGE)
}

/// Loads every language, to find what is wrong with the site's files.
pub(crate) fn check_all(database: &Database) -> Vec<CheckedLanguage> {
    let mut checked = Vec::new();
    for language in list(database) {
        let warnings = Texts::load(&language).map(|texts| texts.warnings);
        checked.push(CheckedLanguage { language, warnings });
    }
    checked
}

/// A file that has been saved for editing. It displays as the message for the user.
pub(crate) struct SavedTemplate {
    path: PathBuf,
}

impl fmt::Display for SavedTemplate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "Saved {}. Change the text after each =, and the next session uses it.",
            self.path.display()
        )
    }
}

/// Saves the text of `model` among the site's files. With a blank `new_code` the file corrects
/// `model` itself. Otherwise it is the start of a new language.
pub(crate) fn save_template(
    database: &Database,
    model: &Language,
    new_code: &str,
) -> Result<SavedTemplate> {
    let code = if new_code.trim().is_empty() {
        &model.code
    } else {
        new_code
    };
    let description = format!("Started a file for the language {}", quoted(code.trim()));
    let path = audit::record_ahead(
        database,
        &Change::new(AuditKind::Setting, description),
        || model.write_template(&languages_folder(database), code),
    )?;
    Ok(SavedTemplate { path })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Scratch, assert_says, refusal};

    #[test]
    fn a_template_corrects_its_language_or_starts_a_new_one_and_replaces_no_file() {
        let scratch = Scratch::new();
        let database = scratch.database();
        let german = languages(&database).named("de").unwrap().clone();
        let title = |code| languages(&database).named(code).unwrap().title();
        assert_eq!(title("de"), "German (model-translated)");

        save_template(&database, &german, " ").unwrap();
        assert_eq!(title("de"), "German (your file)");
        save_template(&database, &german, " NL ").unwrap();
        assert_eq!(title("nl"), "nl (your file)");
        assert_eq!(load_texts(&database, "nl").unwrap().get("goal"), "Ziel");

        let refusal_of = |code| refusal(save_template(&database, &german, code));
        assert_says(&refusal_of("nl"), "exists already");
        assert_says(&refusal_of("../nl"), "is not a language code");
    }

    #[test]
    fn a_faulty_file_is_reported_beside_its_language_and_spoils_no_other() {
        let scratch = Scratch::new();
        let database = scratch.database();
        std::fs::create_dir(languages_folder(&database)).unwrap();
        scratch.file("locales/fr.ftl", "goal But\n");
        for CheckedLanguage { language, warnings } in check_all(&database) {
            if language.code == "fr" {
                assert_says(&refusal(warnings), "fr.ftl:1: it cannot be read");
            } else {
                assert_eq!(warnings, Ok(Vec::new()));
            }
        }
    }
}
