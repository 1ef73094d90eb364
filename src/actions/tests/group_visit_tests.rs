//! Visits that differ by group or are due after a wait, and withdrawals.

use chrono::TimeDelta;

use super::*;
use crate::actions::Access;
use crate::actions::design_draft::DesignDraft;
use crate::actions::session_setup::{self, SessionSetup};
use crate::actions::{outcomes, session_lookup, session_start, simulate, withdrawals};
use crate::formats::toml_files::load_study;
use crate::research::simulation::SimulationRequest;
use crate::research::study::VisitState;
use crate::testing::{PRE_POST, assert_says, at_hour, column};

const TRAINING: &str = "groups = ['train', 'rest'];visits = [\
    { name = 'pre', protocol = 'quick' }, \
    { name = 's1', protocol = 'quick', groups = ['train'] }, \
    { name = 'post', protocols = { train = 'quick', rest = 'london-12' }, after_hours = 1.5 }]";

fn setup(study: &Study, code: &str, visit: &str) -> SessionSetup {
    SessionSetup {
        study: Some(study.clone()),
        visit: visit.into(),
        ..SessionSetup::new(code, None)
    }
}

fn schedules(database: &Database, study: &Study) -> Vec<Vec<VisitState>> {
    let cohort = outcomes::cohort(database, study.id, &Progress::default()).unwrap();
    cohort
        .members
        .into_iter()
        .map(|member| member.schedule)
        .collect()
}

#[test]
fn each_group_has_its_own_visits_and_a_wait_counts_from_the_end_of_its_last() {
    let scratch = Scratch::new();
    let study = scratch.study(TRAINING);
    let database = scratch.database();
    for (code, group) in [("1", "train"), ("2", "rest")] {
        let participant = enrolment::enrol(&database, Some(study.id), code, Some(group)).unwrap();
        solved_game().store_for(&database, &participant, "pre", 9);
    }
    let duration = TimeDelta::microseconds(solved_game().scored().duration.unwrap().0);
    let due_at = at_hour(9) + duration + TimeDelta::minutes(90);
    let schedules = schedules(&database, &study);
    assert_eq!(
        schedules[0][1..],
        [VisitState::Due(None), VisitState::Later]
    );
    assert_eq!(
        schedules[1][1..],
        [VisitState::NotForTheirGroup, VisitState::DueAt(due_at)]
    );

    let warnings = session_setup::check(&database, &setup(&study, "2", "s1")).unwrap();
    assert_says(&warnings.join(" "), "does not plan the visit");
    for code in ["1", "2"] {
        session_start::start(&database, &setup(&study, code, "post")).unwrap();
    }
    let sessions = scratch.exported("sessions", &everything());
    let protocols = column(&sessions, "protocol");
    assert_eq!([protocols[1], protocols[3]], ["quick", "london-12"]);
}

#[test]
fn a_visit_that_depends_on_the_group_waits_for_one_unless_it_is_drawn_at_the_start() {
    let scratch = Scratch::new();
    let study = scratch.study(TRAINING);
    let refused = session_setup::check(&scratch.database(), &setup(&study, "new", "post"));
    assert_says(&refusal(refused), "depends on the group");

    let scratch = Scratch::new();
    let study = scratch.study(
        "groups = ['a', 'b'];allocation = { block_sizes = [2] };\
         visits = [{ name = 'one', protocols = { a = 'quick', b = 'london-12' } }]",
    );
    let database = scratch.database();
    for code in ["1", "2"] {
        session_setup::check(&database, &setup(&study, code, "one")).unwrap();
        session_start::start(&database, &setup(&study, code, "one")).unwrap();
    }
    for row in scratch.exported("sessions", &everything()) {
        assert_eq!(row["protocol"] == "quick", row["group"] == "a");
    }
}

#[test]
fn starting_before_a_wait_is_over_is_warned_of() {
    let scratch = Scratch::new();
    let study = scratch.study(
        "visits = [{ name = 'a', protocol = 'quick' }, { name = 'b', protocol = 'quick', after_minutes = 90 }]",
    );
    let database = scratch.database();
    session_start::start(&database, &setup(&study, "1", "a")).unwrap();
    let warnings = session_setup::check(&database, &setup(&study, "1", "b")).unwrap();
    assert_says(&warnings.join(" "), "is not due until");
}

