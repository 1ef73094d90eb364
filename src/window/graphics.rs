//! The two renderers, and what only they can tell.

use eframe::glow::{self, HasContext};
use eframe::{Renderer, wgpu};

/// OpenGL fails over some remote desktops, and wgpu with some drivers. A driver that crashes
/// outright leaves no chance to try the other, so `HANOI_RENDERER=wgpu` turns the order round.
pub(super) fn renderers_to_try() -> [(Renderer, &'static str); 2] {
    let mut order = [(Renderer::Glow, "OpenGL"), (Renderer::Wgpu, "wgpu")];
    if std::env::var("HANOI_RENDERER").is_ok_and(|name| name.trim().eq_ignore_ascii_case("wgpu")) {
        order.reverse();
    }
    order
}

/// Returns once the renderer has finished the last frame: as near to its showing as a program can know.
pub(super) fn wait_until_shown(frame: &eframe::Frame) {
    if let Some(gl) = frame.gl() {
        // SAFETY: eframe has made this context current for the frame.
        unsafe { gl.finish() }
    } else if let Some(state) = frame.wgpu_render_state() {
        // A device that cannot be waited for leaves the onset as exact as the next frame.
        let _ = state.device.poll(wgpu::PollType::Wait {
            submission_index: None,
            timeout: Some(std::time::Duration::from_secs(1)),
        });
    }
}

pub(super) fn renderer_name(frame: &eframe::Frame) -> Option<String> {
    if let Some(adapter) = frame
        .wgpu_render_state()
        .map(|state| state.adapter.get_info())
    {
        return Some(format!("{}, {:?}", adapter.name, adapter.backend));
    }
    // SAFETY: as above, and both are names that every OpenGL has.
    let [name, version] = [glow::RENDERER, glow::VERSION]
        .map(|which| Some(unsafe { frame.gl()?.get_parameter_string(which) }));
    Some(format!("{}, OpenGL {}", name?, version?))
}
