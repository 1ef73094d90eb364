//! Reading protocols, ordering their plans and editing them.

use super::keys::KEYS;
use super::{Entry, MAX_TRIALS, Plan, Protocol, ProtocolDraft, Repeats, built_in, built_in_names};
use crate::micros::Micros;
use crate::prelude::*;
use crate::testing::{assert_says, protocol, refusal};

pub(super) const MINIMAL: &str = r#"name = "two-problems"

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

pub(super) fn load_built_in(name: &str) -> Protocol {
    built_in(name).unwrap().unwrap()
}

fn refusal_of(text: &str) -> String {
    refusal(Protocol::parse("p.toml", text))
}

/// Replaces `old` with `new` in `MINIMAL`. That must cause exactly one fault, on this line.
#[track_caller]
fn assert_one_fault(old: &str, new: &str, line: usize, words: &str) {
    assert!(MINIMAL.contains(old));
    let message = refusal_of(&MINIMAL.replacen(old, new, 1));
    assert!(
        message.starts_with(&format!("p.toml:{line}: ")),
        "{message}"
    );
    assert_says(&message, words);
    assert_eq!(message.lines().count(), 1, "{message}");
}

#[test]
fn a_minimal_protocol_takes_its_defaults() {
    let protocol = Protocol::parse("p.toml", MINIMAL).unwrap();
    let [practice, test] = protocol.entries() else {
        panic!("there should be two entries");
    };
    assert_eq!(practice.id, "p1");
    assert_eq!(practice.block, "practice");
    assert_eq!(practice.optimum, 3);
    assert_eq!(practice.limits.time_us, Some(Micros::from_s(120.0)));
    assert_eq!(test.id, "p2");
    assert_eq!(test.block, "test");
    assert_eq!(test.optimum, 9);
    assert_eq!(test.limits.time_us, Some(Micros::from_s(120.0)));
}

#[test]
fn a_misspelt_or_misplaced_key_is_reported_once_with_its_remedy() {
    assert_one_fault(
        "time_limit_s",
        "time_limt_s",
        4,
        "Did you mean time_limit_s?",
    );
    assert_one_fault("goal = \"CC\"", "gaol = \"CC\"", 8, "Did you mean goal?");
    assert_one_fault("name =", "nmae =", 1, "Did you mean name?");
    assert_one_fault("pegs = 4", "pgs = 4", 14, "Did you mean pegs?");
    assert_one_fault(
        "time_limit_s = 120",
        "break_every = 2",
        4,
        "at the top of the file",
    );
}

#[test]
fn a_wrong_value_is_reported_once_with_its_remedy() {
    assert_one_fault("120", "-5", 4, "seconds above 0");
    assert_one_fault("120", "nan", 4, "seconds above 0");
    assert_one_fault("120", "\"120\"", 4, "without quotes");
    assert_one_fault("\"CC\"", "“CC”", 8, "curly quotes");
    assert_one_fault("pegs = 4", "pegs = 2", 14, "from 3 to 8");
    assert_one_fault("\"any\"", "\"circular\"", 15, "not a set of routes");
    assert_one_fault("practice = true", "id = \"p2\"", 11, "both have the id");
}

#[test]
fn a_problem_that_cannot_be_played_is_reported_once_with_its_remedy() {
    assert_one_fault("start = \"AA\"\n", "", 6, "start: it is missing");
    assert_one_fault("\"CC\"", "\"CCC\"", 8, "Give both the same length");
    assert_one_fault("\"CC\"", "\"AA\"", 8, "already meets the goal");
    assert_one_fault("pegs = 4\n", "", 13, "or set more pegs");
    assert_one_fault("move_limit = 30", "move_limit = 8", 16, "Raise it to 9");
    assert_one_fault("\"any\"", "\"AB,BC\"", 13, "no solution");
    assert_one_fault("practice = true", "routes = \"AB,BA,AC,BC\"", 9, "dead end");
    assert_one_fault("move_limit = 30", "rules = \"fibonacci\"", 16, "on 3 pegs");
}

#[test]
fn a_key_that_needs_another_is_reported_once_with_its_remedy() {
    let in_defaults = "time_limit_s = 120";
    let in_trial = "practice = true";
    assert_one_fault(in_defaults, "max_tries = 6", 4, "Add until_solved_in_a_row");
    assert_one_fault(in_trial, "until_solved_in_a_row = 2", 9, "Add max_tries");
    assert_one_fault(in_trial, "max_tries = 2", 9, "Add until_solved_in_a_row");
    assert_one_fault(in_trial, "speed_bonus = 2", 9, "Add speed_bonus_within_s");
}

