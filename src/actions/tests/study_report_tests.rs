//! A study's report, read back from the files that it saves.

use super::*;
use crate::actions::export::save_study_report;
use crate::actions::{outcomes, withdrawals};
use crate::formats::report::{Mark, Paper, Part, PlanningFigures, ReportOptions, StudyReport};
use crate::research::outcomes::Split;
use crate::research::study::{Details, Inclusion, Sex};
use crate::testing::{PRE_POST, Rows, assert_says, column, read_rows, set_details};

struct Trial {
    scratch: Scratch,
    study: Study,
    database: Database,
}

/// Three problems of one move. Each is solved in one move or two, as `optimal` says.
fn game(name: &str, optimal: [bool; 3]) -> ScriptedSession {
    let mut game = ScriptedSession::new(&format!("purpose = '{name}'"), &["A C", "B C", "A B"]);
    game.protocol.name = name.into();
    for (is_optimal, [direct, detour]) in
        optimal
            .into_iter()
            .zip([["AC", "AB BC"], ["BC", "BA AC"], ["AB", "AC CB"]])
    {
        game.start().play(if is_optimal { direct } else { detour });
    }
    game
}

fn with_optimal(count: usize) -> [bool; 3] {
    [0, 1, 2].map(|index| index < count)
}

impl Trial {
    fn new(lines: &str) -> Self {
        let scratch = Scratch::new();
        let study = scratch.study(&format!("{PRE_POST};{lines}"));
        let database = scratch.database();
        Self {
            scratch,
            study,
            database,
        }
    }

    fn enrol(&self, number: usize, group: Option<&str>) -> Participant {
        enrolment::enrol(
            &self.database,
            Some(self.study.id),
            &format!("P{number:02}"),
            group,
        )
        .unwrap()
    }

    fn give(
        &self,
        participant: &Participant,
        visit: &str,
        form: &str,
        optimal_count: usize,
    ) -> SessionInfo {
        let hour = if visit == "pre" { 9 } else { 10 };
        game(form, with_optimal(optimal_count)).store_for(&self.database, participant, visit, hour)
    }

    fn report_with(&self, options: &ReportOptions) -> StudyReport {
        let cohort = outcomes::cohort(&self.database, self.study.id, &Progress::default()).unwrap();
        let report = StudyReport::new(&cohort, options);
        save_study_report(
            &self.database,
            &report,
            &self.scratch.path("out"),
            Paper::A4,
        )
        .unwrap();
        report
    }

    /// Saves the report, and returns its sentences.
    fn report(&self) -> String {
        let report = self.report_with(&ReportOptions::default());
        let mut sentences = report.cautions.clone();
        for part in report.sections.iter().flat_map(|section| &section.parts) {
            if let Part::Text(text) | Part::Caution(text) = part {
                sentences.push(text.clone());
            }
        }
        sentences.join(" ")
    }

    fn rows(&self, table: &str, wanted: &[(&str, &str)]) -> Rows {
        let mut rows = read_rows(&self.scratch.path(&format!("out/{table}.csv")));
        rows.retain(|row| wanted.iter().all(|(name, value)| row[*name] == *value));
        rows
    }

    fn files(&self) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.scratch.path("out")).unwrap();
        entries.map(|entry| entry.unwrap().path()).collect()
    }
}

const OPTIMALLY: (&str, &str) = ("score", "problems_solved_optimally");

