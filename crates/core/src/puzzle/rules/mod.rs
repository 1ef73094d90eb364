//! What a move does. A new variant is one file here, and its name below.

mod classic;
mod fibonacci;

use super::{Move, Peg, State};
use crate::named_enum;

named_enum! {
    Rules {
        Classic = "classic",
        Fibonacci = "fibonacci",
    }
}

impl Rules {
    pub(super) fn variant(self) -> &'static dyn Variant {
        match self {
            Self::Classic => &classic::Classic,
            Self::Fibonacci => &fibonacci::Fibonacci,
        }
    }
}

/// The part of the rules that varies. Routes, costs and "never larger on smaller" hold for all.
pub(super) trait Variant {
    /// The only number of pegs on which these rules make sense, if there is one.
    fn only_pegs(&self) -> Option<u8> {
        None
    }

    /// The state after a move that the shared rules allow, or none if it breaks the variant's own.
    fn play(&self, state: State, played: Move) -> Option<State>;

    /// Visits every state from which a legal move along this route leads to `state`.
    fn origins(&self, state: State, from: Peg, to: Peg, visit: &mut dyn FnMut(State));
}
