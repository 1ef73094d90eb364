use std::collections::{HashMap, HashSet};

use super::*;
use crate::formats::export::{AllocationAudit, Selection};
use crate::formats::toml_files::load_study;
use crate::testing::StoredGame;
use crate::testing::{Game, PRE_POST, Scratch, assert_says, column, refusal, rows};

const THREE_ARMS: &str =
    "groups = ['a', 'b', 'c'];allocation = { block_sizes = [3, 6], stratify_by = ['sex'] }";

fn draws(design: &Design, lot: Lot, seed: &str, count: u32) -> Vec<String> {
    let sequence = Sequence {
        lot,
        seed: seed.into(),
        stratum: String::new(),
    };
    (0..count)
        .map(|position| sequence.draw(design, position).unwrap())
        .collect()
}

#[test]
fn permuted_blocks_keep_the_ratio_vary_in_size_and_depend_on_the_seed() {
    let design = Scratch::new()
        .study("groups = ['a', 'b'];allocation = { block_sizes = [3, 6], ratio = [2, 1] }")
        .design;
    let (drawn, mut lead, mut balanced_after) =
        (draws(&design, Lot::Group, "one", 300), 0i32, vec![0]);
    for (group, count) in drawn.iter().zip(1..) {
        lead += if group == "a" { 1 } else { -2 };
        assert!(lead.abs() <= 4);
        balanced_after.extend((lead == 0).then_some(count));
    }
    assert_eq!(
        balanced_after
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .collect::<HashSet<_>>(),
        HashSet::from([3, 6])
    );
    assert_eq!(drawn, draws(&design, Lot::Group, "one", 300));
    assert_ne!(drawn, draws(&design, Lot::Group, "two", 300));
}

#[test]
fn each_form_is_as_often_in_each_place_and_after_each_other_form() {
    for count in 2..=6 {
        let design = Design {
            forms: (0..count).map(|form| form.to_string()).collect(),
            ..Design::default()
        };
        let (orders, mut places, mut pairs) =
            (design.form_orders(), HashMap::new(), HashMap::new());
        for order in &orders {
            order
                .iter()
                .enumerate()
                .for_each(|place| *places.entry(place).or_insert(0) += 1);
            order
                .windows(2)
                .for_each(|pair| *pairs.entry(pair).or_insert(0) += 1);
        }
        assert_eq!(
            (places.len(), pairs.len()),
            (count * count, count * (count - 1))
        );
        assert_eq!(
            places
                .values()
                .chain(pairs.values())
                .collect::<HashSet<_>>()
                .len(),
            1
        );
        assert_eq!(
            draws(&design, Lot::Forms, "s", orders.len() as u32)
                .into_iter()
                .collect::<HashSet<_>>()
                .len(),
            orders.len()
        );
    }
}

#[test]
fn each_site_and_stratum_is_balanced_and_can_be_drawn_again() {
    let scratch = Scratch::new();
    let (study, store) = (scratch.study(THREE_ARMS), scratch.store());
    let mut counts = HashMap::new();
    for number in 0..72 {
        let (site, sex) = (
            ["Leeds", "York", " leeds", "YORK"][number % 4],
            Sex::ALL[number / 36],
        );
        let participant = store
            .enrol(Some(study.id), &format!("P{number}"), None)
            .unwrap();
        assert_says(
            &refusal(store.allocate_group(&study, &participant, site)),
            "without their sex",
        );
        store
            .update_participant(
                &participant,
                &participant.code,
                &Details {
                    sex: Some(sex),
                    ..Details::default()
                },
            )
            .unwrap();
        let participant = store.participant_by_id(participant.id).unwrap();
        store.allocate_group(&study, &participant, site).unwrap();
        assert_says(
            &refusal(store.allocate_group(&study, &participant, site)),
            "has a group already",
        );
        assert_says(
            &refusal(store.set_group(&participant, None)),
            "allocated at random",
        );
        *counts
            .entry((number % 2, sex, store.sealed_group(participant.id).unwrap()))
            .or_insert(0) += 1;
    }
    assert!(
        counts.len() == 12 && counts.values().all(|count| (5..=7).contains(count)),
        "{counts:?}"
    );
    let listed = |study: &Study| {
        let (audit, mut text) = (
            AllocationAudit::new(&store, study, false).unwrap(),
            Vec::new(),
        );
        audit.write(&mut text).unwrap();
        (
            audit.verdict(),
            column(&rows(&text), "seed")
                .into_iter()
                .map(String::from)
                .collect::<HashSet<_>>(),
        )
    };
    assert_eq!(
        listed(&study),
        (
            Ok("Drew 72 assignments again from their seeds, and all came out the same.".into()),
            HashSet::from([String::new()])
        )
    );

    let mut design = study.design.clone();
    design.allocation.as_mut().unwrap().closed = true;
    let closed = store.save_study(Some(study.id), &design).unwrap();
    assert_eq!(listed(&closed).1.len(), 2);
    assert_says(
        &refusal(store.save_study(Some(study.id), &study.design)),
        "cannot be opened again",
    );
    design.groups.swap(0, 1);
    assert_says(
        &refusal(store.save_study(Some(study.id), &design)),
        "can no longer change",
    );
    rusqlite::Connection::open(store.path())
        .unwrap()
        .execute("UPDATE allocations SET value = 'z' WHERE id = 5", [])
        .unwrap();
    assert_says(
        &refusal(listed(&closed).0),
        "1 assignment did not come out as stored",
    );
}

