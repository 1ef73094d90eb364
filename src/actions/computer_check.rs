//! Judges how well this computer can time a session, and says so in plain words.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use hanoi_core::micros::Micros;
use hanoi_core::named_enum;
use hanoi_core::session::StampSource;

use crate::error::{Error, Result};
use crate::files::{folder_of, sync_to_disk};
use crate::platform::Clock;

/// Shown under the findings.
pub(crate) const LIMITS_OF_THE_CHECK: &str = "No program can measure the screen's own delay, or that of a \
    mouse, keyboard or touchscreen. Use the same ones for everyone in a study.";

const DISK_WRITE_COUNT: usize = 30;
/// One page of the database, which is about what a move writes.
const DISK_WRITE_BYTES: usize = 4096;
/// Parts of the names of renderers that use no graphics card, in lower case.
const SOFTWARE_RENDERERS: [&str; 5] = [
    "llvmpipe",
    "softpipe",
    "swiftshader",
    "basic render",
    "software",
];

/// What only an open window can measure.
pub(crate) struct WindowMeasurements {
    pub(crate) renderer: Option<String>,
    pub(crate) size_px: [u32; 2],
    pub(crate) frame_times: Vec<Micros>,
    pub(crate) stamp_source: StampSource,
}

named_enum! {
    Grade {
        Good = "Good",
        Fair = "Fair",
        Poor = "Poor",
    }
}

pub(crate) struct Finding {
    pub(crate) subject: &'static str,
    /// What was measured, or why it could not be.
    pub(crate) fact: String,
    pub(crate) grade: Grade,
    /// What it means for a session, and what to do about it.
    pub(crate) meaning: &'static str,
}

/// Times the disk that holds the database, and judges that and the window. The database itself is
/// not touched, and need not exist.
pub(crate) fn run(window: &Result<WindowMeasurements>, database_path: &Path) -> Vec<Finding> {
    judge(window, &time_disk_writes(database_path))
}

fn time_disk_writes(database_path: &Path) -> Result<Vec<Micros>> {
    let mut folders = folder_of(database_path).ancestors();
    let nearest_folder = folders.find(|folder| folder.is_dir());
    let folder = nearest_folder.unwrap_or(Path::new("."));
    time_synced_writes(folder).map_err(|cause| Error::file("write in", folder, &cause))
}

fn time_synced_writes(folder: &Path) -> io::Result<Vec<Micros>> {
    let clock = Clock::start();
    let mut file = tempfile::tempfile_in(folder)?;
    let mut times = Vec::new();
    for _ in 0..DISK_WRITE_COUNT {
        let start = clock.now();
        file.write_all(&[1; DISK_WRITE_BYTES])?;
        sync_to_disk(&file)?;
        times.push(clock.now() - start);
    }
    Ok(times)
}

fn judge(window: &Result<WindowMeasurements>, write_times: &Result<Vec<Micros>>) -> Vec<Finding> {
    let mut findings = match window {
        Ok(window) => vec![
            judge_renderer(window.renderer.as_deref()),
            judge_frame_times(window),
            judge_stamp_source(window.stamp_source),
        ],
        Err(error) => vec![Finding {
            subject: "Window",
            fact: error.to_string(),
            grade: Grade::Poor,
            meaning: "No session can be given until it opens, and the renderer, frame times and \
                stamp source cannot be measured.",
        }],
    };
    findings.push(match write_times {
        Ok(times) => judge_disk(times),
        Err(error) => Finding {
            subject: "Disk sync",
            fact: error.to_string(),
            grade: Grade::Poor,
            meaning: "Sessions cannot be stored there.",
        },
    });
    findings
}

fn judge_renderer(name: Option<&str>) -> Finding {
    let (grade, meaning) = match name {
        None => (Grade::Fair, "Judge it by the frame times."),
        Some(name) if is_software_renderer(name) => (
            Grade::Fair,
            "The processor does the drawing, which is slower. A graphics driver would help.",
        ),
        Some(_) => (Grade::Good, "A graphics card does the drawing."),
    };
    Finding {
        subject: "Renderer",
        fact: name.unwrap_or("unknown").into(),
        grade,
        meaning,
    }
}

pub(crate) fn is_software_renderer(name: &str) -> bool {
    let name = name.to_lowercase();
    SOFTWARE_RENDERERS.iter().any(|part| name.contains(part))
}

