"""Export, pages, start-up and solving, each against a baseline from the same run."""

import os
import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from desktop import HANOI, Desktop
from Xlib import X, display
from Xlib.ext import damage

PROGRAM = shlex.join(HANOI)
HELPER = str(Path(HANOI[0]).with_name("hanoi-bench"))
TEXTBOOK = """
def solve(disks, source, target, spare):
    if disks:
        solve(disks - 1, source, spare, target)
        print(f"move disk {disks} from {source} to {target}")
        solve(disks - 1, spare, target, source)
solve(24, "A", "C", "B")
"""


@dataclass
class Cost:
    seconds: float
    peak_mb: float


def run(folder: Path, command: str) -> str:
    shell = ["bash", "-o", "pipefail", "-c", command]
    return subprocess.run(shell, cwd=folder, check=True, capture_output=True, text=True).stdout


def measure(folder: Path, command: str, times: int = 3) -> Cost:
    """The median time of a command, and the peak memory of its first program."""
    seconds = []
    for _ in range(times):
        # What an earlier run left unwritten is not this one's work.
        os.sync()
        began = time.monotonic()
        run(folder, f"/usr/bin/time -o peak_kb -f %M {command}")
        seconds.append(time.monotonic() - began)
    peak_kb = int((folder / "peak_kb").read_text())
    return Cost(statistics.median(seconds), peak_kb / 1000)


def simulate(folder: Path, name: str, participants: int) -> Path:
    run(folder, f"{PROGRAM} simulate --db {name} --participants {participants} --visits pre,post --seed 1")
    return folder / name


def export(folder: Path) -> Iterator[str]:
    attempts = {}
    seconds = {}
    for name, participants in (("small.db", 210), ("large.db", 2100)):
        simulate(folder, name, participants)
        attempts[name] = int(run(folder, f"sqlite3 {name} \"SELECT count(*) FROM events WHERE kind = 'attempted'\""))
        ours = measure(folder, f"{PROGRAM} export --db {name} --out tables --include-simulated")
        dump = measure(folder, f"sqlite3 -csv {name} 'SELECT * FROM events' > dump.csv")
        seconds[name] = ours.seconds
        yield (
            f"{attempts[name]} attempts: {ours.seconds:.2f} s in {ours.peak_mb:.0f} MB; "
            f"sqlite3 {dump.seconds:.2f} s; ratio {ours.seconds / dump.seconds:.2f}"
        )
    data_ratio = attempts["large.db"] / attempts["small.db"]
    time_ratio = seconds["large.db"] / seconds["small.db"]
    yield f"{data_ratio:.1f} times the data takes {time_ratio:.1f} times as long"


def page_times_ms(folder: Path, participants: int) -> dict[str, float]:
    database = simulate(folder, f"{participants}.db", participants)
    times_ms = {}
    for line in run(folder, shlex.join([HELPER, "pages", str(database), "SIM007"])).splitlines():
        page, time_ms = line.split("\t")
        times_ms[page] = float(time_ms)
    return times_ms


def pages(folder: Path) -> Iterator[str]:
    with_few = page_times_ms(folder, 50)
    with_many = page_times_ms(folder, 5000)
    for page, few_ms in with_few.items():
        many_ms = with_many[page]
        yield f"{page}: {many_ms:.2f} ms with 10,000 sessions, {few_ms:.2f} ms with 100; ratio {many_ms / few_ms:.2f}"


def seconds_to_first_frame(desktop: Desktop, server: display.Display, command: list[str]) -> float:
    """eframe keeps a window unmapped until it has painted it."""
    while server.pending_events():
        server.next_event()
    began = time.monotonic()
    process = desktop.spawn(*command)
    while server.next_event().type != X.MapNotify:
        pass
    seconds = time.monotonic() - began
    process.terminate()
    process.wait()
    server.sync()
    return seconds


def repaints_in_ten_seconds(desktop: Desktop, *arguments: str) -> int:
    desktop.open(*arguments)
    time.sleep(3)
    with closing(display.Display(desktop.env["DISPLAY"])) as server:
        server.damage_query_version()
        server.screen().root.damage_create(damage.DamageReportRawRectangles)
        server.sync()
        # The first report is of the whole screen, as it stands.
        at_start = server.pending_events()
        time.sleep(10)
        server.sync()
        count = int(server.pending_events() - at_start)
    desktop.app.terminate()
    desktop.app.wait()
    return count


def window(folder: Path) -> Iterator[str]:
    simulate(folder, "test.db", 500)
    with Desktop(folder, (1920, 1080), window_manager=False) as desktop:
        with closing(display.Display(desktop.env["DISPLAY"])) as server:
            server.screen().root.change_attributes(event_mask=X.SubstructureNotifyMask)
            server.sync()
            ours = []
            empty = []
            for _ in range(15):
                ours.append(seconds_to_first_frame(desktop, server, [*HANOI, "--db", "test.db"]))
                empty.append(seconds_to_first_frame(desktop, server, [HELPER]))
        ours_s = statistics.median(ours)
        empty_s = statistics.median(empty)
        yield f"start to first frame: {ours_s * 1000:.0f} ms; empty window {empty_s * 1000:.0f} ms; ratio {ours_s / empty_s:.2f}"
        idle = repaints_in_ten_seconds(desktop)
        animated = repaints_in_ten_seconds(desktop, "run", "--participant", "P1", "--windowed")
        yield f"repaints in 10 s: idle examiner {idle}; animated instructions {animated}"


def solve(folder: Path) -> Iterator[str]:
    (folder / "textbook.py").write_text(TEXTBOOK)
    ours = measure(folder, f"{PROGRAM} solve --disks 24 | cat > /dev/null", times=5)
    python = measure(folder, f"{shlex.quote(sys.executable)} -E textbook.py | cat > /dev/null")
    yield (
        f"24 disks into a pipe: {ours.seconds:.3f} s in {ours.peak_mb:.0f} MB; "
        f"Python {python.seconds:.1f} s; {python.seconds / ours.seconds:.0f} times as fast"
    )
    search = measure(folder, f"{PROGRAM} solve --pegs 4 --start ABCDABCDAB --goal DDDDDDDDDD --count")
    no_search = measure(folder, f"{PROGRAM} solve --disks 1")
    bytes_per_state = (search.peak_mb - no_search.peak_mb) * 1e6 / 4**10
    yield f"search of 4 pegs and 10 disks: {search.seconds:.2f} s, {bytes_per_state:.1f} bytes a state"
