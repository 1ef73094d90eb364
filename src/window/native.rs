//! Running an app in a window of the desktop, with the first renderer that works.

use eframe::egui::ViewportBuilder;
use eframe::egui_wgpu::WgpuError;
use eframe::{CreationContext, NativeOptions};

use super::{board, display_fit, graphics, partial_drawing};
use crate::error::window::RendererFailure;
use crate::error::{Error, Result, WindowError, panic};
use crate::platform::display;

pub(super) const TITLE: &str = "Hanoi Lab";
const APP_ID: &str = "hanoi-lab";
const FIRST_SIZE: [f32; 2] = [1200.0, 720.0];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum WindowMode {
    Windowed,
    FullScreen,
}

impl WindowMode {
    pub(super) fn windowed_if(is_windowed: bool) -> Self {
        if is_windowed {
            Self::Windowed
        } else {
            Self::FullScreen
        }
    }
}

/// Returns when the window has closed. `create_app` is called only once a renderer has started.
pub(super) fn run<A: eframe::App>(
    mode: WindowMode,
    create_app: impl FnOnce(&CreationContext<'_>) -> Result<A>,
) -> Result<()> {
    let mut factory = AppFactory::new(create_app);
    let mut failures = Vec::new();
    for renderer in graphics::renderers_to_try() {
        let options = native_options(mode, renderer);
        // Some drivers make the graphics libraries panic instead of failing.
        let outcome = panic::catch(|| factory.run_native(options));
        let renderer = graphics::api_name(renderer);
        // Once the app has been created, a session may have begun. So no other renderer is tried.
        match outcome {
            Ok(Ok(())) => return Ok(()),
            Ok(Err(error @ eframe::Error::WinitEventLoop(_))) => {
                let cause = plain_cause(&error);
                let remedy = display::DISPLAY_REMEDY;
                return Err(WindowError::NoWindowSystem { cause, remedy }.into());
            }
            Ok(Err(error)) if factory.is_used() => {
                let cause = plain_cause(&error);
                let stopped = WindowError::Stopped { cause }.into();
                return Err(factory.refusal.unwrap_or(stopped));
            }
            Err(panic) if factory.is_used() => return Err(WindowError::Panicked { panic }.into()),
            Ok(Err(error)) => {
                let cause = plain_cause(&error);
                failures.push(RendererFailure::Failed { renderer, cause });
            }
            Err(_) => failures.push(RendererFailure::Panicked { renderer }),
        }
    }
    let remedy = display::GRAPHICS_REMEDY;
    Err(WindowError::NoRenderer { failures, remedy }.into())
}

fn native_options(mode: WindowMode, renderer: eframe::Renderer) -> NativeOptions {
    let is_full_screen = mode == WindowMode::FullScreen;
    let mut viewport = ViewportBuilder::default()
        .with_title(TITLE)
        .with_app_id(APP_ID)
        .with_icon(board::icon())
        .with_min_inner_size(display_fit::MIN_WINDOW_SIZE)
        .with_fullscreen(is_full_screen);
    // egui sets the size again once the window is open, and Windows then shrinks even a full screen.
    if !is_full_screen || cfg!(target_os = "linux") {
        viewport = viewport.with_inner_size(FIRST_SIZE);
    }
    NativeOptions {
        viewport,
        renderer,
        ..NativeOptions::default()
    }
}

/// Keeps the function that creates the app, for as long as renderers fail without calling it.
struct AppFactory<F> {
    create_app: Option<F>,
    /// Why the app could not be created. eframe would wrap this in words of its own.
    refusal: Option<Error>,
}

impl<A: eframe::App, F: FnOnce(&CreationContext<'_>) -> Result<A>> AppFactory<F> {
    fn new(create_app: F) -> Self {
        Self {
            create_app: Some(create_app),
            refusal: None,
        }
    }

    fn is_used(&self) -> bool {
        self.create_app.is_none()
    }

    fn run_native(&mut self, options: NativeOptions) -> eframe::Result {
        let creator: eframe::AppCreator<'_> =
            Box::new(|creation| Ok(Box::new(self.create(creation)?)));
        eframe::run_native(TITLE, options, creator)
    }

    fn create(&mut self, creation: &CreationContext<'_>) -> Result<A> {
        partial_drawing::install(creation);
        #[cfg(target_os = "macos")]
        make_quit_ask_like_the_close_button(creation.egui_ctx.clone());
        let created = match self.create_app.take() {
            Some(create_app) => create_app(creation),
            None => Err(WindowError::OpenedTwice.into()),
        };
        self.refusal = created.as_ref().err().cloned();
        created
    }
}

/// A session, or a page with unsaved work, can then refuse.
#[cfg(target_os = "macos")]
fn make_quit_ask_like_the_close_button(ctx: eframe::egui::Context) {
    let close = eframe::egui::ViewportCommand::Close;
    crate::platform::quit::replace_quit(move || ctx.send_viewport_cmd(close.clone()));
}

fn plain_cause(error: &eframe::Error) -> String {
    match error {
        // Their own texts end in a list of what was tried, which may be empty.
        eframe::Error::Wgpu(
            WgpuError::CreateSurfaceError(_) | WgpuError::RequestAdapterError(_),
        )
        | eframe::Error::NoGlutinConfigs(..) => "no suitable driver was found".into(),
        _ => end_of_first_line(error),
    }
}

/// What comes before the last colon names a library's source file.
fn end_of_first_line(error: &eframe::Error) -> String {
    let text = error.to_string();
    let first_line = text.lines().next().unwrap_or_default();
    first_line.rsplit(": ").next().unwrap_or_default().into()
}
