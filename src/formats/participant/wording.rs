//! Which messages a participant reads, and when. The words themselves are in `locales/`.

use hanoi_core::protocol::{Entry, EntryKind, InputRule, Look, Plan};
use hanoi_core::puzzle::{Goal, Outcome, Problem, Rules};
use hanoi_core::session::{EndReason, Topic};

use crate::formats::locale::Texts;

/// The name of a message in the language files.
pub(crate) type MessageId = &'static str;

#[derive(Clone, Copy)]
pub(crate) struct Wording<'a> {
    pub(crate) texts: &'a Texts,
    pub(crate) look: Look,
    pub(crate) rules: Rules,
}

/// The step from one entry of the plan to the next.
pub(crate) struct Transition<'a> {
    /// The entry whose trial has just ended.
    pub(crate) last: Option<&'a Entry>,
    /// The latest entry that had a board.
    pub(crate) last_with_board: Option<&'a Entry>,
    pub(crate) next: &'a Entry,
    pub(crate) is_repeat: bool,
}

impl<'a> Wording<'a> {
    pub(crate) fn for_entry(texts: &'a Texts, entry: &Entry) -> Self {
        Self {
            texts,
            look: entry.options.look,
            rules: entry.problem.puzzle.rules,
        }
    }

    /// A message, in the animals' or the puzzle's own wording if there is one. That has the
    /// usual id with a suffix, such as `-animals` or the name of the rules.
    pub(crate) fn get(self, id: &str) -> String {
        let suffix = match self.look {
            Look::Animals => "animals",
            Look::Disks => self.rules.name(),
        };
        self.texts.get(&self.texts.id_for(id, suffix))
    }

    pub(crate) fn with_count(self, id: &str, count: u64) -> String {
        self.texts.get_with(id, [("count", count)])
    }

    pub(crate) fn with_time(self, id: &str, seconds: i64) -> String {
        let time = format!("{}:{:02}", seconds / 60, seconds % 60);
        self.texts.get_with(id, [("time", time)])
    }

    fn get_all(self, ids: &[MessageId]) -> Vec<String> {
        ids.iter().map(|id| self.get(id)).collect()
    }

    fn paragraph(self, ids: &[MessageId]) -> String {
        // Chinese and Japanese put no space after a full stop.
        self.get_all(ids).join(" ").replace("。 ", "。")
    }

    /// The protocol's own instructions, or else the usual ones, followed by any special rules.
    pub(crate) fn instructions(self, plan: &Plan, first: &Entry) -> String {
        let mut paragraphs = match &plan.instructions {
            Some(own) => vec![own.clone()],
            None => self.usual_instructions(plan, first),
        };
        paragraphs.extend(self.special_rules(&first.problem));
        paragraphs.join("\n\n")
    }

    fn usual_instructions(self, plan: &Plan, first: &Entry) -> Vec<String> {
        let move_rule = topic_message(Topic::OneAtATime, first);
        vec![
            self.get(aim_message(first)),
            self.paragraph(&[move_rule, "rule-size"]),
            self.advice(plan, first),
        ]
    }

    /// What is left to say once the rules are known.
    pub(crate) fn advice(self, plan: &Plan, first: &Entry) -> String {
        let puzzle = &first.problem.puzzle;
        let mut advice = vec![if puzzle.is_weighted() {
            "low-cost"
        } else {
            "few-moves"
        }];
        if plan.entries.iter().any(Entry::has_no_spare_move) {
            advice.push("no-spare-moves");
        }
        // A child is not hurried by a limit that is there only to end a trial that is stuck.
        let has_time_limit = plan
            .entries
            .iter()
            .any(|entry| entry.limits.time_us.is_some());
        if has_time_limit && self.look == Look::Disks {
            advice.push("time-limited");
        }
        self.paragraph(&advice)
    }

    pub(crate) fn special_rules(self, problem: &Problem) -> Vec<String> {
        self.get_all(&special_rules(problem))
    }

    /// How a solved trial went. Children see no scores, so the animals' look has no such message.
    pub(crate) fn result(self, entry: &Entry, cost: u64) -> Option<String> {
        if entry.options.look != Look::Disks {
            return None;
        }
        let is_optimal = cost == entry.optimum;
        let id = match (entry.problem.puzzle.is_weighted(), is_optimal) {
            (false, true) => "solved-best",
            (false, false) => "solved-in",
            (true, true) => "solved-cheapest",
            (true, false) => "solved-for",
        };
        Some(
            self.texts
                .get_with(id, [("count", cost), ("best", entry.optimum)]),
        )
    }

    /// What the participant must be told before the next entry.
    pub(crate) fn announcements(self, transition: &Transition<'_>) -> Vec<String> {
        let mut ids = Vec::new();
        ids.extend(transition.practice_message());
        ids.extend(transition.task_message());
        ids.extend(transition.rule_messages());
        ids.extend(transition.device_message());
        self.get_all(&ids)
    }
}

