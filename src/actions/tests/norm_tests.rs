//! Local norms, built at one site and used at another.

use super::*;
use crate::actions::import::import_references;
use crate::actions::norms::{self, NormGroup};
use crate::actions::{references, report};
use crate::formats::report::{SessionReport, norms_chart};
use crate::research::assessment::{ControlGroup, LocalNorms, NormOptions, Predictor};
use crate::research::study::{Age, Details, Sex};
use crate::testing::{assert_says, at_hour, set_details};

/// Its efficiency score is `100 / moves`.
fn solved_in(moves: usize) -> ScriptedSession {
    let mut game = ScriptedSession::new("", &["A C"]);
    game.start();
    for detour in ["AB", "BA"].into_iter().cycle().take(moves - 1) {
        game.play(detour);
    }
    game.play(if moves.is_multiple_of(2) { "BC" } else { "AC" });
    game
}

fn person(database: &Database, code: &str, years: u8, sex: Option<Sex>) -> Participant {
    let on = at_hour(9).date_naive();
    let details = Details {
        age: Some(Age::Stated { years, on }),
        sex,
        ..Details::default()
    };
    let group = code.starts_with("CTRL").then_some("control");
    set_details(
        database,
        &enrolment::enrol(database, None, code, group).unwrap(),
        details,
    )
}

/// They are 30 or older, and the older ones take more moves.
pub(super) fn site_with_controls(count: u8) -> Scratch {
    let scratch = Scratch::new();
    let database = scratch.database();
    for index in 0..count {
        let sex = [Sex::Female, Sex::Male][usize::from(index % 2)];
        let control = person(&database, &format!("CTRL{index}"), 30 + index, Some(sex));
        let moves = usize::from(4 + index / 8 + index % 3);
        solved_in(moves).store_for(&database, &control, "pre", 9);
        solved_in(moves - usize::from(index % 5 == 0)).store_for(&database, &control, "post", 10);
    }
    scratch
}

fn build(site: &Scratch) -> Result<LocalNorms> {
    let whom = NormGroup {
        study: None,
        group: Some("Control".into()),
    };
    let options = NormOptions {
        source: String::new(),
        predictors: Predictor::ALL.to_vec(),
        imported_input: None,
        imported_protocol: None,
    };
    norms::build(&site.database(), &whom, &options, &Progress::default())
}

fn report_on(
    database: &Database,
    participant: &Participant,
    visit: &str,
    hour: u32,
    moves: usize,
) -> SessionReport {
    let session = solved_in(moves).store_for(database, participant, visit, hour);
    report::load(database, &session, Vec::new(), &Progress::default()).unwrap()
}

fn first_comparison(database: &Database, code: &str, years: u8, sex: Option<Sex>) -> String {
    let report = report_on(database, &person(database, code, years, sex), "pre", 9, 9);
    let statement = &report.assessment.comparison[0];
    format!("{} {}", statement.headline, statement.detail)
}

#[test]
fn saved_norms_hold_nobodys_data_and_judge_by_age_within_their_range_at_another_site() {
    let site = site_with_controls(40);
    let built = build(&site).unwrap();
    assert_says(&built.notes[0], "40 people, allowing for age and sex");
    assert!(norms_chart(&built.fits[0], [500.0, 200.0]).is_some());
    let file = site.path("norms.csv");
    norms::save(&site.database(), &built, &file).unwrap();
    norms::save(&site.database(), &built, &file).unwrap();
    let text = std::fs::read_to_string(&file).unwrap();
    assert!(!text.contains("CTRL") && text.len() < 3000, "{text}");

    let clinic = Scratch::new();
    let database = clinic.database();
    import_references(&database, &ImportRequest::of_file(&file)).unwrap();
    let female = Some(Sex::Female);
    assert_says(
        &first_comparison(&database, "young", 30, female),
        "unusual, and worse",
    );
    let old = first_comparison(&database, "old", 69, female);
    assert_says(&old, "within the controls' usual range");
    assert_says(&old, "Crawford–Garthwaite t(37)");
    assert_says(
        &first_comparison(&database, "older", 70, female),
        "it is for age 30 to 69, not 70",
    );
    assert_says(
        &first_comparison(&database, "other", 40, Some(Sex::Other)),
        "it goes by sex",
    );

    let patient = person(&database, "retested", 50, female);
    report_on(&database, &patient, "pre", 9, 4);
    let retest = report_on(&database, &patient, "post", 10, 12).assessment;
    assert_says(&retest.change[1].headline, "reliably worse");
}

#[test]
fn too_few_people_give_no_norms_and_the_reason() {
    assert_says(
        &refusal(build(&site_with_controls(29)).map(drop)),
        "age and sex need 30",
    );
    assert_says(&refusal(build(&Scratch::new()).map(drop)), "Nobody there");
}

#[test]
fn a_regression_that_is_incomplete_or_impossible_is_refused_at_its_cell() {
    let scratch = Scratch::new();
    let header = "source,protocol,input,score,n,mean,sd,age_min,age_max,fit_intercept,fit_residual_sd,\
                  fit_age_slope,fit_age_mean,fit_age_sd,fit_male_slope,fit_male_mean,fit_male_sd,fit_age_male_r";
    for (figures, fault) in [
        ("20,,80,9,-0.2,50,10,,,,", "age_max"),
        ("20,80,80,9,-0.2,50,,,,,", "fit_age_sd"),
        ("20,80,80,9,-0.2,50,10,1,0.5,0.5,", "fit_age_male_r"),
        ("20,80,80,9,-0.2,50,10,1,0.5,0.5,1.2", "no sample can have"),
    ] {
        let text = format!("{header}\nours,quick,mouse,efficiency_score,50,70,10,{figures}\n");
        let request = ImportRequest::of_file(&scratch.file("norms.csv", &text));
        assert_says(
            &refusal(import_references(&scratch.database(), &request).map(drop)),
            fault,
        );
    }
}

#[test]
fn the_picture_of_planning_has_the_controls_once_a_group_is_named() {
    let site = site_with_controls(6);
    let database = site.database();
    let patient = person(&database, "patient", 50, None);
    let alone = report_on(&database, &patient, "pre", 9, 2)
        .planning
        .unwrap();
    assert_eq!(alone.control_count, 0);
    assert_eq!(alone.levels[0].move_count, 2);
    assert_eq!(alone.levels[0].own.percent_optimal, Some(50.0));

    let controls = ControlGroup {
        group: "control".into(),
        ..ControlGroup::default()
    };
    references::set_control_group(&database, &controls).unwrap();
    let beside = report_on(&database, &patient, "post", 10, 2)
        .planning
        .unwrap();
    assert_eq!(beside.control_count, 6);
    // Each made one optimal move in 4, 5 or 6.
    let expected = (25.0 + 20.0 + 100.0 / 6.0) / 3.0;
    assert!((beside.levels[0].controls.percent_optimal.unwrap() - expected).abs() < 1e-9);
    assert_eq!(beside.levels[1].controls.percent_optimal, None);
}
