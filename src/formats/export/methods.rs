//! A methods paragraph, drafted from what was really given.

use std::collections::BTreeSet;

use hanoi_core::micros::Micros;
use hanoi_core::protocol::{Entry, EntryKind, FailureRule, Headline, Look, Plan, Repeats};
use hanoi_core::puzzle::{Rules, Task};
use hanoi_core::scoring::InputMethod;
use hanoi_core::text::{and_list, counted};

use crate::research::study::{Allocation, AllocationKind, Design, Visit};

const MAX_PROTOCOLS_DESCRIBED: usize = 20;
const CAUTION: &str = "A draft, made from the stored protocols. Check it before you use it.";
const SCORING: &str = "Every attempt was logged and scored against the exact shortest solution \
    from each position. The efficiency score was 100 times the mean, over the first presentation \
    of all planned problems, of the fewest possible moves divided by the moves made, with a \
    failed or discontinued problem counting 0. Planning time ran from the appearance of a problem \
    to the end of the first legal move. Moves against the rules were refused and counted as rule \
    violations, apart from slips (a press on an empty peg, or a piece put back).";

const UNSCORED_PARTS: [(EntryKind, &str); 4] = [
    (EntryKind::Check, "a check that the rules were understood"),
    (EntryKind::Interference, "an unscored interfering problem"),
    (
        EntryKind::Baseline,
        "a motor baseline in which each move was shown",
    ),
    (EntryKind::Reaction, "a block of simple reaction time"),
];

/// One version of a protocol, as the exported sessions used it.
pub(crate) struct UsedProtocol {
    pub(crate) name: String,
    pub(crate) sha256: String,
    pub(crate) session_count: u64,
    pub(crate) task: Task,
    /// As its first session had it. `None` for sessions that were recorded elsewhere.
    pub(crate) plan: Option<Plan>,
    pub(crate) input_methods: BTreeSet<InputMethod>,
    pub(crate) in_browser_count: u64,
    /// Those of them that had no examiner.
    pub(crate) at_home_count: u64,
}

pub(crate) struct UsedDesign<'a> {
    pub(crate) design: &'a Design,
    /// What has really been drawn at random, which may be less than the design allows.
    pub(crate) drawn: BTreeSet<AllocationKind>,
}

/// The facts that the paragraph reports.
pub(crate) struct Methods<'a> {
    pub(crate) designs: &'a [UsedDesign<'a>],
    pub(crate) protocols: &'a [UsedProtocol],
    pub(crate) session_count: u64,
    pub(crate) participant_count: u64,
    /// Says which sessions were left out, if any were.
    pub(crate) left_out_sentence: Option<String>,
    pub(crate) can_have_simulated: bool,
}

impl Methods<'_> {
    pub(crate) fn draft(&self) -> String {
        let task = Task::covering(self.protocols.iter().map(|protocol| protocol.task));
        let mut sentences = vec![format!(
            "The {} {} given and scored with Hanoi Lab {}, in {} of {}.",
            task.title(),
            if task == Task::Both { "were" } else { "was" },
            env!("CARGO_PKG_VERSION"),
            counted(self.session_count, "session"),
            counted(self.participant_count, "participant")
        )];
        sentences.extend(self.designs.iter().flat_map(design_sentences));
        let mut given_here = self.protocols.iter().filter_map(protocol_sentences);
        sentences.extend(given_here.by_ref().take(MAX_PROTOCOLS_DESCRIBED).flatten());
        if given_here.next().is_some() {
            sentences.push("The manifest lists further protocols.".into());
        }
        sentences.extend(import_sentence(self.protocols));
        sentences.extend(input_sentence(self.protocols));
        sentences.extend(browser_sentence(self.protocols));
        sentences.push(SCORING.into());
        sentences.extend(self.left_out_sentence.clone());

        let warning = if self.can_have_simulated {
            "SIMULATED sessions were included in this export.\n"
        } else {
            ""
        };
        format!("{CAUTION}\n{warning}\n{}\n", sentences.join(" "))
    }
}

fn input_sentence(protocols: &[UsedProtocol]) -> Option<String> {
    let methods: BTreeSet<&InputMethod> = protocols
        .iter()
        .flat_map(|protocol| &protocol.input_methods)
        .collect();
    if methods.is_empty() {
        return None;
    }
    let phrases = methods.into_iter().map(|&method| input_phrase(method));
    Some(format!("Input was {}.", and_list(phrases)))
}

fn browser_sentence(protocols: &[UsedProtocol]) -> Option<String> {
    let in_browser: u64 = protocols.iter().map(|used| used.in_browser_count).sum();
    let at_home: u64 = protocols.iter().map(|used| used.at_home_count).sum();
    (in_browser > 0).then(|| {
        let sessions = counted(in_browser, "session");
        format!(
            "A web browser was used for {sessions}, {at_home} of them with no examiner present."
        )
    })
}