#[test]
fn a_blinded_study_gives_its_groups_only_to_an_export_that_asks() {
    let scratch = Scratch::new();
    let (study, store) = (
        scratch.study("groups = ['drug', 'placebo'];blinded = true"),
        scratch.store(),
    );
    let participant = store.enrol(Some(study.id), "P1", Some("Drug")).unwrap();
    let session =
        Game::new("", &["A C"])
            .start()
            .play("AC")
            .store_for(&store, &participant, "pre", 9);
    assert_eq!(
        [
            &participant.group,
            &store
                .session(&session.uid)
                .unwrap()
                .unwrap()
                .participant
                .group
        ],
        [&None, &None]
    );
    assert!(
        store.groups(None, false).unwrap().is_empty()
            && store.members_of("drug").unwrap().is_empty()
    );
    let guesses =
        ["drug", "placebo"].map(|guess| refusal(store.enrol(Some(study.id), "P1", Some(guess))));
    assert_eq!(guesses[0], guesses[1]);

    for table in [
        "moves",
        "trials",
        "sessions",
        "participants_wide",
        "codebook",
    ] {
        assert!(
            !format!("{:?}", scratch.exported(table, &Selection::default())).contains("drug"),
            "{table}"
        );
    }
    let wide = scratch.exported(
        "participants_wide",
        &Selection {
            include_groups: true,
            ..Selection::default()
        },
    );
    assert_eq!([&wide[0]["group"], &wide[0]["group_number"]], ["drug", "1"]);
    assert_says(
        &store.audit_trail().unwrap().last().unwrap().change,
        "Exported the groups of the blinded study",
    );
}

#[test]
fn a_bad_study_file_is_refused_with_its_cause() {
    let scratch = Scratch::new();
    for (text, says) in [
        (
            "name = 'x'\ngruops = []",
            "study.toml:2: unknown field `gruops`",
        ),
        ("name = “x”", "study.toml:1: it has curly quotes"),
        ("name = 'x'\ngroups = ['a', 'A']", "is named twice"),
        (
            "name = 'x'\ngroups = ['a', 'b']\nallocation = { block_sizes = [3] }",
            "a multiple of 2",
        ),
        (
            "name = 'x'\ngroups = ['a', 'b']\nallocation = { block_sizes = [2], stratify_by = ['age'] }",
            "cannot stratify",
        ),
        (
            "name = 'x'\nvisits = [{ name = 'pre', protocol = 'quik' }]",
            "Did you mean quick?",
        ),
        (
            "name = 'x'\nvisits = [{ name = 'pre', protocol = 'counterbalanced' }]",
            "at least two forms",
        ),
        (
            "name = 'x'\nfields = [{ name = 'Stroop score', per = 'visit', kind = 'number' }]",
            "needs a column name",
        ),
        (
            "name = 'x'\nfields = [{ name = 'sex', per = 'visit', kind = 'number' }]",
            "records \"sex\" already",
        ),
    ] {
        assert_says(
            &refusal(load_study(&scratch.file("study.toml", text))),
            says,
        );
    }
}

#[test]
fn a_study_keeps_its_protocols_and_no_redesign_strands_its_data() {
    let scratch = Scratch::new();
    let study = scratch.study(&format!("{PRE_POST};groups = ['a', 'b'];fields = [{{ name = 'side', per = 'participant', kind = 'choice', choices = ['left', 'right'] }}]"));
    assert_eq!(
        load_study(&scratch.file("copy.toml", &study.design.to_text().unwrap())).unwrap(),
        study.design
    );
    assert_eq!(
        study.design.protocols["quick"],
        hanoi_core::protocol::built_in_text("quick").unwrap()
    );
    let store = scratch.store();
    let participant = store.enrol(Some(study.id), "P1", Some("a")).unwrap();
    Game::new("", &["A C"]).store_for(&store, &participant, "pre", 9);
    store
        .set_answer(participant.id, "", "side", Some("left"))
        .unwrap();
    let redesigned = |change: fn(&mut Design)| {
        let mut design = study.design.clone();
        change(&mut design);
        store.save_study(Some(study.id), &design)
    };
    assert_says(
        &refusal(redesigned(|design| design.visits[0].name = "before".into())),
        "\"pre\" has data",
    );
    assert_says(
        &refusal(redesigned(|design| design.groups[0] = "c".into())),
        "Someone is in the group",
    );
    assert_says(
        &refusal(redesigned(|design| {
            design.fields[0].choices[0] = "l".into()
        })),
        "would lose",
    );
    assert!(redesigned(|design| design.visits[1].name = "after".into()).is_ok());
}

#[test]
fn two_studies_may_use_one_code_for_two_people() {
    let scratch = Scratch::new();
    let (study, store) = (scratch.study(""), scratch.store());
    let people = [None, Some(study.id)].map(|study| store.enrol(study, "P1", None).unwrap());
    Game::new("", &["A C"]).store_for(&store, &people[1], "pre", 9);
    assert_eq!(
        column(
            &scratch.exported("participants_wide", &Selection::default()),
            "pre_protocol"
        ),
        ["", "test"]
    );
    assert_eq!(
        column(
            &scratch.exported(
                "participants_wide",
                &Selection {
                    study: Some("Trial".into()),
                    ..Selection::default()
                }
            ),
            "study"
        ),
        ["trial"]
    );
}
