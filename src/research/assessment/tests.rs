use super::*;
use crate::formats::import::read_references;
use crate::research::study::{Age, ParticipantId};
use crate::testing::StoredGame;
use crate::testing::{Game, Scratch, at_hour};

pub(crate) const REFERENCES: &str = "\
source,protocol,input,score,n,mean,sd,retest_protocol,retest_days_min,retest_days_max,reliability,practice_gain
Made up for a test,test,mouse,efficiency_score,28,80,8,,,,,
Made up for a test,test,mouse,efficiency_score,30,80,8,test,0,10,0.75,5
";

/// A session of one one-move problem, solved in this many moves; none means that it was aborted.
fn case(person: i64, moves: usize, day: i64) -> Case {
    let (scratch, mut game) = (Scratch::new(), Game::new("", &["A C"]));
    game.start();
    match moves {
        0 => game.examiner(5, hanoi_core::session::Action::Abort),
        _ => game.play(
            &["AB", "BA"]
                .iter()
                .cycle()
                .take(moves - 1)
                .chain([&["BC", "AC"][moves % 2]])
                .copied()
                .collect::<Vec<_>>()
                .join(" "),
        ),
    };
    let mut info = game.store(&scratch.store(), "P", "pre", 9);
    (info.participant.id, info.started_at) = (
        ParticipantId(person),
        at_hour(9) + chrono::TimeDelta::days(day),
    );
    Case {
        info,
        scored: game.scored(),
    }
}

fn words(statements: &[Statement]) -> String {
    statements
        .iter()
        .map(|statement| format!("{} {}", statement.headline, statement.detail))
        .collect::<Vec<_>>()
        .join("\n")
}

fn assessed(previous: &Case, current: &Case, references: &str) -> (String, String) {
    let assessment = Assessment::new(
        std::slice::from_ref(previous),
        current,
        &read_references("r.csv", references).unwrap(),
    );
    (words(&assessment.change), words(&assessment.comparison))
}

#[test]
fn with_no_references_only_the_raw_change_is_shown() {
    let assessment = Assessment::new(&[case(0, 1, 0)], &case(0, 2, 7), &[]);
    assert_eq!(
        assessment.rows[0],
        [
            "Efficiency score",
            "50.0 of 100",
            "100.0",
            "−50.0",
            "higher is better"
        ]
    );
    assert!(
        words(&assessment.change).contains("only the raw change")
            && words(&assessment.comparison).contains("no reference values")
    );
}

#[test]
fn a_fitting_reference_gives_a_verdict_with_its_source_and_size() {
    let (change, comparison) = assessed(&case(0, 1, 0), &case(0, 2, 7), REFERENCES);
    // (50 − 100 − 5) / (8 × √2 × √0.25), and (50 − 80) / (8 × √(29/28)).
    assert!(
        change.contains("reliably worse")
            && change.contains("Index -9.72 (Chelune")
            && change.contains("Made up for a test (n = 30"),
        "{change}"
    );
    assert!(
        comparison.contains("unusual, and worse")
            && comparison.contains("t(27) = -3.68")
            && comparison.contains("(n = 28)"),
        "{comparison}"
    );
}

#[test]
fn a_file_that_takes_a_built_ins_name_does_not_get_its_references() {
    let mut now = case(0, 2, 7);
    now.info.protocol = "standard".into();
    let (_, comparison) = assessed(
        &case(0, 1, 0),
        &now,
        &REFERENCES.replace("test,test,", "test,Standard,"),
    );
    assert!(
        comparison.contains("another version of Standard"),
        "{comparison}"
    );
}

#[test]
fn an_incomplete_earlier_session_still_counts_as_practice() {
    assert!(
        assessed(&case(0, 0, 0), &case(0, 2, 7), REFERENCES)
            .1
            .contains("has had the test before")
    );
}

#[test]
fn fewer_violations_are_better() {
    let fewer =
        "source,protocol,input,score,n,mean,sd\nMade up,test,mouse,violations_per_problem,20,3,1\n";
    assert!(
        assessed(&case(0, 1, 0), &case(0, 1, 7), fewer)
            .1
            .contains("unusual, and better")
    );
}

#[test]
fn a_mismatch_a_tiny_sample_or_an_incomplete_session_is_refused() {
    let (before, now) = (case(0, 1, 0), case(0, 2, 7));
    for (from, to, says) in [
        (
            "test,test,mouse",
            "test,other,mouse",
            "for the protocol other",
        ),
        ("mouse", "touch", "way of input is touch, not mouse"),
        ("test,0,10", "other,0,10", "a retest with other"),
        (",0,10,", ",20,40,", "after 20 to 40 days, not 7"),
        (",30,80,", ",30,750,", "above the highest possible score"),
        (",30,", ",9,", "only 9 comparable people"),
    ] {
        let (change, _) = assessed(&before, &now, &REFERENCES.replace(from, to));
        assert!(
            change.contains(says) && !change.contains("Index"),
            "{change}"
        );
    }
    let (change, comparison) = assessed(&before, &case(0, 0, 7), REFERENCES);
    assert!(change.contains("incomplete") && comparison.contains("incomplete"));
}

