//! A protocol's limits and rules, as fields.

use eframe::egui::Ui;
use toml::Value;

use crate::window::widgets;
use hanoi_core::protocol::{EntryKind, InputRule, Look, ProtocolDraft, toml_number};
use hanoi_core::puzzle::Rules;

/// A key, its label, the value that it starts from, and its least.
type NumberField = (&'static str, &'static str, f64, f64);

const WHOLE_PROTOCOL: [NumberField; 4] = [
    (
        "stop_after_failures_in_a_row",
        "Stop after failures in a row",
        3.0,
        1.0,
    ),
    (
        "stop_after_failures",
        "Stop after failures in all",
        3.0,
        1.0,
    ),
    ("break_every", "Trials between breaks", 4.0, 1.0),
    ("break_s", "Seconds of each break, at least", 30.0, 0.0),
];

const LIMITS: [NumberField; 10] = [
    ("time_limit_s", "Time limit, seconds", 120.0, 1.0),
    ("move_limit", "Move limit", 50.0, 1.0),
    ("error_limit", "Violation limit", 3.0, 1.0),
    ("presentations", "Times given", 2.0, 1.0),
    ("until_solved_in_a_row", "Until solved in a row", 2.0, 1.0),
    ("max_tries", "Most tries for that", 6.0, 1.0),
    ("points", "Points for solving", 2.0, 0.0),
    ("optimal_bonus", "Bonus if optimal", 1.0, 0.0),
    ("speed_bonus", "Bonus if fast", 1.0, 0.0),
    ("speed_bonus_within_s", "Fast is within, seconds", 30.0, 1.0),
];

/// A key, its label and its default.
const SWITCHES: [(&str, &str, bool); 9] = [
    ("allow_give_up", "May give up", false),
    ("show_goal", "Show the goal", true),
    ("show_clock", "Show the clock", false),
    ("show_move_count", "Show the move count", false),
    ("show_optimum", "Show the optimum", false),
    ("error_feedback", "Say why a move is refused", true),
    ("result_feedback", "Compare with the best after", false),
    ("show_solution", "Show the solution first", false),
    ("until_optimal", "Only optimal counts in a row", false),
];

/// The new value, if it was changed.
fn edit_number(
    ui: &mut Ui,
    (_, label, when_on, least): NumberField,
    current: Option<&Value>,
) -> Option<Option<Value>> {
    let mut value = current.and_then(toml_number);
    widgets::optional_number(ui, label, &mut value, when_on, least..=86_400.0)
        .then(|| value.map(|value| Value::Integer(value.round() as i64)))
}

fn edit_text(
    ui: &mut Ui,
    label: &str,
    hint: &str,
    mut text: String,
    rows: usize,
) -> Option<Option<Value>> {
    let caption = widgets::caption(ui, label);
    let field = if rows > 1 {
        widgets::text_area(&mut text, rows).hint_text(hint)
    } else {
        widgets::text_box(&mut text, hint)
    };
    ui.add(field)
        .labelled_by(caption.id)
        .changed()
        .then(|| (!text.is_empty()).then(|| text.into()))
}

pub(super) fn whole_protocol(ui: &mut Ui, draft: &mut ProtocolDraft) {
    let mut changes = Vec::new();
    for (key, label, hint, rows) in [
        ("name", "Name", "", 1),
        ("length", "Length", "such as 10 minutes", 1),
        ("purpose", "Purpose", "", 2),
        (
            "instructions",
            "Instructions",
            "empty for the usual ones",
            3,
        ),
        (
            "recording",
            "Recording of the instructions",
            "the name of a WAV file beside the protocol",
            1,
        ),
        (
            "language",
            "Language",
            "such as he; empty for the participant's own",
            1,
        ),
    ] {
        let text = draft
            .top
            .get(key)
            .and_then(Value::as_str)
            .unwrap_or_default()
            .into();
        changes.extend(edit_text(ui, label, hint, text, rows).map(|value| (key, value)));
    }
    let mut is_random = draft.top.get("order").and_then(Value::as_str) == Some("random");
    changes.extend(
        ui.checkbox(&mut is_random, "Random order within each block")
            .changed()
            .then(|| ("order", is_random.then(|| "random".into()))),
    );
    for field in WHOLE_PROTOCOL {
        changes
            .extend(edit_number(ui, field, draft.top.get(field.0)).map(|value| (field.0, value)));
    }
    for (key, value) in changes {
        draft.top.remove(key);
        draft.top.extend(value.map(|value| (key.to_owned(), value)));
    }
}

