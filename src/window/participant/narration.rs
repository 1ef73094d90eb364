//! Playing the recording that goes with the screen that is up.

use eframe::egui;
use hanoi_core::micros::Micros;
use hanoi_core::session::Session;

use crate::formats::participant::screens::recording;
use crate::platform::Playback;

struct Playing {
    playback: Playback,
    /// When the recording's screen came up. This tells one screen from the next.
    screen_since: Micros,
}

#[derive(Default)]
pub(super) struct Narration {
    playing: Option<Playing>,
}

impl Narration {
    /// Starts or stops the sound to suit the screen.
    ///
    /// Returns whether a recording could be played, once that is known.
    pub(super) fn update(&mut self, ctx: &egui::Context, session: &Session) -> Option<bool> {
        let playing = self.playing.as_ref();
        let was_played = playing.and_then(|playing| playing.playback.take_outcome());
        let screen_since = session.screen_since();
        let is_same_screen = playing.is_some_and(|playing| playing.screen_since == screen_since);
        match recording(session) {
            Some(_) if is_same_screen => {}
            Some(file) => {
                // The old sound stops before the new one starts.
                self.playing = None;
                let window = ctx.clone();
                self.playing = Some(Playing {
                    playback: Playback::start(file.into(), move || window.request_repaint()),
                    screen_since,
                });
            }
            None => self.playing = None,
        }
        was_played
    }
}
