//! How well this computer can time a session, in plain words.

use std::io::Write;
use std::path::Path;

use crate::error::{Error, Result};
use crate::files::folder_of;
use crate::platform::Clock;
use hanoi_core::micros::Micros;
use hanoi_core::named_enum;
use hanoi_core::session::StampSource;

pub(crate) const UNMEASURED: &str = "No program can measure the screen's own delay, or that of a mouse, keyboard or touchscreen. Use the same ones for everyone in a study.";

pub(crate) struct WindowFindings {
    pub(crate) renderer: Option<String>,
    pub(crate) size_px: [u32; 2],
    pub(crate) frames: Vec<Micros>,
    pub(crate) stamps: StampSource,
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
    pub(crate) fact: String,
    pub(crate) grade: Grade,
    pub(crate) meaning: &'static str,
}

/// Times small synced writes, like a move's, on the database's disk. The database is not touched.
pub(crate) fn measure_disk(database: &Path) -> Result<Vec<Micros>> {
    let folder = folder_of(database)
        .ancestors()
        .find(|folder| folder.is_dir())
        .unwrap_or(Path::new("."));
    let (clock, failed) = (Clock::start(), |cause| {
        Error::file("write in", folder, &cause)
    });
    let mut file = tempfile::tempfile_in(folder).map_err(failed)?;
    let write = |_| {
        let began = clock.now();
        file.write_all(&[1; 4096])
            .and_then(|()| file.sync_all())
            .map(|()| clock.now() - began)
            .map_err(failed)
    };
    (0..30).map(write).collect()
}

pub(crate) fn findings(
    window: &Result<WindowFindings>,
    disk: &Result<Vec<Micros>>,
) -> Vec<Finding> {
    let failed = |subject, error: &Error, meaning| Finding {
        subject,
        fact: error.to_string(),
        grade: Grade::Poor,
        meaning,
    };
    let mut findings = match window {
        Ok(window) => vec![renderer(window), frames(window), stamps(window.stamps)],
        Err(error) => vec![failed(
            "Window",
            error,
            "No session can be given until it opens, and the renderer, frame times and stamp source cannot be measured.",
        )],
    };
    findings.push(disk.as_ref().map_or_else(
        |error| failed("Disk sync", error, "Sessions cannot be stored there."),
        |writes| sync(writes),
    ));
    findings
}

fn renderer(window: &WindowFindings) -> Finding {
    let fact = window.renderer.clone().unwrap_or_else(|| "unknown".into());
    let (grade, meaning) = match [
        "llvmpipe",
        "softpipe",
        "swiftshader",
        "basic render",
        "software",
    ]
    .iter()
    .any(|name| fact.to_lowercase().contains(name))
    {
        _ if window.renderer.is_none() => (Grade::Fair, "Judge it by the frame times."),
        true => (
            Grade::Fair,
            "The processor does the drawing, which is slower. A graphics driver would help.",
        ),
        false => (Grade::Good, "A graphics card does the drawing."),
    };
    Finding {
        subject: "Renderer",
        fact,
        grade,
        meaning,
    }
}

/// The median and the longest, and both in words.
fn spread(times: &[Micros]) -> (f64, f64, String) {
    let [median, longest] = [Micros::median(times.to_vec()), times.iter().copied().max()]
        .map(|time| time.unwrap_or_default().as_s() * 1000.0);
    (
        median,
        longest,
        format!(
            "usually {median:.1} ms, at most {longest:.1} ms, in {} tries",
            times.len()
        ),
    )
}

fn frames(window: &WindowFindings) -> Finding {
    let ((median_ms, longest_ms, words), [width, height]) =
        (spread(&window.frames), window.size_px);
    let (grade, meaning) = match (median_ms, longest_ms) {
        (..=20.0, ..=50.0) => (
            Grade::Good,
            "Disks move smoothly, and each problem's onset is known to within a frame.",
        ),
        (..=50.0, ..=150.0) => (
            Grade::Fair,
            "Disks may move a little jerkily. Close other programs before a session.",
        ),
        _ => (
            Grade::Poor,
            "The screen answers slowly, which may slow a participant. Close other programs, or use another computer.",
        ),
    };
    Finding {
        subject: "Frame times",
        fact: format!("{words}, at {width} by {height} pixels"),
        grade,
        meaning,
    }
}

fn stamps(source: StampSource) -> Finding {
    let (grade, meaning) = match source {
        StampSource::XInput | StampSource::Wayland => (
            Grade::Good,
            "Each press is timed as it arrives, apart from drawing and saving.",
        ),
        StampSource::RawInput => (
            Grade::Good,
            "Mouse and keys are timed as they arrive, apart from drawing and saving. A touch takes the time of the next frame.",
        ),
        StampSource::Frame | StampSource::Simulated => (
            Grade::Fair,
            "Each press takes the time of the next frame, so it may be late by as much as one. No move is lost.",
        ),
    };
    Finding {
        subject: "Stamp source",
        fact: source.name().into(),
        grade,
        meaning,
    }
}

fn sync(writes: &[Micros]) -> Finding {
    let (median_ms, longest_ms, fact) = spread(writes);
    let (grade, meaning) = match (median_ms, longest_ms) {
        (..=15.0, ..=60.0) => (
            Grade::Good,
            "Each move is saved before it is shown, with no delay that anyone would notice.",
        ),
        (..=60.0, ..=250.0) => (
            Grade::Fair,
            "Each move is saved before it is shown, so the board answers a little late.",
        ),
        _ => (
            Grade::Poor,
            "The board will answer late. Keep the database on the computer's own disk, not on a network or a stick.",
        ),
    };
    Finding {
        subject: "Disk sync",
        fact,
        grade,
        meaning,
    }
}

#[cfg(test)]
#[test]
fn a_slow_computer_is_told_apart_from_a_fast_one() {
    let grades = |renderer: &str, stamps, ms| {
        let times = vec![Micros::from_ms(ms); 9];
        let window = WindowFindings {
            renderer: Some(renderer.into()),
            size_px: [800, 600],
            frames: times.clone(),
            stamps,
        };
        findings(&Ok(window), &Ok(times))
            .iter()
            .map(|finding| finding.grade)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        grades("Intel UHD", StampSource::XInput, 10),
        [Grade::Good; 4]
    );
    assert_eq!(
        grades("llvmpipe", StampSource::Frame, 200),
        [Grade::Fair, Grade::Poor, Grade::Fair, Grade::Poor]
    );
}
