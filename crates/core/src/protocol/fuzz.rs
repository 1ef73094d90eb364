//! Damaged protocol files: each is either sound, or refused with a line that it has.

use proptest::prelude::*;

use super::keys::{Place, ValueType};
use super::tests::MINIMAL;
use super::{Plan, Protocol, ProtocolDraft, ProtocolError, built_in_text};
use crate::prelude::*;
use crate::puzzle::Solver;
use crate::testing::{Verdict, damaged_text, fuzz};

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "[", "]", "{", "}", "#", "“", "true", "false", "[]", "1", "2", "0.5", "86400",
    "AB", "CCC", "colours-apart", "\n[[trials]]\n", "\n[[blocks]]\n", "\n[defaults]\n",
];
#[rustfmt::skip]
const TEXT_VALUES: &[&str] = &[
    "''", "'AB'", "'CC'", "'test'", "'p1'", "'cyclic'", "'AC=5'", "'fibonacci'",
    "'colours-apart'", "['AB', 'BC']",
];

#[test]
fn a_damaged_built_in_gives_a_plan_or_is_refused_by_line() {
    let names = ["quick", "classic", "learning", "children", "thinking"];
    let texts = names.map(built_in_without_comments);
    let damaged = damaged_text(&texts.each_ref().map(String::as_str), WORDS);
    fuzz(300, damaged, |text| check(&text));
}

#[test]
fn a_file_with_a_typing_slip_gives_a_plan_or_is_refused_by_line() {
    let slips = (
        0..MINIMAL.len(),
        0..12usize,
        "[\\[\\]=\"'\n.,A-E0-9aé{}-]{0,6}",
    );
    fuzz(1000, slips, |(start, cut_length, typed)| {
        let end = (start + cut_length).min(MINIMAL.len());
        let mut text = String::from(MINIMAL);
        text.replace_range(start..end, &typed);
        check(&text)
    });
}

#[test]
fn any_mix_of_keys_gives_a_plan_or_is_refused_by_line() {
    let sections = (
        any_lines(Place::Defaults),
        any_lines(Place::Trial),
        any_lines(Place::Trial),
    );
    fuzz(300, sections, |(defaults, first, second)| {
        check(&format!(
            "name = 'p'\n[defaults]\nstart = 'AA'\ngoal = 'CB'\n{defaults}\
             [[trials]]\n{first}[[trials]]\n{second}"
        ))
    });
}

/// Damage to a comment would test nothing.
fn built_in_without_comments(name: &str) -> String {
    let text = built_in_text(name).unwrap();
    text.split_inclusive('\n')
        .filter(|line| !line.starts_with('#'))
        .collect()
}

/// Lines that are good TOML, so that the checks behind the parser are reached.
fn any_lines(place: Place) -> impl Strategy<Value = String> {
    let mut lines = Vec::new();
    for key in place.keys() {
        for value in sample_values(key.value_type) {
            lines.push(format!("{} = {value}\n", key.name));
        }
    }
    prop::collection::vec(prop::sample::select(lines), 0..3).prop_map(|lines| lines.concat())
}

fn sample_values(value_type: ValueType) -> Vec<String> {
    match value_type {
        ValueType::Choice(choices) => choices.iter().map(|choice| format!("'{choice}'")).collect(),
        ValueType::Flag => ["true", "false"].map(String::from).into(),
        ValueType::Whole { min, max } => [min, min + 1, max].map(|whole| whole.to_string()).into(),
        ValueType::Seconds { .. } => ["0", "0.000001", "2", "86400"].map(String::from).into(),
        _ => TEXT_VALUES.iter().map(|&value| value.into()).collect(),
    }
}

fn check(text: &str) -> Result<Verdict, TestCaseError> {
    match Protocol::parse("p.toml", text) {
        Ok(protocol) => check_accepted(&protocol).map(|()| Verdict::Accepted),
        Err(error) => check_refused(text, &error).map(|()| Verdict::Refused),
    }
}

fn check_accepted(protocol: &Protocol) -> Result<(), TestCaseError> {
    let plan = protocol.plan(7);
    prop_assert!(!protocol.name.is_empty());
    prop_assert!(!plan.entries.is_empty());
    for entry in &plan.entries {
        let solver = Solver::for_problem(&entry.problem).unwrap();
        prop_assert!(entry.optimum > 0);
        prop_assert_eq!(solver.distance(entry.problem.start), Some(entry.optimum));
    }
    prop_assert!(protocol.structure().is_ok());

    let stored = serde_json::to_string(&plan).unwrap();
    prop_assert_eq!(&serde_json::from_str::<Plan>(&stored).unwrap(), &plan);
    let edited = Protocol::parse("draft", &ProtocolDraft::copy_of(protocol).text());
    prop_assert_eq!(edited.map(|edited| edited.plan(7)), Ok(plan));
    Ok(())
}

fn check_refused(text: &str, error: &ProtocolError) -> Result<(), TestCaseError> {
    let ProtocolError::Invalid { faults, .. } = error else {
        return Err(TestCaseError::fail(format!("it names no line: {error}")));
    };
    let message = error.to_string();
    prop_assert!(!faults.is_empty());
    prop_assert_eq!(message.lines().count(), faults.len(), "{}", message);
    let line_count = text.split('\n').count();
    for (found, message_line) in faults.iter().zip(message.lines()) {
        let place = format!("p.toml:{}: ", found.line);
        prop_assert!((1..=line_count).contains(&found.line), "{}", message);
        prop_assert!(message_line.starts_with(&place), "{}", message);
    }
    Ok(())
}
