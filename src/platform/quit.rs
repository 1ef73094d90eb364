//! Quit on macOS: Cmd+Q, the menu, the Dock, and logging out.
//!
//! Each would end the process at once, without asking the window. winit 0.30 has no setting for
//! this, so its delegate is given the method through which macOS asks first.

use std::cell::RefCell;

use objc2::runtime::{AnyObject, Imp, Sel};
use objc2::{MainThreadMarker, ffi, sel};
use objc2_app_kit::{NSApplication, NSApplicationTerminateReply};

type ShouldTerminate =
    extern "C-unwind" fn(*mut AnyObject, Sel, *mut AnyObject) -> NSApplicationTerminateReply;

thread_local! {
    static ON_QUIT: RefCell<Option<Box<dyn Fn()>>> = const { RefCell::new(None) };
}

/// Makes Quit call `on_quit`, and do nothing else. Call it on the thread of an open window.
pub(crate) fn replace_quit(on_quit: impl Fn() + 'static) {
    let Some(main_thread) = MainThreadMarker::new() else {
        return;
    };
    let application = NSApplication::sharedApplication(main_thread);
    let Some(delegate) = application.delegate() else {
        return;
    };
    ON_QUIT.set(Some(Box::new(on_quit)));

    let object: &AnyObject = delegate.as_ref();
    let class = std::ptr::from_ref(object.class()).cast_mut();
    let name = sel!(applicationShouldTerminate:);
    // It returns an unsigned number, and takes the receiver, the method's name and an object.
    let signature = c"Q@:@";
    // SAFETY: the function has that signature, which is the one that AppKit calls it with. If the
    // method was added for an earlier window, the call changes nothing.
    unsafe {
        let method = std::mem::transmute::<ShouldTerminate, Imp>(should_terminate);
        ffi::class_addMethod(class, name, method, signature.as_ptr());
    }
    // AppKit may note a delegate's methods at the time when it is set.
    application.setDelegate(None);
    application.setDelegate(Some(&delegate));
}

extern "C-unwind" fn should_terminate(
    _delegate: *mut AnyObject,
    _name: Sel,
    _application: *mut AnyObject,
) -> NSApplicationTerminateReply {
    ON_QUIT.with_borrow(|on_quit| {
        if let Some(on_quit) = on_quit {
            on_quit();
        }
    });
    NSApplicationTerminateReply::TerminateCancel
}
