//! The listener for X11. It reads XInput 2 raw events, on a connection of its own.

use std::net::Shutdown;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use hanoi_core::micros::Micros;
use hanoi_core::session::StampSource;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{
    ConnectionExt, Device, EventMask, KeyEventFlags, PointerEventFlags, RawButtonPressEvent,
    RawKeyPressEvent, XIEventMask,
};
use x11rb::rust_connection::{PollMode, RustConnection, Stream};

use super::Listener;
use super::server_time::ServerTime;
use crate::platform::Control;
use crate::platform::stamps::Reporter;

/// From version 2.1, raw events come even while a window has grabbed the pointer, as in a drag.
/// Version 2.2 adds touch.
const XINPUT_VERSION: [u16; 2] = [2, 2];
/// An X key code is the scan code plus this.
const KEY_CODE_OFFSET: u32 = 8;
const LEFT_BUTTON: u32 = 1;
const RIGHT_BUTTON: u32 = 3;

pub(super) fn listen(reporter: Reporter) -> Option<Listener> {
    let (connection, screen) = RustConnection::connect(None).ok()?;
    require_xinput(&connection)?;
    select_raw_events(&connection, screen)?;

    // Shutting down a copy of the socket ends the thread's wait for the next event.
    let socket = connection.stream().as_fd().try_clone_to_owned().ok()?;
    let socket = UnixStream::from(socket);
    let interrupt = move || {
        let _ = socket.shutdown(Shutdown::Both);
    };
    let listen = move || report_events(&connection, &reporter);
    Listener::spawn(StampSource::XInput, listen, interrupt)
}

fn require_xinput(connection: &RustConnection) -> Option<()> {
    let [major, minor] = XINPUT_VERSION;
    let request = connection.xinput_xi_query_version(major, minor).ok()?;
    let offered = request.reply().ok()?;
    if [offered.major_version, offered.minor_version] < XINPUT_VERSION {
        return None;
    }
    Some(())
}

fn select_raw_events(connection: &RustConnection, screen: usize) -> Option<()> {
    let buttons = XIEventMask::RAW_BUTTON_PRESS | XIEventMask::RAW_BUTTON_RELEASE;
    // Updates are not used, but the three touch events can only be selected together.
    let touches =
        XIEventMask::RAW_TOUCH_BEGIN | XIEventMask::RAW_TOUCH_UPDATE | XIEventMask::RAW_TOUCH_END;
    let masks = [EventMask {
        deviceid: Device::ALL_MASTER.into(),
        mask: vec![XIEventMask::RAW_KEY_PRESS | buttons | touches],
    }];
    let root = connection.setup().roots.get(screen)?.root;
    let request = connection.xinput_xi_select_events(root, &masks).ok()?;
    request.check().ok()
}

/// Returns once the connection has ended.
fn report_events(connection: &RustConnection, reporter: &Reporter) {
    let mut server_time = ServerTime::default();
    while let Some(arrival) = next_arrival(connection, reporter) {
        let Ok(event) = connection.parse_event(&arrival.bytes) else {
            continue;
        };
        let (control, server_ms) = match &event {
            Event::XinputRawKeyPress(key) => match pressed_key(key) {
                Some(control) => (control, key.time),
                None => continue,
            },
            Event::XinputRawButtonPress(button) if is_mouse_button(button) => {
                (Control::BUTTON_DOWN, button.time)
            }
            Event::XinputRawButtonRelease(button) if is_mouse_button(button) => {
                (Control::BUTTON_UP, button.time)
            }
            Event::XinputRawTouchBegin(touch) => (Control::TOUCH_DOWN, touch.time),
            Event::XinputRawTouchEnd(touch) => (Control::TOUCH_UP, touch.time),
            _ => continue,
        };
        let at = server_time.estimate(server_ms, arrival.at);
        reporter.report(control, at, StampSource::XInput);
    }
}

struct Arrival {
    bytes: Vec<u8>,
    at: Micros,
}

/// Reads the clock as soon as the thread wakes, so that reading the socket is not in the time.
fn next_arrival(connection: &RustConnection, reporter: &Reporter) -> Option<Arrival> {
    let mut woke_at = None;
    loop {
        if let Some(bytes) = connection.poll_for_raw_event().ok()? {
            // Only the event that woke the thread is known to have been there by then.
            let at = woke_at.unwrap_or_else(|| reporter.now());
            return Some(Arrival { bytes, at });
        }
        connection.stream().poll(PollMode::Readable).ok()?;
        woke_at = Some(reporter.now());
    }
}

fn pressed_key(event: &RawKeyPressEvent) -> Option<Control> {
    if event.flags.contains(KeyEventFlags::KEY_REPEAT) {
        return None;
    }
    let scan_code = event.detail.checked_sub(KEY_CODE_OFFSET)?;
    Control::from_scan_code(scan_code)
}

/// X also makes up button events for each touch, which must not be noted twice.
fn is_mouse_button(event: &RawButtonPressEvent) -> bool {
    let is_emulated = event.flags.contains(PointerEventFlags::POINTER_EMULATED);
    matches!(event.detail, LEFT_BUTTON | RIGHT_BUTTON) && !is_emulated
}