/// Its kind, look and input, and what goes with them.
fn manner(
    ui: &mut Ui,
    draft: &ProtocolDraft,
    trial: usize,
    changes: &mut Vec<(&'static str, Option<Value>)>,
) {
    let kind = draft.text_of(trial, "kind").to_lowercase();
    ui.horizontal(|ui| {
        for (key, label, names) in [
            ("kind", "Kind", EntryKind::NAMES),
            ("look", "Look", Look::NAMES),
            ("input", "Input", InputRule::NAMES),
        ] {
            let mut chosen = Some(draft.text_of(trial, key).to_lowercase())
                .filter(|name| !name.is_empty())
                .unwrap_or(names[0].into());
            if widgets::name_choice(ui, label, 96.0, &mut chosen, None, names.iter().copied()) {
                changes.push((key, Some(chosen.into())));
                changes.extend(
                    ["replay", "signals"]
                        .into_iter()
                        .filter(|_| key == "kind")
                        .map(|idle| (idle, None)),
                );
            }
        }
    });
    ui.horizontal(|ui| {
        let delay = ("delay_s", "Timed delay first, seconds", 30.0, 1.0);
        let numbers = [delay].into_iter().chain(
            (kind == EntryKind::Reaction.name()).then_some(("signals", "Signals", 12.0, 1.0)),
        );
        numbers.for_each(|field| {
            changes.extend(
                edit_number(ui, field, draft.get(trial, field.0)).map(|value| (field.0, value)),
            )
        });
        let (mut replayed, earlier) = (
            draft.text_of(trial, "replay"),
            (0..trial)
                .map(|other| draft.text_of(other, "id"))
                .collect::<Vec<_>>(),
        );
        if kind == EntryKind::Baseline.name()
            && widgets::name_choice(
                ui,
                "Replays",
                130.0,
                &mut replayed,
                Some("a best solution"),
                earlier.iter().map(String::as_str),
            )
        {
            changes.push(("replay", (!replayed.is_empty()).then(|| replayed.into())));
        }
    });
}

pub(super) fn one_trial(ui: &mut Ui, draft: &mut ProtocolDraft, trial: usize) {
    let flag = |draft: &ProtocolDraft, key, default| {
        draft
            .get(trial, key)
            .and_then(Value::as_bool)
            .unwrap_or(default)
    };
    let mut changes = Vec::new();
    ui.columns(3, |columns| {
        for (ui, (key, label, hint)) in columns.iter_mut().zip([
            ("id", "Problem's name", ""),
            ("routes", "Routes", "any, adjacent, cyclic"),
            ("costs", "Costs", "such as AC=5,CA=5"),
        ]) {
            changes.extend(
                edit_text(ui, label, hint, draft.text_of(trial, key), 1).map(|value| (key, value)),
            );
        }
    });
    let mut practice = flag(draft, "practice", false);
    ui.horizontal(|ui| {
        let before = Rules::from_name(&draft.text_of(trial, "rules").to_lowercase())
            .unwrap_or(Rules::Classic);
        let mut rules = before;
        widgets::choice(
            ui,
            "Rules",
            120.0,
            &mut rules,
            Rules::ALL.iter().map(|&rules| (rules, rules.name())),
        );
        changes.extend((rules != before).then(|| ("rules", Some(rules.name().into()))));
        changes.extend(
            ui.checkbox(&mut practice, "Practice, not scored")
                .changed()
                .then(|| ("practice", Some(practice.into()))),
        );
    });
    manner(ui, draft, trial, &mut changes);
    ui.separator();
    ui.columns(2, |columns| {
        for ui in columns.iter_mut() {
            (
                ui.spacing_mut().interact_size.y,
                ui.spacing_mut().item_spacing.y,
                ui.spacing_mut().button_padding.y,
            ) = (26.0, 3.0, 3.0);
        }
        for field in LIMITS {
            changes.extend(
                edit_number(&mut columns[0], field, draft.get(trial, field.0))
                    .map(|value| (field.0, value)),
            );
        }
        for (key, label, default) in SWITCHES {
            let mut is_on = flag(draft, key, default || key == "result_feedback" && practice);
            changes.extend(
                columns[1]
                    .horizontal(|ui| ui.checkbox(&mut is_on, label))
                    .inner
                    .changed()
                    .then(|| (key, Some(is_on.into()))),
            );
        }
    });
    changes
        .into_iter()
        .for_each(|(key, value)| draft.set(trial, key, value));
    let kind = if practice { "practice" } else { "scored" };
    if ui
        .button(format!("Use these settings for every {kind} problem"))
        .clicked()
    {
        let alike: Vec<usize> = (0..draft.trials.len())
            .filter(|&other| {
                draft
                    .get(other, "practice")
                    .and_then(Value::as_bool)
                    .unwrap_or(false)
                    == practice
            })
            .collect();
        let numbers = LIMITS.map(|(key, ..)| {
            (
                key,
                draft
                    .get(trial, key)
                    .filter(|value| toml_number(value).is_some())
                    .cloned(),
            )
        });
        let switches = SWITCHES.map(|(key, _, default)| {
            (
                key,
                Some(flag(draft, key, default || key == "result_feedback" && practice).into()),
            )
        });
        for (key, value) in numbers.into_iter().chain(switches) {
            alike
                .iter()
                .for_each(|&other| draft.set(other, key, value.clone()));
        }
    }
}
