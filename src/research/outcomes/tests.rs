use super::*;
use crate::research::assessment::MEASURES;
use crate::research::study::MISSED;
use crate::store::Amendment;
use crate::testing::StoredGame;
use crate::testing::{Game, PRE_POST, Scratch};

fn load(store: &Store, study: &Study) -> Cohort {
    Cohort::load(store, study.id, &Progress::default()).unwrap()
}

#[test]
fn the_grid_tells_what_is_done_due_broken_off_or_missed_and_why() {
    let scratch = Scratch::new();
    let (study, store) = (scratch.study(PRE_POST), scratch.store());
    let [_, done, broken, late, ill, piloted] =
        ["1", "2", "3", "4", "5", "6"].map(|code| store.enrol(Some(study.id), code, None).unwrap());
    let solved = |participant, visit| {
        Game::new("", &["A C"])
            .start()
            .play("AC")
            .store_for(&store, participant, visit, 9)
    };
    solved(&done, "pre");
    Game::new("", &["A C"])
        .start()
        .examiner(5, Action::Abort)
        .store_for(&store, &broken, "pre", 9);
    solved(&late, "post");
    store
        .set_answer(ill.id, "pre", MISSED, Some("ill"))
        .unwrap();
    store
        .amend(
            &solved(&piloted, "pre").uid,
            &Amendment::Mark(Standing::Pilot),
            "a try",
        )
        .unwrap();
    let describe = |member: &Member| {
        format!(
            "{:?} next {:?}",
            member.schedule,
            VisitState::next(&member.schedule)
        )
    };
    assert_eq!(
        load(&store, &study)
            .members
            .iter()
            .map(describe)
            .collect::<Vec<_>>(),
        [
            "[Due(None), Later] next Some(0)",
            "[Done(Some(2026-03-01)), Due(Some(2026-03-29))] next Some(1)",
            "[BrokenOff(\"Ended by the examiner: a reason\"), Due(Some(2026-03-29))] next Some(0)",
            "[Missed(\"A later visit was given first\"), Done(Some(2026-03-01))] next None",
            "[Missed(\"ill\"), Due(None)] next Some(1)",
            "[Due(None), Later] next Some(0)",
        ]
    );
}

#[test]
fn gains_within_a_session_are_kept_apart_from_gains_between_sessions() {
    let scratch = Scratch::new();
    let (study, store) = (scratch.study(PRE_POST), scratch.store());
    let participant = store.enrol(Some(study.id), "P1", None).unwrap();
    let game = || Game::new("", &["A C presentations = 2"]);
    // Efficiencies of 25 and 50, and then of 100 and 50.
    game()
        .start()
        .play("AB BA AB BC")
        .start()
        .play("AB BC")
        .store_for(&store, &participant, "pre", 9);
    game()
        .start()
        .play("AC")
        .start()
        .play("AB BC")
        .store_for(&store, &participant, "post", 10);
    let cohort = load(&store, &study);
    let (member, efficiency) = (&cohort.members[0], &TRIAL_MEASURES[0]);
    assert_eq!(
        [
            member.gain_within(efficiency, "pre"),
            member.gain_between(efficiency, ["pre", "post"]),
            member.gain_within(efficiency, "post")
        ],
        [25.0, 50.0, -50.0].map(Some)
    );
    assert_eq!(member.change(&MEASURES[0], ["pre", "post"]), Some(75.0));
}

#[test]
fn means_are_by_group_and_never_pool_real_simulated_or_excluded_data() {
    let scratch = Scratch::new();
    let (study, store) = (
        scratch.study(&format!("{PRE_POST};groups = ['a', 'b']")),
        scratch.store(),
    );
    let sessions = [
        ("1", "b", "AC"),
        ("2", "b", "AB BC"),
        ("3", "a", "AC"),
        ("4", "a", "AB BC"),
    ]
    .map(|(code, group, moves)| {
        Game::new("", &["A C"]).start().play(moves).store_for(
            &store,
            &store.enrol(Some(study.id), code, Some(group)).unwrap(),
            "pre",
            9,
        )
    });
    store
        .amend(
            &sessions[3].uid,
            &Amendment::Mark(Standing::Excluded),
            "asleep",
        )
        .unwrap();
    crate::research::simulation::Simulation {
        participants: 6,
        study: Some("trial".into()),
        ..Default::default()
    }
    .run(&store, &Progress::default())
    .unwrap();
    let cohort = load(&store, &study);
    let means = |simulated| {
        cohort
            .sample(simulated)
            .means(|member| member.score(&MEASURES[0], "pre"))
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
    };
    assert_eq!(
        means(false)
            .iter()
            .map(|mean| (mean.n, mean.value))
            .collect::<Vec<_>>(),
        [(1, 100.0), (2, 75.0)]
    );
    assert_eq!(
        means(true).iter().map(|mean| mean.n).collect::<Vec<_>>(),
        [3, 3]
    );
    assert_eq!(
        [cohort.sample(false).visits, cohort.sample(true).visits],
        [vec!["pre"], vec!["pre", "post"]]
    );
}