fn input_phrase(method: InputMethod) -> &'static str {
    match method {
        InputMethod::Mouse => "by mouse",
        InputMethod::Touch => "by touchscreen",
        InputMethod::Keyboard => "by keyboard",
        InputMethod::Wooden => "keyed in by the examiner from a wooden tower",
        InputMethod::Mixed => "by several devices",
        InputMethod::Simulated => "simulated",
    }
}

fn design_sentences(used: &UsedDesign<'_>) -> Vec<String> {
    let design = used.design;
    let mut sentences = Vec::new();
    if !design.visits.is_empty() {
        sentences.push(format!(
            "The study \"{}\" had {} ({}).",
            design.name,
            counted(design.visits.len(), "visit"),
            and_list(design.visits.iter().map(|visit| &visit.name))
        ));
    }
    if design.visits.iter().any(Visit::depends_on_group) {
        sentences.push("Some visits, or their protocols, differed by group.".into());
    }
    if let Some(allocation) = &design.allocation
        && used.drawn.contains(&AllocationKind::Group)
    {
        sentences.push(allocation_sentence(allocation, &design.groups));
    }
    if used.drawn.contains(&AllocationKind::Forms) {
        sentences.push(format!(
            "The order of the forms {} was counterbalanced in a Williams design.",
            and_list(&design.forms)
        ));
    } else if design.visits.iter().any(Visit::is_counterbalanced) {
        sentences.push(format!(
            "The order of the forms {} was to be counterbalanced; the program drew no order.",
            and_list(&design.forms)
        ));
    }
    if design.is_blinded {
        sentences.push("The program did not show groups to the examiners.".into());
    }
    sentences
}

fn allocation_sentence(allocation: &Allocation, groups: &[String]) -> String {
    let shares: Vec<String> = allocation.ratio.iter().map(u32::to_string).collect();
    let ratio = if shares.is_empty() {
        "equally".into()
    } else {
        shares.join(":")
    };
    let mut strata = vec!["site".to_owned()];
    strata.extend_from_slice(&allocation.stratify_by);
    format!(
        "Participants without a group were allocated {ratio} to {} in permuted blocks of {}, \
         stratified by {}; the program drew each assignment only on enrolment.",
        and_list(groups),
        and_list(&allocation.block_sizes),
        and_list(strata)
    )
}

/// One sentence for all imported sessions, since each set of problems has a hash of its own.
fn import_sentence(protocols: &[UsedProtocol]) -> Option<String> {
    let imported = protocols.iter().filter(|protocol| protocol.plan.is_none());
    let session_count: u64 = imported
        .clone()
        .map(|protocol| protocol.session_count)
        .sum();
    if session_count == 0 {
        return None;
    }
    let names: BTreeSet<String> = imported
        .map(|protocol| format!("\"{}\"", protocol.name))
        .collect();
    Some(format!(
        "Moves recorded elsewhere were imported for {} ({}).",
        counted(session_count, "session"),
        and_list(names)
    ))
}

/// `None` for sessions that were recorded elsewhere.
fn protocol_sentences(protocol: &UsedProtocol) -> Option<Vec<String>> {
    let plan = protocol.plan.as_ref()?;
    let name = &protocol.name;
    let sessions = counted(protocol.session_count, "session");
    let problems: Vec<&Entry> = plan
        .entries
        .iter()
        .filter(|entry| entry.is_scored())
        .collect();
    let practice_count = plan
        .entries
        .iter()
        .filter(|entry| entry.is_practice)
        .count();
    let mut phrases = size_and_limit_phrases(&problems, plan.task());
    phrases.extend(variation_phrases(&problems));
    for (kind, phrase) in UNSCORED_PARTS {
        if plan.entries.iter().any(|entry| entry.options.kind == kind) {
            phrases.push(phrase.into());
        }
    }
    let mut sentences = vec![format!(
        "The protocol \"{name}\" ({sessions}; SHA-256 {:.12}) had {} and {practice_count} for \
         practice, with {}.",
        protocol.sha256,
        counted(problems.len(), "problem"),
        and_list(phrases)
    )];
    sentences.extend(stopping_sentence(plan));
    if plan.headline != Headline::Efficiency {
        sentences.push(format!("Its main score was {}.", plan.headline.name()));
    }
    Some(sentences)
}

fn size_and_limit_phrases(problems: &[&Entry], task: Task) -> Vec<String> {
    let pieces = range(problems, |entry| Some(entry.problem.piece_count().into()));
    let pegs = range(problems, |entry| Some(entry.problem.puzzle.pegs.into()));
    let fewest_moves = range(problems, fewest_moves);
    let time_limit_s = range(problems, |entry| entry.limits.time_us.map(whole_seconds));
    let move_limit = range(problems, |entry| entry.limits.moves.map(u64::from));
    let error_limit = range(problems, |entry| entry.limits.errors.map(u64::from));
    let phrases = [
        pieces.map(|count| format!("{count} {}s", task.piece_noun())),
        pegs.map(|count| format!("{count} pegs")),
        fewest_moves.map(|count| format!("shortest solutions of {count} moves")),
        time_limit_s.map(|seconds| format!("a time limit of {seconds} s")),
        move_limit.map(|count| format!("a limit of {count} moves")),
        error_limit.map(|count| format!("a limit of {count} rule violations")),
    ];
    phrases.into_iter().flatten().collect()
}

