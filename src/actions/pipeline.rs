//! Splitting long work over two cores: one thread makes items, and another uses them in order.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use hanoi_core::progress::Cancelled;

use crate::error::{Result, panic};

/// The maker is never further ahead than this, so memory does not grow with the work.
const WAITING_ITEMS: usize = 16;

pub(super) struct Outbox<Item>(SyncSender<Item>);

impl<Item> Outbox<Item> {
    /// Fails once the other thread has. `run` then returns that thread's error.
    pub(super) fn send(&self, item: Item) -> Result<()> {
        Ok(self.0.send(item).map_err(|_| Cancelled)?)
    }
}

/// Runs `make` on this thread, which has the database, and `use_item` on a second one.
pub(super) fn run<Item: Send, T>(
    make: impl FnOnce(&Outbox<Item>) -> Result<T>,
    use_item: impl FnMut(Item) -> Result<()> + Send,
) -> Result<T> {
    let (sender, receiver) = sync_channel(WAITING_ITEMS);
    side_by_side(
        move || receiver.into_iter().try_for_each(use_item),
        move || make(&Outbox(sender)),
    )
}

/// Runs `there` on a second thread, and `here` on this one. If both fail, the error is `there`'s.
pub(super) fn side_by_side<T>(
    there: impl FnOnce() -> Result<()> + Send,
    here: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let mut outcome_there = Ok(());
    let outcome_here = thread::scope(|scope| {
        scope.spawn(|| {
            outcome_there = panic::catch(there).unwrap_or_else(|panic| Err(panic.into()))
        });
        here()
    });
    outcome_there?;
    outcome_here
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_says;

    fn count_to(limit: u32) -> impl FnOnce(&Outbox<u32>) -> Result<()> {
        move |outbox| (0..limit).try_for_each(|number| outbox.send(number))
    }

    #[test]
    fn every_item_is_used_once_and_in_order() {
        let mut used = Vec::new();
        run(count_to(1000), |number| {
            used.push(number);
            Ok(())
        })
        .unwrap();
        assert_eq!(used, Vec::from_iter(0..1000));
    }

    #[test]
    fn a_failure_of_the_second_thread_stops_the_first_and_is_the_one_reported() {
        let outcome = run(count_to(u32::MAX), |number| {
            assert!(number < 5, "the fifth is too many");
            Ok(())
        });
        assert_says(&outcome.unwrap_err().to_string(), "a fault of its own");
    }
}
