//! Results go to standard output and messages to standard error. A closed pipe is no error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::mpsc;
use std::time::Duration;

use crate::error::Result;
use hanoi_core::progress::Progress;

pub(super) fn results(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(format!(
            "The results could not be written: {cause}. Check where the output goes."
        )
        .into()),
        _ => Ok(()),
    }
}

pub(super) fn message(text: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{text}");
}

/// Shows how far long work has got, where someone is watching.
pub(super) fn with_progress<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let (progress, (working, finished)) = (&Progress::default(), mpsc::channel::<()>());
    std::thread::scope(|scope| {
        if io::stderr().is_terminal() {
            scope.spawn(move || {
                while finished.recv_timeout(Duration::from_millis(500))
                    == Err(mpsc::RecvTimeoutError::Timeout)
                {
                    let _ = write!(
                        io::stderr(),
                        "{:3.0}%\r",
                        100.0 * progress.fraction().unwrap_or(0.0)
                    );
                }
            });
        }
        let result = work(progress);
        drop(working);
        result
    })
}

#[deprecated(note = "use: platform::process::widen_stdout_pipe")]
pub(super) fn widen_pipe() {
    crate::platform::process::widen_stdout_pipe();
}
