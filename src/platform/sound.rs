//! Playing a site's recorded instructions, through the system's own player.
//!
//! The audio crates need ALSA's headers to build and its library to start, and a computer with
//! no sound must still give the test.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};

/// Stops when it is dropped.
pub(crate) struct Playback {
    _stop_on_drop: Sender<()>,
    outcome: Receiver<bool>,
}

impl Playback {
    /// `wake` is called when there is an outcome.
    pub(crate) fn start(file: PathBuf, wake: impl Fn() + Send + 'static) -> Self {
        let ((stop, stopped), (report, outcome)) = (channel(), channel());
        std::thread::spawn(move || {
            let _ = report.send(is_wav(&file) && play(&file, &stopped));
            wake();
        });
        Self {
            _stop_on_drop: stop,
            outcome,
        }
    }

    /// Whether it could be played, once that is known. It is given once.
    pub(crate) fn outcome(&self) -> Option<bool> {
        self.outcome.try_recv().ok()
    }
}

/// A player would take any other file for raw samples, and blare.
pub(crate) fn is_wav(file: &Path) -> bool {
    let mut start = [0; 12];
    let was_read = std::fs::File::open(file)
        .and_then(|mut file| std::io::Read::read_exact(&mut file, &mut start))
        .is_ok();
    was_read && start.starts_with(b"RIFF") && start.ends_with(b"WAVE")
}

#[cfg(not(windows))]
fn play(file: &Path, stopped: &Receiver<()>) -> bool {
    use std::process::{Command, Stdio};
    use std::sync::mpsc::RecvTimeoutError;
    let play_with = |player: &str| {
        let mut child = Command::new(player)
            .arg(file)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        while stopped.recv_timeout(std::time::Duration::from_millis(50))
            == Err(RecvTimeoutError::Timeout)
        {
            if let Some(status) = child.try_wait()? {
                return Ok(status.success());
            }
        }
        child.kill().and_then(|()| child.wait()).map(|_| true)
    };
    ["pw-play", "paplay", "aplay", "afplay"]
        .into_iter()
        .any(|player| play_with(player).unwrap_or(false))
}

#[cfg(windows)]
fn play(file: &Path, stopped: &Receiver<()>) -> bool {
    use std::os::windows::ffi::OsStrExt;
    use std::sync::Mutex;
    use windows_sys::Win32::Media::Audio::{
        PlaySoundW, SND_ASYNC, SND_FILENAME, SND_NODEFAULT, waveOutGetNumDevs,
    };
    // There is one sound at a time, and the last must be stopped before the next begins.
    static PLAYING: Mutex<()> = Mutex::new(());
    let (name, playing): (Vec<u16>, _) = (
        file.as_os_str().encode_wide().chain([0]).collect(),
        PLAYING.lock(),
    );
    // SAFETY: the name ends in a zero, and outlives the sound, which a null name stops.
    let has_begun = unsafe {
        waveOutGetNumDevs() > 0
            && PlaySoundW(
                name.as_ptr(),
                std::ptr::null_mut(),
                SND_FILENAME | SND_ASYNC | SND_NODEFAULT,
            ) != 0
    };
    if has_begun {
        let _ = stopped.recv();
        unsafe { PlaySoundW(std::ptr::null(), std::ptr::null_mut(), 0) };
    }
    drop(playing);
    has_begun
}
