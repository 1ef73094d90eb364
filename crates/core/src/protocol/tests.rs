use crate::collections::HashSet;
use crate::prelude::*;

use proptest::prelude::*;

use super::*;
use crate::progress::Progress;
use crate::testing::{protocol, seeded};

const AGREED_MINIMUM: &str = r#"name = "two-problems"

[defaults]
time_limit_s = 120

[[trials]]
start = "AA"
goal = "CC"
practice = true

[[trials]]
start = "AAAA"
goal = "DDDD"
pegs = 4
routes = "any"
move_limit = 30
"#;

fn refusal(from: &str, to: &str) -> String {
    assert!(AGREED_MINIMUM.contains(from));
    Protocol::parse("p.toml", &AGREED_MINIMUM.replacen(from, to, 1))
        .unwrap_err()
        .to_string()
}

#[test]
fn a_minimal_protocol_takes_its_defaults() {
    let protocol = Protocol::parse("p.toml", AGREED_MINIMUM).unwrap();
    let summary: Vec<_> = protocol
        .entries()
        .iter()
        .map(|entry| {
            (
                &*entry.id,
                &*entry.block,
                entry.optimum,
                entry.limits.time_us,
            )
        })
        .collect();
    assert_eq!(
        summary,
        [
            ("p1", "practice", 3, Some(Micros::from_s(120.0))),
            ("p2", "test", 9, Some(Micros::from_s(120.0)))
        ]
    );
}

#[test]
fn each_fault_is_reported_once_with_its_line_and_remedy() {
    for (from, to, line, says) in [
        (
            "time_limit_s",
            "time_limt_s",
            4,
            "Did you mean time_limit_s?",
        ),
        ("goal = \"CC\"", "gaol = \"CC\"", 8, "Did you mean goal?"),
        ("name =", "nmae =", 1, "Did you mean name?"),
        (
            "time_limit_s = 120",
            "break_every = 2",
            4,
            "at the top of the file",
        ),
        (
            "time_limit_s = 120",
            "max_tries = 6",
            4,
            "Add until_solved_in_a_row",
        ),
        ("pegs = 4", "pgs = 4", 14, "Did you mean pegs?"),
        ("120", "-5", 4, "seconds above 0"),
        ("120", "nan", 4, "seconds above 0"),
        ("120", "\"120\"", 4, "without quotes"),
        ("\"CC\"", "\"CCC\"", 8, "Give both the same length"),
        ("\"CC\"", "\"AA\"", 8, "already meets the goal"),
        ("\"CC\"", "“CC”", 8, "curly quotes"),
        ("pegs = 4\n", "", 13, "or set more pegs"),
        ("pegs = 4", "pegs = 2", 14, "from 3 to 8"),
        ("move_limit = 30", "move_limit = 8", 16, "Raise it to 9"),
        ("\"any\"", "\"AB,BC\"", 13, "no solution"),
        ("\"any\"", "\"circular\"", 15, "not a set of routes"),
        ("practice = true", "routes = \"AB,BA,AC,BC\"", 9, "dead end"),
        (
            "practice = true",
            "until_solved_in_a_row = 2",
            9,
            "Add max_tries",
        ),
        (
            "practice = true",
            "max_tries = 2",
            9,
            "Add until_solved_in_a_row",
        ),
        (
            "practice = true",
            "speed_bonus = 2",
            9,
            "Add speed_bonus_within_s",
        ),
        ("practice = true", "id = \"p2\"", 11, "both have the id"),
        ("move_limit = 30", "rules = \"fibonacci\"", 16, "on 3 pegs"),
        ("start = \"AA\"\n", "", 6, "start: it is missing"),
    ] {
        let message = refusal(from, to);
        assert!(
            message.starts_with(&format!("p.toml:{line}: ")) && message.contains(says),
            "{to}: {message}"
        );
        assert_eq!(message.lines().count(), 1, "{message}");
    }
}

