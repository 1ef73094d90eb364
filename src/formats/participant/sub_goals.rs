//! What a move is for, in words: one line for each sub-goal, down to the move itself.

use hanoi_core::puzzle::{Rules, SubGoal, SubGoalOrder};

use crate::formats::locale::Texts;

/// A lesson has no sub-goals left once it is solved.
pub(crate) fn sentences(texts: &Texts, rules: Rules, goals: &[SubGoal]) -> Vec<String> {
    if goals.is_empty() {
        return vec![texts.get("step-solved")];
    }
    goals
        .iter()
        .map(|goal| sentence(texts, rules, goal))
        .collect()
}

fn sentence(texts: &Texts, rules: Rules, goal: &SubGoal) -> String {
    let id = match goal.order {
        SubGoalOrder::Whole => "step-whole",
        SubGoalOrder::First => "step-first",
        SubGoalOrder::Then => "step-then",
        SubGoalOrder::Last => "step-last",
    };
    texts.get_with(id, [("step", describe_step(texts, rules, goal))])
}

fn describe_step(texts: &Texts, rules: Rules, goal: &SubGoal) -> String {
    let usual_id = if goal.pegs.len() != 1 {
        "step-spread"
    } else if goal.smallest == goal.largest {
        "step-one-disk"
    } else {
        "step-disks"
    };
    let id = texts.id_for(usual_id, rules.name());
    let peg_numbers: Vec<String> = goal
        .pegs
        .iter()
        .map(|peg| (peg.index() + 1).to_string())
        .collect();
    let variables = [
        ("smallest", goal.smallest.to_string()),
        ("largest", goal.largest.to_string()),
        ("pegs", peg_numbers.join(", ")),
    ];
    texts.get_with(&id, variables)
}
