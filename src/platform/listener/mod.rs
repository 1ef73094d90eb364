//! A thread that does nothing but note when input happens, by the best means of each system.

#[cfg(target_os = "linux")]
mod server_time;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

use super::stamps::Reporter;
use hanoi_core::session::StampSource;

/// The window system that the window is on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Desktop {
    #[cfg(target_os = "linux")]
    X11,
    /// The window's own connection, which lasts as long as the program.
    #[cfg(target_os = "linux")]
    Wayland(std::ptr::NonNull<std::ffi::c_void>),
    #[cfg(windows)]
    Windows,
    Other,
}

impl Desktop {
    pub(crate) fn of(window: &impl HasDisplayHandle) -> Self {
        match window.display_handle().map(|handle| handle.as_raw()) {
            #[cfg(target_os = "linux")]
            Ok(RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_)) => Self::X11,
            #[cfg(target_os = "linux")]
            Ok(RawDisplayHandle::Wayland(handle)) => Self::Wayland(handle.display),
            #[cfg(windows)]
            Ok(RawDisplayHandle::Windows(_)) => Self::Windows,
            Ok::<RawDisplayHandle, _>(_) | Err(_) => Self::Other,
        }
    }

    pub(super) fn listen(self, reporter: Reporter) -> Option<Listener> {
        match self {
            #[cfg(target_os = "linux")]
            Self::X11 => x11::listen(reporter),
            #[cfg(target_os = "linux")]
            Self::Wayland(display) => wayland::listen(display, reporter),
            #[cfg(windows)]
            Self::Windows => windows::listen(reporter),
            Self::Other => {
                drop(reporter);
                None
            }
        }
    }
}

/// Stops its thread when dropped.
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

    /// Runs `listen`, which must return once `interrupt` has been called.
    #[cfg(target_os = "linux")]
    fn spawn(
        source: StampSource,
        listen: impl FnOnce() + Send + 'static,
        interrupt: impl FnOnce() + 'static,
    ) -> Option<Self> {
        let thread = std::thread::Builder::new()
            .name("input times".into())
            .spawn(|| {
                // SAFETY: the parameter outlives the call. It is refused without the right, which is no harm.
                unsafe {
                    libc::sched_setscheduler(
                        0,
                        libc::SCHED_FIFO,
                        &libc::sched_param { sched_priority: 1 },
                    )
                };
                listen();
            });
        let thread = thread.ok()?;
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
