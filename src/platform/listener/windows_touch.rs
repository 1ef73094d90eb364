//! The times of touches and pens on Windows, which dates each one as it comes from the device.
//!
//! A hook sees each message just before the window does, on the window's own thread.

use std::cell::RefCell;
use std::ptr::null_mut;

use hanoi_core::micros::Micros;
use hanoi_core::session::StampSource;
use windows_sys::Win32::Foundation::{LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::System::Performance::{QueryPerformanceCounter, QueryPerformanceFrequency};
use windows_sys::Win32::System::Threading::GetCurrentThreadId;
use windows_sys::Win32::UI::Input::Pointer::{
    GetPointerFrameInfo, POINTER_FLAG_DOWN, POINTER_FLAG_UP, POINTER_INFO,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CallNextHookEx, HC_ACTION, HHOOK, MSG, PM_REMOVE, SetWindowsHookExW, UnhookWindowsHookEx,
    WH_GETMESSAGE, WM_POINTERDOWN, WM_POINTERUP, WM_POINTERUPDATE,
};

use crate::platform::Control;
use crate::platform::stamps::Reporter;

thread_local! {
    static REPORTER: RefCell<Option<Reporter>> = const { RefCell::new(None) };
}

pub(super) struct TouchHook(HHOOK);

impl TouchHook {
    /// Call it on the window's thread.
    pub(super) fn install(reporter: Reporter) -> Option<Self> {
        REPORTER.set(Some(reporter));
        // SAFETY: the hook is for this thread alone, so it needs no module, and `on_message` has the
        // signature that Windows expects.
        let hook = unsafe {
            SetWindowsHookExW(
                WH_GETMESSAGE,
                Some(on_message),
                null_mut(),
                GetCurrentThreadId(),
            )
        };
        (!hook.is_null()).then(|| Self(hook))
    }
}

impl Drop for TouchHook {
    fn drop(&mut self) {
        // SAFETY: the handle is that of a hook that has not been removed.
        unsafe { UnhookWindowsHookEx(self.0) };
    }
}

unsafe extern "system" fn on_message(code: i32, removal: WPARAM, message: LPARAM) -> LRESULT {
    // A message that is only looked at comes again when it is taken.
    if code == HC_ACTION as i32 && removal as u32 & PM_REMOVE != 0 {
        // SAFETY: for this kind of hook and code, the last argument points to the message.
        let message = unsafe { &*(message as *const MSG) };
        if matches!(
            message.message,
            WM_POINTERDOWN | WM_POINTERUPDATE | WM_POINTERUP
        ) {
            let pointer_id = u32::from(message.wParam as u16);
            REPORTER.with_borrow(|reporter| {
                if let Some(reporter) = reporter {
                    report_contacts(reporter, pointer_id);
                }
            });
        }
    }
    // SAFETY: the arguments are passed on as they came.
    unsafe { CallNextHookEx(null_mut(), code, removal, message) }
}

/// winit takes all of a frame's contacts from its first message, and has Windows skip the rest.
fn report_contacts(reporter: &Reporter, pointer_id: u32) {
    for contact in contacts_in_frame_of(pointer_id) {
        let is_down = contact.pointerFlags & POINTER_FLAG_DOWN != 0;
        let is_up = contact.pointerFlags & POINTER_FLAG_UP != 0;
        if (is_down || is_up)
            && let Some(age) = age_of(contact.PerformanceCount)
        {
            reporter.report_dated(Control::Touch { is_down }, age, StampSource::Pointer);
        }
    }
}

fn contacts_in_frame_of(pointer_id: u32) -> Vec<POINTER_INFO> {
    let mut count = 0;
    // SAFETY: without a buffer, the call writes only the count.
    unsafe { GetPointerFrameInfo(pointer_id, &mut count, null_mut()) };
    let mut contacts = vec![POINTER_INFO::default(); count as usize];
    // SAFETY: the buffer has `count` elements.
    if count == 0
        || unsafe { GetPointerFrameInfo(pointer_id, &mut count, contacts.as_mut_ptr()) } == 0
    {
        return Vec::new();
    }
    contacts
}

/// The time since the performance counter had this value. A contact without a date has 0.
fn age_of(count: u64) -> Option<Micros> {
    let mut now = 0;
    let mut counts_per_s = 0;
    // SAFETY: each pointer is to a local integer.
    let is_read = unsafe {
        QueryPerformanceCounter(&mut now) != 0 && QueryPerformanceFrequency(&mut counts_per_s) != 0
    };
    let elapsed = now.wrapping_sub_unsigned(count);
    (is_read && count != 0).then(|| Micros::from_s(elapsed as f64 / counts_per_s as f64))
}
