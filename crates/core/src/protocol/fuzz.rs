//! Mangled and oversized protocol files.

use proptest::prelude::*;

use super::*;
use crate::prelude::*;
use crate::testing::{assert_says, fuzzing, mangled_text, refusal};

const WORDS: &[&str] = &[
    "[",
    "]",
    "{",
    "}",
    "#",
    "“",
    "true",
    "false",
    "[]",
    "1",
    "2",
    "0.5",
    "86400",
    "AB",
    "CCC",
    "colours-apart",
    "\n[[trials]]\n",
    "\n[[blocks]]\n",
    "\n[defaults]\n",
];
const VALUES: &[&str] = &[
    "true",
    "false",
    "0",
    "1",
    "2",
    "4",
    "100",
    "0.000001",
    "86400",
    "''",
    "'AB'",
    "'CC'",
    "'test'",
    "'p1'",
    "'cyclic'",
    "'AC=5'",
    "'fibonacci'",
    "'colours-apart'",
    "['AB', 'BC']",
];

/// The built-in files without their comments, at which a slip would be wasted.
fn any_text() -> impl Strategy<Value = String> {
    let texts = ["quick", "classic", "learning", "children", "thinking"].map(|name| {
        built_in_text(name)
            .unwrap()
            .split_inclusive('\n')
            .filter(|line| !line.starts_with('#'))
            .collect::<String>()
    });
    mangled_text(&texts.each_ref().map(String::as_str), WORDS)
}

/// Lines that are good TOML, so that the checks behind the parser are reached.
fn any_keys(place: keys::Place) -> impl Strategy<Value = String> {
    let mut lines = Vec::new();
    for key in keys::KEYS.iter().filter(|key| key.places.contains(&place)) {
        let values: Vec<String> = match key.kind {
            keys::Kind::Choice(choices) => {
                choices.iter().map(|choice| format!("'{choice}'")).collect()
            }
            keys::Kind::Flag => vec!["true".into(), "false".into()],
            keys::Kind::Whole { least, most } => [least, least + 1, most]
                .map(|whole| whole.to_string())
                .into(),
            keys::Kind::Seconds { .. } => ["0", "0.000001", "2", "86400"].map(String::from).into(),
            _ => VALUES
                .iter()
                .filter(|value| value.contains('\''))
                .map(|&value| value.into())
                .collect(),
        };
        lines.extend(
            values
                .into_iter()
                .map(|value| format!("{} = {value}\n", key.name)),
        );
    }
    prop::collection::vec(prop::sample::select(lines), 0..3).prop_map(|lines| lines.concat())
}

fn check(text: &str) -> Result<(), TestCaseError> {
    match Protocol::parse("p.toml", text) {
        Err(error) => {
            let has_line = |fault: &str| {
                fault
                    .split(':')
                    .nth(1)
                    .is_some_and(|line| line.parse::<usize>().is_ok())
            };
            prop_assert!(error.to_string().lines().all(has_line), "{error}");
        }
        Ok(protocol) => {
            let plan = protocol.plan(7);
            prop_assert_eq!(
                &serde_json::from_str::<Plan>(&serde_json::to_string(&plan).unwrap()).unwrap(),
                &plan
            );
            prop_assert!(protocol.structure().is_ok());
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(fuzzing(300))]

    #[test]
    fn a_mangled_built_in_gives_a_plan_or_is_refused_by_line(text in any_text()) {
        check(&text)?;
    }

    #[test]
    fn any_mix_of_keys_gives_a_plan_or_is_refused_by_line(
        defaults in any_keys(keys::Place::Defaults),
        first in any_keys(keys::Place::Trial),
        second in any_keys(keys::Place::Trial),
    ) {
        check(&format!("name = 'p'\n[defaults]\nstart = 'AA'\ngoal = 'CB'\n{defaults}[[trials]]\n{first}[[trials]]\n{second}"))?;
    }
}

#[test]
fn a_protocol_past_a_limit_is_refused_before_any_search() {
    let large = |goal: &str| {
        format!(
            "[[trials]]\npegs = 4\nstart = 'AAAAAAAAAAA'\ngoal = '{}'\n",
            goal.repeat(11)
        )
    };
    let trial = "[[trials]]\nstart = 'A'\ngoal = 'C'\n";
    for (rest, says) in [
        (
            ["B", "C", "B", "D"].map(large).concat(),
            "p.toml:16: trial 4, start: with this problem",
        ),
        (trial.repeat(MAX_TRIALS + 1), "at most 2000 trials"),
        (
            format!("{trial}{}", "[[blocks]]\n".repeat(MAX_TRIALS + 1)),
            "at most 2000 blocks",
        ),
        (
            format!("{trial}routes = '{}'", "AC,".repeat(2000)),
            "p.toml:5: routes must be text",
        ),
        (
            format!("x = {}", "[".repeat(100_000)),
            "p.toml:2: cannot read",
        ),
        (
            format!("x = [{}]", "{a.a=1},".repeat(90_000)),
            "p.toml:1: it has more than the limit of 250000",
        ),
    ] {
        assert_says(
            &refusal(Protocol::parse("p.toml", &format!("name = 'p'\n{rest}"))),
            says,
        );
    }
}
