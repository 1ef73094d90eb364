//! The listener for Windows. Raw Input from the mouse and keyboard is sent to a hidden window on
//! the listener's thread. Touch does not come this way, so `windows_touch` notes it.

use std::collections::HashSet;
use std::ptr::{null, null_mut};
use std::sync::mpsc::{self, Sender};

use hanoi_core::micros::Micros;
use hanoi_core::session::StampSource;
use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::System::Threading::{
    GetCurrentThread, GetCurrentThreadId, SetThreadPriority, THREAD_PRIORITY_TIME_CRITICAL,
};
use windows_sys::Win32::UI::Input::{
    GetRawInputData, RAWINPUT, RAWINPUTDEVICE, RAWINPUTHEADER, RAWKEYBOARD, RID_INPUT,
    RIDEV_INPUTSINK, RIDEV_REMOVE, RIM_TYPEKEYBOARD, RIM_TYPEMOUSE, RegisterRawInputDevices,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DestroyWindow, DispatchMessageW, GetMessageW, HWND_MESSAGE, MSG,
    PostThreadMessageW, RI_KEY_BREAK, RI_KEY_E0, RI_MOUSE_LEFT_BUTTON_DOWN,
    RI_MOUSE_LEFT_BUTTON_UP, RI_MOUSE_RIGHT_BUTTON_DOWN, RI_MOUSE_RIGHT_BUTTON_UP, WM_INPUT,
    WM_QUIT,
};

use super::windows_touch::TouchHook;
use super::{Listener, THREAD_NAME};
use crate::platform::Control;
use crate::platform::stamps::Reporter;

// The numbers by which the USB HID standard names kinds of device.
const GENERIC_DESKTOP_PAGE: u16 = 1;
const MOUSE_USAGE: u16 = 2;
const KEYBOARD_USAGE: u16 = 6;

/// Each flag of a mouse message, with what it reports. One message may have several.
const BUTTON_FLAGS: [(u32, Control); 4] = [
    (RI_MOUSE_LEFT_BUTTON_DOWN, Control::BUTTON_DOWN),
    (RI_MOUSE_LEFT_BUTTON_UP, Control::BUTTON_UP),
    (RI_MOUSE_RIGHT_BUTTON_DOWN, Control::BUTTON_DOWN),
    (RI_MOUSE_RIGHT_BUTTON_UP, Control::BUTTON_UP),
];

pub(super) fn listen(reporter: Reporter) -> Option<Listener> {
    let touch_hook = TouchHook::install(reporter.clone());
    let (id_sender, id_receiver) = mpsc::channel();
    let builder = std::thread::Builder::new().name(THREAD_NAME.into());
    let thread = builder.spawn(move || run(&reporter, &id_sender)).ok()?;
    // If the thread cannot listen, it ends without sending its id.
    let thread_id = id_receiver.recv().ok()?;
    Some(Listener::new(StampSource::RawInput, move || {
        drop(touch_hook);
        // SAFETY: the call takes no pointers.
        let is_posted = unsafe { PostThreadMessageW(thread_id, WM_QUIT, 0, 0) } != 0;
        if is_posted {
            let _ = thread.join();
        }
    }))
}

fn run(reporter: &Reporter, id_sender: &Sender<u32>) {
    let window = create_hidden_window();
    if window.is_null() {
        return;
    }
    // SAFETY: the call takes no arguments.
    let thread_id = unsafe { GetCurrentThreadId() };
    if register_devices(window, RIDEV_INPUTSINK) && id_sender.send(thread_id).is_ok() {
        // SAFETY: GetCurrentThread returns a handle that is always valid on this thread.
        unsafe { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_TIME_CRITICAL) };
        report_until_quit(reporter);
        register_devices(null_mut(), RIDEV_REMOVE);
    }
    // SAFETY: this thread created the window, and does not use it again.
    unsafe { DestroyWindow(window) };
}

