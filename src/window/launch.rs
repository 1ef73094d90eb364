//! The ways into the window. Each function returns when its window has closed.

use std::cell::{Cell, RefCell};
use std::path::Path;

use super::app::{self, App};
use super::gate::GateApp;
use super::native::{self, WindowMode};
use super::probe::ProbeApp;
use super::rescue::RescueApp;
use crate::actions::computer_check::WindowMeasurements;
use crate::actions::pages::StartServer;
use crate::actions::session_start::SessionRequest;
use crate::actions::{Access, Database, backups, database, protection, studies, unlocking};
use crate::error::{Error, Result, WindowError};
use crate::platform::{Clock, MarkerSetup, display, process};

/// Opens the examiner's pages. `is_windowed` is for the sessions that are started from them.
pub(crate) fn open_examiner(
    mut access: Access,
    study_name: Option<&str>,
    is_windowed: bool,
    start_server: StartServer,
) -> Result<()> {
    process::close_own_console();
    display::check()?;
    if !access.has_key() && unlocking::should_ask(access.path()) {
        let Some(unlocked) = ask_for_passphrase(access.path())? else {
            return Ok(());
        };
        access = unlocked;
    }
    let database = match database::open(&access) {
        Ok(database) => database,
        Err(refusal) => offer_backups(access, refusal)?,
    };
    if protection::is_on(&database) {
        unlocking::note_unlocked(&database, "the window");
    }
    let study = studies::if_named(&database, study_name)?;
    native::run(WindowMode::Windowed, |creation| {
        let clock = Clock::start();
        Ok(App::for_examiner(
            creation,
            database,
            clock,
            study.as_ref(),
            is_windowed,
            start_server,
        ))
    })
}

/// Returns `None` if the user closes the window instead.
fn ask_for_passphrase(database_path: &Path) -> Result<Option<Access>> {
    let access = Cell::new(None);
    native::run(WindowMode::Windowed, |creation| {
        Ok(GateApp::new(&creation.egui_ctx, database_path, &access))
    })?;
    Ok(access.take())
}

/// Lets the user restore a database that will not open, if it has any backups.
fn offer_backups(access: Access, refusal: Error) -> Result<Database> {
    if backups::latest(access.path()).is_none() {
        return Err(refusal);
    }
    let restored = RefCell::new(None);
    let outcome = native::run(WindowMode::Windowed, |creation| {
        Ok(RescueApp::new(
            &creation.egui_ctx,
            access,
            &refusal,
            &restored,
        ))
    });
    match (outcome, restored.take()) {
        (Err(Error::Window(WindowError::Panicked { panic })), Some(_)) => Err(panic.into()),
        (Err(Error::Window(WindowError::Panicked { panic })), None) => {
            let refusal = Box::new(refusal);
            Err(WindowError::RescuePanicked { refusal, panic }.into())
        }
        (_, Some(access)) => database::open(&access),
        // The refusal matters more than why no window could show it.
        (_, None) => Err(refusal),
    }
}

/// Gives one session. It is stored only once its marker outputs and its window are open.
pub(crate) fn give_session(
    database: Database,
    request: &SessionRequest,
    marker_setup: &MarkerSetup,
) -> Result<()> {
    let clock = Clock::start();
    let markers = marker_setup.open(&clock)?;
    display::check()?;
    native::run(app::window_mode(request), |creation| {
        App::for_one_session(creation, database, clock, request, markers)
    })
}

/// Measures the window for a couple of seconds, and closes it.
pub(crate) fn measure_window() -> Result<WindowMeasurements> {
    display::check()?;
    let measurements = Cell::new(None);
    native::run(WindowMode::FullScreen, |creation| {
        Ok(ProbeApp::new(creation, &measurements))
    })?;
    Ok(measurements
        .take()
        .ok_or(WindowError::ClosedBeforeMeasured)?)
}

/// Shows an error in a box if the program was started by a double click, and so has no console.
pub(crate) fn announce_without_console(error: &Error) {
    if process::has_no_console() {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title(native::TITLE)
            .set_description(error.to_string())
            .show();
    }
}
