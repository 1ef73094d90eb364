//! What an assessment says of scripted sessions.

use chrono::TimeDelta;
use hanoi_core::session::{Command, Delivery, DeviceKind, ExaminerAction, Medium};

use super::*;
use crate::formats::import::read_stored_references;
use crate::research::study::{Age, Hand, ParticipantId};
use crate::research::testing::session_info;
use crate::testing::{MOUSE, ScriptedSession, assert_says};

/// A reference file with one row for a single session, and one for change.
pub(crate) const REFERENCES: &str = "\
source,protocol,input,score,n,mean,sd,retest_protocol,retest_days_min,retest_days_max,reliability,practice_gain
Made up for a test,test,mouse,efficiency_score,28,80,8,,,,,
Made up for a test,test,mouse,efficiency_score,30,80,8,test,0,10,0.75,5
";

fn with_scores(game: &ScriptedSession) -> SessionWithScores {
    SessionWithScores {
        info: session_info(game),
        scored: game.scored(),
    }
}

/// A session of one problem that needs one move. Its efficiency score is `100 / moves`.
fn solved_in(moves: usize) -> SessionWithScores {
    let mut game = ScriptedSession::new("", &["A C"]);
    game.start();
    let detours = ["AB", "BA"].into_iter().cycle().take(moves - 1);
    for detour in detours {
        game.play(detour);
    }
    game.play(if moves.is_multiple_of(2) { "BC" } else { "AC" });
    with_scores(&game)
}

fn aborted() -> SessionWithScores {
    with_scores(
        ScriptedSession::new("", &["A C"])
            .start()
            .examiner(5, ExaminerAction::Abort),
    )
}

fn a_week_later(mut session: SessionWithScores) -> SessionWithScores {
    session.info.started_at += TimeDelta::days(7);
    session
}

fn text_of(statements: &[Statement]) -> String {
    let lines: Vec<String> = statements
        .iter()
        .map(|statement| format!("{} {}", statement.headline, statement.detail))
        .collect();
    lines.join("\n")
}

struct AssessmentText {
    change: String,
    comparison: String,
}

fn assess(
    earlier: SessionWithScores,
    current: SessionWithScores,
    reference_file: &str,
) -> AssessmentText {
    let references = read_stored_references("r.csv", reference_file).unwrap();
    let assessment = Assessment::new(&[earlier], &a_week_later(current), &references);
    AssessmentText {
        change: text_of(&assessment.change),
        comparison: text_of(&assessment.comparison),
    }
}

#[test]
fn with_no_references_only_the_raw_change_is_shown() {
    let assessment = Assessment::new(&[solved_in(1)], &a_week_later(solved_in(2)), &[]);
    assert_eq!(
        assessment.score_rows[0].cells(),
        [
            "Efficiency score",
            "50.0 of 100",
            "100.0 of 100",
            "−50.0",
            "higher is better"
        ]
    );
    assert_says(&text_of(&assessment.change), "only the raw change");
    assert_says(&text_of(&assessment.comparison), "no reference values");
}

#[test]
fn a_fitting_reference_gives_a_verdict_with_its_source_and_size() {
    let text = assess(solved_in(1), solved_in(2), REFERENCES);
    assert_says(&text.change, "reliably worse");
    // The index is (50 − 100 − 5) / (8 × √2 × √0.25).
    assert_says(&text.change, "t(19) = -9.56, two-sided p < 0.001");
    assert_says(&text.change, "Chelune index -9.72");
    assert_says(&text.change, "Made up for a test (n = 30");
    assert_says(&text.comparison, "unusual, and worse");
    // t is (50 − 80) / (8 × √(29/28)).
    assert_says(&text.comparison, "t(27) = -3.68");
    assert_says(&text.comparison, "(n = 28)");
}

#[test]
fn a_file_that_takes_a_built_ins_name_does_not_get_its_references() {
    let mut current = solved_in(2);
    current.info.protocol = "standard".into();
    let for_standard = REFERENCES.replace("test,test,", "test,Standard,");
    let text = assess(solved_in(1), current, &for_standard);
    assert_says(&text.comparison, "another version of Standard");
}

