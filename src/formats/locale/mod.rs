//! The languages of the participant's screens: those built in, and a site's own Fluent files.

#[cfg(test)]
mod fuzz;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};

use crate::error::Result;
use crate::files;
use crate::formats::{fonts, typeset};
use crate::research::study::DEFAULT_LANGUAGE;
use hanoi_core::text::{counted, hex, plain_words, quoted};

pub(crate) const MODEL_TRANSLATED: &str = "model-translated";
const LARGEST_FILE_MB: u64 = 1;
const LONGEST_MESSAGE_CHARS: usize = 5000;
/// In one message. The parser recurses at each, and a closing one may be only text.
const MOST_OPENING_BRACKETS: usize = 100;

macro_rules! built_in {
    ($($code:literal $name:literal),+) => { &[$(($code, $name, include_str!(concat!("../../../locales/", $code, ".ftl")))),+] };
}

/// Each one's code, English name and text. English comes first.
const BUILT_IN: &[(&str, &str, &str)] = built_in!["en" "English", "es" "Spanish", "fr" "French", "de" "German", "pt" "Portuguese", "he" "Hebrew", "ar" "Arabic", "zh" "Chinese"];

fn built_in_text(code: &str) -> Option<&'static str> {
    BUILT_IN
        .iter()
        .find(|(own, ..)| *own == code)
        .map(|&(.., text)| text)
}

/// The code itself, for a language that is not built in.
pub(crate) fn english_name(code: &str) -> &str {
    BUILT_IN
        .iter()
        .find(|(own, ..)| *own == code)
        .map_or(code, |&(_, name, _)| name)
}

/// The message that this line of a Fluent file begins.
fn message_id(line: &str) -> Option<&str> {
    let id = line.split_once('=')?.0.trim_end();
    let is_name = id
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'));
    (is_name && id.starts_with(|c: char| c.is_ascii_alphabetic())).then_some(id)
}

/// The messages that a Fluent file defines, each with the line of the definition that counts.
fn message_lines(text: &str) -> BTreeMap<&str, usize> {
    text.lines()
        .zip(1..)
        .filter_map(|(line, number)| Some((message_id(line)?, number)))
        .collect()
}

