//! The program that `benches/speed.py` measures with.
//!
//! `hanoi-bench pages DATABASE CODE` times the examiner's pages, and `hanoi-bench cell DATABASE STUDY`
//! the saving of a grid's cell. With no arguments it opens the empty window that start-up is compared
//! with.

use std::error::Error;
use std::io::Write;
use std::path::Path;

use eframe::egui::ViewportBuilder;
use eframe::{NativeOptions, Renderer};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["pages", database, code] => print_page_times(Path::new(database), code),
        ["cell", database, study] => {
            let median_ms = hanoi_lab::bench::time_saving_a_cell(Path::new(database), study)?;
            Ok(writeln!(std::io::stdout(), "{median_ms}")?)
        }
        _ => Ok(open_empty_window()?),
    }
}

/// Prints a line for each page: its name, a tab, and its time in milliseconds.
fn print_page_times(database: &Path, code: &str) -> Result<(), Box<dyn Error>> {
    for (page, median_ms) in hanoi_lab::bench::time_pages(database, code)? {
        writeln!(std::io::stdout(), "{page}\t{median_ms}")?;
    }
    Ok(())
}

fn open_empty_window() -> eframe::Result {
    let options = NativeOptions {
        viewport: ViewportBuilder::default().with_inner_size([1200.0, 720.0]),
        // This is the renderer that Hanoi Lab tries first.
        renderer: Renderer::Glow,
        ..NativeOptions::default()
    };
    eframe::run_ui_native("Empty", options, |_ui, _frame| {})
}
