"""The same work on a plain database and on an encrypted copy of it. The data is simulated."""

import shutil
import statistics
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import large_study
import programs
import timing
from desktop import HANOI, Desktop
from protected import UNLOCK, ProtectedDesktop, protect
from speed import PROGRAM, measure, run, seconds_to_first_frame
from Xlib import X, display

RUNS = 5
# Checking a passphrase is slow by design, and is timed by itself. The recovery key needs no such check.
UNLOCK_AT_ONCE = ["--passphrase-file", "key.txt"]


def ratio_line(name: str, turns: list[list[float]]) -> str:
    plain, encrypted = (statistics.median(values) for values in zip(*turns, strict=True))
    return f"{name}: plain {plain:.3f}, encrypted {encrypted:.3f}; ratio {encrypted / plain:.2f}"


def compare_size(folder: Path, people: int) -> Iterator[str]:
    folder.mkdir()
    large_study.Program(HANOI[0], folder).make_study("plain.db", people)
    shutil.copy(folder / "plain.db", folder / "encrypted.db")
    (folder / "key.txt").write_text(protect(folder, "encrypted.db"))
    yield f"{people * large_study.VISITS} sessions, in {(folder / 'plain.db').stat().st_size / 1e6:.0f} MB"
    both = [["--db", "plain.db"], ["--db", "encrypted.db", *UNLOCK_AT_ONCE]]

    def seconds(flags: list[str], command: str) -> float:
        run(folder, "rm -rf out; cat *.db > /dev/null")
        return measure(folder, f"{PROGRAM} {' '.join(flags)} {command}", times=1).seconds

    for command in ("export --out out", "check", "backup out/copy.db"):
        yield ratio_line(f"  {command}, in s", [[seconds(flags, command) for flags in both] for _ in range(RUNS)])
    keys = [["--db", "encrypted.db", *unlock] for unlock in (UNLOCK_AT_ONCE, UNLOCK)]
    waits = [seconds(keys[1], "examiner list") - seconds(keys[0], "examiner list") for _ in range(RUNS)]
    yield f"  checking a passphrase: {statistics.median(waits):.2f} s"
    with Desktop(folder, window_manager=False) as desktop:
        with closing(display.Display(desktop.env["DISPLAY"])) as server:
            server.screen().root.change_attributes(event_mask=X.SubstructureNotifyMask)
            server.sync()
            turns = [[seconds_to_first_frame(desktop, server, [*HANOI, *flags]) for flags in both] for _ in range(15)]
        yield ratio_line("  from the start to the first frame, in s", turns)
        studies = [[*HANOI, *flags, "--study", "large"] for flags in both]
        turns = [[large_study.processor_s_until_idle(desktop, study) for study in studies] for _ in range(RUNS + 1)]
        # The first opening works out every session's summary.
        yield ratio_line("  starting and opening the study, in s of processor time", turns[1:])


def compare_input_times(folder: Path) -> Iterator[str]:
    runs = [
        [
            timing.one_run(folder / f"{seed}-{kind.__name__}", programs.start_hanoi_lab, 0, seed, kind)
            for kind in (Desktop, ProtectedDesktop)
        ]
        for seed in range(RUNS)
    ]
    for field in ("median_error_ms", "high_error_ms", "press_to_pixels_ms"):
        yield ratio_line(field, [[getattr(run, field) for run in pair] for pair in runs])


def compare(folder: Path) -> Iterator[str]:
    for people in (2, large_study.PEOPLE):
        yield from compare_size(folder / str(people), people)
    yield from compare_input_times(folder)