fn line_with_too_many_brackets(text: &str) -> Option<usize> {
    let mut opened = 0;
    let place = text.lines().position(|line| {
        let earlier = if message_id(line).is_some() {
            0
        } else {
            opened
        };
        opened = earlier
            + if line.starts_with('#') {
                0
            } else {
                line.matches(['{', '(']).count()
            };
        opened > MOST_OPENING_BRACKETS
    });
    place.map(|place| place + 1)
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Language {
    pub(crate) code: String,
    /// In the language itself.
    pub(crate) name: String,
    /// The site's own, which comes before any that is built in.
    pub(crate) file: Option<PathBuf>,
}

/// Every language that can be chosen on this computer.
pub(crate) struct Languages(pub(crate) Vec<Language>);

impl Languages {
    /// `folder` holds the site's files, each named for its code, such as `he.ftl`.
    pub(crate) fn find(folder: &Path) -> Self {
        let own_name = |text: &str| {
            text.lines().find_map(|line| {
                Some(
                    line.strip_prefix("language-name")?
                        .split_once('=')?
                        .1
                        .trim()
                        .to_owned(),
                )
            })
        };
        let mut all: Vec<Language> = BUILT_IN
            .iter()
            .map(|&(code, _, text)| Language {
                code: code.into(),
                name: own_name(text).unwrap_or_default(),
                file: None,
            })
            .collect();
        for path in std::fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .collect::<BTreeSet<_>>()
        {
            // Notepad adds .txt to the name.
            let name = path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase();
            let Some(code) = name
                .trim_end_matches(".txt")
                .strip_suffix(".ftl")
                .filter(|code| !code.starts_with('.'))
            else {
                continue;
            };
            match all.iter_mut().find(|known| known.code == code) {
                Some(known) => known.file = Some(path),
                None => {
                    let name = crate::formats::text::read_text(&path, LARGEST_FILE_MB)
                        .ok()
                        .and_then(|text| own_name(&text))
                        .unwrap_or(code.into());
                    all.push(Language {
                        code: code.into(),
                        name,
                        file: Some(path),
                    });
                }
            }
        }
        Self(all)
    }

    /// By its code, with or without a region, or by its English or its own name.
    pub(crate) fn named(&self, typed: &str) -> Result<&Language> {
        let key = |name: &str| {
            if typeset::needs_reordering(name) || plain_words(name).is_empty() {
                name.trim().into()
            } else {
                plain_words(name).join("-").to_lowercase()
            }
        };
        let wanted: String = key(typed);
        let exact = self.0.iter().find(|one| {
            [&one.code, english_name(&one.code), &one.name]
                .map(key)
                .contains(&wanted)
        });
        exact
            .or_else(|| {
                self.0
                    .iter()
                    .find(|one| wanted.split('-').next() == Some(&one.code))
            })
            .ok_or_else(|| {
                let codes: Vec<&str> = self.0.iter().map(|one| one.code.as_str()).collect();
                format!(
                    "There is no language {}. Choose from {}, or add it under Settings.",
                    quoted(typed),
                    codes.join(", ")
                )
                .into()
            })
    }
}

impl Language {
    pub(crate) fn is_model_translated(&self) -> bool {
        self.file.is_none() && self.code != DEFAULT_LANGUAGE
    }

    /// As the examiner picks it.
    pub(crate) fn title(&self) -> String {
        let name = if built_in_text(&self.code).is_some() {
            english_name(&self.code)
        } else {
            &self.name
        };
        format!(
            "{name}{}",
            if self.file.is_some() {
                " (your file)"
            } else if self.is_model_translated() {
                " (model-translated)"
            } else {
                ""
            }
        )
    }

    /// Writes a file to edit: this language's text, under a code that may be new.
    pub(crate) fn write_copy(&self, folder: &Path, code: &str) -> Result<PathBuf> {
        let code = code.trim().to_lowercase();
        if code.len() > 20 || code.parse::<unic_langid::LanguageIdentifier>().is_err() {
            return Err(format!(
                "{} is not a language code. Use one such as nl, or pt-br.",
                quoted(&code)
            )
            .into());
        }
        let (path, text) = (
            folder.join(format!("{code}.ftl")),
            built_in_text(&self.code).unwrap_or(BUILT_IN[0].2),
        );
        let text = if code == self.code {
            text.into()
        } else {
            text.replacen(
                &format!("language-name = {}", self.name),
                &format!("language-name = {code}"),
                1,
            )
        };
        files::write_new(&path, |file| file.write_all(text.as_bytes())).map(|()| path)
    }
}

/// One language's messages, ready to be shown.
pub(crate) struct Texts {
    bundle: FluentBundle<FluentResource>,
    pub(crate) is_right_to_left: bool,
    /// Where the words come from, for the session's record.
    pub(crate) origin: String,
    pub(crate) warnings: Vec<String>,
}

impl Texts {
    pub(crate) fn english() -> Self {
        Self::built_in(DEFAULT_LANGUAGE)
    }

    /// English stands in for whatever a language lacks.
    fn built_in(code: &str) -> Self {
        let mut bundle = FluentBundle::new(vec![code.parse().unwrap_or_default()]);
        bundle.set_use_isolating(false);
        for text in [DEFAULT_LANGUAGE, code]
            .into_iter()
            .filter_map(built_in_text)
        {
            bundle.add_resource_overriding(
                FluentResource::try_new(text.into()).unwrap_or_else(|(readable, _)| readable),
            );
        }
        let origin = if code == DEFAULT_LANGUAGE {
            "original"
        } else {
            MODEL_TRANSLATED
        }
        .into();
        Self {
            bundle,
            is_right_to_left: false,
            origin,
            warnings: Vec::new(),
        }
    }

    pub(crate) fn load(language: &Language) -> Result<Self> {
        // A site's pt-br builds on pt.
        let base = language.code.split('-').next().unwrap_or_default();
        let mut texts = Self::built_in(base);
        if let Some(path) = &language.file {
            texts.add_file(path, built_in_text(base).is_some())?;
        }
        texts.is_right_to_left = typeset::runs_right_to_left(&texts.get("rule-size"));
        Ok(texts)
    }

    fn add_file(&mut self, path: &Path, has_base: bool) -> Result<()> {
        let (text, file) = (
            crate::formats::text::read_text(path, LARGEST_FILE_MB)?,
            path.display(),
        );
        if let Some(line) = line_with_too_many_brackets(&text) {
            return Err(format!(
                "{file}:{line}: the message opens too many brackets; the limit is {MOST_OPENING_BRACKETS}. Check that it is the right file."
            )
            .into());
        }
        let line_at = |offset: usize| {
            1 + text
                .bytes()
                .take(offset)
                .filter(|&byte| byte == b'\n')
                .count()
        };
        // Fluent panics at some slips, such as an escape that ends within an accented letter.
        let parsed = catch_unwind(|| FluentResource::try_new(text.clone())).map_err(|_| {
            format!(
                "{file}: it cannot be read. Check the backslashes and quotes between its braces."
            )
        })?;
        self.bundle.add_resource_overriding(parsed.map_err(|(_, faults)| {
            let (line, cause) = faults.first().map_or((1, String::new()), |fault| (line_at(fault.slice.as_ref().unwrap_or(&fault.pos).start), fault.to_string()));
            format!("{file}:{line}: it cannot be read ({cause}). Write each message as name = text, and keep each {{ $word }} as it is.")
        })?);
        let (known, given) = (message_lines(BUILT_IN[0].2), message_lines(&text));
        for (id, line) in &given {
            if !known.contains_key(id) {
                self.warnings.push(format!(
                    "{file}:{line}: no message is called {id}, so it is not used."
                ));
                continue;
            }
            let english = BUILT_IN[0]
                .2
                .lines()
                .find(|line| line.starts_with(&format!("{id} =")))
                .unwrap_or_default();
            let arguments: FluentArgs<'_> = english
                .split('$')
                .skip(1)
                .filter_map(|rest| Some((rest.split(' ').next()?, 2)))
                .collect();
            let mut faults = Vec::new();
            let shown = self.format(id, &arguments, &mut faults).ok_or_else(|| {
                format!("{file}:{line}: {id} gives no text that can be shown. The English message is: {english}")
            })?;
            if let Some(fault) = faults.first() {
                return Err(
                    format!("{file}:{line}: {fault}. The English message is: {english}").into(),
                );
            }
            if shown.chars().count() > LONGEST_MESSAGE_CHARS {
                return Err(format!(
                    "{file}:{line}: {id} is longer than {LONGEST_MESSAGE_CHARS} characters. Shorten it."
                )
                .into());
            }
        }
        let (absent, letters) = (
            known.keys().filter(|id| !given.contains_key(*id)).count(),
            fonts::missing_letters(&text),
        );
        self.warnings.extend((absent > 0 && !has_base).then(|| {
            format!(
                "{file} lacks {}, which will be in English.",
                counted(absent, "message")
            )
        }));
        self.warnings.extend(letters.first().map(|letter| {
            format!(
                "{file} has letters, such as {letter}, that need a font of this computer's. Look at the screens first."
            )
        }));
        self.origin = format!(
            "site file {:.12}",
            hex(&<sha2::Sha256 as sha2::Digest>::digest(&text))
        );
        Ok(())
    }

    fn format(
        &self,
        id: &str,
        arguments: &FluentArgs<'_>,
        faults: &mut Vec<fluent_bundle::FluentError>,
    ) -> Option<String> {
        let pattern = self.bundle.get_message(id)?.value()?;
        // Fluent panics at choosing a plural for a number of very many digits.
        catch_unwind(AssertUnwindSafe(|| {
            self.bundle
                .format_pattern(pattern, Some(arguments), faults)
                .into()
        }))
        .ok()
    }

    pub(crate) fn has(&self, id: &str) -> bool {
        self.bundle.has_message(id)
    }

    pub(crate) fn get(&self, id: &str) -> String {
        self.with::<&str>(id, [])
    }

    pub(crate) fn with<'a, V: Into<FluentValue<'a>>>(
        &self,
        id: &str,
        arguments: impl IntoIterator<Item = (&'a str, V)>,
    ) -> String {
        debug_assert!(self.has(id), "{id} is not a message");
        let text = self
            .format(id, &arguments.into_iter().collect(), &mut Vec::new())
            .unwrap_or_default();
        // A short message can have more Latin letters than its own.
        if self.is_right_to_left && typeset::needs_reordering(&text) {
            format!("{}{text}", typeset::RIGHT_TO_LEFT_MARK)
        } else {
            text
        }
    }
}