fn judge_frame_times(window: &WindowMeasurements) -> Finding {
    const GOOD: Limit = Limit {
        median_ms: 20.0,
        longest_ms: 50.0,
    };
    const FAIR: Limit = Limit {
        median_ms: 50.0,
        longest_ms: 150.0,
    };
    let timing = Timing::of(&window.frame_times);
    let grade = timing.grade(GOOD, FAIR);
    let meaning = match grade {
        Grade::Good => "Disks move smoothly, and each problem's onset is known to within a frame.",
        Grade::Fair => "Disks may move a little jerkily. Close other programs before a session.",
        Grade::Poor => {
            "The screen answers slowly, which may slow a participant. Close other programs, or use \
             another computer."
        }
    };
    let [width, height] = window.size_px;
    Finding {
        subject: "Frame times",
        fact: format!("{timing}, at {width} by {height} pixels"),
        grade,
        meaning,
    }
}

fn judge_stamp_source(source: StampSource) -> Finding {
    let (grade, meaning) = match source {
        StampSource::XInput
        | StampSource::Wayland
        | StampSource::RawInput
        | StampSource::Pointer
        | StampSource::AppKit
        | StampSource::Browser => (
            Grade::Good,
            "Each press is timed as it arrives, apart from drawing and saving.",
        ),
        StampSource::Frame | StampSource::Simulated => (
            Grade::Fair,
            "Each press takes the time of the next frame, so it may be late by as much as one. No \
             move is lost.",
        ),
    };
    Finding {
        subject: "Stamp source",
        fact: source.name().into(),
        grade,
        meaning,
    }
}

fn judge_disk(write_times: &[Micros]) -> Finding {
    const GOOD: Limit = Limit {
        median_ms: 15.0,
        longest_ms: 60.0,
    };
    const FAIR: Limit = Limit {
        median_ms: 60.0,
        longest_ms: 250.0,
    };
    let timing = Timing::of(write_times);
    let grade = timing.grade(GOOD, FAIR);
    let meaning = match grade {
        Grade::Good => {
            "Each move is saved before it is shown, with no delay that anyone would notice."
        }
        Grade::Fair => "Each move is saved before it is shown, so the board answers a little late.",
        Grade::Poor => {
            "The board will answer late. Keep the database on the computer's own disk, not on a \
             network or a stick."
        }
    };
    Finding {
        subject: "Disk sync",
        fact: timing.to_string(),
        grade,
        meaning,
    }
}

/// The slowest times that still earn a grade.
struct Limit {
    median_ms: f64,
    longest_ms: f64,
}

/// A summary of repeated measurements.
struct Timing {
    median_ms: f64,
    longest_ms: f64,
    count: usize,
}

impl Timing {
    fn of(times: &[Micros]) -> Self {
        let median = Micros::median(times.to_vec()).unwrap_or_default();
        let longest = times.iter().copied().max().unwrap_or_default();
        Self {
            median_ms: median.as_s() * 1000.0,
            longest_ms: longest.as_s() * 1000.0,
            count: times.len(),
        }
    }

    fn grade(&self, good: Limit, fair: Limit) -> Grade {
        if self.is_within(good) {
            Grade::Good
        } else if self.is_within(fair) {
            Grade::Fair
        } else {
            Grade::Poor
        }
    }

    fn is_within(&self, limit: Limit) -> bool {
        self.median_ms <= limit.median_ms && self.longest_ms <= limit.longest_ms
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "usually {:.1} ms, at most {:.1} ms, in {} tries",
            self.median_ms, self.longest_ms, self.count
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The grades of a computer on which each frame and each write takes `time_ms`.
    fn grades(renderer: &str, source: StampSource, time_ms: i64) -> Vec<Grade> {
        let times = vec![Micros::from_ms(time_ms); 9];
        let window = WindowMeasurements {
            renderer: Some(renderer.into()),
            size_px: [800, 600],
            frame_times: times.clone(),
            stamp_source: source,
        };
        let findings = judge(&Ok(window), &Ok(times));
        findings.iter().map(|finding| finding.grade).collect()
    }

    #[test]
    fn a_slow_computer_is_told_apart_from_a_fast_one() {
        assert_eq!(
            grades("Intel UHD", StampSource::XInput, 10),
            [Grade::Good; 4]
        );
        assert_eq!(grades("llvmpipe", StampSource::Frame, 40), [Grade::Fair; 4]);
        assert_eq!(
            grades("llvmpipe", StampSource::Frame, 200),
            [Grade::Fair, Grade::Poor, Grade::Fair, Grade::Poor]
        );
    }
}
