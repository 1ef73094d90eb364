//! Which languages there are on this computer, and a template for a new one.

use std::io::Write;
use std::path::{Path, PathBuf};

use hanoi_core::text::ascii_words;
use unic_langid::LanguageIdentifier;

use super::built_in::{self, english_name};
use super::site_file::SiteFile;
use super::source;
use crate::error::{LanguageError, Result};
use crate::files;
use crate::formats::typeset;
use crate::research::study::DEFAULT_LANGUAGE;

const LONGEST_CODE_BYTES: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Language {
    /// In lower case, such as `he` or `pt-br`.
    pub(crate) code: String,
    /// In the language itself.
    pub(crate) name: String,
    /// The site's own file. Its messages replace any that are built in.
    pub(super) site_file: Option<PathBuf>,
}

impl Language {
    pub(crate) fn is_model_translated(&self) -> bool {
        self.site_file.is_none() && self.code != DEFAULT_LANGUAGE
    }

    /// The language as the examiner picks it, such as `Hebrew (model-translated)`.
    pub(crate) fn title(&self) -> String {
        let name = match built_in::find(&self.code) {
            Some(_) => english_name(&self.code),
            None => &self.name,
        };
        if self.site_file.is_some() {
            format!("{name} (your file)")
        } else if self.is_model_translated() {
            format!("{name} (model-translated)")
        } else {
            name.into()
        }
    }

    /// Writes this language's built-in text, or else the English, as a file for a site to edit.
    /// `code` names the file, and may be that of a new language. No file is ever replaced.
    pub(crate) fn write_template(&self, folder: &Path, code: &str) -> Result<PathBuf> {
        let code = code.trim().to_lowercase();
        if code.len() > LONGEST_CODE_BYTES || code.parse::<LanguageIdentifier>().is_err() {
            return Err(LanguageError::InvalidCode { code }.into());
        }
        let model = built_in::find(&self.code).unwrap_or(built_in::ENGLISH);
        let mut text = model.source.to_owned();
        if code != self.code {
            let old_name_line = format!("language-name = {}", self.name);
            let new_name_line = format!("language-name = {code}");
            text = text.replacen(&old_name_line, &new_name_line, 1);
        }
        let path = folder.join(format!("{code}.ftl"));
        files::write_new(&path, |file| file.write_all(text.as_bytes()))?;
        Ok(path)
    }

    fn is_called(&self, wanted_key: &str) -> bool {
        let names = [&self.code, english_name(&self.code), &self.name];
        names.iter().any(|name| search_key(name) == wanted_key)
    }
}

/// Every language that can be chosen on this computer: the built-in ones, then the site's.
pub(crate) struct Languages {
    languages: Vec<Language>,
}

impl Languages {
    /// `site_folder` holds the site's files, each named for its code, such as `he.ftl`. The folder
    /// need not exist.
    pub(crate) fn find(site_folder: &Path) -> Self {
        let mut found = Self {
            languages: Vec::new(),
        };
        for language in &built_in::ALL {
            let name = source::language_name(language.source).unwrap_or_default();
            found.languages.push(Language {
                code: language.code.into(),
                name: name.into(),
                site_file: None,
            });
        }
        for path in sorted_paths_in(site_folder) {
            if let Some(code) = code_of_file(&path) {
                found.add_site_file(code, path);
            }
        }
        found
    }

    fn add_site_file(&mut self, code: String, path: PathBuf) {
        let mut languages = self.languages.iter_mut();
        if let Some(known) = languages.find(|language| language.code == code) {
            known.site_file = Some(path);
            return;
        }
        // A file that cannot be read is still listed. Its fault is reported when it is loaded.
        let name = name_in_file(&path).unwrap_or_else(|| code.clone());
        self.languages.push(Language {
            code,
            name,
            site_file: Some(path),
        });
    }

    pub(crate) fn into_vec(self) -> Vec<Language> {
        self.languages
    }

    /// Finds a language by its code, with or without a region, or by its English or its own name.
    pub(crate) fn named(&self, name: &str) -> Result<&Language> {
        let key = search_key(name);
        let all = || self.languages.iter();
        if let Some(language) = all().find(|language| language.is_called(&key)) {
            return Ok(language);
        }
        if let Some(language) = all().find(|language| language.code == without_region(&key)) {
            return Ok(language);
        }
        let unknown = LanguageError::Unknown {
            name: name.into(),
            known_codes: all().map(|language| language.code.clone()).collect(),
        };
        Err(unknown.into())
    }
}

/// For example, `pt` for `pt-br`.
pub(super) fn without_region(code: &str) -> &str {
    code.split_once('-').map_or(code, |(language, _)| language)
}

/// Makes names equal that differ only in case, accents or punctuation. A name in another script is
/// only trimmed.
fn search_key(name: &str) -> String {
    let words = ascii_words(name);
    if words.is_empty() || typeset::needs_reordering(name) {
        name.trim().into()
    } else {
        words.join("-").to_lowercase()
    }
}

fn sorted_paths_in(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = std::fs::read_dir(folder) else {
        return Vec::new();
    };
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// None for a hidden file, or one that is not a Fluent file.
fn code_of_file(path: &Path) -> Option<String> {
    let file_name = path.file_name()?.to_string_lossy().to_lowercase();
    // Notepad adds .txt to the name.
    let code = file_name.trim_end_matches(".txt").strip_suffix(".ftl")?;
    if code.starts_with('.') {
        return None;
    }
    Some(code.into())
}

fn name_in_file(path: &Path) -> Option<String> {
    let file = SiteFile::read(path).ok()?;
    file.language_name().map(str::to_owned)
}
