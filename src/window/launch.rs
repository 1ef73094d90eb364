//! Opening the window, and saying what to do when it will not open.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use eframe::egui::ViewportBuilder;

use super::app::App;
use super::probe::ProbeApp;
use super::rescue::RescueApp;
use super::{Request, graphics};
use crate::actions::computer_check::WindowMeasurements;
use crate::error::{Error, Result};
use crate::platform::{Clock, MarkerSetup, display, process};
use crate::store::{Shelf, Store};

const TITLE: &str = "Hanoi Lab";

pub(crate) fn open_examiner(database: &Path, study: Option<&str>, windowed: bool) -> Result<()> {
    process::close_own_console();
    display::check()?;
    let store = Store::open(database).or_else(|refusal| rescue(database, refusal))?;
    let study = study.map(|name| store.study(name)).transpose()?;
    open(false, |creation| {
        Ok(App::for_examiner(
            creation,
            store,
            Clock::start(),
            study.as_ref(),
            windowed,
        ))
    })
}

/// Offers the backups of a database that will not open, if it has any.
fn rescue(database: &Path, refusal: Error) -> Result<Store> {
    let is_restored = Cell::new(false);
    if Shelf::of(database).latest().is_some() {
        // The refusal matters more than why no window could show it.
        let _ = open(false, |creation| {
            Ok(RescueApp::new(
                &creation.egui_ctx,
                database,
                &refusal,
                &is_restored,
            ))
        });
    }
    if is_restored.get() {
        Store::open(database)
    } else {
        Err(refusal)
    }
}

/// The session is stored only once its window is open.
pub(crate) fn give_session(
    store: Store,
    request: &Request,
    markers: &MarkerSetup,
    windowed: bool,
) -> Result<()> {
    let clock = Clock::start();
    let markers = markers.open(&clock)?;
    display::check()?;
    open(!windowed, |creation| {
        App::for_one_session(creation, store, clock, request, markers)
    })
}

/// Measures the window for a couple of seconds, and closes it.
pub(crate) fn measure_window() -> Result<WindowMeasurements> {
    display::check()?;
    let found = Cell::new(None);
    open(true, |creation| Ok(ProbeApp::new(creation, &found)))?;
    found
        .take()
        .ok_or_else(|| Error::new("The window was closed before it could be measured."))
}

fn open<A: eframe::App>(
    full_screen: bool,
    make: impl FnOnce(&eframe::CreationContext<'_>) -> Result<A>,
) -> Result<()> {
    let viewport = ViewportBuilder::default()
        .with_title(TITLE)
        .with_app_id("hanoi-lab")
        .with_icon(super::board::icon())
        .with_inner_size([1200.0, 720.0])
        .with_min_inner_size([900.0, 520.0])
        .with_fullscreen(full_screen);
    let (mut make, mut causes) = (Some(make), Vec::new());
    for (renderer, name) in graphics::renderers_to_try() {
        let (options, mut refusal) = (
            eframe::NativeOptions {
                viewport: viewport.clone(),
                renderer,
                ..Default::default()
            },
            None,
        );
        let create = |creation: &eframe::CreationContext<'_>| {
            let made = make.take().map_or_else(
                || Err(Error::new("The window was opened twice.")),
                |make| make(creation),
            );
            Ok(
                Box::new(made.inspect_err(|error| refusal = Some(error.clone()))?)
                    as Box<dyn eframe::App>,
            )
        };
        // Some drivers make the graphics libraries panic instead of failing.
        let cause = match catch_unwind(AssertUnwindSafe(|| {
            eframe::run_native(TITLE, options, Box::new(create))
        })) {
            Ok(Ok(())) => return Ok(()),
            Ok(Err(cause @ eframe::Error::WinitEventLoop(_))) => {
                return Err(format!(
                    "The window could not be opened: {}. {}",
                    last_part(&cause),
                    display::DISPLAY_REMEDY
                )
                .into());
            }
            Ok(Err(cause)) => last_part(&cause),
            Err(_) => "it stopped unexpectedly".into(),
        };
        if make.is_none() {
            let stopped = || {
                format!(
                    "The window stopped: {cause}. Every move that it showed is saved. Start Hanoi Lab again to resume."
                )
                .into()
            };
            return Err(refusal.unwrap_or_else(stopped));
        }
        causes.push(format!("{name}: {cause}"));
    }
    Err(format!(
        "The window could not be opened with either renderer ({}). {}",
        causes.join("; "),
        display::GRAPHICS_REMEDY
    )
    .into())
}

/// Before its last part, a cause names a line of a library's source.
fn last_part(cause: &eframe::Error) -> String {
    cause
        .to_string()
        .lines()
        .next()
        .unwrap_or_default()
        .rsplit(": ")
        .next()
        .unwrap_or_default()
        .into()
}

/// Shows an error in a box if the program was started by a double click, and so has no console.
pub(crate) fn announce_without_console(error: &Error) {
    if process::has_closed_console() {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title(TITLE)
            .set_description(error.to_string())
            .show();
    }
}
