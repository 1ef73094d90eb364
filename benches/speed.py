"""Export, pages, start-up and solving, each against a baseline from the same run."""

import os
import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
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


def run(folder: Path, command: str) -> str:
    shell = ["bash", "-o", "pipefail", "-c", command]
    return subprocess.run(shell, cwd=folder, check=True, capture_output=True, text=True).stdout


def measure(folder: Path, command: str, times: int = 3) -> tuple[float, float]:
    """The median seconds of a command, and the peak megabytes of its first program."""
    seconds = []
    for _ in range(times):
        # What an earlier run left unwritten is not this one's work.
        os.sync()
        began = time.monotonic()
        run(folder, f"/usr/bin/time -o peak_kb -f %M {command}")
        seconds.append(time.monotonic() - began)
    return statistics.median(seconds), int((folder / "peak_kb").read_text()) / 1000


def simulate(folder: Path, name: str, participants: int) -> Path:
    run(folder, f"{PROGRAM} simulate --db {name} --participants {participants} --visits pre,post --seed 1")
    return folder / name


def export(folder: Path) -> Iterator[str]:
    results = []
    for name, participants in (("small.db", 210), ("large.db", 2100)):
        simulate(folder, name, participants)
        attempts = int(run(folder, f"sqlite3 {name} \"SELECT count(*) FROM events WHERE kind = 'attempted'\""))
        ours_s, peak_mb = measure(folder, f"{PROGRAM} export --db {name} --out tables --include-simulated")
        dump_s, _ = measure(folder, f"sqlite3 -csv {name} 'SELECT * FROM events' > dump.csv")
        results.append((attempts, ours_s))
        yield f"{attempts} attempts: {ours_s:.2f} s in {peak_mb:.0f} MB; sqlite3 {dump_s:.2f} s; ratio {ours_s / dump_s:.2f}"
    (few, few_s), (many, many_s) = results
    yield f"{many / few:.1f} times the data takes {many_s / few_s:.1f} times as long"


def pages(folder: Path) -> Iterator[str]:
    results = []
    for name, participants in (("small.db", 50), ("large.db", 5000)):
        simulate(folder, name, participants)
        results.append(
            dict(line.split("\t") for line in run(folder, f"{shlex.quote(HELPER)} {name} SIM007").splitlines())
        )
    for page in results[0]:
        few_ms, many_ms = (float(result[page]) for result in results)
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
            commands = [[*HANOI, "--db", "test.db"], [HELPER]]
            pairs = [[seconds_to_first_frame(desktop, server, command) for command in commands] for _ in range(15)]
        ours_s, empty_s = map(statistics.median, zip(*pairs, strict=True))
        yield f"start to first frame: {ours_s * 1000:.0f} ms; empty window {empty_s * 1000:.0f} ms; ratio {ours_s / empty_s:.2f}"
        idle = repaints_in_ten_seconds(desktop)
        animated = repaints_in_ten_seconds(desktop, "run", "--participant", "P1", "--windowed")
        yield f"repaints in 10 s: idle examiner {idle}; animated instructions {animated}"


def solve(folder: Path) -> Iterator[str]:
    (folder / "textbook.py").write_text(TEXTBOOK)
    ours_s, peak_mb = measure(folder, f"{PROGRAM} solve --disks 24 | cat > /dev/null", times=5)
    python_s, _ = measure(folder, f"{shlex.quote(sys.executable)} -E textbook.py | cat > /dev/null")
    yield f"24 disks into a pipe: {ours_s:.3f} s in {peak_mb:.0f} MB; Python {python_s:.1f} s; {python_s / ours_s:.0f} times as fast"
    million = f"{PROGRAM} solve --pegs 4 --start ABCDABCDAB --goal DDDDDDDDDD --count"
    search_s, search_mb = measure(folder, million)
    _, least_mb = measure(folder, f"{PROGRAM} solve --disks 1")
    yield f"search of 4 pegs and 10 disks: {search_s:.2f} s, {(search_mb - least_mb) * 1e6 / 4**10:.1f} bytes a state"
