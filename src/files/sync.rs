//! Waiting until what was written is on the disk.

use std::fs::File;
use std::io;

/// Returns once the file is stored as safely as its disk allows.
#[expect(clippy::disallowed_methods, reason = "this is the one place")]
pub(crate) fn sync_to_disk(file: &File) -> io::Result<()> {
    let outcome = file.sync_all();
    #[cfg(unix)]
    let outcome = outcome.or_else(|cause| sync_plainly_if_unsupported(file, cause));
    outcome
}

/// On macOS `sync_all` asks for `F_FULLFSYNC`, which network shares and some outside disks do not
/// have. A real failure is passed on, because a second sync might hide it.
#[cfg(unix)]
fn sync_plainly_if_unsupported(file: &File, cause: io::Error) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    let Some(libc::ENOTSUP | libc::ENOTTY | libc::EINVAL) = cause.raw_os_error() else {
        return Err(cause);
    };
    // SAFETY: the descriptor is open for as long as `file` is borrowed.
    if unsafe { libc::fsync(file.as_raw_fd()) } != 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_an_unsupported_sync_is_tried_again() {
        let file = tempfile::tempfile().unwrap();
        let after = |code| sync_plainly_if_unsupported(&file, io::Error::from_raw_os_error(code));
        assert!(after(libc::ENOTSUP).is_ok());
        assert!(after(libc::ENOTTY).is_ok());
        assert!(after(libc::EIO).is_err());
        assert!(after(libc::ENOSPC).is_err());
    }

    #[test]
    fn what_cannot_be_synced_at_all_is_still_an_error() {
        let (_reader, writer) = io::pipe().unwrap();
        let pipe = File::from(std::os::fd::OwnedFd::from(writer));
        assert!(sync_to_disk(&pipe).is_err());
    }
}
