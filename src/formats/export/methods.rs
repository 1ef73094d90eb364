//! A methods paragraph, drafted from what was really given.

use std::collections::BTreeSet;

use super::manifest::UsedProtocol;
use super::{Selection, Summary};
use crate::research::study::{Design, Lot};
use hanoi_core::protocol::{Entry, EntryKind, Look, Plan, Repeats};
use hanoi_core::puzzle::Rules;
use hanoi_core::scoring::InputMethod;
use hanoi_core::text::counted;

const MOST_PROTOCOLS_DESCRIBED: usize = 20;
const SCORING: &str = "Every attempt was logged and scored against the exact shortest solution from each position. \
    The efficiency score was 100 times the mean, over the first presentation of all planned problems, of the fewest \
    possible moves divided by the moves made, with a failed or discontinued problem counting 0. Planning time ran from \
    the appearance of a problem to the end of the first legal move. Moves against the rules were refused and counted as \
    rule violations, apart from slips (a press on an empty peg, or a disk put back).";

/// Each design comes with what has really been drawn in it.
pub(super) fn draft(
    designs: &[(&Design, BTreeSet<Lot>)],
    protocols: &[UsedProtocol],
    summary: &Summary,
    selection: &Selection,
) -> String {
    let inputs: BTreeSet<InputMethod> = protocols
        .iter()
        .flat_map(|used| used.inputs.iter().copied())
        .collect();
    let opening = format!(
        "The Tower of Hanoi was given and scored with Hanoi Lab {}, in {} of {}.",
        env!("CARGO_PKG_VERSION"),
        counted(summary.sessions, "session"),
        counted(summary.participants, "participant")
    );
    let input = (!inputs.is_empty()).then(|| {
        format!(
            "Input was {}.",
            listed(inputs.iter().map(|input| input_words(*input).into()))
        )
    });
    let sentences = [opening]
        .into_iter()
        .chain(
            designs
                .iter()
                .flat_map(|(design, drawn)| design_sentences(design, drawn)),
        )
        .chain(
            protocols
                .iter()
                .take(MOST_PROTOCOLS_DESCRIBED)
                .map(protocol_sentences),
        )
        .chain(
            (protocols.len() > MOST_PROTOCOLS_DESCRIBED)
                .then(|| "The manifest lists further protocols.".into()),
        )
        .chain(input)
        .chain([format!("{SCORING}{}", summary.left_out)]);
    let warning = if selection.include_simulated {
        "SIMULATED sessions were included in this export.\n"
    } else {
        ""
    };
    format!(
        "A draft, made from the stored protocols. Check it before you use it.\n{warning}\n{}\n",
        sentences.collect::<Vec<_>>().join(" ")
    )
}

fn input_words(input: InputMethod) -> &'static str {
    match input {
        InputMethod::Mouse => "by mouse",
        InputMethod::Touch => "by touchscreen",
        InputMethod::Keyboard => "by keyboard",
        InputMethod::Wooden => "keyed in by the examiner from a wooden tower",
        InputMethod::Mixed => "by several devices",
        InputMethod::Simulated => "simulated",
    }
}

/// `a, b and c`.
fn listed(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<String> = items.collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} and {last}", items.join(", "))
    }
}

/// `3 to 5`, or `3`. None if there are no values.
fn span(values: impl Iterator<Item = u64> + Clone) -> Option<String> {
    let (least, most) = (values.clone().min()?, values.max()?);
    Some(if least == most {
        least.to_string()
    } else {
        format!("{least} to {most}")
    })
}

fn design_sentences(design: &Design, drawn: &BTreeSet<Lot>) -> Vec<String> {
    let visits = (!design.visits.is_empty()).then(|| {
        let names = listed(design.visits.iter().map(|visit| visit.name.clone()));
        format!(
            "The study \"{}\" had {} ({names}).",
            design.name,
            counted(design.visits.len(), "visit")
        )
    });
    let allocation = design.allocation.as_ref().filter(|_| drawn.contains(&Lot::Group)).map(|rule| {
        let ratio = if rule.ratio.is_empty() { "equally".into() } else { rule.ratio.iter().map(u32::to_string).collect::<Vec<_>>().join(":") };
        format!(
            "Participants without a group were allocated {ratio} to {} in permuted blocks of {}, stratified by {}; the program drew each assignment only on enrolment.",
            listed(design.groups.iter().cloned()),
            listed(rule.block_sizes.iter().map(u32::to_string)),
            listed(["site".into()].into_iter().chain(rule.stratify_by.iter().cloned()))
        )
    });
    let forms = drawn.contains(&Lot::Forms).then(|| {
        format!(
            "The order of the forms {} was counterbalanced in a Williams design.",
            listed(design.forms.iter().cloned())
        )
    });
    let blinding = design
        .blinded
        .then(|| "The program did not show groups to the examiners.".into());
    [visits, allocation, forms, blinding]
        .into_iter()
        .flatten()
        .collect()
}