#[test]
fn the_flow_accounts_for_everyone() {
    let trial = Trial::new("groups = ['a', 'b']");
    let [complete, left, excluded, _untested] =
        [1, 2, 3, 4].map(|number| trial.enrol(number, Some("a")));
    trial.enrol(5, None);
    trial.give(&trial.enrol(6, Some("a")), "pre", "x", 1);
    trial.give(&complete, "pre", "x", 1);
    trial.give(&complete, "post", "x", 1);
    trial.give(&left, "pre", "x", 1);
    withdrawals::withdraw(&trial.database, &left, "", "=moved <far>").unwrap();
    let session = trial.give(&excluded, "pre", "x", 1);
    amendments::amend(
        &trial.database,
        &session.uid,
        &Amendment::Mark(Inclusion::Excluded),
        "ill",
    )
    .unwrap();
    trial.report();

    let totals = trial.rows("flow", &[("group", "a"), ("detail", "")]);
    assert_eq!(
        column(&totals, "stage"),
        [
            "allocated",
            "tested",
            "withdrawn",
            "lost",
            "excluded",
            "analysed"
        ]
    );
    assert_eq!(column(&totals, "n"), ["5", "4", "1", "1", "1", "3"]);
    assert_eq!(
        column(&trial.rows("flow", &[("stage", "enrolled")]), "n"),
        ["6"]
    );
    assert_eq!(
        column(&trial.rows("flow", &[("stage", "not_allocated")]), "n"),
        ["1"]
    );
    assert_eq!(
        column(&trial.rows("flow", &[("detail", "post")]), "n"),
        ["1"]
    );
    assert_eq!(trial.rows("flow", &[("detail", "'=moved <far>")]).len(), 1);
    let svg = std::fs::read_to_string(trial.scratch.path("out/flow.svg")).unwrap();
    assert_says(&svg, "moved &lt;far&gt;");
}

#[test]
fn a_sample_that_is_too_small_gets_sentences_and_no_figures() {
    let trial = Trial::new("");
    assert_says(&trial.report(), "Nobody is enrolled yet");
    for number in 0..2 {
        let participant = trial.enrol(number, None);
        trial.give(&participant, "pre", "x", number);
        trial.give(&participant, "post", "y", number);
    }
    let sentences = trial.report();
    for words in [
        "that a mean needs",
        "that a curve needs",
        "Alpha needs 10",
        "Retest figures need",
        "Each form needs 5",
        "An SD needs",
    ] {
        assert_says(&sentences, words);
    }
    for table in ["reliability", "items", "forms", "sample_size", "learning"] {
        assert_eq!(trial.rows(table, &[]), Rows::new());
    }
    assert_eq!(
        column(&trial.rows("outcomes", &[OPTIMALLY]), "mean"),
        [""; 3]
    );
    let figures = trial
        .files()
        .into_iter()
        .filter(|path| path.extension().unwrap() == "svg");
    assert_eq!(figures.count(), 1, "only the flow");

    let planning = PlanningFigures::parse("5", "10", "").unwrap();
    trial.report_with(&ReportOptions {
        planning,
        ..ReportOptions::default()
    });
    let sizes = trial.rows("sample_size", &[("power", "0.8")]);
    assert_eq!(column(&sizes, "n_per_arm"), ["", "", "64"]);
}

#[test]
fn a_blinded_report_names_no_group_in_any_file() {
    let trial = Trial::new("groups = ['verum', 'placebo'];blinded = true");
    for number in 0..12 {
        let participant = trial.enrol(number, Some(["verum", "placebo"][number % 2]));
        trial.give(&participant, "pre", "x", number % 4);
        trial.give(&participant, "post", "x", number % 3);
        withdrawals::withdraw(&trial.database, &participant, "", "felt sure of placebo").unwrap();
    }
    let sentences = trial.report();
    assert_says(&sentences, "blinded");
    assert_says(&sentences, "If an intervention lies between");
    assert_eq!(
        column(&trial.rows("flow", &[("stage", "allocated")]), "n"),
        ["12"]
    );
    for path in trial.files() {
        let text =
            String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned() + &sentences;
        assert!(
            !text.contains("verum") && !text.contains("placebo"),
            "{path:?}"
        );
    }
}

#[test]
fn a_forms_difficulty_is_told_from_practice_even_when_the_orders_are_unequal() {
    let trial = Trial::new("");
    for number in 0..12 {
        let participant = trial.enrol(number, None);
        let order = if number < 9 {
            ["easy", "hard"]
        } else {
            ["hard", "easy"]
        };
        for (practice, (visit, form)) in ["pre", "post"].into_iter().zip(order).enumerate() {
            trial.give(
                &participant,
                visit,
                form,
                number % 2 + practice + usize::from(form == "easy"),
            );
        }
    }
    trial.report();
    let row = trial.rows("forms", &[OPTIMALLY]).remove(0);
    let names = ["form", "other_form", "compared", "difference", "n"];
    assert_eq!(
        names.map(|name| &row[name]),
        ["hard", "easy", "within_people", "-1.0", "12"]
    );
}

