//! A thread that does nothing but note when input happens, by the best means that each system has.

#[cfg(target_os = "linux")]
mod server_time;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(windows)]
mod windows;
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
            Self::Other => {
                // On macOS this is the only arm, and so the reporter's only use.
                drop(reporter);
                None
            }
        }
    }
}

/// A running listener. Dropping it stops its thread.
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
            request_real_time_priority();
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

/// Most accounts are refused. The thread then keeps its ordinary priority.
#[cfg(target_os = "linux")]
fn request_real_time_priority() {
    const THIS_THREAD: libc::pid_t = 0;
    let lowest = libc::sched_param { sched_priority: 1 };
    // SAFETY: the pointer is to a local value, which the call only reads.
    unsafe { libc::sched_setscheduler(THIS_THREAD, libc::SCHED_FIFO, &lowest) };
}
