//! How long frames take, in a window that draws only when something changes.

use hanoi_core::micros::Micros;

#[derive(Default)]
pub(super) struct FrameMeter {
    began: Micros,
    /// The last frame asked for this one at once, so none of the time between them was idle.
    follows_at_once: bool,
}

impl FrameMeter {
    /// The length of the frame before this one.
    pub(super) fn begin(&mut self, frame: &eframe::Frame, now: Micros) -> Option<Micros> {
        let since_last = now - std::mem::replace(&mut self.began, now);
        let work = frame
            .info()
            .cpu_usage
            .map(|seconds| Micros::from_s(seconds.into()));
        if self.follows_at_once {
            Some(since_last)
        } else {
            work
        }
    }

    pub(super) fn end(&mut self, next_is_due_at_once: bool) {
        self.follows_at_once = next_is_due_at_once;
    }
}
