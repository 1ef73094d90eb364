//! This process's signals, pipes and console. Each function does nothing on a system that does not
//! need it.

use std::sync::atomic::{AtomicBool, Ordering};

static HAS_CLOSED_CONSOLE: AtomicBool = AtomicBool::new(false);

/// Makes a write beyond the limit on file size fail with an error. By default it would kill the
/// program. Call this before any thread is started.
pub(crate) fn ignore_file_size_signal() {
    // SAFETY: SIG_IGN installs no handler, so none of our code runs on a signal.
    #[cfg(unix)]
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

/// Without a graphics card, Mesa draws on every core at once, and a press then waits for its turn to
/// be timed. This leaves one core free. Call it before any thread is started.
pub(crate) fn keep_a_core_free_of_drawing() {
    const DRAWING_THREADS: &str = "LP_NUM_THREADS";
    if std::env::var_os(DRAWING_THREADS).is_some() {
        return;
    }
    let thread_count = match std::thread::available_parallelism().map_or(1, usize::from) {
        // The window's own thread then draws.
        ..=2 => 0,
        core_count => core_count - 1,
    };
    // SAFETY: there is no other thread yet that could be reading the environment.
    unsafe { std::env::set_var(DRAWING_THREADS, thread_count.to_string()) };
}

/// If standard output is a pipe, enlarges its buffer, so that the reader is woken less often.
pub(crate) fn widen_stdout_pipe() {
    #[cfg(target_os = "linux")]
    {
        const PIPE_BYTES: libc::c_int = 1 << 20;
        // SAFETY: F_SETPIPE_SZ takes an integer, not a pointer. On anything but a pipe it only
        // returns an error.
        unsafe { libc::fcntl(libc::STDOUT_FILENO, libc::F_SETPIPE_SZ, PIPE_BYTES) };
    }
}

/// Closes the console window that Windows opens when the program is started by a double click.
/// Its close button would kill a session. A console that is shared with a shell is kept.
pub(crate) fn close_own_console() {
    #[cfg(windows)]
    {
        use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};

        let mut process_ids = [0_u32; 2];
        let capacity = process_ids.len() as u32;
        // SAFETY: the pointer is to an array of `capacity` elements.
        let process_count = unsafe { GetConsoleProcessList(process_ids.as_mut_ptr(), capacity) };
        if process_count == 1 {
            forget_standard_handles();
            // SAFETY: FreeConsole takes no arguments.
            let is_closed = unsafe { FreeConsole() } != 0;
            HAS_CLOSED_CONSOLE.store(is_closed, Ordering::Relaxed);
        }
    }
}

/// `FreeConsole` closes the standard handles but leaves their numbers in use as such. Windows gives
/// those numbers to the next files that are opened, so a message could land in the database.
#[cfg(windows)]
fn forget_standard_handles() {
    use windows_sys::Win32::System::Console::{
        STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
    };

    for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
        // SAFETY: null means that there is no such stream. Rust then drops what is written to it.
        unsafe { SetStdHandle(stream, std::ptr::null_mut()) };
    }
}

/// Whether the program was started by a double click, so that nobody would see a printed message.
pub(crate) fn has_no_console() -> bool {
    #[cfg(target_os = "macos")]
    {
        // The Finder and the Dock have the system's first process start an app, with no arguments.
        const LAUNCHD: u32 = 1;
        if std::os::unix::process::parent_id() == LAUNCHD && std::env::args_os().len() == 1 {
            return true;
        }
    }
    HAS_CLOSED_CONSOLE.load(Ordering::Relaxed)
}

#[cfg(all(test, windows))]
mod tests {
    use std::io::{stderr, stdin, stdout};
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;
    use std::process::{Command, exit};

    use windows_sys::Win32::System::Threading::CREATE_NEW_CONSOLE;

    use super::*;

    const IS_CHILD: &str = "HANOI_TEST_HAS_OWN_CONSOLE";
    const NO_HANDLE_LEFT: i32 = 42;

    /// The test starts itself again, in a console of its own.
    #[test]
    fn no_standard_handle_outlives_the_console() {
        if std::env::var_os(IS_CHILD).is_some() {
            close_own_console();
            assert!(has_no_console());
            assert!(stdin().as_raw_handle().is_null());
            assert!(stdout().as_raw_handle().is_null());
            assert!(stderr().as_raw_handle().is_null());
            exit(NO_HANDLE_LEFT);
        }
        let child = Command::new(std::env::current_exe().unwrap())
            .arg("no_standard_handle_outlives_the_console")
            .env(IS_CHILD, "1")
            .creation_flags(CREATE_NEW_CONSOLE)
            .output()
            .unwrap();
        assert_eq!(child.status.code(), Some(NO_HANDLE_LEFT));
    }
}
