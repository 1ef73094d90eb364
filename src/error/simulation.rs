//! Simulating participants.

use hanoi_core::session::SessionError;
use hanoi_core::text::quoted;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum SimulationError {
    #[error("Name at most {max} visits, with commas between them, as in pre,post.")]
    TooManyVisits { max: usize },
    #[error(
        "The visit {} is named twice. Give each visit its own name.",
        quoted(name)
    )]
    DuplicateVisit { name: String },
    /// The session refused an event that it had made itself. That would be a fault in the program.
    #[error("{cause}")]
    EventRefused { cause: SessionError },
    /// The session asked for a move outside a trial. That would be a fault in the program.
    #[error("no trial is running")]
    NoOpenTrial,
    /// The player found nothing to play. That would be a fault in the program.
    #[error("there is no move")]
    NoMove,
}