#[test]
fn an_incomplete_earlier_session_still_counts_as_practice() {
    let text = assess(aborted(), solved_in(2), REFERENCES);
    assert_says(&text.comparison, "has had the test before");
}

/// A complete session of a protocol whose one problem needs one move, or else three.
fn with_protocol(name: &str, trial: &str, attempts: &str) -> SessionWithScores {
    let mut session = with_scores(ScriptedSession::new("", &[trial]).start().play(attempts));
    session.info.protocol = name.into();
    session
}

#[test]
fn change_is_measured_only_from_the_same_test_or_a_parallel_form() {
    let form = with_protocol("form", "B A", "BA");
    let earlier = [
        solved_in(1),
        form,
        with_protocol("other", "AA CC", "AB AC BC"),
        aborted(),
    ];
    let current = a_week_later(solved_in(4));
    assert_eq!(Assessment::baseline(&earlier, &current), Some(&earlier[1]));

    let assessment = Assessment::new(&earlier[2..], &current, &[]);
    assert_says(&text_of(&assessment.change), "had other problems (other)");
    assert!(
        assessment
            .score_rows
            .iter()
            .all(|row| row.baseline.is_none() && row.change.is_none())
    );
}

#[test]
fn an_incomplete_count_has_its_denominator_and_no_earlier_count_beside_it() {
    let trials = ["A C", "A B"];
    let whole = with_scores(
        ScriptedSession::new("", &trials)
            .start()
            .play("AC")
            .start()
            .play("AB"),
    );
    let tired = with_scores(
        ScriptedSession::new("", &trials)
            .start()
            .play("AC")
            .examiner(5, ExaminerAction::Abort),
    );
    let assessment = Assessment::new(&[whole], &a_week_later(tired), &[]);
    assert_eq!(
        assessment.score_rows[0].cells()[1..4],
        ["50.0 to 100.0", "–", "–"]
    );
    assert_eq!(
        assessment.score_rows[1].cells()[1..4],
        ["1 of 1 finished", "–", "–"]
    );
    assert_says(
        &assessment.summary.facts,
        "They finished 1 of 2 problems, and solved 1 of those 1",
    );
}

#[test]
fn the_summary_states_the_facts_of_a_retest_with_the_other_hand() {
    let mut first = with_protocol("form-a", "AA CC", "AB AC BC");
    first.info.administration.hand = Some(Hand::Right);
    let mut second = a_week_later(with_protocol("form-b", "AA BB", "AB AB BC AB CB"));
    second.info.administration.hand = Some(Hand::Left);
    second.info.participant.details.handedness = Some(Hand::Right);
    assert_eq!(
        difficulty_rows(&second.scored),
        [["2", "3", "1 of 1", "0 of 1"]]
    );
    assert_eq!(
        error_rows(&second.scored)[0],
        ["Larger disk on a smaller", "1 of 5 attempts"]
    );
    assert_eq!(
        Assessment::new(&[first], &second, &[]).summary.to_string(),
        "P was given the Tower of Hanoi (protocol form-b) on 8 Mar 2026, with a mouse and the left \
         hand. It took less than a minute. The efficiency score was 75.0 of 100. They solved 1 of 1 \
         problem, 0 of them in the least moves. The solved problems had up to 2 disks and needed up \
         to 3 moves. They broke a rule in 1 of 5 attempts. The median time to the first move was \
         1.0 s, and between later moves 1.0 s. On 1 Mar 2026 the efficiency score was 100.0, so the \
         change is −25.0. No reference says whether that is more than practice or chance. What \
         differed: protocol (form-a, now form-b); hand (right, now left). Limits on validity: The \
         non-dominant (left) hand was used, which may lengthen the times."
    );
}

#[test]
fn giving_up_in_the_examiners_menu_is_not_reported_as_a_pause() {
    let mut game = ScriptedSession::new("", &["A C"]);
    game.start()
        .after(100, Command::Pause)
        .examiner(4000, ExaminerAction::GaveUp);
    assert_eq!(limits_on_validity(&with_scores(&game)), [""; 0]);
}

