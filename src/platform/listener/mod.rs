//! Noting when input happens, by the best means that each system has.

#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_os = "linux")]
mod server_time;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(windows)]
mod windows;
#[cfg(windows)]
mod windows_touch;
#[cfg(target_os = "linux")]
mod x11;

use hanoi_core::session::StampSource;
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

use super::stamps::Reporter;

#[cfg(any(target_os = "linux", windows))]
const THREAD_NAME: &str = "input times";

/// The window system that the window is on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum WindowSystem {
    #[cfg(target_os = "linux")]
    X11,
    /// Holds the window's own connection, which lasts as long as the program.
    #[cfg(target_os = "linux")]
    Wayland(std::ptr::NonNull<std::ffi::c_void>),
    #[cfg(windows)]
    Windows,
    #[cfg(target_os = "macos")]
    AppKit,
    Other,
}

impl WindowSystem {
    pub(crate) fn of(window: &impl HasDisplayHandle) -> Self {
        let Ok(handle) = window.display_handle() else {
            return Self::Other;
        };
        let display: RawDisplayHandle = handle.as_raw();
        match display {
            #[cfg(target_os = "linux")]
            RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_) => Self::X11,
            #[cfg(target_os = "linux")]
            RawDisplayHandle::Wayland(wayland) => Self::Wayland(wayland.display),
            #[cfg(windows)]
            RawDisplayHandle::Windows(_) => Self::Windows,
            #[cfg(target_os = "macos")]
            RawDisplayHandle::AppKit(_) => Self::AppKit,
            _ => Self::Other,
        }
    }

    /// None if this window system has no listener, or if it cannot be started.
    pub(super) fn listen(self, reporter: Reporter) -> Option<Listener> {
        match self {
            #[cfg(target_os = "linux")]
            Self::X11 => x11::listen(reporter),
            #[cfg(target_os = "linux")]
            Self::Wayland(display) => wayland::listen(display, reporter),
            #[cfg(windows)]
            Self::Windows => windows::listen(reporter),
            #[cfg(target_os = "macos")]
            Self::AppKit => macos::listen(reporter),
            Self::Other => None,
        }
    }
}

/// A running listener. Dropping it stops it.
pub(super) struct Listener {
    pub(super) source: StampSource,
    stop: Option<Box<dyn FnOnce()>>,
}

impl Listener {
    pub(super) fn new(source: StampSource, stop: impl FnOnce() + 'static) -> Self {
        Self {
            source,
            stop: Some(Box::new(stop)),
        }
    }

    /// Runs `listen` on a new thread. It must return once `interrupt` has been called.
    #[cfg(target_os = "linux")]
    fn spawn(
        source: StampSource,
        listen: impl FnOnce() + Send + 'static,
        interrupt: impl FnOnce() + 'static,
    ) -> Option<Self> {
        let run = || {
            ask_to_run_promptly();
            listen();
        };
        let builder = std::thread::Builder::new().name(THREAD_NAME.into());
        let thread = builder.spawn(run).ok()?;
        Some(Self::new(source, || {
            interrupt();
            let _ = thread.join();
        }))
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        if let Some(stop) = self.stop.take() {
            stop();
        }
    }
}

/// Most accounts are refused real-time priority. Any may ask for short turns, and from Linux 6.12 a
/// thread with those runs as soon as it wakes.
#[cfg(target_os = "linux")]
fn ask_to_run_promptly() {
    const THIS_THREAD: libc::pid_t = 0;
    const SHORTEST_TURN_NS: u64 = 100_000;
    let lowest = libc::sched_param { sched_priority: 1 };
    // SAFETY: each pointer is to a local value, which the call only reads. All zeros are a valid
    // `sched_attr`, and mean the ordinary policy.
    unsafe {
        if libc::sched_setscheduler(THIS_THREAD, libc::SCHED_FIFO, &lowest) == 0 {
            return;
        }
        let mut attributes: libc::sched_attr = std::mem::zeroed();
        attributes.size = size_of::<libc::sched_attr>() as u32;
        attributes.sched_nice = libc::getpriority(libc::PRIO_PROCESS, 0);
        attributes.sched_runtime = SHORTEST_TURN_NS;
        libc::syscall(
            libc::SYS_sched_setattr,
            THIS_THREAD,
            &raw const attributes,
            0,
        );
    }
}
