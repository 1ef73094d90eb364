//! X11: XInput 2 raw events, on a connection of our own.

use std::net::Shutdown;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{
    ConnectionExt, Device, EventMask, KeyEventFlags, PointerEventFlags, RawButtonPressEvent,
    XIEventMask,
};

use super::Listener;
use super::server_time::ServerTime;
use crate::platform::stamps::{Control, Reporter};
use hanoi_core::session::StampSource;

/// X numbers keys from 8 above the kernel's numbers.
const KEY_CODE_OFFSET: u32 = 8;

pub(super) fn listen(reporter: Reporter) -> Option<Listener> {
    let (connection, screen) = x11rb::connect(None).ok()?;
    // From 2.1 raw events come even while a window has the pointer grabbed, as in a drag; 2.2 adds touch.
    let version = connection
        .xinput_xi_query_version(2, 2)
        .ok()?
        .reply()
        .ok()?;
    if (version.major_version, version.minor_version) < (2, 2) {
        return None;
    }
    let touches =
        XIEventMask::RAW_TOUCH_BEGIN | XIEventMask::RAW_TOUCH_UPDATE | XIEventMask::RAW_TOUCH_END;
    let mask = vec![
        XIEventMask::RAW_KEY_PRESS
            | XIEventMask::RAW_BUTTON_PRESS
            | XIEventMask::RAW_BUTTON_RELEASE
            | touches,
    ];
    let root = connection.setup().roots.get(screen)?.root;
    connection
        .xinput_xi_select_events(
            root,
            &[EventMask {
                deviceid: Device::ALL_MASTER.into(),
                mask,
            }],
        )
        .ok()?
        .check()
        .ok()?;

    let socket = UnixStream::from(connection.stream().as_fd().try_clone_to_owned().ok()?);
    let listen = move || {
        let mut server_time = ServerTime::default();
        while let Ok(event) = connection.wait_for_event() {
            let arrival = reporter.clock.now();
            if let Some((control, server_ms)) = control(&event) {
                reporter.report(control, server_time.best_guess(server_ms, arrival));
            }
        }
    };
    Listener::spawn(StampSource::XInput, listen, move || {
        drop(socket.shutdown(Shutdown::Both))
    })
}

fn control(event: &Event) -> Option<(Control, u32)> {
    let button = |raw: &RawButtonPressEvent, down| {
        let is_real =
            matches!(raw.detail, 1 | 3) && !raw.flags.contains(PointerEventFlags::POINTER_EMULATED);
        is_real.then_some((Control::Button { down }, raw.time))
    };
    match event {
        Event::XinputRawKeyPress(raw) if !raw.flags.contains(KeyEventFlags::KEY_REPEAT) => Some((
            Control::from_scan_code(raw.detail.checked_sub(KEY_CODE_OFFSET)?)?,
            raw.time,
        )),
        Event::XinputRawButtonPress(raw) => button(raw, true),
        Event::XinputRawButtonRelease(raw) => button(raw, false),
        Event::XinputRawTouchBegin(raw) => Some((Control::Touch { down: true }, raw.time)),
        Event::XinputRawTouchEnd(raw) => Some((Control::Touch { down: false }, raw.time)),
        _ => None,
    }
}
