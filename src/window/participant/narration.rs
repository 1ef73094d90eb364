//! Playing the recording that goes with the screen that is up.

use eframe::egui;

use crate::platform::Playback;
use hanoi_core::micros::Micros;
use hanoi_core::session::{Phase, Session};

#[derive(Default)]
pub(super) struct Narration {
    /// With the moment since which its screen has been up.
    playing: Option<(Micros, Playback)>,
}

pub(super) fn recording(session: &Session) -> Option<&String> {
    match session.phase() {
        _ if session.is_paused() => None,
        Phase::Instructions => session.plan().recording.as_ref(),
        Phase::Between(_) if !session.is_repeating() => {
            session.current_entry()?.manner.recording.as_ref()
        }
        _ => None,
    }
}

impl Narration {
    /// Starts or stops to suit the screen. Gives whether a recording could be played, once that is known.
    pub(super) fn follow(&mut self, ctx: &egui::Context, session: &Session) -> Option<bool> {
        let (outcome, wanted) = (
            self.playing
                .as_ref()
                .and_then(|(_, playback)| playback.outcome()),
            recording(session),
        );
        self.playing
            .take_if(|(screen, _)| wanted.is_none() || *screen != session.screen_since());
        if let (None, Some(file)) = (&self.playing, wanted) {
            let ctx = ctx.clone();
            self.playing = Some((
                session.screen_since(),
                Playback::start(file.into(), move || ctx.request_repaint()),
            ));
        }
        outcome
    }
}
