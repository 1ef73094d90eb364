//! The computer's own senses: its clocks, the times of input, and its source of chance.

mod clock;
mod listener;
mod stamps;

pub(crate) use clock::{Clock, wall_time};
pub(crate) use listener::Desktop;
pub(crate) use stamps::{Control, Stamp, Stamps};

/// A seed that nobody chose.
pub(crate) fn fresh_seed() -> u32 {
    uuid::Uuid::new_v4().as_fields().0
}
