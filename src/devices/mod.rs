//! The computer's own senses: its clocks, and its source of chance.

mod clock;

pub(crate) use clock::{Clock, wall_time};

/// A seed that nobody chose.
pub(crate) fn fresh_seed() -> u32 {
    uuid::Uuid::new_v4().as_fields().0
}
