//! Measuring the window, by drawing a moving board as a trial does.

use std::cell::Cell;

use eframe::CreationContext;
use eframe::egui::{Align2, Painter, Rect, Ui, ViewportCommand};
use hanoi_core::micros::Micros;
use hanoi_core::puzzle::{Peg, Problem, Puzzle, State};

use super::board::{self, Geometry};
use super::{graphics, theme};
use crate::actions::computer_check::WindowMeasurements;
use crate::platform::{Clock, InputStamper, WindowSystem};

/// The first frames are not counted, because they load fonts and find the window's size.
const WARM_UP: Micros = Micros::from_ms(500);
const MEASURED_FOR: Micros = Micros::from_ms(2000);

const PEG_COUNT: u8 = 3;
const DISK_COUNT: u8 = 5;
const SWING_RADIANS_PER_S: f64 = 3.0;

#[derive(Default)]
pub(super) struct Probe {
    frame_starts: Vec<Micros>,
}

impl Probe {
    /// Draws one frame in `rect`. Returns the measurements once there have been enough frames.
    pub(super) fn frame(
        &mut self,
        ui: &Ui,
        frame: &eframe::Frame,
        rect: Rect,
        now: Micros,
    ) -> Option<WindowMeasurements> {
        paint_moving_board(ui.painter(), rect, now);
        ui.request_repaint();
        // egui may lay one frame out in several passes.
        if ui.current_pass_index() == 0 {
            self.frame_starts.push(now);
        }
        let frame_times = self.frame_times_if_enough(now)?;
        let size_px = ui.ctx().content_rect().size() * ui.pixels_per_point();
        // The listener is started only to see that it can be, and is stopped at once.
        let stamper = InputStamper::listen(WindowSystem::of(frame), Clock::start(), |_| {});
        Some(WindowMeasurements {
            renderer: graphics::renderer_name(frame),
            size_px: [size_px.x.round() as u32, size_px.y.round() as u32],
            frame_times,
            stamp_source: stamper.source(),
        })
    }

    fn frame_times_if_enough(&self, now: Micros) -> Option<Vec<Micros>> {
        let warm_up_end = *self.frame_starts.first()? + WARM_UP;
        if now < warm_up_end + MEASURED_FOR {
            return None;
        }
        let mut frame_times = Vec::new();
        for &[start, end] in self.frame_starts.array_windows() {
            if start >= warm_up_end {
                frame_times.push(end - start);
            }
        }
        if frame_times.is_empty() {
            return None;
        }
        Some(frame_times)
    }
}

/// The largest disk swings between the first peg and the last, above a tower of the others.
fn paint_moving_board(painter: &Painter, rect: Rect, now: Micros) {
    let problem = Problem::whole_tower(Puzzle::plain(PEG_COUNT), DISK_COUNT);
    let geometry = Geometry::for_play(rect, &problem);
    let tower = State::tower(DISK_COUNT - 1, Peg::A);
    board::paint_at_rest(painter, &geometry, tower);

    let left = geometry.hover_position(Peg::A);
    let right = geometry.hover_position(Peg::last(PEG_COUNT));
    let fraction = 0.5 - 0.5 * (SWING_RADIANS_PER_S * now.as_s()).cos() as f32;
    let centre = left.lerp(right, fraction);
    board::paint_lifted_piece(painter, &geometry, DISK_COUNT, centre);
}

/// A window that measures itself and closes.
pub(super) struct ProbeApp<'a> {
    probe: Probe,
    clock: Clock,
    /// The caller reads this once the window has closed.
    measurements: &'a Cell<Option<WindowMeasurements>>,
}

impl<'a> ProbeApp<'a> {
    pub(super) fn new(
        creation: &CreationContext<'_>,
        measurements: &'a Cell<Option<WindowMeasurements>>,
    ) -> Self {
        theme::install(&creation.egui_ctx);
        Self {
            probe: Probe::default(),
            clock: Clock::start(),
            measurements,
        }
    }
}

impl eframe::App for ProbeApp<'_> {
    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        const TITLE_SHARE_OF_HEIGHT: f32 = 0.4;
        const TITLE_SIZE: f32 = 28.0;
        const BOARD_MARGIN: f32 = 20.0;

        let window = ui.max_rect();
        let (title_rect, lower_rect) = window.split_top_bottom_at_fraction(TITLE_SHARE_OF_HEIGHT);
        ui.painter().rect_filled(window, 0, theme::GROUND);
        ui.painter().text(
            title_rect.center(),
            Align2::CENTER_CENTER,
            "Checking this computer…",
            theme::strong(TITLE_SIZE),
            theme::INK,
        );
        let board_rect = lower_rect.shrink(BOARD_MARGIN);
        if let Some(measurements) = self.probe.frame(ui, frame, board_rect, self.clock.now()) {
            self.measurements.set(Some(measurements));
            ui.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}