#[test]
fn the_participants_age_picks_the_band_and_ceilings_and_skew_are_warned_of() {
    let bands = "source,protocol,input,score,n,mean,sd,age_min,age_max,skew\nYoung,test,mouse,efficiency_score,50,70,8,18,59,\nOld,test,mouse,efficiency_score,20,95,8,60,,-1.6\n";
    let (before, mut now) = (case(0, 1, 0), case(0, 2, 7));
    assert!(
        assessed(&before, &now, bands)
            .1
            .contains("none is recorded")
    );
    now.info.participant.details.age = Some(Age::Born("1966-03-08".parse().unwrap()));
    let comparison = assessed(&before, &now, bands).1;
    assert!(
        ["Old (n = 20, age 60 or more)", "ceiling", "skewed"]
            .iter()
            .all(|part| comparison.contains(part)),
        "{comparison}"
    );
}

#[test]
fn a_control_group_leaves_out_the_participant_and_the_simulated() {
    let by_moves: Vec<[Case; 2]> = (1..=6)
        .map(|moves| [case(0, moves, 0), case(0, moves, 7)])
        .collect();
    let person = |id: usize, first: usize, second: usize| {
        let mut history = vec![
            by_moves[first - 1][0].clone(),
            by_moves[second - 1][1].clone(),
        ];
        history.iter_mut().for_each(|case| {
            (case.info.participant.id, case.info.participant.simulated) =
                (ParticipantId(id as i64), id == 11)
        });
        history
    };
    let moves = [
        (6, 6),
        (1, 1),
        (1, 1),
        (1, 2),
        (2, 1),
        (2, 2),
        (2, 2),
        (4, 2),
        (4, 4),
        (5, 4),
        (5, 5),
        (6, 1),
    ];
    let controls: Vec<Vec<Case>> = moves
        .into_iter()
        .enumerate()
        .map(|(id, (first, second))| person(id, first, second))
        .collect();
    let group = ControlGroup {
        group: "control".into(),
        ..ControlGroup::default()
    };
    let references = group.references(&controls, Some(&controls[0][0]), &controls[0][1]);
    let efficiency: Vec<&Reference> = references
        .iter()
        .filter(|reference| reference.measure == &MEASURES[0])
        .collect();
    assert_eq!(
        (efficiency[0].sample.n, efficiency[0].sample.mean),
        (10, 54.0)
    );
    assert_eq!(
        efficiency[1]
            .retest
            .as_ref()
            .unwrap()
            .stability
            .practice_gain,
        Some(3.0)
    );
    assert!(
        words(&Assessment::new(&controls[0][..1], &controls[0][1], &references).change)
            .contains("Iverson")
    );
}

#[test]
fn a_bad_reference_row_is_reported_with_its_line_and_column() {
    for (from, to, says) in [
        (
            "efficiency_score,28",
            "eficiency_score,28",
            "line 2, column 4 (score): \"eficiency_score\" is not one of",
        ),
        (",28,80,8,", ",28,80,0,", "line 2, column 7 (sd)"),
        (
            "practice_gain",
            "practise_gain",
            "Did you mean practice_gain?",
        ),
        ("0.75", "1.5", "line 3, column 11 (reliability)"),
        (",0,10,", ",,,", "line 3, column 9 (retest_days_min)"),
        (",test,0,10", ",,0,10", "line 3, column 8 (retest_protocol)"),
    ] {
        let message = read_references("r.csv", &REFERENCES.replace(from, to))
            .unwrap_err()
            .to_string();
        assert!(message.contains(says), "{message}");
    }
    let european = REFERENCES.replace(',', ";").replace('.', ",");
    assert_eq!(
        read_references("r.csv", &european),
        read_references("r.csv", REFERENCES)
    );
}

#[test]
fn a_reaction_block_of_early_presses_is_a_limit_on_validity() {
    let mut game = Game::new(
        "",
        &["A C kind = 'reaction';signals = 6;wait_min_s = 2;wait_max_s = 2"],
    );
    game.after(1000, hanoi_core::session::Command::Continue)
        .after(1000, hanoi_core::session::Command::Continue);
    for _ in 0..6 {
        game.after(
            400,
            hanoi_core::session::Command::React(crate::testing::MOUSE),
        );
    }
    let info = game.store(&crate::store::Store::in_memory().unwrap(), "P1", "pre", 9);
    let limits =
        crate::research::assessment::limits_on_validity(&crate::research::assessment::Case {
            info,
            scored: game.scored(),
        });
    crate::testing::assert_says(&limits.join(" "), "came too soon");
}
