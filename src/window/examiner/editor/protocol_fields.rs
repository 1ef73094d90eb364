//! The fields that concern the whole protocol: its texts, its order, and when it stops or pauses.

use eframe::egui::Ui;
use hanoi_core::protocol::{FailureRule, Headline, ProtocolDraft, toml_number};

use super::key_fields::{KeyFields, NumberKey};
use crate::research::assessment::Measure;
use crate::window::kit::{Field, columns, compact};

const RANDOM_ORDER: &str = "random";

const STOPS_AND_BREAKS: [NumberKey; 6] = [
    NumberKey {
        name: "stop_after_failures_in_a_row",
        label: "Stop after failures in a row",
        initial: 3,
        min: 1,
    },
    NumberKey {
        name: "stop_after_failures",
        label: "Stop after failures in all",
        initial: 3,
        min: 1,
    },
    NumberKey {
        name: "stop_after_failed_levels",
        label: "Stop after failed levels in a row",
        initial: 1,
        min: 1,
    },
    NumberKey {
        name: "passes_per_level",
        label: "Problems to pass in each level",
        initial: 2,
        min: 1,
    },
    NumberKey {
        name: "break_every",
        label: "Trials between breaks",
        initial: 4,
        min: 1,
    },
    NumberKey {
        name: "break_s",
        label: "Seconds of each break, at least",
        initial: 30,
        min: 0,
    },
];

pub(super) fn show(ui: &mut Ui, draft: &mut ProtocolDraft) {
    let mut keys = KeyFields::of_protocol(draft);
    show_texts(ui, &mut keys);
    show_headline(ui, &mut keys);
    compact(ui, |ui| {
        show_order(ui, &mut keys);
        keys.show_flag(
            ui,
            "teaching",
            "Teach one rule at a time, and help in practice",
            true,
        );
        keys.show_flag(
            ui,
            "rule_reminder",
            "Keep a reminder of the rule on the screen",
            false,
        );
        show_look_version(ui, &mut keys);
        show_failure_rule(ui, &mut keys);
        for key in &STOPS_AND_BREAKS {
            keys.show_number(ui, key);
        }
    });
}

fn show_texts(ui: &mut Ui, keys: &mut KeyFields<'_>) {
    columns(ui, 2, |columns| {
        keys.show_text(&mut columns[0], "name", Field::new("Name"));
        let length = Field::new("Length").placeholder("such as 10 minutes");
        keys.show_text(&mut columns[1], "length", length);
    });
    keys.show_multiline(ui, "purpose", Field::new("Purpose"), 2);
    let instructions = Field::new("Instructions").placeholder("empty for the usual ones");
    keys.show_multiline(ui, "instructions", instructions, 3);
    let recording = Field::new("Recording of the instructions")
        .placeholder("the name of a WAV file beside the protocol");
    keys.show_text(ui, "recording", recording);
    let pictures = Field::new("Pictures for the pieces")
        .placeholder("PNG or JPEG files beside the protocol: small.png, middle.png, large.png");
    keys.show_text(ui, "pictures", pictures);
    let language =
        Field::new("Language").placeholder("such as he; empty for the participant's own");
    keys.show_text(ui, "language", language);
}

fn show_order(ui: &mut Ui, keys: &mut KeyFields<'_>) {
    let mut is_random = keys.text("order") == RANDOM_ORDER;
    let checkbox = Field::new("Random order within each block").checkbox(ui, &mut is_random);
    if checkbox.changed() {
        keys.set_text("order", if is_random { RANDOM_ORDER } else { "" });
    }
}

fn show_look_version(ui: &mut Ui, keys: &mut KeyFields<'_>) {
    let mut is_first = keys.number("look_version").and_then(toml_number) == Some(1.0);
    let checkbox = Field::new("Keep the first release's look")
        .tooltip("For a study that began with it.")
        .checkbox(ui, &mut is_first);
    if checkbox.changed() {
        keys.set("look_version", is_first.then_some(1.into()));
    }
}

fn show_headline(ui: &mut Ui, keys: &mut KeyFields<'_>) {
    let mut chosen = Headline::from_name(&keys.text("headline").to_lowercase()).unwrap_or_default();
    let options = Headline::ALL
        .iter()
        .map(|&headline| (headline, Measure::of_headline(headline).label));
    if Field::new("Headline score")
        .choice(ui, &mut chosen, options)
        .changed()
    {
        keys.set_text("headline", chosen.name());
    }
}

fn show_failure_rule(ui: &mut Ui, keys: &mut KeyFields<'_>) {
    let by_criterion = FailureRule::Criterion.name();
    let mut is_by_criterion = keys.text("failure").eq_ignore_ascii_case(by_criterion);
    let checkbox = Field::new("A failure is a problem not passed in all its tries")
        .tooltip("Otherwise the rules below see only first tries.")
        .checkbox(ui, &mut is_by_criterion);
    if checkbox.changed() {
        keys.set_text("failure", if is_by_criterion { by_criterion } else { "" });
    }
}
