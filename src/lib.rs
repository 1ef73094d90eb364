//! Hanoi Lab gives, times and scores the Tower of Hanoi test.
//!
//! The product is the `hanoi` program. `docs/architecture.md` is the map of this crate.

#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
mod checkup;
mod cli;
mod clinic;
mod cohort;
mod devices;
mod error;
mod export;
mod files;
mod fonts;
mod formula_guard;
mod graph;
mod import;
mod intake;
mod locale;
mod micros;
mod named;
mod progress;
mod protocol;
mod puzzle;
mod random;
mod report;
mod scoring;
mod session;
mod simulate;
mod stats;
mod store;
mod study;
#[cfg(test)]
mod testing;
mod typeset;
mod ui;

/// Runs the `hanoi` program with this process's arguments.
pub fn main() -> std::process::ExitCode {
    cli::main()
}
