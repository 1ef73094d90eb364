//! Nobody is allocated twice, and nobody gets the same form twice, with one roster on two laptops.

use super::*;
use crate::actions::allocation::{self, IfDoubtful};
use crate::actions::session_setup;
use crate::testing::assert_audited;
use crate::testing::{PRE_POST, assert_says};

const TWO_ARMS: &str = "groups = ['a', 'b'];allocation = { block_sizes = [2] }";
const COUNTERBALANCED: &str = "visits = [{ name = 'pre', protocol = 'counterbalanced', day = 0 }, \
    { name = 'post', protocol = 'counterbalanced', day = 7 }, \
    { name = 'last', protocol = 'counterbalanced', day = 14 }];\
    forms = ['standard-a', 'standard-b', 'standard-c']";

fn setup(study: &Study, code: &str, visit: &str, site: &str) -> SessionSetup {
    let mut setup = SessionSetup::new(code, None);
    setup.study = Some(study.clone());
    setup.visit = visit.into();
    setup.setting.site = site.into();
    setup
}

/// Returns the protocol that was given.
fn start(database: &Database, setup: &SessionSetup) -> Result<String> {
    let checked = session_setup::check(database, setup).map(drop);
    let started =
        session_start::start(database, setup).map(|started| started.live.info().protocol.clone());
    assert_eq!(checked.err(), started.clone().err());
    started
}

fn allocation_count(database: &Database, study: &Study) -> usize {
    database
        .store()
        .allocations()
        .of_study(study.id)
        .unwrap()
        .len()
}

#[test]
fn a_group_is_drawn_only_at_the_home_site_and_the_first_visit() {
    let scratch = Scratch::new();
    let study = scratch.study(&format!("{PRE_POST};{TWO_ARMS}"));
    import_roster(
        &scratch,
        Some("trial"),
        "participant,site\nP1,York\nP2,Leeds\n",
    );
    let database = scratch.database();
    for (code, visit, site, doubt) in [
        (
            "P1",
            "pre",
            "Leeds",
            "they belong to the site \"York\", not \"Leeds\"",
        ),
        ("P1", "pre", "", "enter its name under Site"),
        ("P1", "post", "York", "\"post\" is not the first visit"),
        ("new", "post", "York", "\"post\" is not the first visit"),
    ] {
        assert_says(
            &refusal(start(&database, &setup(&study, code, visit, site))),
            doubt,
        );
    }
    let from_leeds = enrol_in(&database, &study, "P2");
    let on_request = allocation::allocate_on_request(
        &database,
        study.id,
        &from_leeds,
        "York",
        IfDoubtful::Refuse,
    );
    assert_says(&refusal(on_request), "they belong to the site \"Leeds\"");
    assert_eq!(allocation_count(&database, &study), 0);
    assert_eq!(codes(&database), ["P1", "P2"]);

    start(&database, &setup(&study, "P1", "pre", "york")).unwrap();
    start(&database, &setup(&study, "P1", "post", "Leeds")).unwrap();
    assert_eq!(allocation_count(&database, &study), 1);
}

#[test]
fn an_override_draws_and_is_audited() {
    let scratch = Scratch::new();
    let study = scratch.study(&format!("{PRE_POST};{TWO_ARMS}"));
    let database = scratch.database();
    let mut setup = setup(&study, "P1", "post", "");
    setup.if_doubtful = IfDoubtful::AllocateHere;
    start(&database, &setup).unwrap();
    assert_eq!(allocation_count(&database, &study), 1);
    assert_audited(
        &database,
        "Allocated \"P1\" here, although \"post\" is not the first visit",
    );
}

#[test]
fn an_order_of_forms_is_not_drawn_after_its_first_visit() {
    let scratch = Scratch::new();
    let study = scratch.study(COUNTERBALANCED);
    let outcome = start(&scratch.database(), &setup(&study, "P1", "post", ""));
    assert_says(&refusal(outcome), "is not the first visit");
}

#[test]
fn the_forms_that_follow_an_imported_one_are_the_others() {
    let scratch = Scratch::new();
    let study = scratch.study(COUNTERBALANCED);
    let database = scratch.database();
    for number in 1..=6 {
        let code = format!("P{number}");
        let moves = format!(
            "participant,study,visit,protocol,trial,start,goal,from,to\n{code},trial,pre,standard-b,1,A,C,A,C\n"
        );
        import_moves(&database, &scratch.file("moves.csv", &moves)).unwrap();
        let mut forms = ["post", "last"]
            .map(|visit| start(&database, &setup(&study, &code, visit, "")).unwrap());
        forms.sort();
        assert_eq!(forms, ["standard-a", "standard-c"]);
    }
}

#[test]
fn a_studys_own_field_named_site_gives_the_home_site_too() {
    let scratch = Scratch::new();
    let study = scratch.study("fields = [{ name = 'site', per = 'participant', kind = 'text' }]");
    import_roster(&scratch, Some("trial"), "participant,site\nP1,York\n");
    let database = scratch.database();
    let participant = enrol_in(&database, &study, "P1");
    assert_eq!(participant.details.home_site, "York");
    let answers = participants::answers(&database, participant.id).unwrap();
    assert_eq!(answers.get("", "site"), Some("York"));
}
