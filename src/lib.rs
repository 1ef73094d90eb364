//! Hanoi Lab gives, times and scores the Tower of Hanoi test.
//!
//! The product is the `hanoi` program. `docs/architecture.md` is the map of this crate.

mod actions;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
mod cli;
mod error;
mod files;
mod formats;
mod platform;
mod research;
mod store;
#[cfg(test)]
mod testing;
mod window;

/// Runs the `hanoi` program with this process's arguments.
pub fn main() -> std::process::ExitCode {
    error::panic::install_hook();
    cli::main()
}
