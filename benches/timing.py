"""Injects the same key presses into each program's real window. docs/timing.md has the method."""

import itertools
import mmap
import os
import random
import select
import statistics
import struct
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import programs
import psutil
from desktop import Desktop
from Xlib import X, display
from Xlib.ext import damage

SIZE = (1200, 720)
RUNS = int(os.environ.get("RUNS", "5"))
QUICK_PRESSES = 200
# The shortest and the longest wait before one. A disk is still moving when the next comes.
QUICK_WAIT_S = (0.015, 0.085)
SLOW_PRESSES = 20
# Everything is at rest again before the next.
SLOW_WAIT_S = (0.35, 0.45)
HELD_S = 0.01
SETTLING_S = 2
THINKING_S = 3
KEY_CODE_OF_1 = 10


@dataclass
class Run:
    median_error_ms: float
    high_error_ms: float
    # These three are measured only while the cores are idle.
    press_to_pixels_ms: float = 0
    frames_per_s: float = 0
    wake_ups_per_s: float = 0


class Keyboard:
    """Carries the top disk to and fro between the first two pegs."""

    def __init__(self, server: display.Display) -> None:
        self.server = server
        self.xtest_opcode = server.display.get_extension_major("XTEST")
        self.key_codes = itertools.cycle(KEY_CODE_OF_1 + peg for peg in (0, 1, 1, 0))
        self.held = 0

    def press(self) -> float:
        """Returns the time in ms."""
        self.held = next(self.key_codes)
        return self.send(X.KeyPress)

    def release(self) -> None:
        self.send(X.KeyRelease)

    def send(self, kind: int) -> float:
        """Writes XTEST's request itself. Xlib's own work would come between the clock and the press."""
        fake_input, length_in_words = 2, 9
        request = struct.pack("=BBHBB30x", self.xtest_opcode, fake_input, length_in_words, kind, self.held)
        socket = self.server.fileno()
        sent_s = time.monotonic()
        os.write(socket, request)
        return sent_s * 1000


class Screen:
    """Watches what is drawn, through Xvfb's own memory, so that looking costs Xvfb nothing."""

    def __init__(self, desktop: Desktop) -> None:
        self.server = display.Display(desktop.env["DISPLAY"])
        self.server.damage_query_version()
        self.server.screen().root.damage_create(damage.DamageReportRawRectangles)
        with desktop.framebuffer.open("rb") as file:
            self.pixels = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def close(self) -> None:
        self.server.close()
        self.pixels.close()

    def take_drawing_times(self) -> set[int]:
        """The server's time of each drawing since the last call. The parts of one frame share a time."""
        self.server.sync()
        return {self.server.next_event().timestamp for _ in range(self.server.pending_events())}

    def wait_for_change(self, before: bytes) -> float:
        """Returns the time in ms at which the pixels were no longer those of `before`."""
        while select.select([self.server], [], [], programs.LONGEST_WAIT_S)[0]:
            drawn_ms = time.monotonic() * 1000
            if self.pixels[:] != before:
                return drawn_ms
            while self.server.pending_events():
                self.server.next_event()
        raise TimeoutError("the press changed nothing on the screen")


def press_quickly(keyboard: Keyboard, generator: random.Random) -> list[float]:
    sent_ms = []
    for _ in range(QUICK_PRESSES):
        time.sleep(generator.uniform(*QUICK_WAIT_S))
        sent_ms.append(keyboard.press())
        time.sleep(HELD_S)
        keyboard.release()
    return sent_ms


def median_press_to_pixels_ms(keyboard: Keyboard, screen: Screen, generator: random.Random) -> float:
    delays_ms = []
    for _ in range(SLOW_PRESSES):
        time.sleep(generator.uniform(*SLOW_WAIT_S))
        before = screen.pixels[:]
        screen.take_drawing_times()
        sent_ms = keyboard.press()
        delays_ms.append(screen.wait_for_change(before) - sent_ms)
        keyboard.release()
    return statistics.median(delays_ms)


def threads_of(process_id: int) -> list[Path]:
    process = psutil.Process(process_id)
    family = [process, *process.children(recursive=True)]
    return [thread for member in family for thread in Path(f"/proc/{member.pid}/task").iterdir()]


