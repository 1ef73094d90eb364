//! What only the renderer itself can tell.

use eframe::glow::{self, HasContext};

/// Returns once the renderer has finished the last frame: as near to its showing as a program can know.
pub(super) fn wait_until_shown(frame: &eframe::Frame) {
    if let Some(gl) = frame.gl() {
        // SAFETY: eframe has made this context current for the frame.
        unsafe { gl.finish() }
    }
}

pub(super) fn renderer_name(frame: &eframe::Frame) -> Option<String> {
    // SAFETY: as above, and both are names that every OpenGL has.
    let [name, version] =
        [glow::RENDERER, glow::VERSION].map(|which| Some(unsafe { frame.gl()?.get_parameter_string(which) }));
    Some(format!("{}, OpenGL {}", name?, version?))
}
