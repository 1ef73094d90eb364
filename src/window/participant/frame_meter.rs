//! Measuring how long frames take, in a window that draws only when something changes.

use hanoi_core::micros::Micros;

#[derive(Default)]
pub(super) struct FrameMeter {
    last_began: Micros,
    /// If so, none of the time until the next frame is idle time.
    pub(super) is_next_frame_due_at_once: bool,
}

impl FrameMeter {
    /// Returns the length of the frame before this one.
    pub(super) fn begin_frame(&mut self, frame: &eframe::Frame, now: Micros) -> Option<Micros> {
        let since_last = now - self.last_began;
        self.last_began = now;
        if self.is_next_frame_due_at_once {
            return Some(since_last);
        }
        let work_s = frame.info().cpu_usage?;
        Some(Micros::from_s(work_s.into()))
    }
}
