"""The real program in a real window, on a display of its own, driven from outside."""

import csv
import os
import shlex
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HANOI = shlex.split(os.environ.get("HANOI", "")) or [str(ROOT / "target/debug/hanoi")]
# `.ci/wine` makes a Wine folder that only the tests use.
HAS_OWN_WINE = "HANOI_OWN_WINE" in os.environ


def wait_for(what, condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.02)
    return found


def read_rows(path):
    with open(path, newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


class Desktop:
    def __init__(self, folder, size=(1024, 600), window_manager=True, framebuffer_folder=None):
        self.folder = Path(folder)
        self.size = size
        self.processes = []
        self.env = {name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"}
        screen = f"{size[0]}x{size[1]}x24"
        command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", screen]
        if framebuffer_folder:
            command += ["-fbdir", framebuffer_folder]
            self.framebuffer = Path(framebuffer_folder) / "Xvfb_screen0"
        server = self.spawn(*command, stdout=subprocess.PIPE)
        self.env["DISPLAY"] = ":" + server.stdout.readline().decode().strip()
        if window_manager:
            self.spawn("openbox", stderr=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
            wait_for("the window manager", self.window_manager_obeys)
        if HAS_OWN_WINE:
            self.restart_wine()

    def restart_wine(self):
        """Wine keeps the size of the first screen that it meets, for as long as its server runs."""
        self.run("wineserver", "--kill", check=False)
        self.run("wineserver", "--wait")
        # What these leave running would hold a pipe open.
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(["wineserver", "--persistent"], env=self.env, check=True, timeout=120, **quiet)
        # Wine closes its desktop with the last program. A command would open the next one without this screen.
        self.spawn("wine", "cmd", stdin=subprocess.PIPE, **quiet)
        subprocess.run(["wine", "wineboot"], env=self.env, check=True, timeout=120, **quiet)
        subprocess.run([*HANOI, "--version"], env=self.env, check=True, timeout=120, **quiet)

    def window_manager_obeys(self):
        """Openbox announces itself before it handles events, and can overlook a window that opens in between."""
        self.run("wmctrl", "-n", 7, check=False)
        return len(self.run("wmctrl", "-d", check=False).splitlines()) == 7

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in reversed(self.processes):
            process.terminate()
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                process.kill()

    def spawn(self, *command, **options):
        self.processes.append(subprocess.Popen(command, env=self.env, cwd=self.folder, **options))
        return self.processes[-1]

    def run(self, *command, check=True):
        words = [str(word) for word in command]
        done = subprocess.run(
            words, env=self.env, cwd=self.folder, capture_output=True, text=True, check=False, timeout=30
        )
        assert done.returncode == 0 or not check, done.stderr
        return done.stdout.strip()

    def open(self, *arguments):
        self.app = self.spawn(*HANOI, "--db", "test.db", *arguments)
        search = ("xdotool", "search", "--onlyvisible", "--name", "Hanoi Lab")
        self.window = wait_for("the window", lambda: self.run(*search, check=False)).split()[0]
        self.run("xdotool", "windowfocus", "--sync", self.window)

    def give(self, protocol, *arguments):
        """Opens a session of a protocol with this text, at its instructions."""
        (self.folder / "protocol.toml").write_text(protocol, encoding="utf-8")
        before = self.count("display")
        self.open("run", "--participant", "007", "--protocol", "protocol.toml", *arguments)
        self.until("display", before + 1)

    def count(self, kind):
        try:
            with closing(sqlite3.connect(f"file:{self.folder / 'test.db'}?mode=ro", uri=True)) as database:
                return database.execute("SELECT count(*) FROM events WHERE kind = ?", [kind]).fetchone()[0]
        except sqlite3.OperationalError:
            return 0

    def until(self, kind, count):
        wait_for(f"{count} {kind} events", lambda: self.count(kind) >= count)

    def next_trial(self):
        before = self.count("trial_started")

        def has_started_after_space():
            self.keys("space")
            time.sleep(0.3)
            return self.count("trial_started") > before

        wait_for("the next trial", has_started_after_space)

    def keys(self, *keys):
        self.run("xdotool", "key", "--delay", 40, *keys)

    def pointer(self, x_share, y_share):
        """The xdotool command that points at this share of the window's width and height."""
        geometry = dict(
            line.split("=") for line in self.run("xdotool", "getwindowgeometry", "--shell", self.window).split()
        )
        x = round(x_share * int(geometry["WIDTH"]))
        y = round(y_share * int(geometry["HEIGHT"]))
        return ["mousemove", "--window", self.window, x, y]

    def over(self, peg, pegs=3):
        return self.pointer((ord(peg) - ord("A") + 0.5) / pegs, 0.75)

    def click(self, letters, pegs=3):
        for peg in letters.replace(" ", ""):
            self.run("xdotool", *self.over(peg, pegs), "click", 1)

    def drag(self, moves, pegs=3):
        for source, target in moves.split():
            self.run("xdotool", *self.over(source, pegs), "mousedown", 1, *self.over(target, pegs), "mouseup", 1)

    def screenshot(self, path):
        self.run("import", "-window", "root", path)

    def export(self, table):
        self.run(*HANOI, "export", "--db", "test.db", "--out", "tables")
        return read_rows(self.folder / "tables" / f"{table}.csv")
