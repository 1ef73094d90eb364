"""Injects input at known, irregular times into the real window, and reads the exported times."""

import itertools
import os
import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from desktop import Desktop
from Xlib import X, display
from Xlib.ext import xtest

PRESSES = 400
WIDTH = 1920
HEIGHT = 1080
ENDLESS = 'name = "timing"\n[[trials]]\nstart = "AAAAAAAA"\ngoal = "CCCCCCCC"\n'
KEY_CODE_OF_1 = 10


@dataclass
class Control:
    """A key or a mouse button, as X11 names it."""

    press_event: int
    release_event: int
    code: int


LEFT_BUTTON = Control(X.ButtonPress, X.ButtonRelease, 1)


def inject(display_name: str) -> list[float]:
    """Carries the smallest disk to and fro, half by keys and half by mouse. Returns each press's time in ms."""
    server = display.Display(display_name)
    generator = random.Random(1883)
    pegs = itertools.cycle([0, 1, 1, 0])
    sent_ms = []
    for number in range(PRESSES):
        peg = next(pegs)
        if number < PRESSES // 2:
            control = Control(X.KeyPress, X.KeyRelease, KEY_CODE_OF_1 + peg)
        else:
            control = LEFT_BUTTON
            xtest.fake_input(server, X.MotionNotify, x=WIDTH * (2 * peg + 1) // 6, y=HEIGHT * 3 // 4)
        server.sync()
        # The wait is short enough that a disk is still moving when the next press comes.
        time.sleep(generator.uniform(0.015, 0.085))
        xtest.fake_input(server, control.press_event, control.code)
        sent_ms.append(time.monotonic() * 1000)
        server.flush()
        time.sleep(0.01)
        xtest.fake_input(server, control.release_event, control.code)
    server.close()
    return sent_ms


def interval_errors_ms(sent_ms: list[float], stamped_ms: list[float]) -> list[float]:
    offsets = [stamped - sent for sent, stamped in zip(sent_ms, stamped_ms, strict=True)]
    return [abs(later - earlier) for earlier, later in itertools.pairwise(offsets)]


def summary(errors_ms: list[float]) -> str:
    median = statistics.median(errors_ms)
    high = statistics.quantiles(errors_ms, n=20)[-1]
    return f"median {median:.3f} ms, 95th percentile {high:.2f} ms, maximum {max(errors_ms):.2f} ms"


def one_run(folder: Path, busy_cores: int) -> Iterator[str]:
    folder.mkdir()
    with Desktop(folder, (WIDTH, HEIGHT)) as desktop:
        desktop.give(ENDLESS)
        desktop.next_trial()
        for _ in range(busy_cores):
            desktop.spawn(sys.executable, "-c", "while True: pass")
        sent_ms = inject(desktop.env["DISPLAY"])
        desktop.until("attempted", PRESSES // 2)
        moves = desktop.export("moves")
        trial = desktop.export("trials")[0]
    stamps_ms = []
    frame_starts_ms = []
    for row, end in itertools.product(moves, ("pickup", "drop")):
        stamp_ms = float(row[f"{end}_ms"])
        stamps_ms.append(stamp_ms)
        frame_starts_ms.append(stamp_ms + float(row[f"{end}_lag_ms"]))
    ours = interval_errors_ms(sent_ms, stamps_ms)
    by_frame = interval_errors_ms(sent_ms, frame_starts_ms)
    sources = dict(Counter(row["stamp_source"] for row in moves))
    yield f"{busy_cores} cores kept busy; attempts by source {sources}; longest frame {trial['longest_frame_ms']} ms"
    yield f"  exported stamps:  {summary(ours)}"
    yield f"  per-frame stamps: {summary(by_frame)}"
    yield f"  ratio of medians: {statistics.median(ours) / statistics.median(by_frame):.3f}"


def input_times(folder: Path) -> Iterator[str]:
    for busy_cores in (0, os.cpu_count() or 2):
        yield from one_run(folder / f"busy-{busy_cores}", busy_cores)