#[test]
fn a_design_whose_groups_cannot_work_is_refused_with_the_reason() {
    let scratch = Scratch::new();
    for (top, visit, reason) in [
        ("", "protocol = 'quick', groups = ['c']", "Use one of a, b"),
        (
            "",
            "protocols = { a = 'quick' }",
            "no protocol for the group \"b\"",
        ),
        (
            "",
            "groups = ['a'], protocol = 'quick', protocols = { b = 'quick' }",
            "not for that group",
        ),
        (
            "blinded = true",
            "protocol = 'quick', groups = ['a']",
            "would show the examiner",
        ),
        (
            "forms = ['standard-a', 'standard-b']",
            "protocol = 'counterbalanced', groups = ['a']",
            "unbalance",
        ),
        (
            "",
            "protocol = 'quick', day = 1, after_minutes = 5",
            "Keep one",
        ),
        (
            "",
            "protocol = 'quick', after_hours = nan",
            "Check the wait",
        ),
        ("", "protocol = 'quick', after_hours = -1", "Check the wait"),
        ("", "day = 1", "has no protocol"),
    ] {
        let text =
            format!("name = 'x'\ngroups = ['a', 'b']\n{top}\nvisits = [{{ name = 'v', {visit} }}]");
        assert_says(
            &refusal(load_study(&scratch.file("study.toml", &text))),
            reason,
        );
    }
}

#[test]
fn the_form_keeps_such_a_design_and_reads_days_and_waits() {
    let design = Scratch::new().study(TRAINING).design;
    let mut draft = DesignDraft::new(design.clone());
    assert_eq!(draft.to_design().unwrap(), design);
    for (typed, day, minutes) in [
        ("28", Some(28), None),
        (" Day 3", Some(3), None),
        ("90min", None, Some(90)),
        ("1,5 hours", None, Some(90)),
    ] {
        draft.visits[0].due = typed.into();
        let visit = draft.to_design().unwrap().visits.remove(0);
        assert_eq!(
            (visit.day, visit.wait()),
            (day, minutes.map(TimeDelta::minutes))
        );
    }
    for typed in ["3 m", "1 h 30", "h", "2 weeks"] {
        draft.visits[0].due = typed.into();
        assert_says(&refusal(draft.to_design()), "will not do");
    }
    draft.visits[0].due.clear();
    draft.groups.text = "train, control".into();
    assert_says(&refusal(draft.to_design()), "no longer a group");
}

#[test]
fn simulated_people_attend_only_their_groups_visits() {
    let scratch = Scratch::new();
    scratch.study(TRAINING);
    let request = SimulationRequest {
        participants: 2,
        study: Some("trial".into()),
        ..SimulationRequest::default()
    };
    let message = simulate::run(&scratch.database(), &request, &Progress::default()).unwrap();
    assert_says(&message, "5 simulated sessions");
    let sessions = scratch.exported("sessions", &everything());
    assert_eq!(
        column(&sessions, "visit"),
        ["pre", "s1", "post", "pre", "post"]
    );
    assert_eq!(sessions[4]["protocol"], "london-12");
    assert_eq!(sessions[4]["hours_since_previous"], "2.0");
}

#[test]
fn a_withdrawal_ends_the_schedule_keeps_the_data_and_travels_in_a_merge() {
    let scratch = Scratch::new();
    let study = scratch.study(PRE_POST);
    let database = scratch.database();
    let participant = enrol_in(&database, &study, "P1");
    solved_game().store_for(&database, &participant, "pre", 9);
    let withdraw = |day, reason| withdrawals::withdraw(&database, &participant, day, reason);
    assert_says(
        &refusal(withdraw("2999-01-01", "moved")),
        "has not come yet",
    );
    assert_says(&refusal(withdraw("", " ")), "reason is empty");
    assert_says(
        &refusal(withdraw("1926-03-11", "moved")),
        "before their first visit",
    );
    withdraw("2026-03-11", "moved away").unwrap();

    let day = "2026-03-11".parse().unwrap();
    assert_eq!(
        schedules(&database, &study)[0][1],
        VisitState::Withdrawn(day)
    );
    let due = || session_lookup::due_visit(&database, Some(&study), Some(&participant), None);
    assert_says(&refusal(due()), "has withdrawn");
    let warnings = session_setup::check(&database, &setup(&study, "P1", "post")).unwrap();
    assert_says(
        &warnings.join(" "),
        "withdrew from the study on 11 Mar 2026",
    );

    let pooled = Scratch::new();
    merge_files(&pooled.database(), &[&back_up(&database)]);
    let wide = pooled
        .exported("participants_wide", &everything())
        .remove(0);
    let names = [
        "withdrawn",
        "withdrawn_on",
        "withdrawn_after_days",
        "withdrawal_reason",
        "pre_efficiency_score",
    ];
    assert_eq!(
        names.map(|name| &wide[name]),
        ["1", "2026-03-11", "10.0", "moved away", "100.0"]
    );

    withdrawals::take_back(&database, &participant).unwrap();
    assert_eq!(due().unwrap(), "post");
    let stale_copy = back_up(&pooled.database());
    let clash = crate::actions::merge::merge(
        &database,
        &[Access::plain(stale_copy)],
        &Default::default(),
        &Progress::default(),
    );
    assert_says(&refusal(clash), "withdrawal");
    assert_eq!(due().unwrap(), "post");
}
