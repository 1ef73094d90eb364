//! Damaged Fluent files.

use proptest::prelude::*;

use super::tests::load_site_file;
use crate::testing::{Verdict, damaged_bytes, fuzz};

const SAMPLE: &str = r#"# Née (2020)
-disk = { $case ->
   *[one] Scheibe
    [many] Scheiben
}
goal = Ziel { -disk(case: "many") } { "\u00e9" } { 1.50 ->
    [one] é
   *[other] { continue }
}
continue = Los
    .hint = weiter
moves = { $count ->
    [0] Kein Zug
    [one] Ein Zug
   *[other] { $count } Züge
}
"#;

/// Pieces of Fluent's syntax, which are put into the sample at random places.
const WORDS: &[&str] = &[
    "{",
    "}",
    "(",
    ")",
    "[",
    "*",
    "$",
    "->",
    "\\u",
    "\\U",
    "{ goal }",
    "{ moves }",
    "NUMBER($count)",
    "1.000000000000000000000001",
];

#[test]
fn the_undamaged_sample_is_accepted() {
    let texts = load_site_file("de.ftl", SAMPLE).unwrap();
    assert_eq!(texts.get("goal"), "Ziel Scheiben é Los");
}

#[test]
fn a_damaged_file_gives_its_messages_or_is_refused_by_name() {
    let built_in_rule = load_site_file("de.ftl", "").unwrap().get("rule-size");
    fuzz(300, damaged_bytes(vec![SAMPLE.into()], WORDS), |bytes| {
        let texts = match load_site_file("de.ftl", &bytes) {
            Ok(texts) => texts,
            Err(error) => {
                prop_assert!(error.to_string().contains("de.ftl:"), "{error}");
                return Ok(Verdict::Refused);
            }
        };
        let moves = texts.get_with("moves", [("count", 2)]);
        prop_assert!(!moves.is_empty());
        // This is how Fluent shows a variable that it was not given.
        prop_assert!(!moves.contains("{$"), "{moves}");
        prop_assert!(texts.origin.starts_with("site file"));
        // The sample does not have this message, so the built-in one must remain.
        prop_assert_eq!(&texts.get("rule-size"), &built_in_rule);
        Ok(Verdict::Accepted)
    });
}
