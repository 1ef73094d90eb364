//! Results go to standard output and messages to standard error. A closed pipe is no error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use crate::error::Result;

pub(super) fn results(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("The results could not be written: {cause}. Check where the output goes.").into())
        }
        _ => Ok(()),
    }
}

pub(super) fn message(text: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{text}");
}
