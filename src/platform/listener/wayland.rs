//! Wayland: a second pointer, keyboard and touch on the window's connection, with a queue of their
//! own. The compositor sends them only what it sends to our window.

use std::ffi::c_void;
use std::ptr::NonNull;

use wayland_backend::client::Backend;
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_callback::WlCallback;
use wayland_client::protocol::wl_keyboard::{self, KeyState, WlKeyboard};
use wayland_client::protocol::wl_pointer::{self, ButtonState, WlPointer};
use wayland_client::protocol::wl_registry::WlRegistry;
use wayland_client::protocol::wl_seat::{self, Capability, WlSeat};
use wayland_client::protocol::wl_touch::{self, WlTouch};
use wayland_client::{Connection, Dispatch, Proxy, QueueHandle, WEnum};

use super::Listener;
use super::server_time::ServerTime;
use crate::platform::stamps::{Control, Reporter};
use hanoi_core::session::StampSource;

const LEFT_AND_RIGHT_BUTTONS: [u32; 2] = [0x110, 0x111];
/// The first in which a seat and its devices can be given back.
const SEAT_VERSION: u32 = 5;

struct State {
    reporter: Reporter,
    server_time: ServerTime,
    pointer: Option<WlPointer>,
    keyboard: Option<WlKeyboard>,
    touch: Option<WlTouch>,
    stopped: bool,
}

pub(super) fn listen(display: NonNull<c_void>, reporter: Reporter) -> Option<Listener> {
    // SAFETY: this is the window's live connection, and the listener is stopped before it closes.
    let connection =
        Connection::from_backend(unsafe { Backend::from_foreign_display(display.as_ptr().cast()) });
    let (globals, mut queue) = registry_queue_init::<State>(&connection).ok()?;
    let handle = queue.handle();
    let seat: WlSeat = globals
        .bind(&handle, SEAT_VERSION..=SEAT_VERSION, ())
        .ok()?;
    let listen = move || {
        let mut state = State {
            reporter,
            server_time: ServerTime::default(),
            pointer: None,
            keyboard: None,
            touch: None,
            stopped: false,
        };
        while !state.stopped && queue.blocking_dispatch(&mut state).is_ok() {}
        state.follow(&seat, Capability::empty(), &queue.handle());
        seat.release();
    };
    Listener::spawn(StampSource::Wayland, listen, move || {
        // The answer to this is the signal to stop.
        connection.display().sync(&handle, ());
        let _ = connection.flush();
    })
}

impl State {
    fn report(&mut self, control: Control, server_ms: u32) {
        let at = self
            .server_time
            .best_guess(server_ms, self.reporter.clock.now());
        self.reporter.report(control, at);
    }

    /// Keeps one of each device that the seat has, and none that it lacks.
    fn follow(&mut self, seat: &WlSeat, has: Capability, queue: &QueueHandle<Self>) {
        fn keep<D>(device: &mut Option<D>, wanted: bool, get: impl FnOnce() -> D, release: fn(&D)) {
            if wanted {
                device.get_or_insert_with(get);
            } else if let Some(device) = device.take() {
                release(&device);
            }
        }
        keep(
            &mut self.pointer,
            has.contains(Capability::Pointer),
            || seat.get_pointer(queue, ()),
            WlPointer::release,
        );
        keep(
            &mut self.keyboard,
            has.contains(Capability::Keyboard),
            || seat.get_keyboard(queue, ()),
            WlKeyboard::release,
        );
        keep(
            &mut self.touch,
            has.contains(Capability::Touch),
            || seat.get_touch(queue, ()),
            WlTouch::release,
        );
    }
}

/// Implements `Dispatch` for one kind of object, from the events that matter.
macro_rules! on_event {
    ($object:ty, $data:ty, |$state:pat_param, $proxy:pat_param, $queue:pat_param| $($event:pat $(if $guard:expr)? => $action:expr),*) => {
        impl Dispatch<$object, $data> for State {
            fn event($state: &mut Self, $proxy: &$object, event: <$object as Proxy>::Event, _: &$data, _: &Connection, $queue: &QueueHandle<Self>) {
                #[allow(clippy::match_single_binding, clippy::single_match, unreachable_patterns)]
                match event {
                    $($event $(if $guard)? => $action,)*
                    _ => {}
                }
            }
        }
    };
}

on_event!(WlRegistry, GlobalListContents, |_, _, _|);
on_event!(WlCallback, (), |state, _, _| _ => state.stopped = true);
on_event!(WlSeat, (), |state, seat, queue|
    wl_seat::Event::Capabilities { capabilities: WEnum::Value(has) } => state.follow(seat, has, queue));
on_event!(WlPointer, (), |state, _, _|
    wl_pointer::Event::Button { time, button, state: WEnum::Value(now), .. } if LEFT_AND_RIGHT_BUTTONS.contains(&button) =>
        state.report(Control::Button { down: now == ButtonState::Pressed }, time));
on_event!(WlKeyboard, (), |state, _, _|
    wl_keyboard::Event::Key { time, key, state: WEnum::Value(KeyState::Pressed), .. } =>
        Control::from_scan_code(key).into_iter().for_each(|control| state.report(control, time)));
on_event!(WlTouch, (), |state, _, _|
    wl_touch::Event::Down { time, .. } => state.report(Control::Touch { down: true }, time),
    wl_touch::Event::Up { time, .. } => state.report(Control::Touch { down: false }, time));