fn protocol_sentences(used: &UsedProtocol) -> String {
    let (name, sessions) = (&used.name, counted(used.sessions, "session"));
    let Some(plan) = &used.plan else {
        return format!("Moves recorded elsewhere were imported for {sessions} (\"{name}\").");
    };
    let scored = || plan.entries.iter().filter(|entry| entry.is_scored());
    let range = |value: fn(&Entry) -> Option<u64>| span(scored().filter_map(value));
    let practice = plan.entries.iter().filter(|entry| entry.practice).count();
    let any =
        |applies: fn(&Entry) -> bool, words: &str| scored().any(applies).then(|| words.to_owned());
    let facts = [
        range(|entry| Some(entry.problem.disks().into())).map(|disks| format!("{disks} disks")),
        range(|entry| Some(entry.problem.puzzle.pegs.into())).map(|pegs| format!("{pegs} pegs")),
        range(|entry| (!entry.problem.puzzle.is_weighted()).then_some(entry.optimum))
            .map(|moves| format!("shortest solutions of {moves} moves")),
        range(|entry| Some(entry.limits.time_us?.as_s().round() as u64))
            .map(|seconds| format!("a time limit of {seconds} s")),
        range(|entry| entry.limits.moves.map(u64::from))
            .map(|moves| format!("a limit of {moves} moves")),
        range(|entry| entry.limits.errors.map(u64::from))
            .map(|errors| format!("a limit of {errors} rule violations")),
        range(|entry| match entry.repeats {
            Repeats::Times(times) if times > 1 => Some(times.into()),
            _ => None,
        })
        .map(|times| format!("{times} presentations of a repeated problem")),
        any(
            |entry| matches!(entry.repeats, Repeats::ToCriterion { .. }),
            "repeats to a criterion",
        ),
        any(
            |entry| entry.manner.look == Look::Animals,
            "animals on islands in place of disks on pegs",
        ),
        range(|entry| Some(entry.manner.delay_us?.as_s().round() as u64))
            .map(|seconds| format!("a timed delay of {seconds} s")),
        any(
            |entry| entry.problem.puzzle.is_restricted(),
            "restricted routes",
        ),
        any(
            |entry| entry.problem.puzzle.is_weighted(),
            "costs on routes",
        ),
        any(
            |entry| entry.problem.puzzle.rules == Rules::Fibonacci,
            "the Fibonacci rules",
        ),
    ];
    format!(
        "The protocol \"{name}\" ({sessions}; SHA-256 {:.12}) had {} and {practice} for practice, with {}.{}",
        used.sha256,
        counted(scored().count(), "problem"),
        listed(facts.into_iter().flatten().chain(other_parts(plan))),
        stopping_rule(plan)
    )
}

fn other_parts(plan: &Plan) -> impl Iterator<Item = String> {
    let parts = [
        (EntryKind::Check, "a check that the rules were understood"),
        (EntryKind::Interference, "an unscored interfering problem"),
        (
            EntryKind::Baseline,
            "a motor baseline in which each move was shown",
        ),
        (EntryKind::Reaction, "a block of simple reaction time"),
    ];
    parts
        .into_iter()
        .filter(|&(kind, _)| plan.entries.iter().any(|entry| entry.manner.kind == kind))
        .map(|(_, words)| words.into())
}

fn stopping_rule(plan: &Plan) -> String {
    let rules = [
        plan.stop_after_failures
            .map(|count| counted(count, "failure")),
        plan.stop_after_failures_in_a_row
            .map(|count| counted(count, "failure") + " in a row"),
    ];
    match rules.into_iter().flatten().collect::<Vec<_>>().join(" or ") {
        rules if rules.is_empty() => rules,
        rules => format!(" It was discontinued after {rules}."),
    }
}
