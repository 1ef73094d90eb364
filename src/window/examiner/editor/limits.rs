//! A trial's limits, points and feedback, which can be copied to the other trials.

use eframe::egui::Ui;
use hanoi_core::protocol::ProtocolDraft;

use super::key_fields::{KeyFields, NumberKey, flag_value};
use crate::window::kit::{Button, columns, compact};

const NUMBERS: [NumberKey; 10] = [
    NumberKey {
        name: "time_limit_s",
        label: "Time limit, seconds",
        initial: 120,
        min: 1,
    },
    NumberKey {
        name: "move_limit",
        label: "Move limit",
        initial: 50,
        min: 1,
    },
    NumberKey {
        name: "error_limit",
        label: "Violation limit",
        initial: 3,
        min: 1,
    },
    NumberKey {
        name: "presentations",
        label: "Times given",
        initial: 2,
        min: 1,
    },
    NumberKey {
        name: "until_solved_in_a_row",
        label: "Until solved in a row",
        initial: 2,
        min: 1,
    },
    NumberKey {
        name: "max_tries",
        label: "Most tries for that",
        initial: 6,
        min: 1,
    },
    NumberKey {
        name: "points",
        label: "Points for solving",
        initial: 2,
        min: 0,
    },
    NumberKey {
        name: "optimal_bonus",
        label: "Bonus if optimal",
        initial: 1,
        min: 0,
    },
    NumberKey {
        name: "speed_bonus",
        label: "Bonus if fast",
        initial: 1,
        min: 0,
    },
    NumberKey {
        name: "speed_bonus_within_s",
        label: "Fast is within, seconds",
        initial: 30,
        min: 1,
    },
];

struct FlagKey {
    name: &'static str,
    label: &'static str,
    default: FlagDefault,
}

/// What the protocol's reader assumes where a key is left out.
enum FlagDefault {
    Off,
    On,
    OnInPractice,
}

const FLAGS: [FlagKey; 9] = [
    FlagKey {
        name: "allow_give_up",
        label: "May give up",
        default: FlagDefault::Off,
    },
    FlagKey {
        name: "show_goal",
        label: "Show the goal",
        default: FlagDefault::On,
    },
    FlagKey {
        name: "show_clock",
        label: "Show the clock",
        default: FlagDefault::Off,
    },
    FlagKey {
        name: "show_move_count",
        label: "Show the move count",
        default: FlagDefault::Off,
    },
    FlagKey {
        name: "show_optimum",
        label: "Show the optimum",
        default: FlagDefault::Off,
    },
    FlagKey {
        name: "error_feedback",
        label: "Say why a move is refused",
        default: FlagDefault::On,
    },
    FlagKey {
        name: "result_feedback",
        label: "Compare with the best after",
        default: FlagDefault::OnInPractice,
    },
    FlagKey {
        name: "show_solution",
        label: "Show the solution first",
        default: FlagDefault::Off,
    },
    FlagKey {
        name: "until_optimal",
        label: "Only optimal counts in a row",
        default: FlagDefault::Off,
    },
];

impl FlagKey {
    fn is_on_by_default(&self, is_practice: bool) -> bool {
        match self.default {
            FlagDefault::Off => false,
            FlagDefault::On => true,
            FlagDefault::OnInPractice => is_practice,
        }
    }
}

pub(super) fn show(ui: &mut Ui, draft: &mut ProtocolDraft, trial: usize) {
    let mut keys = KeyFields::of_trial(draft, trial);
    let is_practice = keys.flag("practice", false);
    columns(ui, 2, |columns| {
        show_numbers(&mut columns[0], &mut keys);
        show_flags(&mut columns[1], &mut keys, is_practice);
    });
    let kind = if is_practice { "practice" } else { "scored" };
    let copy = Button::new(format!("Use these settings for every {kind} problem"));
    if copy.show(ui).clicked() {
        copy_to_similar_trials(draft, trial, is_practice);
    }
}

fn show_numbers(ui: &mut Ui, keys: &mut KeyFields<'_>) {
    compact(ui, |ui| {
        for key in &NUMBERS {
            keys.show_number(ui, key);
        }
    });
}

fn show_flags(ui: &mut Ui, keys: &mut KeyFields<'_>, is_practice: bool) {
    compact(ui, |ui| {
        for key in &FLAGS {
            keys.show_flag(ui, key.name, key.label, key.is_on_by_default(is_practice));
        }
    });
}

/// A practice trial's settings go to every practice trial, and any other's go to all the rest.
fn copy_to_similar_trials(draft: &mut ProtocolDraft, trial: usize, is_practice: bool) {
    let model = KeyFields::of_trial(draft, trial);
    let mut settings = Vec::new();
    for key in &NUMBERS {
        settings.push((key.name, model.number(key.name).cloned()));
    }
    for key in &FLAGS {
        let default = key.is_on_by_default(is_practice);
        let is_on = model.flag(key.name, default);
        settings.push((key.name, flag_value(is_on, default)));
    }
    for other in 0..draft.trials.len() {
        let mut keys = KeyFields::of_trial(draft, other);
        if keys.flag("practice", false) != is_practice {
            continue;
        }
        for (name, value) in &settings {
            keys.set(name, value.clone());
        }
    }
}
