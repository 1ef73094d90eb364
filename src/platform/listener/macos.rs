//! The times of input on macOS, which dates each event as it comes from the device.
//!
//! A monitor sees each event just before the window does, on the window's own thread. It is shown
//! only this program's events, and so needs no permission.

use std::ptr::NonNull;

use block2::RcBlock;
use hanoi_core::micros::Micros;
use hanoi_core::session::StampSource;
use objc2_app_kit::{NSEvent, NSEventMask, NSEventType};
use objc2_foundation::NSProcessInfo;

use super::Listener;
use crate::platform::Control;
use crate::platform::stamps::Reporter;

pub(super) fn listen(reporter: Reporter) -> Option<Listener> {
    let kinds = NSEventMask::KeyDown
        | NSEventMask::LeftMouseDown
        | NSEventMask::LeftMouseUp
        | NSEventMask::RightMouseDown
        | NSEventMask::RightMouseUp;
    let handler = RcBlock::new(move |event: NonNull<NSEvent>| {
        // SAFETY: AppKit keeps the event alive for the length of the call.
        report(&reporter, unsafe { event.as_ref() });
        event.as_ptr()
    });
    // SAFETY: the handler returns the valid event that it was given.
    let monitor =
        unsafe { NSEvent::addLocalMonitorForEventsMatchingMask_handler(kinds, &handler) }?;
    Some(Listener::new(StampSource::AppKit, move || {
        // SAFETY: this is the monitor from above, and it is removed only once.
        unsafe { NSEvent::removeMonitor(&monitor) };
    }))
}

fn report(reporter: &Reporter, event: &NSEvent) {
    let control = match event.r#type() {
        NSEventType::LeftMouseDown | NSEventType::RightMouseDown => Some(Control::BUTTON_DOWN),
        NSEventType::LeftMouseUp | NSEventType::RightMouseUp => Some(Control::BUTTON_UP),
        NSEventType::KeyDown if !event.isARepeat() => {
            Control::from_scan_code(event.keyCode().into())
        }
        _ => None,
    };
    if let Some(control) = control {
        // Both count the seconds for which the computer has been awake.
        let age_s = NSProcessInfo::processInfo().systemUptime() - event.timestamp();
        reporter.report_dated(control, Micros::from_s(age_s), StampSource::AppKit);
    }
}
