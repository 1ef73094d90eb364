"""The programs that the timing benchmark compares. Each shows a tower whose top disk follows the keys."""

import functools
import os
import queue
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from desktop import HANOI, ROOT, Desktop, wait_for

PEERS = ROOT / "target/peers"
TASKS = ROOT / "benches/peers"
ENDLESS = 'name = "timing"\n[[trials]]\nstart = "AAAAAAAA"\ngoal = "CCCCCCCC"\n'
LONGEST_WAIT_S = 60


@dataclass
class Running:
    process_id: int
    # Call it after the last press. It gives the time that the program recorded for each.
    recorded_ms: Callable[[], list[float]]
    draws: bool = True


Start = Callable[[Desktop, int], Running]


def start_hanoi_lab(desktop: Desktop, press_count: int) -> Running:
    desktop.give(ENDLESS)
    desktop.next_trial()
    return Running(desktop.app.pid, exported_times(desktop, press_count))


def start_page(desktop: Desktop, press_count: int) -> Running:
    """The participant's page, in Chromium, with its server on the same two cores."""
    (desktop.folder / "protocol.toml").write_text(ENDLESS)
    hanoi = [*HANOI, "--db", "test.db"]
    server = desktop.spawn(*hanoi, "serve", "--address", "127.0.0.1:0", stderr=subprocess.PIPE, text=True)
    url = next(line for line in server.stderr if "Listening" in line).split()[2].rstrip(".")
    link = desktop.run(*hanoi, "invite", "--participant", "007", "--protocol", "protocol.toml", "--url", url)
    process_id = open_chromium(desktop, link)
    wait_for("the page", lambda: desktop.run("xdotool", "search", "--name", "Hanoi Lab", check=False))
    desktop.next_trial()
    return Running(process_id, exported_times(desktop, press_count))


def exported_times(desktop: Desktop, press_count: int) -> Callable[[], list[float]]:
    def recorded_ms() -> list[float]:
        desktop.until("attempted", press_count // 2)
        return [float(row[column]) for row in desktop.export("moves") for column in ("pickup_ms", "drop_ms")]

    return recorded_ms


def start_psychopy(desktop: Desktop, press_count: int) -> Running:
    desktop.env["HOME"] = str(desktop.folder)
    desktop.env["LD_PRELOAD"] = str(PEERS / "quiet_refusal.so")
    return start_script(desktop, str(PEERS / "venv/bin/python"), "psychopy_task.py", press_count)


def start_bare_listener(desktop: Desktop, press_count: int) -> Running:
    running = start_script(desktop, sys.executable, "bare_listener.py", press_count)
    running.draws = False
    return running


def start_script(desktop: Desktop, python: str, name: str, press_count: int) -> Running:
    command = [python, TASKS / name, str(press_count)]
    process = desktop.spawn(*command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    # Psychtoolbox prints notes of its own.
    if "ready\n" not in process.stdout:
        raise RuntimeError(f"{name} did not start")

    def recorded_ms() -> list[float]:
        line = next(line for line in process.stdout if len(line.split()) == press_count)
        return [float(time_ms) for time_ms in line.split()]

    return Running(process.pid, recorded_ms)


class TaskPages(SimpleHTTPRequestHandler):
    """Serves a folder, and keeps what the page posts."""

    reports: queue.Queue[str] = queue.Queue()

    def do_POST(self) -> None:
        self.reports.put(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.send_response(204)
        self.end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


def open_chromium(desktop: Desktop, address: str) -> int:
    """Returns its process id."""
    flags = [
        "--kiosk",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
        # This hides the bar that warns of the flag below.
        "--test-type",
        f"--user-data-dir={desktop.folder / 'browser'}",
    ]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")
    return int(desktop.spawn("chromium", *flags, address, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).pid)


def start_jspsych(desktop: Desktop, press_count: int) -> Running:
    for name in ("jspsych_task.html", "jspsych_task.js"):
        shutil.copy(TASKS / name, PEERS)
    server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(TaskPages, directory=str(PEERS)))
    threading.Thread(target=server.serve_forever, args=[LONGEST_WAIT_S], daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}/jspsych_task.html?presses={press_count}"
    process_id = open_chromium(desktop, address)
    TaskPages.reports.get(timeout=LONGEST_WAIT_S)

    def recorded_ms() -> list[float]:
        return [float(time_ms) for time_ms in TaskPages.reports.get(timeout=LONGEST_WAIT_S).split()]

    return Running(process_id, recorded_ms)


def installed() -> dict[str, Start]:
    programs: dict[str, Start] = {
        "Hanoi Lab": start_hanoi_lab,
        "Hanoi Lab's page": start_page,
        "A bare listener": start_bare_listener,
    }
    if any(PEERS.glob("venv/lib/*/site-packages/psychopy")):
        programs["PsychoPy"] = start_psychopy
    if (PEERS / "node_modules/jspsych").exists():
        programs["jsPsych"] = start_jspsych
    return programs