/// The ways in which some of the problems differ from the classic task.
fn variation_phrases(problems: &[&Entry]) -> Vec<String> {
    let is_true_of_any = |test: fn(&Entry) -> bool| problems.iter().copied().any(test);
    let mut phrases = Vec::new();
    if let Some(count) = range(problems, fixed_repetitions) {
        phrases.push(format!("{count} presentations of a repeated problem"));
    }
    let distinct = |phrase: fn(&Entry) -> Option<String>| {
        BTreeSet::from_iter(problems.iter().copied().filter_map(phrase))
    };
    phrases.extend(distinct(capacities_phrase));
    phrases.extend(distinct(criterion_phrase));
    phrases.extend(distinct(points_by_try_phrase));
    if let Some(levels) = range(problems, |entry| entry.level.map(u64::from)) {
        phrases.push(format!("levels {levels}"));
    }
    if is_true_of_any(|entry| entry.options.look == Look::Animals) {
        phrases.push("animals on islands in place of disks on pegs".into());
    }
    if let Some(seconds) = range(problems, |entry| entry.options.delay_us.map(whole_seconds)) {
        phrases.push(format!("a timed delay of {seconds} s"));
    }
    if is_true_of_any(|entry| entry.problem.puzzle.is_restricted()) {
        phrases.push("restricted routes".into());
    }
    if is_true_of_any(|entry| entry.problem.puzzle.is_weighted()) {
        phrases.push("costs on routes".into());
    }
    if is_true_of_any(|entry| entry.problem.puzzle.rules == Rules::Fibonacci) {
        phrases.push("the Fibonacci rules".into());
    }
    phrases
}

fn capacities_phrase(entry: &Entry) -> Option<String> {
    let capacities = entry.problem.puzzle.capacities.to_string();
    (!capacities.is_empty()).then(|| format!("pegs that held {capacities} balls"))
}

fn criterion_phrase(entry: &Entry) -> Option<String> {
    let Repeats::ToCriterion {
        solutions,
        allows_gaps,
        optimally,
        max_tries,
    } = entry.repeats
    else {
        return None;
    };
    let solutions = match counted(
        solutions,
        if optimally {
            "optimal solution"
        } else {
            "solution"
        },
    ) {
        several if solutions > 1 && !allows_gaps => format!("{several} in a row"),
        other => other,
    };
    Some(format!(
        "repeats to a criterion of {solutions} by try {max_tries}"
    ))
}

fn points_by_try_phrase(entry: &Entry) -> Option<String> {
    let by_try = &entry.points.as_ref()?.by_try;
    (!by_try.is_empty()).then(|| format!("{} points for successive tries", and_list(by_try)))
}

/// `None` where routes have costs, since the optimum is then a cost.
fn fewest_moves(entry: &Entry) -> Option<u64> {
    if entry.problem.puzzle.is_weighted() {
        return None;
    }
    Some(entry.optimum)
}

fn fixed_repetitions(entry: &Entry) -> Option<u64> {
    match entry.repeats {
        Repeats::Times(times) if times > 1 => Some(times.into()),
        _ => None,
    }
}

fn whole_seconds(time: Micros) -> u64 {
    time.as_s().round() as u64
}

fn stopping_sentence(plan: &Plan) -> Option<String> {
    let failure = match plan.failure_rule {
        FailureRule::FirstTry => "failure",
        FailureRule::Criterion => "unpassed problem",
    };
    let mut rules = Vec::new();
    if let Some(count) = plan.stop_after_failed_levels {
        rules.push(format!("{} in a row", counted(count, "failed level")));
    }
    if let Some(count) = plan.stop_after_failures {
        rules.push(counted(count, failure));
    }
    if let Some(count) = plan.stop_after_failures_in_a_row {
        rules.push(format!("{} in a row", counted(count, failure)));
    }
    if rules.is_empty() {
        return None;
    }
    Some(format!("It was discontinued after {}.", rules.join(" or ")))
}

/// `3 to 5`, or `3`. `None` if no problem has the value.
fn range(problems: &[&Entry], value_of: fn(&Entry) -> Option<u64>) -> Option<String> {
    let values = problems.iter().copied().filter_map(value_of);
    let least = values.clone().min()?;
    let most = values.max()?;
    if least == most {
        Some(least.to_string())
    } else {
        Some(format!("{least} to {most}"))
    }
}
