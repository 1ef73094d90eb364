//! Opening the window, and saying what to do when it will not open.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use eframe::egui::ViewportBuilder;

use super::app::App;
use super::probe::ProbeApp;
use super::rescue::RescueApp;
use super::{Request, graphics};
use crate::actions::computer_check::WindowFindings;
use crate::error::{Error, Result};
use crate::platform::{Clock, MarkerSetup};
use crate::store::{Shelf, Store};

const TITLE: &str = "Hanoi Lab";

pub(crate) fn open_examiner(database: &Path, study: Option<&str>, windowed: bool) -> Result<()> {
    system::leave_console_of_our_own();
    system::check_display()?;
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
    system::check_display()?;
    open(!windowed, |creation| {
        App::for_one_session(creation, store, clock, request, markers)
    })
}

/// Measures the window for a couple of seconds, and closes it.
pub(crate) fn measure_window() -> Result<WindowFindings> {
    system::check_display()?;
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
                    system::DISPLAY_REMEDY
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
        system::GRAPHICS_REMEDY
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
    if system::has_no_console() {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title(TITLE)
            .set_description(error.to_string())
            .show();
    }
}

#[cfg(target_os = "linux")]
mod system {
    use crate::error::Result;

    pub(super) const DISPLAY_REMEDY: &str = "Run Hanoi Lab from a desktop, and check that DISPLAY or WAYLAND_DISPLAY names a running display. Over SSH, connect with ssh -X.";
    pub(super) const GRAPHICS_REMEDY: &str = "Hanoi Lab needs OpenGL 2 or Vulkan. On Debian or Ubuntu: sudo apt-get install libgl1 libegl1 libgl1-mesa-dri";

    /// Loaded only when the window opens, and some of them with a panic if missing. With their Debian packages.
    const X11: &[(&str, &str)] = &[
        ("libX11.so.6", "libx11-6"),
        ("libX11-xcb.so.1", "libx11-xcb1"),
        ("libXcursor.so.1", "libxcursor1"),
        ("libXi.so.6", "libxi6"),
        ("libxkbcommon.so.0", "libxkbcommon0"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
    ];
    const WAYLAND: &[(&str, &str)] = &[
        ("libwayland-client.so.0", "libwayland-client0"),
        ("libwayland-egl.so.1", "libwayland-egl1"),
        ("libxkbcommon.so.0", "libxkbcommon0"),
    ];

    pub(super) fn check_display() -> Result<()> {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let needed = match (
            is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET"),
            is_set("DISPLAY"),
        ) {
            (true, _) => WAYLAND,
            (false, true) => X11,
            (false, false) => {
                return Err(
                    format!("There is no display to open a window on. {DISPLAY_REMEDY}").into(),
                );
            }
        };
        // SAFETY: these are the system libraries that the window is about to load in any case. They
        // stay loaded, so none of their clean-up code runs.
        let is_missing = |library: &str| {
            unsafe { libloading::Library::new(library) }
                .map(std::mem::forget)
                .is_err()
        };
        let (libraries, packages): (Vec<&str>, Vec<&str>) = needed
            .iter()
            .copied()
            .filter(|(library, _)| is_missing(library))
            .unzip();
        if libraries.is_empty() {
            return Ok(());
        }
        let (libraries, packages) = (libraries.join(", "), packages.join(" "));
        Err(format!(
            "The window needs {libraries}. On Debian or Ubuntu: sudo apt-get install {packages}"
        )
        .into())
    }

    pub(super) fn leave_console_of_our_own() {}

    pub(super) fn has_no_console() -> bool {
        false
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub(super) const DISPLAY_REMEDY: &str = "Run Hanoi Lab from the desktop of a signed-in user.";
    pub(super) const GRAPHICS_REMEDY: &str = "Hanoi Lab needs OpenGL 2, Direct3D 12, Metal or Vulkan. Install the graphics driver from the computer's maker, and work at the computer itself, not over a remote desktop.";

    static LEFT_CONSOLE: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);

    pub(super) fn check_display() -> crate::error::Result<()> {
        Ok(())
    }

    /// A double click on a console program opens a black window, whose close button would kill a session.
    pub(super) fn leave_console_of_our_own() {
        #[cfg(windows)]
        {
            use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
            // SAFETY: the list has the length that is passed with it.
            let left =
                unsafe { GetConsoleProcessList([0; 2].as_mut_ptr(), 2) == 1 && FreeConsole() != 0 };
            LEFT_CONSOLE.store(left, std::sync::atomic::Ordering::Relaxed);
        }
    }

    pub(super) fn has_no_console() -> bool {
        LEFT_CONSOLE.load(std::sync::atomic::Ordering::Relaxed)
    }
}
