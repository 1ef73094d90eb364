//! Which of a language's messages a participant reads, and when. The words themselves are in `locales/`.

use crate::formats::locale::Texts;
use hanoi_core::protocol::{Entry, EntryKind, InputRule, Look, Plan};
use hanoi_core::puzzle::{Goal, Outcome, Problem, Rules};
use hanoi_core::session::EndReason;

#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    pub(super) texts: &'a Texts,
    pub(super) look: Look,
}

/// The message for what this problem asks beyond the usual rules.
fn special_rules(problem: &Problem) -> Vec<&'static str> {
    let puzzle = &problem.puzzle;
    let rules = [
        (problem.goal == Goal::ColoursApart, "rule-colours"),
        (puzzle.is_restricted(), "rule-routes"),
        (puzzle.is_weighted(), "rule-costs"),
        (puzzle.rules == Rules::Fibonacci, "rule-fibonacci"),
    ];
    rules
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, rule)| rule)
        .collect()
}

/// The message for an attempt that came to nothing.
pub(super) fn refusal(outcome: Outcome, kind: EntryKind) -> Option<&'static str> {
    match outcome {
        Outcome::LargerOnSmaller => Some("refused-size"),
        Outcome::ForbiddenRoute => Some("refused-route"),
        Outcome::OtherViolation if kind == EntryKind::Baseline => Some("refused-guide"),
        Outcome::OtherViolation => Some("refused-other"),
        Outcome::EmptyPeg => Some("refused-empty"),
        Outcome::Unfinished | Outcome::PutBack | Outcome::Legal => None,
    }
}

/// The message that heads the screen after a trial. One that was cut short says why, so that it is not taken for a fault.
pub(super) fn ending(entry: &Entry, reason: EndReason) -> &'static str {
    match reason {
        EndReason::Solved if entry.shown.result_feedback => "well-done",
        EndReason::TimeLimit => "time-up",
        EndReason::MoveLimit | EndReason::ErrorLimit if !entry.is_motor() => "trial-over",
        _ => "ready-next",
    }
}

impl Words<'_> {
    /// In the animals' own wording, where they have one.
    pub(super) fn say(self, id: &str) -> String {
        let own = Some(format!("{id}-animals"))
            .filter(|own| self.look == Look::Animals && self.texts.has(own));
        self.texts.get(own.as_deref().unwrap_or(id))
    }

    pub(super) fn count(self, id: &str, count: u64) -> String {
        self.texts.with(id, [("count", count)])
    }

    pub(super) fn time(self, id: &str, seconds: i64) -> String {
        self.texts.with(
            id,
            [("time", format!("{}:{:02}", seconds / 60, seconds % 60))],
        )
    }

    fn sentences(self, ids: impl IntoIterator<Item = &'static str>) -> String {
        ids.into_iter()
            .map(|id| self.say(id))
            .collect::<Vec<_>>()
            .join(" ")
            .replace("。 ", "。")
    }

    /// The protocol's own instructions, or else the usual ones, with any special rules.
    pub(super) fn opening(self, plan: &Plan, first: &Entry) -> String {
        let aim = match first.problem.goal {
            Goal::State(_) if first.shown.goal || first.is_motor() => "aim-picture",
            Goal::State(_) => "aim-described",
            Goal::ColoursApart => "aim-colours",
        };
        let puzzle = &first.problem.puzzle;
        // A child is not hurried by a limit that is there only to end a trial that is stuck.
        let is_timed = self.look == Look::Disks
            && plan
                .entries
                .iter()
                .any(|entry| entry.limits.time_us.is_some());
        let usual = [
            self.say(aim),
            self.sentences([
                if puzzle.rules == Rules::Classic {
                    "rule-one-disk"
                } else {
                    "rule-top-disk"
                },
                "rule-size",
            ]),
            self.sentences(
                [if puzzle.is_weighted() {
                    "low-cost"
                } else {
                    "few-moves"
                }]
                .into_iter()
                .chain(is_timed.then_some("time-limited")),
            ),
        ];
        let paragraphs = plan
            .instructions
            .clone()
            .map_or(usual.into(), |own| vec![own]);
        [paragraphs, self.special_rules(&first.problem)]
            .concat()
            .join("\n\n")
    }

    pub(super) fn special_rules(self, problem: &Problem) -> Vec<String> {
        special_rules(problem)
            .into_iter()
            .map(|id| self.say(id))
            .collect()
    }

    /// Animals get no count of moves: children see no scores.
    pub(super) fn result(self, entry: &Entry, spent: u64) -> Option<String> {
        let id = match (entry.problem.puzzle.is_weighted(), spent == entry.optimum) {
            (false, true) => "solved-best",
            (false, false) => "solved-in",
            (true, true) => "solved-cheapest",
            (true, false) => "solved-for",
        };
        (entry.manner.look == Look::Disks).then(|| {
            self.texts
                .with(id, [("count", spent), ("best", entry.optimum)])
        })
    }

    /// What the participant must know about the next entry. `last` is the one before it, and `last_puzzle` the latest that had a board.
    pub(super) fn what_changes(
        self,
        [last, last_puzzle]: [Option<&Entry>; 2],
        next: &Entry,
        is_repeat: bool,
    ) -> Vec<String> {
        let mut ids = Vec::from_iter(match (last.map(|last| last.practice), next.practice) {
            _ if is_repeat && next.manner.kind == EntryKind::Check => Some("rule-size"),
            _ if is_repeat => Some("same-again"),
            _ if next.is_motor() || next.manner.look == Look::Animals => None,
            (Some(_), true) => Some("next-practice"),
            (Some(true), false) => Some("practice-over"),
            _ => None,
        });
        let is_new =
            |differs: fn(&Entry, &Entry) -> bool| last.is_none_or(|last| differs(last, next));
        match next.manner.kind {
            EntryKind::Reaction => ids.push("reaction-instructions"),
            EntryKind::Baseline if is_new(|last, next| last.manner.kind != next.manner.kind) => {
                ids.push("baseline-instructions")
            }
            _ => {}
        }
        if let Some(last) = last_puzzle.filter(|_| !next.is_motor()) {
            let (old_rules, rules) = (special_rules(&last.problem), special_rules(&next.problem));
            if last.manner.look != next.manner.look || last.is_motor() {
                ids.extend(["aim-picture", "rule-size"]);
            }
            if rules != old_rules || last.problem.puzzle != next.problem.puzzle && !rules.is_empty()
            {
                ids.extend(if rules.is_empty() {
                    vec!["usual-rules"]
                } else {
                    rules
                });
            }
        }
        if is_new(|last, next| last.manner.input != next.manner.input) {
            ids.extend(match next.manner.input {
                InputRule::Mouse => Some("use-mouse"),
                InputRule::Touch => Some("use-touch"),
                InputRule::Keyboard if next.is_puzzle() => Some("use-keyboard"),
                _ => None,
            });
        }
        ids.into_iter().map(|id| self.say(id)).collect()
    }
}
