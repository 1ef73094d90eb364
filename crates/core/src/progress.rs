//! Lets a long task report its progress, and lets the user cancel it.

use core::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Cancelled. Nothing was changed.")]
pub struct Cancelled;

/// Shared between the thread that works and the one that shows it.
#[derive(Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// Starts a stage with this amount of work, in the unit that `advance` counts.
    pub fn set_total(&self, total: u64) {
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    /// Counts finished work. Fails once the work has been cancelled.
    pub fn advance(&self, amount: u64) -> Result<(), Cancelled> {
        self.done.fetch_add(amount, Relaxed);
        if self.is_cancelled.load(Relaxed) {
            return Err(Cancelled);
        }
        Ok(())
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// The share of the work that is done, from 0 to 1, if the total is known.
    pub fn fraction(&self) -> Option<f32> {
        let total = self.total.load(Relaxed);
        if total == 0 {
            return None;
        }
        Some(self.done.load(Relaxed) as f32 / total as f32)
    }
}
