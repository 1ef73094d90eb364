//! Checked sections to a protocol: the rules that concern more than one value.

use crate::collections::HashMap;
use crate::prelude::*;

use super::document::{Document, Faults, Scope, Section};
use super::{
    Block, Entry, EntryKind, Limits, MAX_PLAYED_DISKS, Plan, Points, Protocol, RegularBreak,
    Repeats, Shown, manner,
};
use crate::error::Result;
use crate::micros::Micros;
use crate::puzzle::{Lesson, Problem, ProblemText, Searches, Solver, Solvers};
use crate::text::{closest, quoted};

pub const MAX_TRIALS: usize = 2000;
/// Few enough for `Solvers` to keep them all, so that no search is made twice.
const MOST_SEARCHED_STATES: usize = 12_000_000;

/// The key at fault, and what is wrong.
pub(super) type Fault = (&'static str, String);

pub(super) fn read(origin: &str, text: &str) -> Result<Protocol> {
    let mut faults = Faults::new(origin);
    let document = Document::read(text, &mut faults);
    let protocol = document.map(|document| assemble(&document, text, &mut faults));
    faults.verdict()?;
    protocol.ok_or_else(|| format!("{origin}: it is not a protocol file.").into())
}

fn assemble(document: &Document, text: &str, faults: &mut Faults<'_>) -> Protocol {
    let top = Scope(&[&document.top]);
    check_top(document, faults);
    check_criteria_are_used(document, faults);
    let declared = declared_blocks(document, faults);
    let is_readable = document.trials.len().max(document.blocks.len()) <= MAX_TRIALS
        && searches_fit(document, &declared, faults);
    let trials = if is_readable {
        &document.trials[..]
    } else {
        &[]
    };
    let entries = read_entries(trials, &document.defaults, &declared, faults);
    let owned = |key| {
        top.text(key)
            .filter(|text| !text.is_empty())
            .map(String::from)
    };
    Protocol {
        name: owned("name").unwrap_or_default(),
        purpose: owned("purpose").unwrap_or_default(),
        length: owned("length").unwrap_or_default(),
        source: owned("source").unwrap_or_default(),
        text: text.into(),
        blocks: runs_of_blocks(&entries, &declared, &document.top),
        order_seed: top.whole("seed"),
        language: owned("language"),
        folder: None,
        written: Plan {
            instructions: owned("instructions"),
            closing: owned("closing"),
            stop_after_failures: top.whole("stop_after_failures"),
            stop_after_failures_in_a_row: top.whole("stop_after_failures_in_a_row"),
            regular_break: top.whole("break_every").map(|every_trials| RegularBreak {
                every_trials,
                at_least_us: top.time("break_s").unwrap_or_default(),
            }),
            entries,
            recording: owned("recording"),
            ..Plan::default()
        },
    }
}

/// Other faults of a problem are left for when its trial is read.
fn searches_fit(
    document: &Document,
    declared: &HashMap<String, &Section>,
    faults: &mut Faults<'_>,
) -> bool {
    let (mut searches, undeclared) = (Searches::at_most(MOST_SEARCHED_STATES), Section::default());
    for (trial, number) in document.trials.iter().zip(1..) {
        let block = declared
            .get(&block_name(Scope(&[trial, &document.defaults])))
            .copied();
        let scope = Scope(&[trial, block.unwrap_or(&undeclared), &document.defaults]);
        let problem = read_problem(scope)
            .ok()
            .filter(|problem| problem.disks() <= MAX_PLAYED_DISKS && Solver::can_solve(problem));
        if let Some(Err(why)) = problem.map(|problem| searches.add(&problem)) {
            faults.add(scope.line("start"), format!("trial {number}, start: {why}"));
            return false;
        }
    }
    true
}

fn check_top(document: &Document, faults: &mut Faults<'_>) {
    let top = Scope(&[&document.top]);
    if let Some(extra) = document.trials.get(MAX_TRIALS) {
        faults.add(
            extra.line,
            format!("a protocol can have at most {MAX_TRIALS} trials. Split it into several."),
        );
    }
    if let Some(extra) = document.blocks.get(MAX_TRIALS) {
        faults.add(
            extra.line,
            format!("a protocol can have at most {MAX_TRIALS} blocks. Split it into several."),
        );
    }
    if top.is_faulty() {
        return;
    }
    if top.text("name").is_none() {
        faults.add(
            1,
            "the protocol has no name. Add a first line such as name = \"my-study\".",
        );
    }
    if document.trials.is_empty() {
        faults.add(
            1,
            "the protocol has no trials. Add a [[trials]] line, with a start and a goal under it.",
        );
    }
    if top.time("break_s").is_some() && top.whole("break_every").is_none() {
        faults.add(
            top.line("break_s"),
            "break_s has no effect alone. Add break_every, the number of trials between breaks.",
        );
    }
}

fn declared_blocks<'a>(
    document: &'a Document,
    faults: &mut Faults<'_>,
) -> HashMap<String, &'a Section> {
    let mut declared = HashMap::new();
    let trial_block = |trial| block_name(Scope(&[trial, &document.defaults]));
    let used: crate::collections::HashSet<String> =
        document.trials.iter().map(trial_block).collect();
    for block in &document.blocks {
        let scope = Scope(&[block]);
        match scope.text("name") {
            Some(name) if declared.insert(name.to_owned(), block).is_some() => {
                faults.add(
                    scope.line("name"),
                    format!(
                        "two blocks are named {}. Give each its own name.",
                        quoted(name)
                    ),
                );
            }
            Some(name) if !used.contains(name) => {
                let name = quoted(name);
                faults.add(
                    scope.line("name"),
                    format!("no trial is in the block {name}. Add block = {name} to its trials, or remove it."),
                );
            }
            None if !scope.is_faulty() => faults.add(
                block.line,
                "this block has no name. Add one, such as name = \"training\".",
            ),
            _ => {}
        }
    }
    declared
}

