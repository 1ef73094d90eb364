//! Measuring the window, by drawing a moving board as a trial does.

use std::cell::Cell;

use eframe::egui::{self, Rect, Ui};

use super::board::{self, Geometry, Palette};
use super::{graphics, theme};
use crate::actions::computer_check::WindowMeasurements;
use crate::platform::{Clock, InputStamper, WindowSystem};
use hanoi_core::micros::Micros;
use hanoi_core::puzzle::{Peg, State};

/// The first frames load fonts and find the window's size.
const WARM_UP: Micros = Micros::from_ms(500);
const MEASURED_FOR: Micros = Micros::from_ms(2000);

#[derive(Default)]
pub(super) struct Probe {
    frame_starts: Vec<Micros>,
}

impl Probe {
    /// Draws one frame. Gives the findings once there have been enough.
    pub(super) fn frame(
        &mut self,
        ui: &Ui,
        frame: &eframe::Frame,
        rect: Rect,
        now: Micros,
    ) -> Option<WindowMeasurements> {
        let geometry = Geometry::playable(rect, 3, 5);
        board::paint_state(
            ui.painter(),
            &geometry,
            Palette::BySize,
            State::tower(4, Peg::A),
        );
        let swing = 0.5 - 0.5 * (3.0 * now.as_s()).cos() as f32;
        board::paint_disk(
            ui.painter(),
            &geometry,
            Palette::BySize,
            5,
            geometry
                .hovering(Peg::A)
                .lerp(geometry.hovering(Peg::last(3)), swing),
            true,
        );
        ui.request_repaint();
        if ui.current_pass_index() == 0 {
            self.frame_starts.push(now);
        }
        let counted_from = *self.frame_starts.first()? + WARM_UP;
        let frames: Vec<Micros> = self
            .frame_starts
            .windows(2)
            .filter(|pair| pair[0] >= counted_from)
            .map(|pair| pair[1] - pair[0])
            .collect();
        let size = ui.ctx().content_rect().size() * ui.pixels_per_point();
        (now >= counted_from + MEASURED_FOR && !frames.is_empty()).then(|| WindowMeasurements {
            renderer: graphics::renderer_name(frame),
            size_px: [size.x, size.y].map(|side| side.round() as u32),
            frame_times: frames,
            // Started only to see that it can be, and stopped at once.
            stamp_source: InputStamper::listen(WindowSystem::of(frame), Clock::start(), || {})
                .source(),
        })
    }
}

/// A window that measures itself and closes.
pub(super) struct ProbeApp<'a> {
    probe: Probe,
    clock: Clock,
    found: &'a Cell<Option<WindowMeasurements>>,
}

impl<'a> ProbeApp<'a> {
    pub(super) fn new(
        creation: &eframe::CreationContext<'_>,
        found: &'a Cell<Option<WindowMeasurements>>,
    ) -> Self {
        theme::install(&creation.egui_ctx);
        Self {
            probe: Probe::default(),
            clock: Clock::start(),
            found,
        }
    }
}

impl eframe::App for ProbeApp<'_> {
    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let rect = ui.max_rect();
        ui.painter().rect_filled(rect, 0, theme::GROUND);
        ui.painter().text(
            rect.lerp_inside([0.5, 0.2]),
            egui::Align2::CENTER_CENTER,
            "Checking this computer…",
            theme::strong(28.0),
            theme::INK,
        );
        if let Some(findings) = self.probe.frame(
            ui,
            frame,
            rect.split_top_bottom_at_fraction(0.4).1.shrink(20.0),
            self.clock.now(),
        ) {
            self.found.set(Some(findings));
            ui.send_viewport_cmd(egui::ViewportCommand::Close);
        }
    }
}
