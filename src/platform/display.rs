//! Checks that a window can be opened, and says what to do on this system if it cannot.

use crate::error::DeviceError;

/// Advice for when the window system cannot be reached.
pub(crate) const DISPLAY_REMEDY: &str = if cfg!(target_os = "linux") {
    "Run Hanoi Lab from a desktop, and check that DISPLAY or WAYLAND_DISPLAY names a running \
     display. Over SSH, connect with ssh -X."
} else {
    "Run Hanoi Lab from the desktop of a signed-in user."
};

/// Advice for when no renderer starts.
pub(crate) const GRAPHICS_REMEDY: &str = if cfg!(target_os = "linux") {
    "Hanoi Lab needs OpenGL 2 or Vulkan. On Debian or Ubuntu: sudo apt-get install libgl1 libegl1 \
     libgl1-mesa-dri"
} else {
    "Hanoi Lab needs OpenGL 2, Direct3D 12, Metal or Vulkan. Install the graphics driver from the \
     computer's maker, and work at the computer itself, not over a remote desktop."
};

/// Call this before opening a window. On Linux the window loads system libraries as it opens, and
/// panics if some of them are missing.
pub(crate) fn check() -> Result<(), DeviceError> {
    #[cfg(target_os = "linux")]
    linux::check()?;
    Ok(())
}

#[cfg(target_os = "linux")]
mod linux {
    use super::DISPLAY_REMEDY;
    use crate::error::DeviceError;

    struct Library {
        file: &'static str,
        debian_package: &'static str,
    }

    const X11_LIBRARIES: &[Library] = &[
        Library::new("libX11.so.6", "libx11-6"),
        Library::new("libX11-xcb.so.1", "libx11-xcb1"),
        Library::new("libXcursor.so.1", "libxcursor1"),
        Library::new("libXi.so.6", "libxi6"),
        Library::new("libxkbcommon.so.0", "libxkbcommon0"),
        Library::new("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
    ];
    const WAYLAND_LIBRARIES: &[Library] = &[
        Library::new("libwayland-client.so.0", "libwayland-client0"),
        Library::new("libwayland-egl.so.1", "libwayland-egl1"),
        Library::new("libxkbcommon.so.0", "libxkbcommon0"),
    ];

    impl Library {
        const fn new(file: &'static str, debian_package: &'static str) -> Self {
            Self {
                file,
                debian_package,
            }
        }

        fn can_be_loaded(&self) -> bool {
            // SAFETY: loading runs the library's start-up code. These are system libraries that
            // the window is about to load in any case.
            let loaded = unsafe { libloading::Library::new(self.file) };
            // It is left loaded, so that its clean-up code does not run.
            loaded.map(std::mem::forget).is_ok()
        }
    }

    pub(super) fn check() -> Result<(), DeviceError> {
        let needed = if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") {
            WAYLAND_LIBRARIES
        } else if is_set("DISPLAY") {
            X11_LIBRARIES
        } else {
            return Err(DeviceError::NoDisplay {
                remedy: DISPLAY_REMEDY,
            });
        };
        let mut missing: Vec<&Library> = needed.iter().collect();
        missing.retain(|library| !library.can_be_loaded());
        if missing.is_empty() {
            return Ok(());
        }
        Err(DeviceError::MissingLibraries {
            files: missing.iter().map(|library| library.file).collect(),
            debian_packages: missing
                .iter()
                .map(|library| library.debian_package)
                .collect(),
        })
    }

    fn is_set(variable: &str) -> bool {
        std::env::var_os(variable).is_some_and(|value| !value.is_empty())
    }
}