def sleep_counts(process_id: int) -> dict[Path, int]:
    """How often each thread has gone to sleep, and so how often it has woken."""
    counts = {}
    for thread in threads_of(process_id):
        status = dict(line.split(":", 1) for line in (thread / "status").read_text().splitlines())
        counts[thread] = int(status["voluntary_ctxt_switches"])
    return counts


def watch_thinking(run: Run, screen: Screen, process_id: int) -> None:
    time.sleep(1)
    screen.take_drawing_times()
    before = sleep_counts(process_id)
    time.sleep(THINKING_S)
    after = sleep_counts(process_id)
    run.wake_ups_per_s = sum(count - before.get(thread, 0) for thread, count in after.items()) / THINKING_S
    run.frames_per_s = len(screen.take_drawing_times()) / THINKING_S


def check_no_real_time_priority(process_id: int) -> None:
    for thread in threads_of(process_id):
        if os.sched_getscheduler(int(thread.name)) in (os.SCHED_FIFO, os.SCHED_RR):
            sys.exit("A program has real-time priority, which most accounts are refused. Use an ordinary account.")


def interval_errors_ms(sent_ms: list[float], recorded_ms: list[float]) -> list[float]:
    offsets = [recorded - sent for sent, recorded in zip(sent_ms, recorded_ms, strict=True)]
    return [abs(later - earlier) for earlier, later in itertools.pairwise(offsets)]


def one_run(folder: Path, start: programs.Start, busy_cores: int, seed: int, kind: type[Desktop] = Desktop) -> Run:
    folder.mkdir()
    generator = random.Random(seed)
    with (
        # In memory, so that Xvfb never waits for the disk.
        tempfile.TemporaryDirectory(dir="/dev/shm") as memory,
        kind(folder, SIZE, framebuffer_folder=memory) as desktop,
        closing(display.Display(desktop.env["DISPLAY"])) as server,
    ):
        running = start(desktop, QUICK_PRESSES)
        time.sleep(SETTLING_S)
        for _ in range(busy_cores):
            desktop.spawn(sys.executable, "-c", "while True: pass")
        keyboard = Keyboard(server)
        check_no_real_time_priority(running.process_id)
        sent_ms = press_quickly(keyboard, generator)
        errors_ms = interval_errors_ms(sent_ms, running.recorded_ms())
        run = Run(statistics.median(errors_ms), statistics.quantiles(errors_ms, n=20)[-1])
        if busy_cores == 0 and running.draws:
            with closing(Screen(desktop)) as screen:
                run.press_to_pixels_ms = median_press_to_pixels_ms(keyboard, screen, generator)
                watch_thinking(run, screen, running.process_id)
    return run


def describe(runs: list[Run], field: str, digits: int) -> str:
    values = [getattr(run, field) for run in runs]
    return f"{statistics.median(values):.{digits}f} ({min(values):.{digits}f} to {max(values):.{digits}f})"


def input_times(folder: Path) -> Iterator[str]:
    compared = programs.installed()
    if "PsychoPy" not in compared:
        yield "to compare with PsychoPy and jsPsych, run benches/peers/install first"
    yield f"the median of {RUNS} runs, and their range"
    for busy_cores in (0, os.cpu_count() or 2):
        runs: dict[str, list[Run]] = {name: [] for name in compared}
        # The programs take turns, so that all meet the machine's slow minutes alike.
        for seed, name in itertools.product(range(RUNS), compared):
            runs[name].append(one_run(folder / f"{name}-{busy_cores}-{seed}", compared[name], busy_cores, seed))
        for name, its_runs in runs.items():
            yield f"{name}, with {busy_cores} cores kept busy"
            yield f"  interval error, median: {describe(its_runs, 'median_error_ms', 3)} ms"
            yield f"  interval error, 95th percentile: {describe(its_runs, 'high_error_ms', 2)} ms"
            if its_runs[0].press_to_pixels_ms:
                yield f"  from a press to changed pixels: {describe(its_runs, 'press_to_pixels_ms', 1)} ms"
                yield f"  frames a second while nothing is pressed: {describe(its_runs, 'frames_per_s', 1)}"
                yield f"  wake-ups a second while nothing is pressed: {describe(its_runs, 'wake_ups_per_s', 1)}"
