//! Plays a site's recorded instructions through the system's own player.
//!
//! No audio crate is used. They need ALSA's headers to build and its library to start, and a
//! computer without sound must still give the test.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};

/// A recording that is playing. It stops when this is dropped.
pub(crate) struct Playback {
    /// Nothing is ever sent. The player's thread stops when the channel closes.
    _stop_on_drop: Sender<()>,
    was_played: Receiver<bool>,
}

impl Playback {
    /// `on_outcome` is called once [`Playback::take_outcome`] has an answer.
    pub(crate) fn start(file: PathBuf, on_outcome: impl Fn() + Send + 'static) -> Self {
        let (stop_sender, stop) = mpsc::channel();
        let (outcome_sender, outcome) = mpsc::channel();
        std::thread::spawn(move || {
            let was_played = is_wav(&file) && player::play(&file, &stop);
            // Nobody receives this if the playback was dropped.
            let _ = outcome_sender.send(was_played);
            on_outcome();
        });
        Self {
            _stop_on_drop: stop_sender,
            was_played: outcome,
        }
    }

    /// Whether the recording could be played, once that is known. The answer is given only once.
    pub(crate) fn take_outcome(&self) -> Option<bool> {
        self.was_played.try_recv().ok()
    }
}

/// A player would take any other file for raw samples, and play it as loud noise.
pub(crate) fn is_wav(path: &Path) -> bool {
    let Ok(mut file) = File::open(path) else {
        return false;
    };
    // "RIFF", four bytes of length, and "WAVE".
    let mut header = [0; 12];
    file.read_exact(&mut header).is_ok() && header.starts_with(b"RIFF") && header.ends_with(b"WAVE")
}

#[cfg(not(windows))]
mod player {
    use std::io;
    use std::path::Path;
    use std::process::{Command, Stdio};
    use std::sync::mpsc::{Receiver, RecvTimeoutError};
    use std::time::Duration;

    /// The players of PipeWire, PulseAudio, ALSA and macOS, which are tried in this order.
    const PROGRAMS: [&str; 4] = ["pw-play", "paplay", "aplay", "afplay"];
    const POLL_INTERVAL: Duration = Duration::from_millis(50);

    /// Plays until the file ends or `stop` closes. Returns whether it could be played.
    pub(super) fn play(file: &Path, stop: &Receiver<()>) -> bool {
        PROGRAMS
            .into_iter()
            .any(|program| play_with(program, file, stop).unwrap_or(false))
    }

    fn play_with(program: &str, file: &Path, stop: &Receiver<()>) -> io::Result<bool> {
        let mut child = Command::new(program)
            .arg(file)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        while stop.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            if let Some(status) = child.try_wait()? {
                return Ok(status.success());
            }
        }
        child.kill()?;
        child.wait()?;
        Ok(true)
    }
}

#[cfg(windows)]
mod player {
    use std::os::windows::ffi::OsStrExt;
    use std::path::Path;
    use std::ptr::{null, null_mut};
    use std::sync::mpsc::Receiver;
    use std::sync::{Mutex, PoisonError};

    use windows_sys::Win32::Media::Audio::{
        PlaySoundW, SND_ASYNC, SND_FILENAME, SND_NODEFAULT, waveOutGetNumDevs,
    };

    /// A process has one sound at a time. Without this lock, stopping the previous recording could
    /// stop the next one.
    static PLAYER: Mutex<()> = Mutex::new(());

    /// Starts the file, and waits until `stop` closes. Returns whether it could be played.
    pub(super) fn play(file: &Path, stop: &Receiver<()>) -> bool {
        let _player = PLAYER.lock().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: waveOutGetNumDevs takes no arguments.
        let device_count = unsafe { waveOutGetNumDevs() };
        if device_count == 0 {
            return false;
        }
        let wide_name: Vec<u16> = file.as_os_str().encode_wide().chain([0]).collect();
        let flags = SND_FILENAME | SND_ASYNC | SND_NODEFAULT;
        // SAFETY: `wide_name` ends in a zero, and lives until the sound has been stopped below.
        let has_started = unsafe { PlaySoundW(wide_name.as_ptr(), null_mut(), flags) } != 0;
        if has_started {
            let _ = stop.recv();
            // SAFETY: a null name is allowed, and stops the current sound.
            unsafe { PlaySoundW(null(), null_mut(), 0) };
        }
        has_started
    }
}
