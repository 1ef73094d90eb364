//! A study's schedule, gains and means, from stored sessions.

use chrono::NaiveDate;
use hanoi_core::session::ExaminerAction;

use super::*;
use crate::actions::amendments::Amendment;
use crate::actions::simulate;
use crate::actions::{amendments, enrolment};
use crate::research::assessment::MEASURES;
use crate::research::outcomes::{AnalysisSample, Population, TRIAL_MEASURES};
use crate::research::simulation::SimulationRequest;
use crate::research::statistics::Mean;
use crate::research::study::{Inclusion, MISSED_REASON_FIELD, SessionInfo, VisitState};
use crate::testing::{PRE_POST, Scratch, ScriptedSession, StoredGame};

/// A study with the visits `pre` and `post`, 28 days apart. Sessions are given on 1 March 2026.
struct TestStudy {
    database: Database,
    id: StudyId,
    _scratch: Scratch,
}

impl TestStudy {
    fn new() -> Self {
        let scratch = Scratch::new();
        let study = scratch.study(&format!("{PRE_POST};groups = ['a', 'b']"));
        Self {
            database: scratch.database(),
            id: study.id,
            _scratch: scratch,
        }
    }

    fn enrol(&self, code: &str, group: Option<&str>) -> Participant {
        enrolment::enrol(&self.database, Some(self.id), code, group).unwrap()
    }

    /// Stores a session of one problem, which needs the one move `AC`.
    fn give(&self, participant: &Participant, visit: &str, moves: &str) -> SessionInfo {
        let mut game = ScriptedSession::new("", &["A C"]);
        game.start().play(moves);
        game.store_for(&self.database, participant, visit, 9)
    }

    fn mark(&self, session: &SessionInfo, inclusion: Inclusion) {
        amendments::amend(
            &self.database,
            &session.uid,
            &Amendment::Mark(inclusion),
            "a reason",
        )
        .unwrap();
    }

    fn cohort(&self) -> Cohort {
        cohort(&self.database, self.id, &Progress::default()).unwrap()
    }
}

fn march(day: u32) -> Option<NaiveDate> {
    NaiveDate::from_ymd_opt(2026, 3, day)
}

#[test]
fn the_schedule_tells_what_is_done_due_incomplete_or_missed_and_why() {
    use VisitState::{Done, Due, Incomplete, Later, Missed};

    let study = TestStudy::new();
    let [_untested, tested, aborted, late, ill, piloted] =
        ["1", "2", "3", "4", "5", "6"].map(|code| study.enrol(code, None));
    study.give(&tested, "pre", "AC");
    let mut aborted_game = ScriptedSession::new("", &["A C"]);
    aborted_game.start().examiner(5, ExaminerAction::Abort);
    aborted_game.store_for(&study.database, &aborted, "pre", 9);
    study.give(&late, "post", "AC");
    study
        .database
        .store()
        .participants()
        .set_answer(ill.id, "pre", MISSED_REASON_FIELD, Some("ill"))
        .unwrap();
    study.mark(&study.give(&piloted, "pre", "AC"), Inclusion::Pilot);

    let members = study.cohort().members;
    let schedules: Vec<&[VisitState]> = members.iter().map(|member| &member.schedule[..]).collect();
    assert_eq!(
        schedules,
        [
            [Due(None), Later],
            [Done(march(1)), Due(march(29))],
            [
                Incomplete("Ended by the examiner: a reason".into()),
                Due(march(29))
            ],
            [
                Missed("A later visit was given first".into()),
                Done(march(1))
            ],
            [Missed("ill".into()), Due(None)],
            [Due(None), Later],
        ]
    );
    let next_visits: Vec<Option<usize>> = schedules
        .into_iter()
        .map(VisitState::next_to_give)
        .collect();
    assert_eq!(
        next_visits,
        [Some(0), Some(1), Some(0), None, Some(1), Some(0)]
    );
}

#[test]
fn a_visit_that_is_still_being_played_is_begun_and_not_broken_off() {
    let study = TestStudy::new();
    let participant = study.enrol("1", Some("a"));
    study.give(&participant, "pre", "AC");
    study.give(&participant, "post", "AB");

    let cohort = study.cohort();
    let member = &cohort.members[0];
    assert_eq!(
        member.schedule,
        [VisitState::Done(march(1)), VisitState::Begun(march(1))]
    );
    assert_eq!(member.next_visit(), Some(1));
    let flow = cohort.flow(Population::Real);
    assert_eq!(flow.arms[0].lost[0].name, "not finished yet");
}

#[test]
fn gains_within_a_session_are_kept_apart_from_gains_between_sessions() {
    let study = TestStudy::new();
    let participant = study.enrol("P1", None);
    let repeated_problem = ["A C presentations = 2"];
    // The efficiencies are 25 and 50 at the first visit, and 100 and 50 at the second.
    let mut pre = ScriptedSession::new("", &repeated_problem);
    pre.start().play("AB BA AB BC").start().play("AB BC");
    pre.store_for(&study.database, &participant, "pre", 9);
    let mut post = ScriptedSession::new("", &repeated_problem);
    post.start().play("AC").start().play("AB BC");
    post.store_for(&study.database, &participant, "post", 10);

    let member = &study.cohort().members[0];
    let efficiency = &TRIAL_MEASURES[0];
    assert_eq!(member.gain_within(efficiency, "pre"), Some(25.0));
    assert_eq!(member.gain_between(efficiency, "post"), Some(50.0));
    assert_eq!(member.gain_within(efficiency, "post"), Some(-50.0));
    assert_eq!(member.change(&MEASURES[0], ["pre", "post"]), Some(75.0));
}

fn mean_efficiencies_at_pre(sample: &AnalysisSample<'_>) -> Vec<Mean> {
    let means = sample.means(|member| member.score(&MEASURES[0], "pre"));
    means.into_iter().flatten().collect()
}

#[test]
fn means_are_by_group_and_never_pool_real_simulated_or_excluded_data() {
    let study = TestStudy::new();
    study.give(&study.enrol("1", Some("b")), "pre", "AC");
    study.give(&study.enrol("2", Some("b")), "pre", "AB BC");
    study.give(&study.enrol("3", Some("a")), "pre", "AC");
    let excluded = study.give(&study.enrol("4", Some("a")), "pre", "AB BC");
    study.mark(&excluded, Inclusion::Excluded);
    let request = SimulationRequest {
        participants: 6,
        study: Some("trial".into()),
        seed: Some(0),
        ..SimulationRequest::default()
    };
    simulate::run(&study.database, &request, &Progress::default()).unwrap();
    let cohort = study.cohort();

    let real = cohort.sample(Population::Real);
    assert_eq!(real.visits, ["pre"]);
    let real_means: Vec<_> = mean_efficiencies_at_pre(&real)
        .iter()
        .map(|mean| (mean.n, mean.value))
        .collect();
    assert_eq!(real_means, [(1, 100.0), (2, 75.0)]);

    assert!(cohort.has_simulated_members());
    let simulated = cohort.sample(Population::Simulated);
    assert_eq!(simulated.visits, ["pre", "post"]);
    let simulated_sizes: Vec<_> = mean_efficiencies_at_pre(&simulated)
        .iter()
        .map(|mean| mean.n)
        .collect();
    assert_eq!(simulated_sizes, [3, 3]);
}