#[test]
fn all_faults_are_reported_together() {
    let text = AGREED_MINIMUM
        .replace("time_limit_s", "time_limt_s")
        .replace("\"CC\"", "\"CCC\"")
        .replace("= 30", "= 3");
    let message = Protocol::parse("p.toml", &text).unwrap_err().to_string();
    let lines: Vec<&str> = message
        .lines()
        .map(|line| line.split(':').nth(1).unwrap())
        .collect();
    assert_eq!(lines, ["4", "8", "16"]);
}

#[test]
fn a_trial_overrides_its_block_and_a_block_the_defaults() {
    let top = "[defaults];move_limit = 50;[[blocks]];name = 'hard';move_limit = 40";
    let protocol = protocol(
        top,
        &[
            "A C",
            "A C block = 'hard'",
            "A C block = 'hard';move_limit = false",
        ],
    );
    assert_eq!(
        protocol
            .entries()
            .iter()
            .map(|entry| entry.limits.moves)
            .collect::<Vec<_>>(),
        [Some(50), Some(40), None]
    );
}

#[test]
fn random_order_follows_the_seed_and_keeps_practice_and_blocks_in_place() {
    let trials = [
        "A C practice = true",
        "A C",
        "A C",
        "A C",
        "A C",
        "A C",
        "A C block = 'last'",
    ];
    let order = |top: &str, seed| {
        let plan = protocol(
            &format!("order = 'random';{top};[[blocks]];name = 'last';instructions = 'Hi'"),
            &trials,
        )
        .plan(seed);
        assert_eq!(plan.entries[6].introduction.as_deref(), Some("Hi"));
        plan.entries
            .iter()
            .map(|entry| &entry.id[1..])
            .collect::<String>()
    };
    // Pinned: a study's order must not change with an update.
    assert_eq!([order("", 1), order("", 2)], ["1254637", "1543267"]);
    assert_eq!(order("seed = 1", 2), order("", 1));
}

#[test]
fn every_built_in_protocol_is_valid_and_described() {
    for name in built_in_names() {
        let protocol = built_in(name).unwrap().unwrap();
        assert_eq!(protocol.name, name);
        assert!(
            !protocol.purpose.is_empty()
                && !protocol.length.is_empty()
                && protocol.source.contains("no norms"),
            "{name}"
        );
    }
}

#[test]
fn the_standard_problems_are_graded_and_named_for_what_they_are() {
    let standard = built_in("standard").unwrap().unwrap();
    let scored: Vec<&Entry> = standard
        .entries()
        .iter()
        .filter(|entry| !entry.practice)
        .collect();
    assert!(scored.is_sorted_by_key(|entry| entry.optimum));
    for entry in scored {
        let is_tower = entry.problem.goal.states(3, entry.problem.disks())[0]
            .tower_peg()
            .is_some();
        assert_eq!(
            entry.id,
            format!(
                "{}-{}",
                if is_tower { "tower" } else { "flat" },
                entry.optimum
            )
        );
    }
}

#[test]
fn the_reference_describes_every_key_and_its_examples_are_valid() {
    let reference = include_str!("../../../../docs/protocols.md").replace("\r\n", "\n");
    for key in keys::KEYS {
        assert!(
            reference.contains(&format!("`{}`", key.name))
                || reference.contains(&format!("[{}]", key.name)),
            "{}",
            key.name
        );
    }
    let examples: Vec<&str> = reference
        .split("```toml\n")
        .skip(1)
        .filter_map(|rest| rest.split("```").next())
        .collect();
    assert!(!examples.is_empty());
    for example in examples {
        Protocol::parse("protocols.md", example).unwrap();
    }
}

fn forms(model: &Protocol, count: u8, seed: u32, rename_pegs: bool) -> Result<forms::Forms> {
    generate_forms(
        model,
        &FormRequest {
            name: "standard".into(),
            count,
            seed,
            rename_pegs,
        },
        &Progress::default(),
    )
}

