//! The built-in languages, and a site's own files.

use std::collections::BTreeSet;

use fluent_bundle::FluentResource;

use super::{Languages, Texts, built_in, source};
use crate::error::Result;
use crate::formats::fonts::{self, TYPEFACES, Weight};
use crate::testing::{Scratch, assert_says, refusal};

/// Loads a language at a site that has this one file.
pub(super) fn load_site_file(file_name: &str, contents: impl AsRef<[u8]>) -> Result<Texts> {
    let scratch = Scratch::new();
    std::fs::write(scratch.path(file_name), contents).unwrap();
    let (code, _) = file_name.split_once('.').unwrap();
    Texts::load(Languages::find(&scratch.path("")).named(code)?)
}

fn built_in_languages() -> Languages {
    Languages::find(&Scratch::new().path("no such folder"))
}

/// Each message's id, with the names of its variables.
fn signatures(text: &str) -> Vec<(&str, BTreeSet<&str>)> {
    let mut signatures = Vec::new();
    for line in text.lines() {
        if let Some((id, _)) = line.split_once(" = ") {
            signatures.push((id, source::variables(line).collect()));
        }
    }
    signatures
}

#[test]
fn every_file_in_locales_is_built_in() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/locales")).unwrap();
    assert_eq!(files.count(), built_in::ALL.len());
}

#[test]
fn every_language_has_every_message_with_the_same_variables() {
    let english = signatures(built_in::ENGLISH.source);
    for language in &built_in::ALL {
        let code = language.code;
        let parsed = FluentResource::try_new(language.source.into());
        assert!(parsed.is_ok(), "{code}");
        assert_eq!(signatures(language.source), english, "{code}");
    }
}

#[test]
fn every_letter_of_every_language_is_in_the_fonts_in_both_weights() {
    for language in &built_in::ALL {
        let code = language.code;
        let missing = fonts::missing_letters(language.source);
        assert_eq!(missing, BTreeSet::new(), "{code}");
        for letter in language.source.chars() {
            if let Some(typeface) = fonts::typeface_of(letter) {
                let has_strong = TYPEFACES[typeface].has_letter(letter, Weight::Strong);
                assert!(has_strong, "{code}: {letter}");
            }
        }
    }
    assert_eq!(fonts::missing_letters("a ש ع 步 ก"), BTreeSet::from(['ก']));
}

#[test]
fn a_language_is_found_by_its_code_or_either_name() {
    let languages = built_in_languages();
    let code_of = |name| languages.named(name).unwrap().code.as_str();
    for name in ["HE", "he-IL", "Hebrew", "עברית"] {
        assert_eq!(code_of(name), "he");
    }
    assert_eq!(code_of("espanol"), "es");
    assert_eq!(code_of("zh_Hans"), "zh");
    assert_eq!(code_of("简体中文"), "zh");
    assert_says(&refusal(languages.named("Dutch")), "Choose from en, es");
}

#[test]
fn only_hebrew_and_arabic_read_from_right_to_left() {
    for language in built_in_languages().into_vec() {
        let texts = Texts::load(&language).unwrap();
        let expected = ["he", "ar"].contains(&language.code.as_str());
        assert_eq!(texts.is_right_to_left, expected, "{}", language.code);
    }
}

#[test]
fn a_site_corrects_some_messages_of_a_built_in_language() {
    let saved_by_notepad = "\u{feff}continue = Los\r\n\
        moves = { $count ->\r\n [one] Ein Zug\r\n *[other] { $count } Züge\r\n}\r\n";
    let german = load_site_file("de.ftl", saved_by_notepad).unwrap();
    assert_eq!(german.get("continue"), "Los");
    assert_eq!(german.get("goal"), "Ziel");
    assert_eq!(german.get_with("moves", [("count", 1)]), "Ein Zug");
    assert!(german.origin.starts_with("site file"));
    assert!(german.warnings.is_empty());
}

#[test]
fn a_site_adds_a_language_and_is_warned_of_its_gaps() {
    let dutch = load_site_file("NL.ftl.txt", "continue = Verder\ngaol = Doel\n").unwrap();
    assert_eq!(dutch.get("continue"), "Verder");
    assert_eq!(dutch.get("goal"), "Goal");
    let warnings = dutch.warnings.join(" ");
    assert_says(&warnings, "txt:2: no message is called gaol");
    assert_says(&warnings, "will be in English");
}

#[track_caller]
fn assert_refused(contents: &str, words: &str) {
    assert_says(&refusal(load_site_file("de.ftl", contents)), words);
}

#[test]
fn a_mistake_in_a_file_is_refused_with_its_line_or_the_english_message() {
    assert_refused("goal = Ziel\ncontinue Los\n", "de.ftl:2: it cannot be read");
    assert_refused("goal =\n .hint = Ziel", "de.ftl:1: goal gives no text");
    assert_refused(
        "moves = Züge: { $anzahl }\n",
        "The English message is: moves = Moves: { $count }",
    );
}

#[test]
fn a_file_that_makes_fluent_panic_is_refused() {
    assert_refused("goal = { \"\\u00é9\" }", "it cannot be read");
    assert_refused(
        "goal = { 1.000000000000000000000000 ->\n [one] a\n *[other] b\n}",
        "de.ftl:1: goal gives no text",
    );
}

#[test]
fn a_message_that_is_too_deep_or_too_long_is_refused() {
    let brackets = format!("goal = {}", "{".repeat(100_000));
    assert_refused(&brackets, "too many brackets");
    let selectors = format!("goal = {}", "{ $a ->\n *[b] )".repeat(50_000));
    assert_refused(
        &selectors,
        "de.ftl:101: the message opens too many brackets",
    );
    let repeats = format!("-a = {}\ngoal = {}", "x".repeat(100), "{ -a }".repeat(90));
    assert_refused(&repeats, "de.ftl:2: goal is longer than 5000");
}
