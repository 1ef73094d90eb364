//! Results go to standard output, and messages to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use hanoi_core::progress::Progress;

use crate::error::{CommandError, Result};

const BUFFER_BYTES: usize = 64 * 1024;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(500);

/// Lets `write` print results. A closed pipe is no error, because its reader has all that it wants.
pub(super) fn results(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Ok(()) => Ok(()),
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        Err(cause) => {
            let cause = cause.to_string();
            Err(CommandError::CannotWriteResults { cause }.into())
        }
    }
}

pub(super) fn result_line(line: impl Display) -> Result<()> {
    result_lines([line])
}

pub(super) fn result_lines(lines: impl IntoIterator<Item = impl Display>) -> Result<()> {
    results(|out| {
        for line in lines {
            writeln!(out, "{line}")?;
        }
        Ok(())
    })
}

pub(super) fn message(text: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{text}");
}

pub(super) fn messages(texts: impl IntoIterator<Item = impl Display>) {
    for text in texts {
        message(text);
    }
}

/// Does long work, and shows how far it has got if standard error is a terminal.
pub(super) fn with_progress<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !io::stderr().is_terminal() {
        return work(progress);
    }
    std::thread::scope(|scope| {
        // The sender is dropped when the work returns or panics, which stops the other thread.
        let (_sender, receiver) = mpsc::channel();
        scope.spawn(move || show_percentage_until_closed(progress, &receiver));
        work(progress)
    })
}

fn show_percentage_until_closed(progress: &Progress, channel: &Receiver<()>) {
    while channel.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        let percentage = 100.0 * progress.fraction().unwrap_or(0.0);
        let _ = write!(io::stderr(), "{percentage:3.0}%\r");
    }
}