/// Checks that the forms match the model and share no problem. Gives the number of scored shapes.
fn assert_matched(model: &Protocol, forms: &[Protocol]) -> usize {
    let properties = |protocol: &Protocol| {
        protocol
            .structure()
            .unwrap()
            .into_iter()
            .map(|row| row[3..].to_vec())
            .collect::<Vec<_>>()
    };
    assert!(
        forms
            .iter()
            .all(|form| properties(form) == properties(model))
    );
    let entries = || forms.iter().flat_map(Protocol::entries);
    assert_eq!(
        entries()
            .map(|entry| &entry.problem)
            .collect::<HashSet<_>>()
            .len(),
        entries().count()
    );
    entries()
        .filter(|entry| !entry.practice)
        .map(|entry| entry.problem.shape())
        .collect::<HashSet<_>>()
        .len()
}

#[test]
fn the_shipped_forms_match_standard_and_no_scored_problem_is_a_renaming_of_another() {
    let [model, shipped @ ..] = ["standard", "standard-a", "standard-b", "standard-c"]
        .map(|name| built_in(name).unwrap().unwrap());
    assert_eq!(assert_matched(&model, &shipped), 30);
    assert_eq!(forms(&model, 3, 2026, false).unwrap().protocols, shipped);
}

#[test]
fn forms_of_variants_are_matched_and_follow_the_seed() {
    let trials = [
        "AABC DDBA pegs = 4",
        "ABAA CBCB routes = 'cyclic'",
        "ABCA colours-apart pegs = 5",
        "AABA CCBC costs = 'AC=3'",
    ];
    let model = protocol("", &trials);
    let [first, again, other] =
        [1, 1, 2].map(|seed| forms(&model, 2, seed, false).unwrap().protocols);
    assert_eq!(assert_matched(&model, &first), 8);
    assert!(first == again && first[0].entries() != other[0].entries());
}

#[test]
fn renamed_pegs_are_used_when_asked_or_owned_up_to() {
    let model = protocol("", &["AABA BACC"]);
    let asked = forms(&model, 4, 1, true).unwrap();
    assert_eq!(
        (assert_matched(&model, &asked.protocols), asked.notes.len()),
        (1, 0)
    );

    assert!(forms(&model, 7, 1, true).unwrap().notes[0].contains("too few renamings"));
    let scarce = protocol("", &["AA CC"]);
    assert!(forms(&scarce, 3, 1, false).unwrap().notes[0].contains("pegs renamed"));
    assert!(
        forms(&scarce, 26, 1, false)
            .err()
            .unwrap()
            .to_string()
            .contains("Ask for fewer forms")
    );
}

#[test]
fn a_draft_of_any_built_in_protocol_gives_the_same_plan_until_it_is_changed() {
    for model in built_in_names().map(|name| built_in(name).unwrap().unwrap()) {
        let mut draft = Draft::copy_of(&model);
        assert_eq!(
            Protocol::parse("draft", &draft.text()).unwrap().plan(1),
            model.plan(1)
        );
        draft.set(1, "time_limit_s", None);
        draft
            .top
            .insert("instructions".into(), "Two \"lines\",\nand a \\".into());
        let changed = Protocol::parse("draft", &draft.text()).unwrap().plan(1);
        assert_eq!(
            (
                changed.entries[1].limits.time_us,
                changed.instructions.as_deref()
            ),
            (None, Some("Two \"lines\",\nand a \\"))
        );
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_mangled_file_is_valid_or_refused_with_a_line(at in 0..AGREED_MINIMUM.len(), cut in 0..12usize, insert in "[\\[\\]=\"'\n.,A-E0-9aé{}-]{0,6}") {
        let text = format!("{}{insert}{}", &AGREED_MINIMUM[..at], &AGREED_MINIMUM[(at + cut).min(AGREED_MINIMUM.len())..]);
        if let Err(error) = Protocol::parse("p.toml", &text) {
            prop_assert!(error.to_string().lines().all(|line| line.split(':').nth(1).unwrap().parse::<usize>().is_ok()));
        }
    }
}