#[test]
fn fewer_violations_are_better() {
    let file = "\
source,protocol,input,score,n,mean,sd
Made up,test,mouse,violations_per_problem,20,3,1
";
    let text = assess(solved_in(1), solved_in(1), file);
    assert_says(&text.comparison, "unusual, and better");
}

#[test]
fn a_reference_that_does_not_match_or_is_too_small_is_refused() {
    for (original, replacement, expected) in [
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
        let file = REFERENCES.replace(original, replacement);
        let change = assess(solved_in(1), solved_in(2), &file).change;
        assert_says(&change, expected);
        assert!(!change.contains("Index"), "{change}");
    }
}

fn on_a_phone(mut session: SessionWithScores) -> SessionWithScores {
    session.scored.delivery.used = Some(Medium {
        delivery: Delivery::Home,
        device: DeviceKind::Phone,
    });
    session
}

#[test]
fn a_reference_is_used_only_for_its_own_kind_of_device() {
    let text = assess(solved_in(1), on_a_phone(solved_in(2)), REFERENCES);
    assert_says(&text.comparison, "its device is window, not phone");
    assert_says(&text.change, "device (window, now phone)");

    let for_phones = REFERENCES
        .replace("input,", "input,device,")
        .replace("mouse,", "mouse,phone,");
    let text = assess(solved_in(1), on_a_phone(solved_in(2)), &for_phones);
    assert_says(&text.comparison, "unusual");
    let text = assess(solved_in(1), solved_in(2), &for_phones);
    assert_says(&text.comparison, "its device is phone, not window");
}

#[test]
fn an_incomplete_session_is_not_judged() {
    let text = assess(solved_in(1), aborted(), REFERENCES);
    assert_says(&text.change, "incomplete");
    assert_says(&text.comparison, "incomplete");
}

#[test]
fn the_participants_age_picks_the_band_and_ceilings_and_skew_are_warned_of() {
    let file = "\
source,protocol,input,score,n,mean,sd,age_min,age_max,skew
Young,test,mouse,efficiency_score,50,70,8,18,59,
Old,test,mouse,efficiency_score,20,95,8,60,,-1.6
";
    let without_age = assess(solved_in(1), solved_in(2), file);
    assert_says(&without_age.comparison, "none is recorded");

    let mut current = solved_in(2);
    current.info.participant.details.age = Some(Age::Born("1966-03-08".parse().unwrap()));
    let on_60th_birthday = assess(solved_in(1), current, file);
    for expected in ["Old (n = 20, age 60 or more)", "ceiling", "skewed"] {
        assert_says(&on_60th_birthday.comparison, expected);
    }
}

/// One person's two sessions, a week apart, each solved in this many moves.
fn history(id: i64, [first_moves, second_moves]: [usize; 2]) -> Vec<SessionWithScores> {
    let mut sessions = vec![
        solved_in(first_moves),
        a_week_later(solved_in(second_moves)),
    ];
    for session in &mut sessions {
        session.info.participant.id = ParticipantId(id);
    }
    sessions
}

#[test]
fn a_control_group_leaves_out_the_participant_the_simulated_and_other_devices() {
    let participant = history(0, [6, 6]);
    let mut simulated = history(11, [6, 1]);
    for session in &mut simulated {
        session.info.participant.is_simulated = true;
    }
    let on_phones = history(12, [6, 1]).into_iter().map(on_a_phone).collect();
    let mut histories = vec![participant.clone(), simulated, on_phones];
    let controls_moves = [
        [1, 1],
        [1, 1],
        [1, 2],
        [2, 1],
        [2, 2],
        [2, 2],
        [4, 2],
        [4, 4],
        [5, 4],
        [5, 5],
    ];
    for (id, moves) in (1..).zip(controls_moves) {
        histories.push(history(id, moves));
    }
    let group = ControlGroup {
        group: "control".into(),
        ..ControlGroup::default()
    };

    let references = group.references(&histories, Some(&participant[0]), &participant[1]);

    let mut for_efficiency = references
        .iter()
        .filter(|reference| reference.measure == &MEASURES[0]);
    let sample = for_efficiency.next().unwrap().sample;
    assert_eq!(sample.n, 10);
    assert_eq!(sample.mean, 54.0);
    let retest = for_efficiency.next().unwrap().retest.as_ref().unwrap();
    assert_eq!(retest.statistics.practice_gain, Some(3.0));
    let assessment = Assessment::new(&participant[..1], &participant[1], &references);
    assert_says(&text_of(&assessment.change), "Iverson");
}

