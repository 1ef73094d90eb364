//! Windows: Raw Input from the mouse and keyboard, sent to a hidden window on a thread of our own.
//! Touch does not come this way, and takes its frame's time.

use std::collections::HashSet;
use std::ptr::{null, null_mut};
use std::sync::mpsc;

use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::System::Threading::{
    GetCurrentThread, GetCurrentThreadId, SetThreadPriority, THREAD_PRIORITY_TIME_CRITICAL,
};
use windows_sys::Win32::UI::Input::{
    GetRawInputData, RAWINPUT, RAWINPUTDEVICE, RAWINPUTHEADER, RID_INPUT, RIDEV_INPUTSINK,
    RIDEV_REMOVE, RIM_TYPEKEYBOARD, RIM_TYPEMOUSE, RegisterRawInputDevices,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DestroyWindow, DispatchMessageW, GetMessageW, HWND_MESSAGE, MSG,
    PostThreadMessageW, RI_KEY_BREAK, RI_KEY_E0, RI_MOUSE_LEFT_BUTTON_DOWN,
    RI_MOUSE_LEFT_BUTTON_UP, RI_MOUSE_RIGHT_BUTTON_DOWN, RI_MOUSE_RIGHT_BUTTON_UP, WM_INPUT,
    WM_QUIT,
};

use super::Listener;
use crate::platform::stamps::{Control, Reporter};
use hanoi_core::session::StampSource;

const GENERIC_DESKTOP: u16 = 1;
const MOUSE_AND_KEYBOARD: [u16; 2] = [2, 6];

pub(super) fn listen(reporter: Reporter) -> Option<Listener> {
    let (started, start) = mpsc::channel();
    let thread = std::thread::Builder::new()
        .name("input times".into())
        .spawn(move || {
            // SAFETY: the class is the system's own, the pointers are null or static, and the window
            // is used and destroyed on this thread alone.
            unsafe {
                let window = CreateWindowExW(
                    0,
                    windows_sys::w!("STATIC"),
                    null(),
                    0,
                    0,
                    0,
                    0,
                    0,
                    HWND_MESSAGE,
                    null_mut(),
                    null_mut(),
                    null(),
                );
                if !window.is_null()
                    && register(window, RIDEV_INPUTSINK)
                    && started.send(GetCurrentThreadId()).is_ok()
                {
                    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_TIME_CRITICAL);
                    pump(&reporter);
                    register(null_mut(), RIDEV_REMOVE);
                }
                DestroyWindow(window);
            }
        });
    let (thread, thread_id) = (thread.ok()?, start.recv().ok()?);
    Some(Listener::new(StampSource::RawInput, move || {
        // SAFETY: it takes no pointer.
        if unsafe { PostThreadMessageW(thread_id, WM_QUIT, 0, 0) } != 0 {
            let _ = thread.join();
        }
    }))
}

/// A program has one receiver of raw input. This takes the place of winit's, which we do not use.
fn register(window: HWND, flags: u32) -> bool {
    let devices = MOUSE_AND_KEYBOARD.map(|usage| RAWINPUTDEVICE {
        usUsagePage: GENERIC_DESKTOP,
        usUsage: usage,
        dwFlags: flags,
        hwndTarget: window,
    });
    // SAFETY: the count and the size are those of the array.
    unsafe {
        RegisterRawInputDevices(
            devices.as_ptr(),
            devices.len() as u32,
            size_of::<RAWINPUTDEVICE>() as u32,
        ) != 0
    }
}

fn pump(reporter: &Reporter) {
    let (mut message, mut held_keys) = (MSG::default(), HashSet::new());
    // SAFETY: `message` is a whole MSG, here and below.
    while unsafe { GetMessageW(&mut message, null_mut(), 0, 0) } > 0 {
        let at = reporter.clock.now();
        if message.message == WM_INPUT {
            controls(&message, &mut held_keys)
                .into_iter()
                .for_each(|control| reporter.report(control, at));
        }
        unsafe { DispatchMessageW(&message) };
    }
}

fn controls(message: &MSG, held_keys: &mut HashSet<u16>) -> Vec<Control> {
    let (mut input, mut size) = (RAWINPUT::default(), size_of::<RAWINPUT>() as u32);
    // SAFETY: the size is the buffer's, and each arm reads the member that the header names.
    unsafe {
        let read = GetRawInputData(
            message.lParam as _,
            RID_INPUT,
            (&raw mut input).cast(),
            &mut size,
            size_of::<RAWINPUTHEADER>() as u32,
        );
        match input.header.dwType {
            _ if read == u32::MAX => Vec::new(),
            RIM_TYPEMOUSE => {
                let flags = u32::from(input.data.mouse.Anonymous.Anonymous.usButtonFlags);
                let changes = [
                    (RI_MOUSE_LEFT_BUTTON_DOWN, true),
                    (RI_MOUSE_LEFT_BUTTON_UP, false),
                    (RI_MOUSE_RIGHT_BUTTON_DOWN, true),
                    (RI_MOUSE_RIGHT_BUTTON_UP, false),
                ];
                changes
                    .into_iter()
                    .filter(|(flag, _)| flags & flag != 0)
                    .map(|(_, down)| Control::Button { down })
                    .collect()
            }
            RIM_TYPEKEYBOARD => key(
                input.data.keyboard.MakeCode,
                input.data.keyboard.Flags.into(),
                held_keys,
            )
            .into_iter()
            .collect(),
            _ => Vec::new(),
        }
    }
}

/// Raw Input repeats a held key, so only its first press is reported.
fn key(code: u16, flags: u32, held_keys: &mut HashSet<u16>) -> Option<Control> {
    let control = Control::from_scan_code(code.into()).filter(|_| flags & RI_KEY_E0 == 0)?;
    let is_press = flags & RI_KEY_BREAK == 0;
    if !is_press {
        held_keys.remove(&code);
    }
    (is_press && held_keys.insert(code)).then_some(control)
}
