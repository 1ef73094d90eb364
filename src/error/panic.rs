//! Turning a panic into an ordinary error, with a plain message and no trace.

#[cfg(test)]
mod tests;

use std::cell::{Cell, RefCell};
use std::io::Write;
use std::panic::{AssertUnwindSafe, PanicHookInfo, catch_unwind};

/// When a panic cannot be unwound, Rust panics again with one of these and then ends the process.
const ABORT_CAUSES: [&str; 2] = [
    "panic in a destructor during cleanup",
    "panic in a function that cannot unwind",
];

/// A fault in the program or in one of its libraries.
#[derive(Clone, Debug, Default, PartialEq, thiserror::Error)]
#[error(
    "Hanoi Lab met a fault of its own, and stopped what it was doing. Everything that was saved \
     before is safe, including every move that was shown. Try again, and please report this: \
     {cause} ({place})."
)]
pub(crate) struct Panic {
    pub(crate) cause: String,
    /// The source file and line.
    pub(crate) place: String,
}

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static CAUGHT: RefCell<Option<Panic>> = const { RefCell::new(None) };
}

/// Replaces Rust's own panic message. Called once, when the program starts.
pub(crate) fn install_hook() {
    std::panic::set_hook(Box::new(keep_or_print));
}

/// Runs `work`, and returns its panic as an error without printing anything.
///
/// Open transactions are rolled back and unfinished files are removed as the panic unwinds.
pub(crate) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    let was_catching = IS_CATCHING.replace(true);
    let outcome = catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    outcome.map_err(|_| CAUGHT.take().unwrap_or_default())
}

/// Keeps a panic for `catch`. If nobody will receive it, this is the only chance to say it.
fn keep_or_print(info: &PanicHookInfo<'_>) {
    let panic = describe(info);
    if !IS_CATCHING.get() {
        print(&panic);
    } else if ABORT_CAUSES.contains(&panic.cause.as_str()) {
        // The earlier panic is the one that says what went wrong.
        print(&CAUGHT.take().unwrap_or(panic));
    } else {
        CAUGHT.set(Some(panic));
    }
}

fn print(panic: &Panic) {
    let _ = writeln!(std::io::stderr(), "{panic}");
}

fn describe(info: &PanicHookInfo<'_>) -> Panic {
    let cause = info.payload_as_str().unwrap_or("no cause was given");
    let place = info.location().map(ToString::to_string);
    Panic {
        cause: cause.into(),
        place: place.unwrap_or_default(),
    }
}