/// A window that only receives messages. It is null if it cannot be created.
fn create_hidden_window() -> HWND {
    // SAFETY: the class name is a static string that ends in a zero, and names a system class.
    // Each of the null pointers is an optional argument.
    unsafe {
        CreateWindowExW(
            0,                         // extended style
            windows_sys::w!("STATIC"), // class
            null(),                    // title
            0,                         // style
            0,                         // x
            0,                         // y
            0,                         // width
            0,                         // height
            HWND_MESSAGE,              // parent
            null_mut(),                // menu
            null_mut(),                // module
            null(),                    // creation data
        )
    }
}

/// Returns whether it worked. A program has only one receiver of raw input, so this takes the place
/// of winit's, which we do not use.
fn register_devices(window: HWND, flags: u32) -> bool {
    let devices = [MOUSE_USAGE, KEYBOARD_USAGE].map(|usage| RAWINPUTDEVICE {
        usUsagePage: GENERIC_DESKTOP_PAGE,
        usUsage: usage,
        dwFlags: flags,
        hwndTarget: window,
    });
    let count = devices.len() as u32;
    let element_bytes = size_of::<RAWINPUTDEVICE>() as u32;
    // SAFETY: the pointer is to an array of `count` elements of `element_bytes` each.
    unsafe { RegisterRawInputDevices(devices.as_ptr(), count, element_bytes) != 0 }
}

fn report_until_quit(reporter: &Reporter) {
    let mut message = MSG::default();
    let mut held_keys = HashSet::new();
    // SAFETY: the pointer is to a local MSG. A null window means all of this thread's messages.
    while unsafe { GetMessageW(&mut message, null_mut(), 0, 0) } > 0 {
        let arrival = reporter.now();
        if message.message == WM_INPUT
            && let Some(input) = read_raw_input(&message)
        {
            report_input(reporter, &input, arrival, &mut held_keys);
        }
        // SAFETY: GetMessageW has just filled in `message`.
        unsafe { DispatchMessageW(&message) };
    }
}

/// `message` must be a WM_INPUT that has not yet been dispatched.
fn read_raw_input(message: &MSG) -> Option<RAWINPUT> {
    const FAILED: u32 = u32::MAX;
    let mut input = RAWINPUT::default();
    let mut buffer_bytes = size_of::<RAWINPUT>() as u32;
    let header_bytes = size_of::<RAWINPUTHEADER>() as u32;
    // SAFETY: the lParam of a WM_INPUT is its input's handle, and `buffer_bytes` is the size of
    // `input`, so the call writes no further.
    let bytes_read = unsafe {
        GetRawInputData(
            message.lParam as _,
            RID_INPUT,
            (&raw mut input).cast(),
            &mut buffer_bytes,
            header_bytes,
        )
    };
    if bytes_read == FAILED {
        return None;
    }
    Some(input)
}

fn report_input(reporter: &Reporter, input: &RAWINPUT, at: Micros, held_keys: &mut HashSet<u16>) {
    match input.header.dwType {
        RIM_TYPEMOUSE => {
            // SAFETY: the header says that the union holds mouse data, whose fields are integers.
            let flags = unsafe { input.data.mouse.Anonymous.Anonymous.usButtonFlags };
            for (flag, control) in BUTTON_FLAGS {
                if u32::from(flags) & flag != 0 {
                    reporter.report(control, at, StampSource::RawInput);
                }
            }
        }
        RIM_TYPEKEYBOARD => {
            // SAFETY: the header says that the union holds keyboard data.
            let key = unsafe { &input.data.keyboard };
            if let Some(control) = newly_pressed_key(key, held_keys) {
                reporter.report(control, at, StampSource::RawInput);
            }
        }
        _ => {}
    }
}

/// Raw Input repeats a key that is held, so only its first press counts.
fn newly_pressed_key(key: &RAWKEYBOARD, held_keys: &mut HashSet<u16>) -> Option<Control> {
    let flags = u32::from(key.Flags);
    // The arrow keys and their neighbours have the keypad's scan codes, with this flag.
    let is_extended = flags & RI_KEY_E0 != 0;
    if is_extended {
        return None;
    }
    let control = Control::from_scan_code(key.MakeCode.into())?;
    let is_release = flags & RI_KEY_BREAK != 0;
    if is_release {
        held_keys.remove(&key.MakeCode);
        return None;
    }
    let is_first_press = held_keys.insert(key.MakeCode);
    if is_first_press { Some(control) } else { None }
}
