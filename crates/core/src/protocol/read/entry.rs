//! Makes an entry of one trial: its limits, its repeats, its points and what it shows.

use super::CRITERION_KEYS;
use super::options::{add_options, read_kind};
use super::problem::{playable_optimum, read_problem};
use super::section::Scope;
use crate::prelude::*;
use crate::protocol::{
    Entry, EntryKind, EntryOptions, Limits, MAX_PLAYED_DISKS, Points, Repeats, Shown, TrialFault,
};
use crate::puzzle::{Lesson, Problem, SolverCache};

const DEFAULT_CHECK_TRIES: u32 = 3;

/// `number` counts the file's trials from 1, and `earlier` are the entries before this one.
pub(super) fn read_entry(
    scope: Scope<'_>,
    number: usize,
    block: &str,
    earlier: &[Entry],
    solvers: &mut SolverCache,
) -> Result<Entry, TrialFault> {
    let problem = read_problem(scope, block, earlier)?;
    let limits = read_limits(scope);
    let optimum = solve(&problem, limits, solvers)?;
    let is_practice = scope.flag("practice").unwrap_or(false);
    let shown = read_shown(scope, is_practice);
    if shown.solution {
        Lesson::of(&problem).map_err(|cause| TrialFault::CannotDemonstrate { cause })?;
    }

    let own = scope.without_inherited();
    let mut entry = Entry {
        id: own
            .non_empty_text("id")
            .unwrap_or_else(|| format!("p{number}")),
        block: block.into(),
        is_practice,
        problem,
        optimum,
        limits,
        repeats: read_repeats(scope)?,
        shown,
        allow_give_up: scope.flag("allow_give_up").unwrap_or(false),
        points: read_points(scope)?,
        introduction: own.non_empty_text("instructions"),
        break_before_us: own.time("break_before_s"),
        options: EntryOptions::default(),
    };
    add_options(&mut entry, scope)?;
    if !entry.is_scored() {
        entry.points = None;
    }
    Ok(entry)
}

/// Returns the optimum.
fn solve(problem: &Problem, limits: Limits, solvers: &mut SolverCache) -> Result<u64, TrialFault> {
    let disks = problem.piece_count();
    if disks > MAX_PLAYED_DISKS {
        return Err(TrialFault::TooManyDisks { disks });
    }
    let solver = solvers
        .solver_for(problem)
        .map_err(|cause| TrialFault::SearchTooLarge { cause })?;
    playable_optimum(problem, limits, &solver)
}

fn read_limits(scope: Scope<'_>) -> Limits {
    Limits {
        time_us: scope.time("time_limit_s"),
        moves: scope.whole("move_limit"),
        errors: scope.whole("error_limit"),
    }
}

fn read_shown(scope: Scope<'_>, is_practice: bool) -> Shown {
    Shown {
        goal: scope.flag("show_goal").unwrap_or(true),
        clock: scope.flag("show_clock").unwrap_or(false),
        move_count: scope.flag("show_move_count").unwrap_or(false),
        optimum: scope.flag("show_optimum").unwrap_or(false),
        error_feedback: scope.flag("error_feedback").unwrap_or(true),
        result_feedback: scope.flag("result_feedback").unwrap_or(is_practice),
        solution: scope.flag("show_solution").unwrap_or(false),
    }
}

fn read_repeats(scope: Scope<'_>) -> Result<Repeats, TrialFault> {
    if read_kind(scope) == EntryKind::Check {
        return Ok(Repeats::ToCriterion {
            solved_in_a_row: 1,
            optimally: false,
            max_tries: scope.whole("max_tries").unwrap_or(DEFAULT_CHECK_TRIES),
        });
    }
    let presentations = scope.whole("presentations").unwrap_or(1);
    let Some(solved_in_a_row) = scope.whole("until_solved_in_a_row") else {
        // Inherited criterion keys may be meant for other trials.
        let own = scope.without_inherited();
        if let Some(key) = CRITERION_KEYS.into_iter().find(|key| own.is_on(key)) {
            return Err(TrialFault::NeedsCriterion { key });
        }
        return Ok(Repeats::Times(presentations));
    };
    if presentations > 1 {
        return Err(TrialFault::PresentationsWithCriterion);
    }
    let max_tries = scope.whole("max_tries").ok_or(TrialFault::NoMaxTries)?;
    if max_tries < solved_in_a_row {
        return Err(TrialFault::TooFewTries {
            solved_in_a_row,
            max_tries,
        });
    }
    Ok(Repeats::ToCriterion {
        solved_in_a_row,
        optimally: scope.flag("until_optimal").unwrap_or(false),
        max_tries,
    })
}

fn read_points(scope: Scope<'_>) -> Result<Option<Points>, TrialFault> {
    let for_solving = scope.whole("points");
    let optimal_bonus = scope.whole("optimal_bonus");
    let speed_bonus = scope.whole("speed_bonus");
    let time_to_beat = scope.time("speed_bonus_within_s");
    if speed_bonus.is_some_and(|bonus| bonus > 0) && time_to_beat.is_none() {
        return Err(TrialFault::SpeedBonusWithoutTime);
    }
    if time_to_beat.is_some() && !scope.has("speed_bonus") {
        return Err(TrialFault::TimeWithoutSpeedBonus);
    }
    if for_solving.is_none() && optimal_bonus.is_none() && speed_bonus.is_none() {
        return Ok(None);
    }
    Ok(Some(Points {
        for_solving: for_solving.unwrap_or(0),
        optimal_bonus: optimal_bonus.unwrap_or(0),
        speed_bonus: speed_bonus.unwrap_or(0),
        speed_bonus_within_us: time_to_beat.unwrap_or_default(),
    }))
}
