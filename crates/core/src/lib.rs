//! The rules of Hanoi Lab: puzzles, protocols, the session's state machine and the scores.
//!
//! This crate is a part of the `hanoi` program, not a library for others. It is `no_std`, so code
//! here cannot name a clock, a file, a database or a screen. `docs/architecture.md` is the map.

#![no_std]
#![doc(hidden)]

extern crate alloc;

pub mod graph;
pub mod micros;
mod named;
pub mod progress;
pub mod protocol;
pub mod puzzle;
pub mod random;
pub mod scoring;
pub mod session;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
pub mod text;

/// The names that the standard prelude would have brought.
mod prelude {
    #[cfg(test)]
    pub(crate) use alloc::borrow::ToOwned;
    pub(crate) use alloc::boxed::Box;
    pub(crate) use alloc::string::{String, ToString};
    pub(crate) use alloc::vec::Vec;
    pub(crate) use alloc::{format, vec};
}

/// The hash tables are the only things taken from `std`.
mod collections {
    extern crate std;
    pub(crate) use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, VecDeque};
    pub(crate) use std::collections::{HashMap, HashSet};
}