fn block_name(trial: Scope<'_>) -> String {
    let unnamed = match manner::kind(trial) {
        EntryKind::Problem if trial.flag("practice") == Some(true) => "practice",
        EntryKind::Problem => "test",
        other => other.name(),
    };
    trial.text("block").unwrap_or(unnamed).into()
}

fn read_entries(
    trials: &[Section],
    defaults: &Section,
    declared: &HashMap<String, &Section>,
    faults: &mut Faults<'_>,
) -> Vec<Entry> {
    let (mut entries, mut solvers, mut numbers_by_id) =
        (Vec::new(), Solvers::default(), HashMap::new());
    let undeclared = Section::default();
    for (trial, number) in trials.iter().zip(1..) {
        let named = Scope(&[trial, defaults]);
        let block = declared.get(&block_name(named)).copied();
        if let (Some(name), None) = (named.text("block"), block)
            && !declared.is_empty()
        {
            let meant = closest(name, declared.keys().map(String::as_str));
            let advice = meant.map_or("Declare it under [[blocks]].".into(), |meant| {
                format!("Did you mean {}?", quoted(meant))
            });
            faults.add(
                named.line("block"),
                format!("no block is named {}. {advice}", quoted(name)),
            );
            continue;
        }
        let scope = Scope(&[trial, block.unwrap_or(&undeclared), defaults]);
        match read_entry(scope, number, block_name(named), &entries, &mut solvers)
            .and_then(|entry| manner::apply(scope, entry))
        {
            Ok(entry) => {
                if let Some(earlier) = numbers_by_id.insert(entry.id.clone(), number) {
                    let id = quoted(&entry.id);
                    faults.add(
                        scope.line("id"),
                        format!("trials {earlier} and {number} both have the id {id}. Give each its own."),
                    );
                }
                entries.push(entry);
            }
            Err((key, _)) if scope.is_faulty() && may_be_an_echo(scope, key) => {}
            Err((key, why)) => faults.add(scope.line(key), format!("trial {number}, {key}: {why}")),
        }
    }
    entries
}

/// Whether a fault may only follow from a key that was not understood: one that is missing, or that sets the board.
fn may_be_an_echo(scope: Scope<'_>, key: &str) -> bool {
    let lengths = ["start", "goal"].map(|key| scope.text(key).map(str::len));
    let sizes_differ =
        key == "goal" && matches!(lengths, [Some(start), Some(goal)] if start != goal);
    !sizes_differ
        && (!matches!(key, "start" | "goal" | "move_limit")
            || !scope.has(key)
            || scope.may_have_lost(&["start", "goal", "pegs", "routes", "costs", "rules"]))
}

