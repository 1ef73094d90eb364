//! Waiting until the computer may have woken from sleep.

use std::thread;
use std::time::Duration;

const POLL_INTERVAL: Duration = Duration::from_millis(250);

/// On Linux it costs nothing while the computer is awake. Elsewhere it rings a few times a second.
pub(super) struct WakeAlarm {
    #[cfg(target_os = "linux")]
    timer: Option<std::fs::File>,
}

impl WakeAlarm {
    pub(super) fn new() -> Self {
        Self {
            #[cfg(target_os = "linux")]
            timer: linux::timer_that_a_wake_cancels(),
        }
    }

    pub(super) fn wait(&mut self) {
        #[cfg(target_os = "linux")]
        if self.timer.as_mut().is_some_and(linux::wait_until_cancelled) {
            return;
        }
        thread::sleep(POLL_INTERVAL);
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::File;
    use std::io::Read;
    use std::os::fd::FromRawFd;

    /// The timer never falls due. Linux cancels it whenever the time of day jumps against the
    /// monotonic clock, as it does after every sleep. It can then be read again.
    pub(super) fn timer_that_a_wake_cancels() -> Option<File> {
        let mut never = libc::itimerspec {
            it_interval: libc::timespec::default(),
            it_value: libc::timespec::default(),
        };
        never.it_value.tv_sec = libc::time_t::MAX;
        let flags = libc::TFD_TIMER_ABSTIME | libc::TFD_TIMER_CANCEL_ON_SET;
        // SAFETY: the descriptor is new, so the file is its only owner. The one pointer that is not
        // null is to a local value, which the call only reads.
        unsafe {
            let descriptor = libc::timerfd_create(libc::CLOCK_REALTIME, libc::TFD_CLOEXEC);
            let timer = (descriptor >= 0).then(|| File::from_raw_fd(descriptor))?;
            let is_set =
                libc::timerfd_settime(descriptor, flags, &never, std::ptr::null_mut()) == 0;
            is_set.then_some(timer)
        }
    }

    /// Returns false if the wait failed for another reason.
    pub(super) fn wait_until_cancelled(timer: &mut File) -> bool {
        let outcome = timer.read(&mut [0; size_of::<u64>()]);
        outcome.is_err_and(|cause| cause.raw_os_error() == Some(libc::ECANCELED))
    }
}
