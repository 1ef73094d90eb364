//! The listener for Wayland. It has a second pointer, keyboard and touch on the window's
//! connection, with a queue of their own. The compositor sends them only what it sends our window.

use std::ffi::c_void;
use std::ptr::NonNull;

use hanoi_core::session::StampSource;
use wayland_backend::client::Backend;
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_callback::{self, WlCallback};
use wayland_client::protocol::wl_keyboard::{self, KeyState, WlKeyboard};
use wayland_client::protocol::wl_pointer::{self, ButtonState, WlPointer};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::{self, Capability, WlSeat};
use wayland_client::protocol::wl_touch::{self, WlTouch};
use wayland_client::{Connection, Dispatch, EventQueue, QueueHandle, WEnum};

use super::Listener;
use super::server_time::ServerTime;
use crate::platform::Control;
use crate::platform::stamps::Reporter;

const LEFT_BUTTON: u32 = 0x110;
const RIGHT_BUTTON: u32 = 0x111;
/// The first version in which a seat and its devices can be released.
const SEAT_VERSION: u32 = 5;

pub(super) fn listen(display: NonNull<c_void>, reporter: Reporter) -> Option<Listener> {
    // SAFETY: `display` is the window's live connection, and the listener is stopped before that
    // connection closes.
    let backend = unsafe { Backend::from_foreign_display(display.as_ptr().cast()) };
    let connection = Connection::from_backend(backend);
    let (globals, queue) = registry_queue_init::<State>(&connection).ok()?;
    let handle = queue.handle();
    let versions = SEAT_VERSION..=SEAT_VERSION;
    let seat: WlSeat = globals.bind(&handle, versions, ()).ok()?;

    let listen = move || report_events(queue, &seat, reporter);
    let interrupt = move || {
        // The compositor answers with a callback event, which wakes the thread and stops it.
        connection.display().sync(&handle, ());
        let _ = connection.flush();
    };
    Listener::spawn(StampSource::Wayland, listen, interrupt)
}

fn report_events(mut queue: EventQueue<State>, seat: &WlSeat, reporter: Reporter) {
    let mut state = State {
        reporter,
        server_time: ServerTime::default(),
        pointer: None,
        keyboard: None,
        touch: None,
        is_stopped: false,
    };
    while !state.is_stopped {
        if queue.blocking_dispatch(&mut state).is_err() {
            break;
        }
    }
    state.update_devices(seat, Capability::empty(), &queue.handle());
    seat.release();
}

struct State {
    reporter: Reporter,
    server_time: ServerTime,
    pointer: Option<WlPointer>,
    keyboard: Option<WlKeyboard>,
    touch: Option<WlTouch>,
    is_stopped: bool,
}

impl State {
    fn report(&mut self, control: Control, server_ms: u32) {
        let arrival = self.reporter.now();
        let at = self.server_time.estimate(server_ms, arrival);
        self.reporter.report(control, at, StampSource::Wayland);
    }

    /// Keeps one device of each kind that is present, and releases the others.
    fn update_devices(&mut self, seat: &WlSeat, present: Capability, queue: &QueueHandle<Self>) {
        if present.contains(Capability::Pointer) {
            self.pointer
                .get_or_insert_with(|| seat.get_pointer(queue, ()));
        } else if let Some(pointer) = self.pointer.take() {
            pointer.release();
        }
        if present.contains(Capability::Keyboard) {
            self.keyboard
                .get_or_insert_with(|| seat.get_keyboard(queue, ()));
        } else if let Some(keyboard) = self.keyboard.take() {
            keyboard.release();
        }
        if present.contains(Capability::Touch) {
            self.touch.get_or_insert_with(|| seat.get_touch(queue, ()));
        } else if let Some(touch) = self.touch.take() {
            touch.release();
        }
    }
}

/// Seats that are added later are ignored.
impl Dispatch<WlRegistry, GlobalListContents> for State {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

impl Dispatch<WlCallback, ()> for State {
    fn event(
        state: &mut Self,
        _: &WlCallback,
        _: wl_callback::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        state.is_stopped = true;
    }
}

impl Dispatch<WlSeat, ()> for State {
    fn event(
        state: &mut Self,
        seat: &WlSeat,
        event: wl_seat::Event,
        _: &(),
        _: &Connection,
        queue: &QueueHandle<Self>,
    ) {
        if let wl_seat::Event::Capabilities {
            capabilities: WEnum::Value(present),
        } = event
        {
            state.update_devices(seat, present, queue);
        }
    }
}

impl Dispatch<WlPointer, ()> for State {
    fn event(
        state: &mut Self,
        _: &WlPointer,
        event: wl_pointer::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if let wl_pointer::Event::Button {
            time,
            button: LEFT_BUTTON | RIGHT_BUTTON,
            state: WEnum::Value(button_state),
            ..
        } = event
        {
            let control = match button_state {
                ButtonState::Pressed => Control::BUTTON_DOWN,
                _ => Control::BUTTON_UP,
            };
            state.report(control, time);
        }
    }
}

impl Dispatch<WlKeyboard, ()> for State {
    fn event(
        state: &mut Self,
        _: &WlKeyboard,
        event: wl_keyboard::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if let wl_keyboard::Event::Key {
            time,
            key,
            state: WEnum::Value(KeyState::Pressed),
            ..
        } = event
            && let Some(control) = Control::from_scan_code(key)
        {
            state.report(control, time);
        }
    }
}

impl Dispatch<WlTouch, ()> for State {
    fn event(
        state: &mut Self,
        _: &WlTouch,
        event: wl_touch::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        match event {
            wl_touch::Event::Down { time, .. } => state.report(Control::TOUCH_DOWN, time),
            wl_touch::Event::Up { time, .. } => state.report(Control::TOUCH_UP, time),
            _ => {}
        }
    }
}