/// Keys that serve a criterion are a mistake where no trial has one.
fn check_criteria_are_used(document: &Document, faults: &mut Faults<'_>) {
    let sections: Vec<&Section> = document
        .trials
        .iter()
        .chain(&document.blocks)
        .chain([&document.defaults])
        .collect();
    let anywhere = Scope(&sections);
    let idle = ["max_tries", "until_optimal"]
        .into_iter()
        .find(|key| Scope(&sections[document.trials.len()..]).has(key));
    if let Some(key) = idle.filter(|_| {
        !anywhere.has("until_solved_in_a_row")
            && !sections
                .iter()
                .any(|section| manner::kind(Scope(&[section])) == EntryKind::Check)
            && !anywhere.is_faulty()
    }) {
        faults.add(
            anywhere.line(key),
            format!("{key} has no effect alone. Add until_solved_in_a_row, or use presentations."),
        );
    }
}

fn read_entry(
    scope: Scope<'_>,
    number: usize,
    block: String,
    earlier: &[Entry],
    solvers: &mut Solvers,
) -> Result<Entry, Fault> {
    let own = Scope(&scope.0[..1]);
    let problem =
        manner::implied_problem(scope, &block, earlier)?.map_or_else(|| read_problem(scope), Ok)?;
    let limits = Limits {
        time_us: scope.time("time_limit_s"),
        moves: scope.whole("move_limit"),
        errors: scope.whole("error_limit"),
    };
    if problem.disks() > MAX_PLAYED_DISKS {
        return Err((
            "start",
            format!(
                "{} disks do not fit on the screen. Use at most {MAX_PLAYED_DISKS}.",
                problem.disks()
            ),
        ));
    }
    let solver = solvers.get(&problem).map_err(|why| ("start", why))?;
    let optimum = playable_optimum(&problem, limits, &solver)?;
    let show_solution = scope.flag("show_solution").unwrap_or(false);
    if show_solution {
        Lesson::new(&problem).map_err(|why| ("show_solution", why))?;
    }
    let practice = scope.flag("practice").unwrap_or(false);
    let flag = |key, default| scope.flag(key).unwrap_or(default);
    Ok(Entry {
        id: own
            .text("id")
            .map_or_else(|| format!("p{number}"), String::from),
        block,
        practice,
        problem,
        optimum,
        limits,
        repeats: if manner::kind(scope) == EntryKind::Check {
            Repeats::Times(1)
        } else {
            read_repeats(scope)?
        },
        shown: Shown {
            goal: flag("show_goal", true),
            clock: flag("show_clock", false),
            move_count: flag("show_move_count", false),
            optimum: flag("show_optimum", false),
            error_feedback: flag("error_feedback", true),
            result_feedback: flag("result_feedback", practice),
            solution: show_solution,
        },
        allow_give_up: flag("allow_give_up", false),
        points: read_points(scope)?.filter(|_| !practice),
        introduction: own
            .text("instructions")
            .filter(|text| !text.is_empty())
            .map(String::from),
        break_before_us: own.time("break_before_s"),
        manner: Default::default(),
    })
}

fn read_problem(scope: Scope<'_>) -> Result<Problem, Fault> {
    let required = |key: &'static str, example| {
        scope.text(key).map(String::from).ok_or((
            key,
            format!("it is missing. Add a line such as {key} = \"{example}\"."),
        ))
    };
    let optional = |key| scope.text(key).unwrap_or_default().into();
    let text = ProblemText {
        start: required("start", "AAA")?,
        goal: required("goal", "CCC")?,
        pegs: scope.whole("pegs").map(i64::from),
        routes: optional("routes"),
        costs: optional("costs"),
        rules: optional("rules"),
    };
    text.parse().map_err(|(field, why)| (field.name(), why))
}

