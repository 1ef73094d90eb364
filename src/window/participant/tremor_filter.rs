//! Recognising a press that only repeats the one before it, for a participant with a tremor.

use eframe::egui::Pos2;
use hanoi_core::micros::Micros;

use super::gesture::BoardTarget;
use super::user_input::UserInput;

#[derive(Clone, Copy)]
struct BoardInput {
    input: UserInput,
    /// When it was pressed or, once it has been released, when that was.
    at: Micros,
}

#[derive(Default)]
pub(super) struct TremorFilter {
    last: Option<BoardInput>,
}

impl TremorFilter {
    /// Notes a press or a key on the board, and tells whether it only repeats the one before.
    pub(super) fn is_repeat(&mut self, input: UserInput, at: Micros, target: &BoardTarget) -> bool {
        let Some(last) = self.last.replace(BoardInput { input, at }) else {
            return false;
        };
        let is_soon = target.tremor_time.is_some_and(|time| at - last.at < time);
        if !is_soon {
            return false;
        }
        match (last.input, input) {
            (UserInput::Press(first, _), UserInput::Press(second, _)) => {
                let is_same_peg = target.peg_at(first) == target.peg_at(second);
                is_same_peg || !target.has_travelled(first, second)
            }
            _ => last.input == input,
        }
    }

    /// A bounce comes where the last press ended, so it is measured from the release.
    pub(super) fn note_release(&mut self, position: Pos2, at: Micros) {
        if let Some(last) = &mut self.last
            && let UserInput::Press(_, device) = last.input
        {
            last.input = UserInput::Press(position, device);
            last.at = at;
        }
    }
}
