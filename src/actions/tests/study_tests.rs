//! Studies from their file, through the database, to an export.

use std::collections::{HashMap, HashSet};

use hanoi_core::protocol::built_in_text;

use super::run_sql;
use crate::actions::export::{AllocationAudit, Selection, audit_allocations};
use crate::actions::{Database, allocation, enrolment, participants, sessions, studies};
use crate::error::{RecordError, Result};
use crate::formats::toml_files::load_study;
use crate::research::study::{Design, Details, Participant, Sex, Study};
use crate::testing::assert_audited;
use crate::testing::{
    PRE_POST, Scratch, ScriptedSession, StoredGame, assert_says, column, refusal, rows, set_details,
};

const THREE_ARMS: &str =
    "groups = ['a', 'b', 'c'];allocation = { block_sizes = [3, 6], stratify_by = ['sex'] }";
/// Two sites, each spelled in two ways.
const SITES: [&str; 4] = ["Leeds", "York", " leeds", "YORK"];

fn set_sex(database: &Database, participant: &Participant, sex: Sex) -> Participant {
    let details = Details {
        sex: Some(sex),
        ..Details::default()
    };
    set_details(database, participant, details)
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Assignment {
    site: String,
    sex: Sex,
    group: Option<String>,
}

/// Allocates 18 women and 18 men at each of the two sites.
fn allocate_72(database: &Database, study: &Study) -> Vec<Assignment> {
    let mut assignments = Vec::new();
    for number in 0..72 {
        let site = SITES[number % SITES.len()];
        let sex = if number < 36 { Sex::Female } else { Sex::Male };
        let participant =
            enrolment::enrol(database, Some(study.id), &format!("P{number}"), None).unwrap();
        let participant = set_sex(database, &participant, sex);
        allocation::allocate_group(database, study.id, &participant, site).unwrap();
        assignments.push(Assignment {
            site: site.trim().to_lowercase(),
            sex,
            group: database
                .store()
                .participants()
                .unblinded_group(participant.id)
                .unwrap(),
        });
    }
    assignments
}

fn allocation_audit(database: &Database, study: &Study) -> AllocationAudit {
    audit_allocations(database, study).unwrap()
}

fn seeds_shown(audit: &AllocationAudit) -> HashSet<String> {
    let mut csv = Vec::new();
    audit.write(&mut csv).unwrap();
    column(&rows(&csv), "seed")
        .into_iter()
        .map(String::from)
        .collect()
}

#[test]
fn a_group_is_allocated_once_and_only_when_the_stratum_is_known() {
    let scratch = Scratch::new();
    let study = scratch.study(THREE_ARMS);
    let database = scratch.database();
    let participant = enrolment::enrol(&database, Some(study.id), "P1", None).unwrap();
    let without_sex = allocation::allocate_group(&database, study.id, &participant, "Leeds");
    assert_says(&refusal(without_sex), "without their sex");

    let participant = set_sex(&database, &participant, Sex::Female);
    allocation::allocate_group(&database, study.id, &participant, "Leeds").unwrap();
    let second_time = allocation::allocate_group(&database, study.id, &participant, "Leeds");
    assert_says(&refusal(second_time), "has a group already");
    assert_says(
        &refusal(enrolment::set_group(&database, &participant, None)),
        "allocated at random",
    );
}

#[test]
fn each_site_and_stratum_is_balanced() {
    let scratch = Scratch::new();
    let study = scratch.study(THREE_ARMS);
    let mut counts = HashMap::new();
    for assignment in allocate_72(&scratch.database(), &study) {
        *counts.entry(assignment).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 12, "{counts:?}");
    assert!(
        counts.values().all(|count| (5..=7).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn the_audit_draws_each_assignment_again_and_shows_the_seeds_only_after_closing() {
    let scratch = Scratch::new();
    let study = scratch.study(THREE_ARMS);
    let database = scratch.database();
    allocate_72(&database, &study);
    let audit = allocation_audit(&database, &study);
    assert_eq!(
        audit.verdict().unwrap(),
        "Drew 72 assignments again from their seeds, and all came out the same."
    );
    assert_eq!(seeds_shown(&audit), HashSet::from([String::new()]));

    let mut design = study.design.clone();
    design.allocation.as_mut().unwrap().is_closed = true;
    let closed_study = studies::save(&database, Some(study.id), &design).unwrap();
    assert_eq!(
        seeds_shown(&allocation_audit(&database, &closed_study)).len(),
        2
    );

    let reopened = studies::save(&database, Some(study.id), &study.design);
    assert_says(&refusal(reopened), "cannot be opened again");
    design.groups.swap(0, 1);
    let reordered = studies::save(&database, Some(study.id), &design);
    assert_says(&refusal(reordered), "can no longer change");

    run_sql(&database, "UPDATE allocations SET value = 'z' WHERE id = 5");
    let verdict = allocation_audit(&database, &closed_study).verdict();
    assert_says(&refusal(verdict), "1 assignment did not come out as stored");
}

#[test]
fn a_blinded_study_gives_its_groups_only_to_an_export_that_asks() {
    let scratch = Scratch::new();
    let study = scratch.study("groups = ['drug', 'placebo'];blinded = true");
    let database = scratch.database();
    let participant = enrolment::enrol(&database, Some(study.id), "P1", Some("Drug")).unwrap();
    let mut game = ScriptedSession::new("", &["A C"]);
    let session = game
        .start()
        .play("AC")
        .store_for(&database, &participant, "pre", 9);

    assert_eq!(participant.group, None);
    let loaded_session = sessions::by_uid(&database, &session.uid).unwrap();
    assert_eq!(loaded_session.participant.group, None);
    assert!(participants::visible_groups(&database).unwrap().is_empty());
    assert!(
        database
            .store()
            .participants()
            .in_group("drug")
            .unwrap()
            .is_empty()
    );
    let right_guess = refusal(enrolment::enrol(
        &database,
        Some(study.id),
        "P1",
        Some("drug"),
    ));
    let wrong_guess = refusal(enrolment::enrol(
        &database,
        Some(study.id),
        "P1",
        Some("placebo"),
    ));
    assert_eq!(right_guess, wrong_guess);
    for table in [
        "moves",
        "trials",
        "sessions",
        "participants_wide",
        "codebook",
    ] {
        let exported = scratch.exported(table, &Selection::default());
        assert!(!format!("{exported:?}").contains("drug"), "{table}");
    }

    let with_groups = Selection {
        include_groups: true,
        ..Selection::default()
    };
    let wide = scratch.exported("participants_wide", &with_groups);
    assert_eq!(wide[0]["group"], "drug");
    assert_eq!(wide[0]["group_number"], "1");
    assert_audited(&database, "Exported the groups of the blinded study");
}

#[test]
fn a_bad_study_file_is_refused_with_its_cause() {
    let scratch = Scratch::new();
    for (text, expected) in [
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
        let path = scratch.file("study.toml", text);
        assert_says(&refusal(load_study(&path)), expected);
    }
}

#[test]
fn a_study_too_large_to_parse_is_neither_read_nor_stored() {
    let too_many_lines = "\n".repeat(250_001);
    let parsed = Design::parse("s.toml", &too_many_lines);
    assert_says(&refusal(parsed), "s.toml: it has more than the limit");

    let design = Design {
        forms: vec!["p".into()],
        protocols: [("p".into(), too_many_lines)].into(),
        ..Design::named("large")
    };
    let scratch = Scratch::new();
    assert_says(
        &refusal(studies::save(&scratch.database(), None, &design)),
        "too large",
    );
}

fn study_with_groups_and_a_field(scratch: &Scratch) -> Study {
    let field =
        "{ name = 'side', per = 'participant', kind = 'choice', choices = ['left', 'right'] }";
    scratch.study(&format!(
        "{PRE_POST};groups = ['a', 'b'];fields = [{field}]"
    ))
}

#[test]
fn a_study_keeps_the_text_of_its_protocols() {
    let scratch = Scratch::new();
    let design = study_with_groups_and_a_field(&scratch).design;
    assert_eq!(design.protocols["quick"], built_in_text("quick").unwrap());
    let copy = scratch.file("copy.toml", &design.to_text().unwrap());
    assert_eq!(load_study(&copy).unwrap(), design);
}

#[test]
fn no_change_of_design_strands_stored_data() {
    let scratch = Scratch::new();
    let study = study_with_groups_and_a_field(&scratch);
    let database = scratch.database();
    let participant = enrolment::enrol(&database, Some(study.id), "P1", Some("a")).unwrap();
    ScriptedSession::new("", &["A C"]).store_for(&database, &participant, "pre", 9);
    database
        .store()
        .participants()
        .set_answer(participant.id, "", "side", Some("left"))
        .unwrap();
    let save_with = |change: fn(&mut Design)| -> Result<Study> {
        let mut design = study.design.clone();
        change(&mut design);
        studies::save(&database, Some(study.id), &design)
    };

    let used_visit_renamed = save_with(|design| design.visits[0].name = "before".into());
    assert_says(&refusal(used_visit_renamed), "\"pre\" has data");
    let used_group_renamed = save_with(|design| design.groups[0] = "c".into());
    assert_says(&refusal(used_group_renamed), "Someone is in the group");
    let used_choice_renamed = save_with(|design| design.fields[0].choices[0] = "l".into());
    assert_says(&refusal(used_choice_renamed), "would lose");
    let unused_visit_renamed = save_with(|design| design.visits[1].name = "after".into());
    assert!(unused_visit_renamed.is_ok());
}

#[test]
fn a_refused_change_to_a_blinded_study_names_no_group() {
    let scratch = Scratch::new();
    let study = scratch.study("blinded = true;groups = ['drug', 'placebo']");
    let database = scratch.database();
    enrolment::enrol(&database, Some(study.id), "P1", Some("drug")).unwrap();
    let mut design = study.design.clone();
    design.groups = vec!["a".into(), "b".into()];
    let refused = studies::save(&database, Some(study.id), &design);
    assert_eq!(refused.err(), Some(RecordError::BlindedGroupInUse.into()));
}

#[test]
fn two_studies_may_use_one_code_for_two_people() {
    let scratch = Scratch::new();
    let study = scratch.study("");
    let database = scratch.database();
    enrolment::enrol(&database, None, "P1", None).unwrap();
    let member = enrolment::enrol(&database, Some(study.id), "P1", None).unwrap();
    ScriptedSession::new("", &["A C"]).store_for(&database, &member, "pre", 9);

    let everyone = scratch.exported("participants_wide", &Selection::default());
    assert_eq!(column(&everyone, "pre_protocol"), ["", "test"]);
    let only_the_study = Selection {
        study: Some("Trial".into()),
        ..Selection::default()
    };
    let members = scratch.exported("participants_wide", &only_the_study);
    assert_eq!(column(&members, "study"), ["trial"]);
}