/// The problem's optimum, provided that nobody can get stuck in it.
pub(super) fn playable_optimum(
    problem: &Problem,
    limits: Limits,
    solver: &Solver,
) -> Result<u64, Fault> {
    let Problem { start, goal, .. } = *problem;
    if goal.is_met_by(start) {
        return Err((
            "goal",
            format!("the start {start} already meets the goal. Change one of them."),
        ));
    }
    let optimum = solver.optimum(start).map_err(|why| ("goal", why))?;
    if let Some(stuck) = solver.dead_end(start) {
        let why = format!(
            "there is a dead end: a participant could reach {stuck}, from which {goal} cannot be reached. Open more routes."
        );
        return Err(("routes", why));
    }
    if let Some(limit) = limits.moves {
        let needed = solver.shortest_path(start).count();
        if (limit as usize) < needed {
            return Err((
                "move_limit",
                format!(
                    "the best solution takes {needed} moves, but the limit is {limit}. Raise it to {needed} or more."
                ),
            ));
        }
    }
    Ok(optimum)
}

fn read_repeats(scope: Scope<'_>) -> Result<Repeats, Fault> {
    let presentations = scope.whole("presentations");
    let Some(solved_in_a_row) = scope.whole("until_solved_in_a_row") else {
        let own = Scope(&scope.0[..1]);
        // Under [defaults] these may be meant for other trials.
        return match ["max_tries", "until_optimal"]
            .into_iter()
            .find(|key| own.has(key))
        {
            Some(key) => Err((
                key,
                "it has no effect alone. Add until_solved_in_a_row, or use presentations.".into(),
            )),
            None => Ok(Repeats::Times(presentations.unwrap_or(1))),
        };
    };
    match scope.whole("max_tries") {
        _ if presentations.is_some_and(|count| count > 1) => Err((
            "presentations",
            "it cannot be combined with until_solved_in_a_row. Keep one of them.".into(),
        )),
        None => Err((
            "until_solved_in_a_row",
            "the repeats might never end. Add max_tries.".into(),
        )),
        Some(max_tries) if max_tries < solved_in_a_row => Err((
            "max_tries",
            format!("{solved_in_a_row} in a row cannot happen in {max_tries}. Allow more tries."),
        )),
        Some(max_tries) => Ok(Repeats::ToCriterion {
            solved_in_a_row,
            optimally: scope.flag("until_optimal").unwrap_or(false),
            max_tries,
        }),
    }
}

fn read_points(scope: Scope<'_>) -> Result<Option<Points>, Fault> {
    let awards @ [for_solving, optimal_bonus, speed_bonus] =
        ["points", "optimal_bonus", "speed_bonus"].map(|key| scope.whole(key));
    let within = scope.time("speed_bonus_within_s");
    match (speed_bonus, within) {
        (Some(1..), None) => Err((
            "speed_bonus",
            "it needs a time to beat. Add speed_bonus_within_s.".into(),
        )),
        (None, Some(_)) if !scope.has("speed_bonus") => Err((
            "speed_bonus_within_s",
            "it has no effect alone. Add speed_bonus.".into(),
        )),
        _ => Ok(awards.iter().any(Option::is_some).then(|| Points {
            for_solving: for_solving.unwrap_or(0),
            optimal_bonus: optimal_bonus.unwrap_or(0),
            speed_bonus: speed_bonus.unwrap_or(0),
            speed_bonus_within_us: within.unwrap_or(Micros::ZERO),
        })),
    }
}

fn runs_of_blocks(
    entries: &[Entry],
    declared: &HashMap<String, &Section>,
    top: &Section,
) -> Vec<Block> {
    let undeclared = Section::default();
    let mut first = 0;
    let runs = entries.chunk_by(|a, b| a.block == b.block).map(|run| {
        let section = declared.get(&run[0].block).copied().unwrap_or(&undeclared);
        first += run.len();
        Block {
            entries: first - run.len()..first,
            shuffled: Scope(&[section, top]).text("order") == Some("random"),
            instructions: Scope(&[section])
                .text("instructions")
                .filter(|text| !text.is_empty())
                .map(String::from),
            break_before_us: Scope(&[section]).time("break_before_s"),
            delay_us: Scope(&[section]).time("delay_s"),
            recording: Scope(&[section])
                .text("recording")
                .filter(|name| !name.is_empty())
                .map(String::from),
        }
    });
    runs.collect()
}