#[test]
fn a_reaction_block_of_early_presses_is_a_limit_on_validity() {
    let reaction_block = "A C kind = 'reaction';signals = 6;wait_min_s = 2;wait_max_s = 2";
    let mut game = ScriptedSession::new("", &[reaction_block]);
    game.after(1000, Command::Continue);
    game.after(1000, Command::Continue);
    for _ in 0..6 {
        game.after(400, Command::React(MOUSE));
    }
    let limits = limits_on_validity(&with_scores(&game));
    assert_says(&limits.join(" "), "came too soon");
}

/// A session of `london-12-timed` that solves so many problems in the fewest moves, and no others.
fn timed_london(solved: usize, birth_date: &str) -> SessionWithScores {
    let mut protocol = hanoi_core::protocol::built_in("london-12-timed")
        .unwrap()
        .unwrap();
    let entries = protocol.entries().to_vec();
    let text = protocol.text.clone();
    protocol =
        hanoi_core::protocol::Protocol::parse("", &format!("teaching = false\n{text}")).unwrap();
    protocol.text = text;
    let mut game = ScriptedSession::with_protocol(protocol);
    for (number, entry) in entries.iter().enumerate() {
        game.start();
        if number > solved {
            game.after(20_001, Command::Tick);
            continue;
        }
        for played in hanoi_core::puzzle::Solution::of(&entry.problem)
            .unwrap()
            .moves()
        {
            game.play(&format!("{}{}", played.from, played.to));
        }
    }
    let mut session = with_scores(&game);
    session.info.participant.details.age = Some(Age::Born(birth_date.parse().unwrap()));
    session
}

#[test]
fn the_research_sample_answers_only_for_its_own_protocol_and_ages() {
    let comparison =
        |session: &SessionWithScores| text_of(&Assessment::new(&[], session, &[]).comparison);
    // (3 − 7.4272) / (1.9728 × √(523 / 522)) = −2.242.
    let low = comparison(&timed_london(3, "1990-01-01"));
    for words in [
        "worse than one research sample",
        "t(521) = −2.24",
        "n = 522, age 20 to 59",
        "not norms",
    ] {
        assert_says(&low.replace('-', "−"), words);
    }
    assert_says(
        &comparison(&timed_london(3, "1966-01-01")),
        "it is for age 20 to 59, not 60",
    );
    assert_says(&comparison(&solved_in(1)), "no reference values");
}

#[test]
fn a_loss_of_five_is_judged_against_the_research_samples_retest() {
    let mut later = timed_london(4, "1990-01-01");
    later.info.started_at += TimeDelta::days(100);
    let assessment = Assessment::new(&[timed_london(9, "1990-01-01")], &later, &[]);
    assert_says(
        &text_of(&assessment.change),
        "t(149) = -2.52, two-sided p = 0.013",
    );
    assert_eq!(assessment.score_rows[0].label, "Solved optimally");
    assert_says(
        &assessment.summary.facts,
        "The number solved in the least moves was 4 of 12.",
    );
}

#[test]
fn the_summary_counts_the_violations_of_later_tries_and_names_the_lowest_level() {
    let top =
        "headline = 'highest_level';[defaults];until_solved = 1;max_tries = 2;allow_give_up = true";
    let mut game = ScriptedSession::new(top, &["AA CC level = 3"]);
    game.start()
        .after(500, hanoi_core::session::Command::GiveUp);
    game.start().play("AB AB AC BC");
    let summary = Assessment::new(&[], &with_scores(&game), &[]).summary.facts;
    for words in [
        "was 3 (the levels run from 3 to 3)",
        "no move in the first tries",
        "In later tries, they broke a rule in 1 of 4 attempts",
    ] {
        assert!(summary.contains(words), "{summary}");
    }
}
