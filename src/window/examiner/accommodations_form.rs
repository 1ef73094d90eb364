//! Choosing a participant's accommodations.

use eframe::egui::Ui;

use crate::window::widgets;
use hanoi_core::protocol::{Accommodations, Side};

const USUAL_TREMOR_MS: f64 = 400.0;

/// True when the examiner is done.
pub(super) fn show(ui: &Ui, chosen: &mut Accommodations) -> bool {
    widgets::dialog(ui, "Accommodations", 560.0, |ui| {
        widgets::small(
            ui,
            "Each is stored with the session, exported and named in the report. The participant keeps them at their next session.",
        );
        let (mut tremor_ms, range) = (
            chosen.tremor_ms.map(f64::from),
            *Accommodations::TREMOR_RANGE_MS.start() as f64
                ..=*Accommodations::TREMOR_RANGE_MS.end() as f64,
        );
        widgets::optional_number(
            ui,
            "Tremor: ignore wobbles, and a repeated press within (ms)",
            &mut tremor_ms,
            USUAL_TREMOR_MS,
            range,
        );
        chosen.tremor_ms = tremor_ms.map(|ms| ms.round() as u32);
        let sides = Side::ALL
            .iter()
            .map(|&side| (Some(side), format!("narrow, at the {}", side.name())));
        ui.horizontal(|ui| {
            widgets::choice(
                ui,
                "Board",
                220.0,
                &mut chosen.narrow_board,
                [(None, "the full width".into())].into_iter().chain(sides),
            )
        });
        ui.columns(2, |columns| {
            columns[0].checkbox(&mut chosen.large_text, "Large text");
            columns[0].checkbox(&mut chosen.high_contrast, "High contrast");
            columns[1].checkbox(&mut chosen.numbered_disks, "Numbered disks");
            columns[1].checkbox(&mut chosen.reduced_motion, "Reduced motion");
        });
        widgets::primary_button(ui, "Done", true).clicked() || widgets::is_escaped(ui)
    })
}
