//! `hanoi-bench DATABASE CODE` times the examiner's pages. With no arguments it is the empty
//! window that start-up is compared with.

use std::io::Write;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    if let [_, database, code] = &std::env::args().collect::<Vec<_>>()[..] {
        for (page, ms) in hanoi_lab::bench::time_pages(database.as_ref(), code)? {
            writeln!(std::io::stdout(), "{page}\t{ms}")?;
        }
        return Ok(());
    }
    let viewport = eframe::egui::ViewportBuilder::default().with_inner_size([1200.0, 720.0]);
    // The renderer that Hanoi Lab tries first.
    let options = eframe::NativeOptions {
        viewport,
        renderer: eframe::Renderer::Glow,
        ..Default::default()
    };
    Ok(eframe::run_ui_native("Empty", options, |_, _| {})?)
}
