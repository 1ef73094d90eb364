//! Allocation, counterbalancing and the study file, without a database.

use std::collections::{HashMap, HashSet};

use super::*;
use crate::testing::{assert_says, refusal};

/// A valid study file that uses every section, and has accents in its names.
pub(super) const STUDY_FILE: &str = r#"name = "étude"
groups = ["a", "témoin"]
forms = ["x", "y"]
allocation = { block_sizes = [3, 6], ratio = [2, 1], stratify_by = ["side"] }
visits = [{ name = "pré", protocol = "counterbalanced", day = 0 }, { name = "post", protocol = "x", day = 28 }]
fields = [{ name = "side", per = "participant", kind = "choice", choices = ["l", "é"] }]
protocols = { x = "", y = "" }
"#;

fn two_to_one_design() -> Design {
    let text = "
        groups = ['a', 'b']
        forms = ['x', 'y', 'z']
        allocation = { block_sizes = [3, 6], ratio = [2, 1] }";
    Design::parse("s.toml", text).unwrap()
}

fn first_draws(design: &Design, kind: AllocationKind, seed: &str, count: u32) -> Vec<String> {
    let sequence = AllocationSequence {
        kind,
        seed: seed.into(),
        stratum: "sex=female".into(),
    };
    (0..count)
        .map(|position| sequence.draw(design, position).unwrap())
        .collect()
}

/// Running studies depend on these. They were worked out apart from this code, with Python.
#[test]
fn a_seed_always_gives_the_same_assignments() {
    let design = two_to_one_design();
    let groups = first_draws(&design, AllocationKind::Group, "one", 30);
    assert_eq!(groups.concat(), "baaaabaaabbabaaaabbabaaabaaaaa");
    let form_orders = first_draws(&design, AllocationKind::Forms, "one", 7);
    assert_eq!(
        form_orders,
        [
            "x > z > y",
            "y > z > x",
            "z > y > x",
            "z > x > y",
            "x > y > z",
            "y > x > z",
            "y > x > z"
        ]
    );
}

#[test]
fn permuted_blocks_keep_the_ratio_vary_in_size_and_depend_on_the_seed() {
    let design = two_to_one_design();
    let groups = first_draws(&design, AllocationKind::Group, "one", 300);

    let mut imbalance: i32 = 0;
    let mut draws_since_balance = 0;
    let mut draws_between_balances = HashSet::new();
    for group in &groups {
        imbalance += if group == "a" { 1 } else { -2 };
        assert!(imbalance.abs() <= 4);
        draws_since_balance += 1;
        if imbalance == 0 {
            draws_between_balances.insert(draws_since_balance);
            draws_since_balance = 0;
        }
    }
    assert_eq!(draws_between_balances, HashSet::from([3, 6]));
    assert_eq!(
        groups,
        first_draws(&design, AllocationKind::Group, "one", 300)
    );
    assert_ne!(
        groups,
        first_draws(&design, AllocationKind::Group, "two", 300)
    );
}

#[test]
fn each_form_is_as_often_in_each_position_and_after_each_other_form() {
    for form_count in 2..=6 {
        let forms = (0..form_count).map(|form| form.to_string()).collect();
        let design = Design {
            forms,
            ..Design::default()
        };
        let orders = design.form_orders();

        let mut position_counts = HashMap::new();
        let mut pair_counts = HashMap::new();
        for order in &orders {
            for position_and_form in order.iter().enumerate() {
                *position_counts.entry(position_and_form).or_insert(0) += 1;
            }
            for pair in order.windows(2) {
                *pair_counts.entry(pair).or_insert(0) += 1;
            }
        }
        assert_eq!(position_counts.len(), form_count * form_count);
        assert_eq!(pair_counts.len(), form_count * (form_count - 1));
        let distinct_counts: HashSet<_> = position_counts
            .values()
            .chain(pair_counts.values())
            .collect();
        assert_eq!(distinct_counts.len(), 1);

        let first_block = first_draws(&design, AllocationKind::Forms, "s", orders.len() as u32);
        let distinct_orders: HashSet<_> = first_block.iter().collect();
        assert_eq!(distinct_orders.len(), orders.len());
    }
}

#[test]
fn the_keys_of_a_stored_design_keep_their_names() {
    let text = "blinded = true\n[allocation]\non_request = true\nclosed = true";
    let stored = Design::parse("s.toml", text).unwrap().to_text().unwrap();
    for line in text.lines() {
        assert!(
            stored.lines().any(|stored_line| stored_line == line),
            "{line}"
        );
    }
}

#[test]
fn a_slip_from_a_word_processor_is_named() {
    for (original, replacement, expected) in [
        ("\"étude\"", "“étude”", "s.toml:1: it has curly quotes"),
        ("groups = ", "groups =\u{a0}", "an unusual space"),
        (
            "day = 0",
            "day = '0'",
            "a whole number from 0 up, without quotes",
        ),
    ] {
        let text = STUDY_FILE.replace(original, replacement);
        assert_says(&refusal(Design::parse("s.toml", &text)), expected);
    }
}

#[test]
fn an_accent_saved_apart_from_its_letter_makes_no_new_name() {
    let design = Design::parse("s.toml", STUDY_FILE).unwrap();
    assert_eq!(design.resolve_group("TE\u{301}MOIN").unwrap(), "témoin");
    assert_eq!(
        Design::default().resolve_group("te\u{301}moin").unwrap(),
        "témoin"
    );
    assert_eq!(design.find_visit("pre\u{301}").unwrap().name, "pré");
    assert_eq!(design.fields[0].parse_value("e\u{301}").unwrap(), "é");
}
