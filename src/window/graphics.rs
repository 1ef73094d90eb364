//! The two renderers: which to try first, and what only a renderer can tell.

use std::time::Duration;

use eframe::glow::{self, HasContext};
use eframe::{Renderer, wgpu};

const LONGEST_WAIT_FOR_FRAME: Duration = Duration::from_secs(1);

/// OpenGL fails over some remote desktops, and wgpu with some drivers. A driver that crashes
/// outright leaves no chance to try the other, so `HANOI_RENDERER=wgpu` reverses the order.
pub(super) fn renderers_to_try() -> [Renderer; 2] {
    let preferred = std::env::var("HANOI_RENDERER").unwrap_or_default();
    if preferred.trim().eq_ignore_ascii_case("wgpu") {
        [Renderer::Wgpu, Renderer::Glow]
    } else {
        [Renderer::Glow, Renderer::Wgpu]
    }
}

/// What a message calls a renderer that did not start.
pub(super) fn api_name(renderer: Renderer) -> &'static str {
    match renderer {
        Renderer::Glow => "OpenGL",
        Renderer::Wgpu => "wgpu",
    }
}

/// Returns once the renderer has finished the last frame. A program cannot know more exactly when
/// that frame reaches the screen.
pub(super) fn wait_until_shown(frame: &eframe::Frame) {
    if let Some(gl) = frame.gl() {
        // SAFETY: eframe has made this context current for the frame.
        unsafe { gl.finish() }
    } else if let Some(state) = frame.wgpu_render_state() {
        // If the device cannot be waited for, the onset is still as exact as the next frame.
        let _ = state.device.poll(wgpu::PollType::Wait {
            submission_index: None,
            timeout: Some(LONGEST_WAIT_FOR_FRAME),
        });
    }
}

/// The graphics device that is in use, and the API that drives it.
pub(super) fn renderer_name(frame: &eframe::Frame) -> Option<String> {
    if let Some(state) = frame.wgpu_render_state() {
        let adapter = state.adapter.get_info();
        return Some(format!("{}, {:?}", adapter.name, adapter.backend));
    }
    Some(opengl_name(frame.gl()?))
}

pub(super) fn opengl_name(gl: &glow::Context) -> String {
    // SAFETY: eframe has made this context current, and every OpenGL has this name.
    let device = unsafe { gl.get_parameter_string(glow::RENDERER) };
    // SAFETY: the same holds for this name.
    let version = unsafe { gl.get_parameter_string(glow::VERSION) };
    format!("{device}, OpenGL {version}")
}
