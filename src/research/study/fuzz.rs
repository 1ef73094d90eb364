//! Mangled study files, and values typed into their fields.

use proptest::prelude::*;

use super::*;
use crate::testing::{assert_says, fuzzing, mangled_text, refusal};

const SAMPLE: &str = r#"name = "étude"
groups = ["a", "témoin"]
forms = ["x", "y"]
allocation = { block_sizes = [3, 6], ratio = [2, 1], stratify_by = ["side"] }
visits = [{ name = "pré", protocol = "counterbalanced", day = 0 }, { name = "post", protocol = "x", day = 28 }]
fields = [{ name = "side", per = "participant", kind = "choice", choices = ["l", "é"] }]
protocols = { x = "", y = "" }
"#;
const WORDS: &[&str] = &[
    "[", "]", "{", "}", "“", "a", "x", "1", "3", "1000", "sex", "visit", "date", "true",
];

proptest! {
    #![proptest_config(fuzzing(1000))]

    #[test]
    fn a_mangled_study_is_refused_or_can_be_stored_and_drawn_from(text in mangled_text(&[SAMPLE], WORDS)) {
        match Design::parse("s.toml", &text) {
            Err(error) => prop_assert!(error.to_string().starts_with("s.toml:")),
            Ok(design) if design.check().is_ok() => {
                prop_assert_eq!(&Design::parse("s.toml", &design.to_text().unwrap()).unwrap(), &design);
                let draw = |lot| Sequence { lot, seed: "s".into(), stratum: String::new() }.draw(&design, 7);
                prop_assert_eq!(draw(Lot::Group).is_some(), design.allocation.is_some());
                prop_assert!(draw(Lot::Forms).is_some() || !design.is_counterbalanced());
            }
            Ok(_) => {}
        }
    }

    #[test]
    fn a_value_that_is_taken_is_taken_again_as_stored(text in mangled_text(&["1958-03-27", "-12,5", "67"], &["/", "9999", "02"])) {
        for &kind in FieldKind::ALL {
            let field = Field { name: "f".into(), label: String::new(), per: Per::Visit, kind, choices: vec!["67".into()] };
            if let Ok(stored) = field.value(&text) {
                prop_assert_eq!(field.value(&stored), Ok(stored));
            }
        }
        let today = crate::testing::at_hour(9).date_naive();
        prop_assert!(Age::parse(&text, today).ok().is_none_or(|age| age.years_on(today).is_some()));
    }
}

#[test]
fn a_slip_from_a_word_processor_is_named() {
    for (from, to, says) in [
        ("\"étude\"", "“étude”", "s.toml:1: it has curly quotes"),
        ("groups = ", "groups =\u{a0}", "an unusual space"),
        (
            "day = 0",
            "day = '0'",
            "a whole number from 0 up, without quotes",
        ),
    ] {
        assert_says(
            &refusal(Design::parse("s.toml", &SAMPLE.replace(from, to))),
            says,
        );
    }
}

#[test]
fn an_accent_saved_apart_from_its_letter_makes_no_new_name() {
    let design = Design::parse("s.toml", SAMPLE).unwrap();
    assert_eq!(design.group("TE\u{301}MOIN").unwrap(), "témoin");
    assert_eq!(Design::default().group("te\u{301}moin").unwrap(), "témoin");
    assert_eq!(design.visit("pre\u{301}").unwrap().name, "pré");
    assert_eq!(design.fields[0].value("e\u{301}").unwrap(), "é");
}

#[test]
fn a_study_too_large_to_parse_is_neither_read_nor_stored() {
    let lines = "\n".repeat(250_001);
    assert_says(
        &refusal(Design::parse("s.toml", &lines)),
        "s.toml: it has more than the limit",
    );
    let design = Design {
        forms: vec!["p".into()],
        protocols: [("p".into(), lines)].into(),
        ..Design::named("large")
    };
    assert_says(
        &refusal(
            crate::testing::Scratch::new()
                .store()
                .save_study(None, &design),
        ),
        "too large",
    );
}
