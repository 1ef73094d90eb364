//! What a problem asks for.

use core::fmt;

use super::State;
use super::hanoi::colours_apart;
use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    State(State),
    /// In the Tower of Hanoi only: odd and even disks in a tower each, on two different pegs,
    /// neither of them the first.
    ColoursApart,
}

impl Goal {
    pub fn is_met_by(self, state: State) -> bool {
        match self {
            Self::State(goal) => state == goal,
            Self::ColoursApart => colours_apart::is_met_by(state),
        }
    }

    /// Every state that meets the goal.
    pub fn states(self, peg_count: u8, piece_count: u8) -> Vec<State> {
        match self {
            Self::State(goal) => vec![goal],
            Self::ColoursApart => colours_apart::states(peg_count, piece_count),
        }
    }

    /// The state to be reached, if the goal names one.
    pub fn state(self) -> Option<State> {
        match self {
            Self::State(goal) => Some(goal),
            Self::ColoursApart => None,
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::State(goal) => goal.fmt(out),
            Self::ColoursApart => out.write_str(colours_apart::NAME),
        }
    }
}