#[test]
fn forms_that_everyone_had_in_one_order_are_not_compared() {
    let trial = Trial::new("");
    for number in 0..7 {
        let participant = trial.enrol(number, None);
        trial.give(&participant, "pre", "x", number % 4);
        trial.give(&participant, "post", "y", number % 3);
    }
    assert_says(&trial.report(), "cannot be told from practice");
    assert_eq!(trial.rows("forms", &[]), Rows::new());
}

#[test]
fn a_discontinue_rule_is_named_beside_the_alpha_that_it_inflates() {
    let trial = Trial::new("");
    for number in 0..10 {
        let mut game = ScriptedSession::new(
            "stop_after_failures = 1;[defaults];move_limit = 1",
            &["A C", "B C"],
        );
        match number {
            0..3 => game.start().play("AB"),
            3..6 => game.start().play("AC").start().play("BA"),
            _ => game.start().play("AC").start().play("BC"),
        };
        game.store_for(&trial.database, &trial.enrol(number, None), "pre", 9);
    }
    assert_says(&trial.report(), "It stopped 3 of 10");
    let alpha = trial
        .rows("reliability", &[OPTIMALLY, ("statistic", "alpha")])
        .remove(0);
    // The items' variances are 2.1 / 9 and 2.4 / 9, and that of their sum is 6.9 / 9.
    assert_eq!(alpha["value"], "0.695652");
    assert_says(&alpha["caution"], "inflates alpha");
    assert_eq!(
        column(&trial.rows("items", &[OPTIMALLY]), "mean"),
        ["0.7", "0.4"]
    );
}

#[test]
fn curves_are_split_by_a_detail_or_at_the_median_of_a_field_and_axes_stay_within_the_score() {
    let trial = Trial::new("fields = [{ name = 'iq', per = 'participant', kind = 'number' }]");
    for number in 0..9 {
        let sex = Some([Sex::Female, Sex::Male][number % 2]);
        let participant = set_details(
            &trial.database,
            &trial.enrol(number, None),
            Details {
                sex,
                ..Details::default()
            },
        );
        let iq = (90 + number).to_string();
        trial
            .database
            .store()
            .participants()
            .set_answer(participant.id, "", "iq", Some(&iq))
            .unwrap();
        trial.give(&participant, "pre", "x", if number == 0 { 0 } else { 3 });
    }
    for (name, sides) in [("Sex", ["female", "male"]), ("iq", ["up to 94", "over 94"])] {
        let split = Split::named(&trial.study.design, name).unwrap();
        let report = trial.report_with(&ReportOptions {
            split,
            ..ReportOptions::default()
        });
        let first_trial = trial.rows("learning", &[("measure", "efficiency"), ("trial", "1")]);
        assert_eq!(column(&first_trial, "group"), sides);
        assert_eq!(column(&first_trial, "mean"), ["90.0", "100.0"]);
        // The mean's interval ends at 107.
        let outcomes = report
            .figures()
            .find(|figure| figure.name.starts_with("outcomes"))
            .unwrap();
        let numbers = outcomes.chart.marks.iter().filter_map(|mark| match mark {
            Mark::Text { text, .. } => text.parse::<u32>().ok(),
            _ => None,
        });
        assert_eq!(numbers.max(), Some(100));
    }
    assert_says(
        &refusal(Split::named(&trial.study.design, "shoe")),
        "site, iq",
    );
    let sexes = trial.rows("baseline", &[("characteristic", "sex")]);
    assert_eq!(column(&sexes, "count"), ["5", "4"]);
}

#[test]
fn a_report_and_an_export_can_share_a_folder() {
    let trial = Trial::new("");
    trial.give(&trial.enrol(1, None), "pre", "x", 1);
    trial.scratch.exported("sessions", &everything());
    trial.report();
    trial.report();
    assert_eq!(trial.rows("sessions", &[]).len(), 1);
    trial.scratch.exported("sessions", &everything());
    assert!(trial.scratch.path("out/report.pdf").exists());
}