impl Transition<'_> {
    fn practice_message(&self) -> Option<MessageId> {
        let next = self.next;
        if self.is_repeat {
            let is_rule_check = next.options.kind == EntryKind::Check;
            return Some(if is_rule_check {
                "rule-size"
            } else {
                "same-again"
            });
        }
        if next.is_motor() || next.options.look == Look::Animals {
            return None;
        }
        let last = self.last?;
        if next.is_practice {
            Some("next-practice")
        } else if last.is_practice {
            Some("practice-over")
        } else {
            None
        }
    }

    fn task_message(&self) -> Option<MessageId> {
        let kind = self.next.options.kind;
        let is_same_kind = self.last.is_some_and(|last| last.options.kind == kind);
        match kind {
            EntryKind::Reaction => Some("reaction-instructions"),
            EntryKind::Baseline if !is_same_kind => Some("baseline-instructions"),
            _ => None,
        }
    }

    fn rule_messages(&self) -> Vec<MessageId> {
        let next = self.next;
        let mut ids = Vec::new();
        let Some(last) = self.last_with_board else {
            return ids;
        };
        if next.is_motor() {
            return ids;
        }
        let last_shape = last.problem.appearance().piece_shape();
        let has_other_pieces = last.options.look != next.options.look
            || last_shape != next.problem.appearance().piece_shape();
        if has_other_pieces || last.is_motor() {
            ids.extend(["aim-picture", "rule-size"]);
        }
        let old_rules = special_rules(&last.problem);
        let new_rules = special_rules(&next.problem);
        if new_rules.is_empty() {
            if !old_rules.is_empty() {
                ids.push("usual-rules");
            }
        } else if new_rules != old_rules || last.problem.puzzle != next.problem.puzzle {
            ids.extend(new_rules);
        }
        ids
    }

    fn device_message(&self) -> Option<MessageId> {
        let rule = self.next.options.input;
        if self.last.is_some_and(|last| last.options.input == rule) {
            return None;
        }
        match rule {
            InputRule::Mouse => Some("use-mouse"),
            InputRule::Touch => Some("use-touch"),
            InputRule::Keyboard if self.next.is_puzzle() => Some("use-keyboard"),
            _ => None,
        }
    }
}

fn aim_message(entry: &Entry) -> MessageId {
    match entry.problem.goal {
        Goal::State(_) if entry.shown.goal || entry.is_motor() => "aim-picture",
        Goal::State(_) => "aim-described",
        Goal::ColoursApart => "aim-colours",
    }
}

/// The one sentence of a teaching screen.
pub(crate) fn topic_message(topic: Topic, entry: &Entry) -> MessageId {
    match topic {
        Topic::Aim if entry.problem.goal == Goal::ColoursApart => "rule-colours",
        Topic::Aim => aim_message(entry),
        Topic::OneAtATime if entry.problem.puzzle.rules != Rules::Fibonacci => "rule-one-disk",
        Topic::OneAtATime => "rule-top-disk",
        Topic::Size => "rule-size",
        Topic::Routes => "rule-routes",
        Topic::Costs => "rule-costs",
        Topic::Fibonacci => "rule-fibonacci",
        Topic::GuidedMove => "guided-move",
        Topic::Solution => "watch-solution",
    }
}

/// What this problem asks beyond the usual rules.
fn special_rules(problem: &Problem) -> Vec<MessageId> {
    let mut ids = Vec::new();
    if problem.goal == Goal::ColoursApart {
        ids.push("rule-colours");
    }
    if problem.puzzle.is_restricted() {
        ids.push("rule-routes");
    }
    if problem.puzzle.is_weighted() {
        ids.push("rule-costs");
    }
    if problem.puzzle.rules == Rules::Fibonacci {
        ids.push("rule-fibonacci");
    }
    ids
}

/// Says why an attempt was refused.
pub(crate) fn refusal_message(outcome: Outcome, kind: EntryKind) -> Option<MessageId> {
    match outcome {
        Outcome::LargerOnSmaller => Some("refused-size"),
        Outcome::PegFull => Some("refused-full"),
        Outcome::ForbiddenRoute => Some("refused-route"),
        Outcome::OtherViolation if kind == EntryKind::Baseline => Some("refused-guide"),
        Outcome::OtherViolation => Some("refused-other"),
        Outcome::EmptyPeg => Some("refused-empty"),
        Outcome::Unfinished | Outcome::PutBack | Outcome::Legal => None,
    }
}

/// The title of the screen after a trial.
///
/// A trial that was cut short says why, so that this is not taken for a fault in the program.
pub(crate) fn ending_title(entry: &Entry, reason: EndReason) -> MessageId {
    match reason {
        EndReason::Solved if entry.shown.result_feedback => "well-done",
        EndReason::TimeLimit => "time-up",
        EndReason::MoveLimit | EndReason::ErrorLimit if !entry.is_motor() => "trial-over",
        _ => "ready-next",
    }
}
