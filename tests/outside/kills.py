"""Kills the program at random moments, and looks at what is left.

    python tests/outside/kills.py [KILLS [SEED]]

Only a kill that found the program at work is counted. One in ten is of the real window.
"""

import hashlib
import json
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from desktop import HANOI, ROOT, Desktop, wait_for
from Xlib import X, display

TABLES = ("participants", "sessions", "events")


def hanoi(folder, *arguments, database="test.db"):
    command = [*HANOI, "--db", database, *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False, timeout=300)
    assert done.returncode == 0, f"{arguments}: {done.stderr}"
    return done.stdout


def query(path, statement):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(statement).fetchall()


def contents(path):
    """How many rows it has, and a sum over its events."""
    counts = [query(path, f"SELECT count(*) FROM {table}")[0][0] for table in TABLES]
    return (*counts, query(path, "SELECT total(at_us * seq) FROM events")[0][0])


def table_hashes(folder):
    return {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in folder.glob("*.csv")}


def write_first_schema(source, path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript((ROOT / "migrations/001_sessions.sql").read_text(encoding="utf-8"))
        database.execute("ATTACH ? AS new", [str(source)])
        for table in ("protocols", *TABLES):
            columns = ", ".join(row[1] for row in database.execute(f"PRAGMA main.table_info({table})"))
            database.execute(f"INSERT INTO main.{table} SELECT {columns} FROM new.{table}")
        database.executescript("PRAGMA application_id = 0x48414e4f; PRAGMA user_version = 1; PRAGMA journal_mode = WAL")


class Job:
    """A command that must leave either what was there before it, or all that it was to make."""

    def __init__(self, root, name, arguments, database="base.db"):
        self.name, self.arguments = name, [str(argument) for argument in arguments]
        self.start, self.folder = root / f"{name}-start", root / name
        self.start.mkdir()
        shutil.copy(root / database, self.start / "test.db")
        if name == "export":
            hanoi(self.start, *arguments, "--visit", "pre")
        self.reset()
        before, began = self.state(), time.monotonic()
        hanoi(self.folder, *arguments)
        self.seconds, self.allowed = time.monotonic() - began, [before, self.state()]

    def reset(self):
        shutil.rmtree(self.folder, ignore_errors=True)
        shutil.copytree(self.start, self.folder)

    def state(self):
        return contents(self.folder / "test.db"), table_hashes(self.folder / "out")

    def kill(self, chance):
        self.reset()
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen([*HANOI, "--db", "test.db", *self.arguments], cwd=self.folder, **quiet)
        time.sleep(chance.uniform(0, self.seconds))
        process.kill()
        if process.wait() != -signal.SIGKILL:
            # It had finished: the computer is less busy than when it was timed.
            self.seconds *= 0.95
            return False
        self.seconds *= 1.02
        hanoi(self.folder, "check")
        data, tables = self.state()
        assert data in [data for data, _ in self.allowed], f"{self.name} was left half done"
        assert any(tables.items() <= whole.items() for _, whole in self.allowed), "old and new tables are mixed"
        for backup in self.folder.glob("test.db-backups/*.db"):
            assert query(backup, "PRAGMA integrity_check") == [("ok",)]
            assert contents(backup) in [data for data, _ in self.allowed]
        if (manifest := self.folder / "out/manifest.json").exists():
            listed = json.loads(manifest.read_text(encoding="utf-8"))["files"]
            assert tables == {name: digest for name, digest in listed.items() if name.endswith(".csv")}
        elif self.name == "export":
            hanoi(self.folder, *self.arguments)
            assert self.state() == self.allowed[1]
        return True


def jobs(root):
    hanoi(root, "simulate", "--participants", 3, "--visits", "pre,post", "--seed", 1, database="base.db")
    hanoi(root, "import", "moves", ROOT / "tests/data/variant-moves.csv", database="other.db")
    write_first_schema(root / "base.db", root / "old.db")
    (root / "roster.csv").write_text("id,group\n" + "".join(f"R{n},a\n" for n in range(300)), encoding="utf-8")
    leaver = query(root / "base.db", "SELECT code FROM participants")[0][0]
    return [
        Job(root, "import moves", ["import", "moves", ROOT / "tests/data/moves.csv"]),
        Job(root, "import roster", ["import", "participants", root / "roster.csv"]),
        Job(root, "merge", ["merge", root / "other.db"]),
        Job(root, "migration", ["session", "list"], database="old.db"),
        Job(root, "export", ["export", "--out", "out", "--include-simulated"]),
        Job(root, "backup", ["backup"]),
        Job(root, "restore", ["restore", root / "other.db"]),
        Job(root, "erase", ["erase", "--participant", leaver, "--confirm", leaver]),
    ]


def solution(disks, source=0, target=2):
    spare = 3 - source - target
    return (
        [*solution(disks - 1, source, spare), (disks - 1, source, target), *solution(disks - 1, spare, target)]
        if disks
        else []
    )


class Window:
    """A five-disk tower is solved by keys. No state comes twice, so the screen tells how many moves it has shown."""

    name = "session"
    PROTOCOL = 'name = "kills"\n[[trials]]\nstart = "AAAAA"\ngoal = "CCCCC"\n'
    MOVES = solution(5)

    def __init__(self, desktop):
        self.desktop, self.screen = desktop, display.Display(desktop.env["DISPLAY"]).screen().root
        self.states, self.moves_shown = [(0,) * 5], 0
        for disk, _, target in self.MOVES:
            self.states.append((*self.states[-1][:disk], target, *self.states[-1][disk + 1 :]))

    def colours_on(self, peg):
        """From the top down, beneath the picture of the goal."""
        pixels = self.screen.get_image(int(1024 * (peg + 0.5) / 3) + 20, 200, 1, 340, X.ZPixmap, 0xFFFFFFFF).data
        rows = Counter(tuple(pixels[at : at + 3]) for at in range(0, len(pixels), 4))
        return [colour for colour, height in rows.items() if height > 20 and max(colour) - min(colour) > 60]

    def kill(self, chance):
        desktop = self.desktop
        for path in desktop.folder.glob("test.db*"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        desktop.give(self.PROTOCOL, "--reduced-motion")
        desktop.next_trial()
        disks = wait_for("the tower", lambda: len(found := self.colours_on(0)) == 5 and found)
        keys = [str(peg + 1) for _, *pegs in self.MOVES[:-1] for peg in pegs]
        typist = desktop.spawn("xdotool", "key", "--delay", "25", *keys)
        time.sleep(chance.uniform(0, 0.025 * len(keys)))
        # Stopped first, because a killed program's window cannot be read.
        desktop.app.send_signal(signal.SIGSTOP)
        time.sleep(0.05)
        pegs = {colour: peg for peg in range(3) for colour in self.colours_on(peg)}
        desktop.app.kill()
        assert (desktop.app.wait(), typist.wait()) == (-signal.SIGKILL, 0)

        shown = self.states.index(tuple(pegs[colour] for colour in disks))
        hanoi(desktop.folder, "check")
        stored = [(row["from"], row["to"]) for row in desktop.export("moves") if row["outcome"] == "legal"]
        assert len(stored) >= shown, f"{shown} moves were shown, and {len(stored)} stored"
        assert stored == [("ABC"[source], "ABC"[target]) for _, source, target in self.MOVES[: len(stored)]]
        assert [row["status"] for row in desktop.export("sessions")] == ["interrupted"]
        self.moves_shown += shown
        return True


def run(folder, kills, seed):
    """Gives the kills by kind, and how many moves the window had shown in all."""
    chance, done, commands = random.Random(seed), Counter(), jobs(folder)
    with Desktop(folder) as desktop:
        window = Window(desktop)
        for number in range(kills):
            victim = window if number % 10 == 0 else commands[(number - number // 10) % len(commands)]
            while not victim.kill(chance):
                pass
            done[victim.name] += 1
    return done, window.moves_shown


if __name__ == "__main__":
    given = [int(word) for word in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as scratch:
        by_kind, moves = run(Path(scratch), *given, *[1000, 1][len(given) :])
    print(f"No fault after {by_kind.total()} kills: {dict(by_kind)}. The window had shown {moves} moves.")