#[test]
fn exported_gains_equal_the_learning_tabs_whatever_the_filter_and_a_field_keeps_its_name() {
    let trial = Trial::new("fields = [{ name = 'site', per = 'participant', kind = 'text' }]");
    let participant = trial.enrol(1, None);
    trial
        .database
        .store()
        .participants()
        .set_answer(participant.id, "", "site", Some("own"))
        .unwrap();
    // The efficiencies are 25 and 50 at the first visit, and 100 and 50 at the second.
    for (visit, hour, tries) in [
        ("pre", 9, ["AB BA AB BC", "AB BC"]),
        ("post", 10, ["AC", "AB BC"]),
    ] {
        let mut game = ScriptedSession::new("", &["A C presentations = 2"]);
        game.start().play(tries[0]).start().play(tries[1]);
        game.store_for(&trial.database, &participant, visit, hour);
    }
    let wide = trial
        .scratch
        .exported("participants_wide", &everything())
        .remove(0);
    let names = [
        "pre_gain_within_efficiency",
        "pre_gain_between_efficiency",
        "post_gain_within_efficiency",
        "site",
        "site_b",
    ];
    assert_eq!(
        names.map(|name| &wide[name]),
        ["25.0", "", "-50.0", "own", ""]
    );
    let only_post = Selection {
        visits: vec!["post".into()],
        ..everything()
    };
    let post = trial.scratch.exported("sessions", &only_post).remove(0);
    let names = [
        "previous_visit",
        "gain_between_efficiency",
        "gain_between_solve_ms",
    ];
    assert_eq!(names.map(|name| &post[name]), ["pre", "50.0", "-1000.000"]);
}

#[test]
fn a_visit_of_one_arm_is_no_baseline_and_a_sample_size_comes_from_one_test() {
    let trial = Trial::new("groups = ['a', 'b', 'other test']");
    for number in 0..15 {
        let group = ["a", "b", "a", "b", "other test"][number % 5];
        let participant = trial.enrol(number, Some(group));
        if group == "other test" {
            solved_game().store_for(&trial.database, &participant, "pre", 9);
            solved_game().store_for(&trial.database, &participant, "post", 10);
            continue;
        }
        trial.give(&participant, "pre", "x", number % 4);
        trial.give(&participant, "post", "x", number % 3);
        if group == "a" {
            trial.give(&participant, "boost", "x", 3);
        }
    }
    let sentences = trial.report();
    assert_says(
        &sentences,
        "Efficiency score in x: the SD at pre, within groups, is",
    );
    assert_says(&sentences, "(n = 12). The correlation from pre to post");
    let changes = trial.rows("outcomes", &[OPTIMALLY, ("statistic", "change")]);
    assert_eq!(column(&changes, "visit"), ["post − pre"; 3]);
}

#[test]
fn undated_visits_are_in_the_order_that_people_had_them() {
    let scratch = Scratch::new();
    let study = scratch.study("");
    let database = scratch.database();
    let rows = ["1,post", "2,pre", "2,post", "3,pre", "3,s1", "3,post"]
        .map(|row| format!("{row},1,A,C,A,C\n"));
    let file = scratch.file(
        "moves.csv",
        &format!(
            "participant,visit,trial,start,goal,from,to\n{}",
            rows.concat()
        ),
    );
    let request = ImportRequest {
        study: Some("trial".into()),
        ..ImportRequest::of_file(&file)
    };
    crate::actions::import::import_moves(&database, &request, &Progress::default()).unwrap();
    let cohort = outcomes::cohort(&database, study.id, &Progress::default()).unwrap();
    assert_eq!(cohort.visits, ["pre", "s1", "post"]);
}

#[test]
fn a_scored_retry_is_no_gain_and_a_damaged_log_heads_the_report() {
    let trial = Trial::new("");
    let top = "headline = 'points';[defaults];extra_moves = 0;points = [3, 2, 1]";
    let mut game = ScriptedSession::new(top, &["A C"]);
    game.start().play("AB").start().play("AC");
    game.store_for(&trial.database, &trial.enrol(1, None), "pre", 9);
    let session = trial.scratch.exported("sessions", &everything()).remove(0);
    assert_eq!(
        [&session["points"], &session["gain_within_efficiency"]],
        ["2", ""]
    );

    let mut damaged = solved_game();
    damaged.log.remove(0);
    damaged.store_for(&trial.database, &trial.enrol(2, None), "pre", 9);
    assert_says(&trial.report(), "DAMAGED DATA: 1 session");
    assert_eq!(trial.rows("flow", &[("detail", "damaged log")]).len(), 1);
}