#[test]
fn a_trial_can_turn_off_every_part_of_an_inherited_criterion() {
    let criterion = "until_solved_in_a_row = 2\nmax_tries = 6\nuntil_optimal = true";
    let turned_off = "until_solved_in_a_row = false\nmax_tries = false\nuntil_optimal = false";
    let text = MINIMAL
        .replace("time_limit_s = 120", criterion)
        .replace("practice = true", turned_off);
    let entries = Protocol::parse("p.toml", &text).unwrap().plan(1).entries;
    assert_eq!(entries[0].repeats, Repeats::Times(1));
    assert_ne!(entries[1].repeats, Repeats::Times(1));
}

#[test]
fn options_that_cannot_work_are_refused() {
    let first_trial = "name = 'p';[[trials]];id = 'first';start = 'A';goal = 'C'";
    for (keys, words) in [
        (
            "kind = 'baseline';replay = 'frist'",
            "Did you mean \"first\"?",
        ),
        ("replay = 'first'", "Add kind = \"baseline\""),
        (
            "kind = 'baseline';replay = 'first';block = 'test'",
            "Give the baseline its own",
        ),
        (
            "start = 'A';goal = 'C';look = 'animals';routes = 'cyclic'",
            "Use the disks",
        ),
        ("kind = 'reaction';wait_min_s = 5", "longer than wait_max_s"),
        ("kind = 'reaction';input = 'wooden'", "needs the screen"),
    ] {
        let text = format!("{first_trial};[[trials]];{keys}").replace(';', "\n");
        assert_says(&refusal_of(&text), words);
    }
}

#[test]
fn all_faults_are_reported_together() {
    let text = MINIMAL
        .replace("time_limit_s", "time_limt_s")
        .replace("\"CC\"", "\"CCC\"")
        .replace("= 30", "= 3");
    let message = refusal_of(&text);
    let lines: Vec<&str> = message
        .lines()
        .map(|line| line.split(':').nth(1).unwrap())
        .collect();
    assert_eq!(lines, ["4", "8", "16"]);
}

#[test]
fn an_editor_can_show_faults_without_their_lines() {
    let error = Protocol::parse("p.toml", &MINIMAL.replace("= 30", "= 3")).unwrap_err();
    assert!(error.without_lines().starts_with("trial 2, move_limit: "));
}

#[test]
fn a_protocol_past_a_limit_is_refused_before_any_search() {
    let large_trials = ["B", "C", "B", "D"].map(|peg| {
        let goal = peg.repeat(11);
        format!("[[trials]]\npegs = 4\nstart = 'AAAAAAAAAAA'\ngoal = '{goal}'\n")
    });
    let trial = "[[trials]]\nstart = 'A'\ngoal = 'C'\n";
    let many_blocks = "[[blocks]]\n".repeat(MAX_TRIALS + 1);
    for (rest, words) in [
        (
            large_trials.concat(),
            "p.toml:16: trial 4, start: with this problem",
        ),
        (trial.repeat(MAX_TRIALS + 1), "at most 2000 trials"),
        (format!("{trial}{many_blocks}"), "at most 2000 blocks"),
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
        assert_says(&refusal_of(&format!("name = 'p'\n{rest}")), words);
    }
}

#[test]
fn a_trial_overrides_its_block_and_a_block_the_defaults() {
    let top = "[defaults];move_limit = 50;[[blocks]];name = 'hard';move_limit = 40";
    let trials = [
        "A C",
        "A C block = 'hard'",
        "A C block = 'hard';move_limit = false",
    ];
    let protocol = protocol(top, &trials);
    let limits: Vec<_> = protocol
        .entries()
        .iter()
        .map(|entry| entry.limits.moves)
        .collect();
    assert_eq!(limits, [Some(50), Some(40), None]);
}

/// The numbers of seven trials, in the order in which a session gets them.
fn random_order(top_key: &str, session_seed: u32) -> String {
    let top = format!("order = 'random';{top_key};[[blocks]];name = 'last';instructions = 'Hi'");
    let mut trials = ["A C"; 7];
    trials[0] = "A C practice = true";
    trials[6] = "A C block = 'last'";
    let plan = protocol(&top, &trials).plan(session_seed);
    assert_eq!(plan.entries[6].introduction.as_deref(), Some("Hi"));
    plan.entries
        .iter()
        .map(|entry| entry.id.trim_start_matches('p'))
        .collect()
}

#[test]
fn random_order_follows_the_seed_and_keeps_practice_and_blocks_in_place() {
    // A study's order must not change with an update.
    assert_eq!(random_order("", 1), "1254637");
    assert_eq!(random_order("", 2), "1543267");
    assert_eq!(random_order("seed = 1", 2), random_order("", 1));
}

#[test]
fn the_waits_differ_from_session_to_session_within_their_range() {
    let protocol = load_built_in("thinking");
    let [waits, other_waits] = [1, 2].map(|seed| {
        let reaction_block = protocol.plan(seed).entries.pop().unwrap();
        reaction_block.options.signals.unwrap().waits_us
    });
    assert_ne!(waits, other_waits);
    assert_eq!(waits.len(), 12);
    assert!(waits.iter().all(|wait| (1.0..=3.0).contains(&wait.as_s())));
}

