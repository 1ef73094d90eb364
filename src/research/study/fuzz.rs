//! Mangled study files, and mangled values typed into a study's fields.

use chrono::NaiveDate;
use hanoi_core::testing::{Verdict, damaged_text, fuzz};
use proptest::prelude::*;

use super::tests::STUDY_FILE;
use super::*;

const CASES: u32 = 1000;
const STUDY_FILE_WORDS: &[&str] = &[
    "[", "]", "{", "}", "“", "a", "x", "1", "3", "1000", "sex", "visit", "date", "true",
];
const VALUE_WORDS: &[&str] = &["/", "9999", "02", "67"];

#[test]
fn a_mangled_study_is_refused_or_can_be_stored_and_drawn_from() {
    let files = damaged_text(&[STUDY_FILE], STUDY_FILE_WORDS);
    fuzz(CASES, files, |text| {
        let design = match Design::parse("s.toml", &text) {
            Ok(design) => design,
            Err(error) => {
                check_error_names_a_line(&error.to_string(), &text)?;
                return Ok(Verdict::Refused);
            }
        };
        if let Err(error) = design.check() {
            prop_assert!(error.to_string().ends_with('.'), "{error}");
            return Ok(Verdict::Refused);
        }
        check_design_is_usable(&design)?;
        Ok(Verdict::Accepted)
    });
}

fn check_error_names_a_line(message: &str, text: &str) -> Result<(), TestCaseError> {
    let mut parts = message.split(':');
    prop_assert_eq!(parts.next(), Some("s.toml"));
    let line: usize = parts.next().unwrap_or_default().parse()?;
    let line_count = text.split('\n').count();
    prop_assert!((1..=line_count).contains(&line), "{message}");
    Ok(())
}

fn check_design_is_usable(design: &Design) -> Result<(), TestCaseError> {
    let stored = design.to_text()?;
    prop_assert_eq!(&Design::parse("s.toml", &stored)?, design);

    let group = draw_one(design, AllocationKind::Group);
    prop_assert_eq!(group.is_some(), design.allocation.is_some());
    if let Some(group) = group {
        prop_assert!(design.groups.contains(&group));
    }
    if design.is_counterbalanced() {
        let order = draw_one(design, AllocationKind::Forms).unwrap_or_default();
        prop_assert_eq!(design.parse_form_order(&order).len(), design.forms.len());
    }
    Ok(())
}

fn draw_one(design: &Design, kind: AllocationKind) -> Option<String> {
    let sequence = AllocationSequence {
        kind,
        seed: "s".into(),
        stratum: String::new(),
    };
    sequence.draw(design, 7)
}

/// Slips of the values that a field of this kind would accept.
fn typed_values(kind: FieldKind) -> impl Strategy<Value = String> {
    let samples: &[&str] = match kind {
        FieldKind::Number => &["-12,5", "67"],
        FieldKind::Choice | FieldKind::Text => &["67"],
        FieldKind::Date => &["1958-03-27"],
    };
    damaged_text(samples, VALUE_WORDS)
}

#[test]
fn a_mangled_value_is_refused_by_name_or_is_accepted_again_as_stored() {
    for &kind in FieldKind::ALL {
        let field = Field {
            name: "stroop".into(),
            label: String::new(),
            per: Per::Visit,
            kind,
            choices: vec!["67".into()],
        };
        fuzz(CASES, typed_values(kind), |typed| {
            match field.parse_value(&typed) {
                Ok(stored) => {
                    prop_assert!(is_value_of_kind(&stored, kind), "{stored}");
                    prop_assert_eq!(field.parse_value(&stored)?, stored);
                    Ok(Verdict::Accepted)
                }
                Err(error) => {
                    prop_assert!(error.to_string().contains(&field.name), "{error}");
                    Ok(Verdict::Refused)
                }
            }
        });
    }
}

fn is_value_of_kind(stored: &str, kind: FieldKind) -> bool {
    match kind {
        FieldKind::Number => stored.parse().is_ok_and(f64::is_finite),
        FieldKind::Choice => stored == "67",
        FieldKind::Text => !stored.is_empty() && stored == stored.trim(),
        FieldKind::Date => stored.parse::<NaiveDate>().is_ok(),
    }
}

#[test]
fn a_mangled_age_is_refused_or_is_one_that_people_reach() {
    let today: NaiveDate = "2026-03-01".parse().unwrap();
    let typed_ages = damaged_text(&["1958-03-27", "-12,5", "67"], VALUE_WORDS);
    fuzz(CASES, typed_ages, |typed| match Age::parse(&typed, today) {
        Ok(age) => {
            prop_assert!(matches!(age.years_on(today), Some(0..=125)), "{age:?}");
            Ok(Verdict::Accepted)
        }
        Err(error) => {
            prop_assert!(error.to_string().contains("birth date"), "{error}");
            Ok(Verdict::Refused)
        }
    });
}
