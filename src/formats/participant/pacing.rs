//! How long things stay on the participant's screen. No score depends on these.

use hanoi_core::micros::Micros;
use hanoi_core::session::{Phase, Session};

/// A finished board stays up for this long, so that its last move is seen to land.
pub(crate) const FINISHED_BOARD_SHOWN_FOR: Micros = Micros::from_ms(900);
pub(crate) const REFUSAL_SHOWN_FOR: Micros = Micros::from_ms(3000);
pub(crate) const TOO_SOON_SHOWN_FOR: Micros = Micros::from_ms(700);

/// In a demonstration.
pub(crate) const USUAL_SECONDS_PER_MOVE: f64 = 2.2;
/// The share of a move's time before its piece is lifted, in which its sub-goals can be read.
pub(crate) const READING_SHARE: f64 = 0.55;
pub(crate) const SOLVED_BOARD_SHOWN_FOR: Micros = Micros::from_ms(3000);

/// The button lies where a peg was, so it waits until a hand that was making a move has stopped.
const BUTTON_DELAY_AFTER_TRIAL: Micros = Micros::from_ms(1200);

pub(crate) fn continue_button_appears_at(session: &Session) -> Micros {
    let has_begun = !session.trials().is_empty() || !session.reactions.is_empty();
    match session.phase() {
        Phase::BetweenTrials(since) if has_begun => since + BUTTON_DELAY_AFTER_TRIAL,
        _ => Micros::ZERO,
    }
}
