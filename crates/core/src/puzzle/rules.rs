//! The register of puzzles: each name that `rules` can have, and the code behind it.

use super::definition::PuzzleDefinition;
use super::hanoi::Hanoi;
use crate::named_enum;

named_enum! {
    Rules {
        Classic = "classic",
        Fibonacci = "fibonacci",
    }
}

impl Rules {
    pub(crate) fn definition(self) -> &'static dyn PuzzleDefinition {
        match self {
            Self::Classic => &Hanoi::Classic,
            Self::Fibonacci => &Hanoi::Fibonacci,
        }
    }
}
