//! Mangled and oversized Fluent files.

use proptest::prelude::*;

use super::*;
use crate::testing::{Scratch, assert_says, fuzzing, mangled, refusal};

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

fn load(bytes: &[u8]) -> Result<Texts> {
    let scratch = Scratch::new();
    std::fs::write(scratch.path("de.ftl"), bytes).unwrap();
    Texts::load(Languages::find(&scratch.path("")).named("de")?)
}

proptest! {
    #![proptest_config(fuzzing(300))]

    #[test]
    fn a_mangled_file_gives_words_or_is_refused_by_name(bytes in mangled(vec![SAMPLE.into()], WORDS)) {
        match load(&bytes) {
            Err(error) => prop_assert!(error.to_string().contains("de.ftl:"), "{error}"),
            Ok(texts) => prop_assert!(!texts.with("moves", [("count", 2)]).is_empty()),
        }
    }
}

#[test]
fn what_fluent_cannot_take_is_refused() {
    assert_eq!(
        load(SAMPLE.as_bytes()).unwrap().get("goal"),
        "Ziel Scheiben é Los"
    );
    for (text, says) in [
        ("goal = { \"\\u00é9\" }".into(), "it cannot be read"),
        (
            "goal = { 1.000000000000000000000000 ->\n [one] a\n *[other] b\n}".into(),
            "de.ftl:1: goal gives no text",
        ),
        (
            "goal =\n .hint = Ziel".into(),
            "de.ftl:1: goal gives no text",
        ),
        (
            format!("goal = {}", "{ $a ->\n *[b] )".repeat(50_000)),
            "de.ftl:101: the message opens too many brackets",
        ),
        (
            format!("-a = {}\ngoal = {}", "x".repeat(100), "{ -a }".repeat(90)),
            "de.ftl:2: goal is longer than 5000",
        ),
    ] {
        assert_says(&refusal(load(text.as_bytes())), says);
    }
}