#[test]
fn every_built_in_protocol_is_valid_and_described() {
    for name in built_in_names() {
        let protocol = load_built_in(name);
        assert_eq!(protocol.name, name);
        assert!(!protocol.purpose.is_empty(), "{name}");
        assert!(!protocol.length.is_empty(), "{name}");
        assert_says(&protocol.source, "no norms");
    }
}

/// The rows of `set`, `item`, `rules`, `start`, `goal` and `optimal_moves`.
fn published_problems() -> Vec<csv::StringRecord> {
    let file: &[u8] = include_bytes!("../../../../tests/data/published.csv");
    let records = csv::Reader::from_reader(file).into_records();
    records.map(Result::unwrap).collect()
}

#[test]
fn all_the_published_optima_are_reproduced() {
    let rows = published_problems();
    assert_eq!(rows.len(), 244);
    for row in rows {
        let trial = format!("{} {} rules = '{}'", &row[3], &row[4], &row[2]);
        let optimum = protocol("", &[&trial]).entries()[0].optimum;
        assert_eq!(optimum.to_string(), &row[5], "{row:?}");
    }
}

#[test]
fn each_protocol_after_a_paper_has_its_problems_and_says_what_is_not_known() {
    for (name, set) in [
        ("hanoi-22", "toh-r"),
        ("hanoi-children-13", "bishop2001"),
        ("london-12", "shallice1982"),
        ("london-12-timed", "shallice1982"),
        ("london-30", "tol-r"),
    ] {
        let protocol = load_built_in(name);
        assert_says(&protocol.source, "not the published test");
        assert!(!protocol.evidence.is_empty() && !protocol.unconfirmed.is_empty());
        let scored = protocol.entries().iter().filter(|entry| entry.is_scored());
        let given = scored.map(|entry| format!("{} {}", entry.problem.start, entry.problem.goal));
        let rows = published_problems()
            .into_iter()
            .filter(|row| &row[0] == set);
        assert!(
            given.eq(rows.map(|row| format!("{} {}", &row[3], &row[4]))),
            "{name}"
        );
    }
}

#[test]
fn the_standard_problems_are_graded_and_named_for_what_they_are() {
    let standard = load_built_in("standard");
    let scored: Vec<&Entry> = standard
        .entries()
        .iter()
        .filter(|entry| !entry.is_practice)
        .collect();
    assert!(scored.is_sorted_by_key(|entry| entry.optimum));
    for entry in scored {
        let goal = entry.problem.goal.states(3, entry.problem.piece_count())[0];
        let ending = if goal.tower_peg().is_some() {
            "tower"
        } else {
            "flat"
        };
        assert_eq!(entry.id, format!("{ending}-{}", entry.optimum));
    }
}

#[test]
fn pictures_must_be_enough_for_the_largest_problem_and_need_the_present_look() {
    let parse = |top: &str| {
        Protocol::parse(
            "p.toml",
            &format!("name = 'p'\n{top}\n[[trials]]\nstart = 'AA'\ngoal = 'CC'"),
        )
    };
    for written in [
        "pictures = ['a b.png', 'c.jpg']",
        "pictures = 'a b.png, c.jpg'",
    ] {
        assert_eq!(
            parse(written).unwrap().plan(0).pictures,
            ["a b.png", "c.jpg"]
        );
    }
    assert_says(&refusal(parse("pictures = ['a.png']")), "has 2 pieces");
    assert_says(
        &refusal(parse("pictures = 'a, b'\nlook_version = 1")),
        "first release",
    );
}

#[test]
fn the_reference_describes_every_key_and_its_examples_are_valid() {
    let reference = include_str!("../../../../docs/protocols.md").replace("\r\n", "\n");
    for name in KEYS.iter().map(|key| key.name) {
        let is_described =
            reference.contains(&format!("`{name}`")) || reference.contains(&format!("[{name}]"));
        assert!(is_described, "{name}");
    }
    assert!(reference.contains("```toml\n"));
    for from_example_on in reference.split("```toml\n").skip(1) {
        let (example, _) = from_example_on.split_once("```").unwrap();
        Protocol::parse("protocols.md", example).unwrap();
    }
}

fn plan_of(draft: &ProtocolDraft) -> Plan {
    Protocol::parse("draft", &draft.text()).unwrap().plan(1)
}

#[test]
fn a_draft_of_any_built_in_protocol_gives_the_same_plan_until_it_is_changed() {
    let instructions = "Two \"lines\",\nand a \\";
    for model in built_in_names().map(load_built_in) {
        let mut draft = ProtocolDraft::copy_of(&model);
        assert_eq!(plan_of(&draft), model.plan(1));

        draft.set(1, "time_limit_s", None);
        draft.top.insert("instructions".into(), instructions.into());
        let changed = plan_of(&draft);
        assert_eq!(changed.entries[1].limits.time_us, None);
        assert_eq!(changed.instructions.as_deref(), Some(instructions));
    }
}
