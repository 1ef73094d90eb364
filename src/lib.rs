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
mod look;
mod platform;
mod research;
mod store;
#[cfg(test)]
mod testing;
mod web;
mod window;

/// Runs the `hanoi` program with this process's arguments.
pub fn main() -> std::process::ExitCode {
    error::panic::install_hook();
    platform::process::ignore_file_size_signal();
    platform::process::keep_a_core_free_of_drawing();
    let window = cli::WindowEntryPoints {
        open_examiner: window::open_examiner,
        give_session: window::give_session,
        measure: window::measure_window,
        announce_without_console: window::announce_without_console,
    };
    cli::main(&window, web::start_server)
}
