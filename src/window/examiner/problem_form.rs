//! Setting up a puzzle to look at.

use eframe::egui::Ui;

use crate::error::Result;
use crate::window::widgets;
use hanoi_core::protocol::MAX_PLAYED_DISKS;
use hanoi_core::puzzle::{MAX_PEGS, MIN_PEGS, Problem, ProblemText};

#[derive(Clone, Copy, PartialEq)]
enum Variant {
    Usual,
    Adjacent,
    Cyclic,
    ColoursApart,
    Fibonacci,
    Custom,
}

const VARIANTS: &[(Variant, &str)] = &[
    (Variant::Usual, "The usual rules"),
    (Variant::Adjacent, "Adjacent pegs only"),
    (Variant::Cyclic, "Cyclic"),
    (Variant::ColoursApart, "Colours apart"),
    (Variant::Fibonacci, "Fibonacci"),
    (Variant::Custom, "Any start, goal, routes…"),
];

pub(super) struct ProblemForm {
    variant: Variant,
    disks: u8,
    pegs: u8,
    custom: ProblemText,
}

impl Default for ProblemForm {
    fn default() -> Self {
        let custom = ProblemText {
            start: "BBA".into(),
            goal: "AAB".into(),
            ..ProblemText::default()
        };
        Self {
            variant: Variant::Usual,
            disks: 3,
            pegs: MIN_PEGS,
            custom,
        }
    }
}

impl ProblemForm {
    pub(super) fn problem(&self) -> Result<Problem> {
        let mut text = ProblemText {
            pegs: Some(self.pegs.into()),
            ..ProblemText::default()
        };
        match self.variant {
            Variant::Usual => {}
            Variant::Adjacent => text.routes = "adjacent".into(),
            Variant::Cyclic => text.routes = "cyclic".into(),
            Variant::ColoursApart => text.goal = "colours-apart".into(),
            Variant::Fibonacci => text.rules = "fibonacci".into(),
            Variant::Custom => {
                text = ProblemText {
                    pegs: text.pegs,
                    ..self.custom.clone()
                }
            }
        }
        let disks = Some(self.disks).filter(|_| self.variant != Variant::Custom);
        text.parse_or_tower(disks)
            .map_err(|(field, why)| format!("Check the {}: {why}", field.name()).into())
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            widgets::choice(
                ui,
                "Puzzle",
                200.0,
                &mut self.variant,
                VARIANTS.iter().copied(),
            );
            widgets::choice(
                ui,
                "Pegs",
                60.0,
                &mut self.pegs,
                (MIN_PEGS..=MAX_PEGS).map(|count| (count, count)),
            );
            if self.variant != Variant::Custom {
                widgets::choice(
                    ui,
                    "Disks",
                    60.0,
                    &mut self.disks,
                    (1..=MAX_PLAYED_DISKS).map(|count| (count, count)),
                );
            }
        });
        if self.variant == Variant::Custom {
            let ProblemText {
                start,
                goal,
                routes,
                costs,
                ..
            } = &mut self.custom;
            let fields = [
                ("Start", start, "AAA"),
                ("Goal", goal, "CCC"),
                ("Routes", routes, "any, or AB,BC,CA"),
                ("Costs", costs, "such as AC=5,CA=5"),
            ];
            ui.columns(fields.len(), |columns| {
                for (ui, (label, text, hint)) in columns.iter_mut().zip(fields) {
                    widgets::field(ui, label, text, hint);
                }
            });
        }
    }
}
