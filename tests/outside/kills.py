"""Kills the program at random moments, and looks at what is left.

    python tests/outside/kills.py [KILLS [SEED]]

Only a kill that found the program at work is counted. One in ten is of the real window.
"""

import argparse
import hashlib
import json
import random
import shutil
import signal
import sqlite3
import subprocess
import tempfile
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from desktop import HANOI, ROOT, Desktop, wait_for
from protected import PASSPHRASE, UNLOCK, protect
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


@dataclass
class Stored:
    rows: tuple
    exported_hashes: dict


class Job:
    """A command that must leave either what was there before it, or all that it was to make."""

    def __init__(self, root, name, arguments, database="base.db"):
        self.name = name
        self.arguments = [str(argument) for argument in arguments]
        self.start = root / f"{name}-start"
        self.folder = root / name
        self.start.mkdir()
        shutil.copy(root / database, self.start / "test.db")
        self.prepare()
        self.reset()
        self.before = self.state()
        began = time.monotonic()
        hanoi(self.folder, *arguments)
        self.seconds = time.monotonic() - began
        self.after = self.state()

    def prepare(self):
        if self.name == "export":
            hanoi(self.start, *self.arguments, "--visit", "pre")

    def reset(self):
        shutil.rmtree(self.folder, ignore_errors=True)
        shutil.copytree(self.start, self.folder)

    def state(self):
        return Stored(contents(self.folder / "test.db"), table_hashes(self.folder / "out"))

    def kill(self, generator):
        self.reset()
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen([*HANOI, "--db", "test.db", *self.arguments], cwd=self.folder, **quiet)
        time.sleep(generator.uniform(0, self.seconds))
        process.kill()
        if process.wait() != -signal.SIGKILL:
            # It had finished: the computer is less busy than when it was timed.
            self.seconds *= 0.95
            return False
        self.seconds *= 1.02
        self.check_what_is_left()
        return True

    def check_what_is_left(self):
        hanoi(self.folder, "check")
        left = self.state()
        allowed_rows = [self.before.rows, self.after.rows]
        assert left.rows in allowed_rows, f"{self.name} was left half done"
        tables = left.exported_hashes
        are_all_old = tables.items() <= self.before.exported_hashes.items()
        are_all_new = tables.items() <= self.after.exported_hashes.items()
        assert are_all_old or are_all_new, "old and new tables are mixed"
        for backup in self.folder.glob("test.db-backups/*.db"):
            assert query(backup, "PRAGMA integrity_check") == [("ok",)]
            assert contents(backup) in allowed_rows
        if (manifest := self.folder / "out/manifest.json").exists():
            listed = json.loads(manifest.read_text(encoding="utf-8"))["files"]
            assert tables == {name: digest for name, digest in listed.items() if name.endswith(".csv")}
        elif self.name == "export":
            hanoi(self.folder, *self.arguments)
            assert self.state() == self.after


class KeyJob(Job):
    """Encrypts, or changes a passphrase. The database and its backup must each open with one of two passphrases."""

    def prepare(self):
        hanoi(self.start, "backup")
        (self.start / "passphrase.txt").write_text(PASSPHRASE)
        (self.start / "new.txt").write_text("something quite new")
        if self.name == "passphrase":
            protect(self.start)

    def state(self):
        """The sessions of each of the two files."""
        listings = []
        for path in [self.folder / "test.db", *self.folder.glob("test.db-backups/*.db")]:
            commands = [[*HANOI, "--db", path, "--passphrase-file", file] for file in ("passphrase.txt", "new.txt")]
            tries = (
                subprocess.run([*command, "session", "list"], cwd=self.folder, capture_output=True, check=False)
                for command in commands
            )
            listings.append(next((done.stdout for done in tries if done.returncode == 0), None))
        return listings

    def check_what_is_left(self):
        assert len(self.before) == 2 and all(self.before)
        assert self.state() == self.before, f"{self.name} left a file that has changed, or does not open"
        if self.name == "encrypt":
            hanoi(self.folder, *self.arguments)
            hanoi(self.folder, "check", *UNLOCK)
            files = [path for path in self.folder.rglob("*") if path.is_file()]
            assert [path for path in files if b"SIM001" in path.read_bytes()] == []


def jobs(root):
    hanoi(root, "simulate", "--participants", 3, "--visits", "pre,post", "--seed", 1, database="base.db")
    hanoi(root, "import", "moves", ROOT / "tests/data/variant-moves.csv", database="other.db")
    write_first_schema(root / "base.db", root / "old.db")
    (root / "roster.csv").write_text("id,group\n" + "".join(f"R{n},a\n" for n in range(300)), encoding="utf-8")
    erased = query(root / "base.db", "SELECT code FROM participants")[0][0]
    return [
        Job(root, "import moves", ["import", "moves", ROOT / "tests/data/moves.csv"]),
        Job(root, "import roster", ["import", "participants", root / "roster.csv"]),
        Job(root, "merge", ["merge", root / "other.db"]),
        Job(root, "migration", ["session", "list"], database="old.db"),
        Job(root, "export", ["export", "--out", "out", "--include-simulated"]),
        Job(root, "backup", ["backup"]),
        Job(root, "restore", ["restore", root / "other.db"]),
        Job(root, "erase", ["erase", "--participant", erased, "--confirm", erased]),
        KeyJob(root, "encrypt", ["encrypt", "--user", "first", *UNLOCK]),
        KeyJob(root, "passphrase", ["examiner", "passphrase", "first", "--new-passphrase-file", "new.txt", *UNLOCK]),
    ]


@dataclass
class Move:
    disk: int
    source: int
    target: int


def solution(disks, source=0, target=2):
    if disks == 0:
        return []
    spare = 3 - source - target
    largest = Move(disks - 1, source, target)
    return [*solution(disks - 1, source, spare), largest, *solution(disks - 1, spare, target)]


class Window:
    """A five-disk tower is solved by keys. No state comes twice, so the screen tells how many moves it has shown."""

    name = "session"
    PROTOCOL = 'name = "kills"\n[[trials]]\nstart = "AAAAA"\ngoal = "CCCCC"\n'
    MOVES = solution(5)

    def __init__(self, desktop):
        self.desktop = desktop
        self.screen = display.Display(desktop.env["DISPLAY"]).screen().root
        self.moves_shown = 0
        peg_of_disk = [0] * 5
        self.states = [tuple(peg_of_disk)]
        for move in self.MOVES:
            peg_of_disk[move.disk] = move.target
            self.states.append(tuple(peg_of_disk))

    def colours_on(self, peg):
        """The colours of a peg's disks, from the top down. The picture of the goal is left out."""
        pixels = self.screen.get_image(int(1024 * (peg + 0.5) / 3) + 20, 200, 1, 340, X.ZPixmap, 0xFFFFFFFF).data
        rows = Counter(tuple(pixels[at : at + 3]) for at in range(0, len(pixels), 4))
        return [colour for colour, height in rows.items() if height > 20 and max(colour) - min(colour) > 60]

    def kill(self, generator):
        desktop = self.desktop
        for path in desktop.folder.glob("test.db*"):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
        # High contrast has flat colours, by which the disks can be told apart.
        desktop.give(self.PROTOCOL, "--reduced-motion", "--high-contrast")
        desktop.next_trial()
        disks = wait_for("the tower", lambda: len(found := self.colours_on(0)) == 5 and found)
        keys = [str(peg + 1) for move in self.MOVES[:-1] for peg in (move.source, move.target)]
        typist = desktop.spawn("xdotool", "key", "--delay", "25", *keys)
        time.sleep(generator.uniform(0, 0.025 * len(keys)))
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
        assert stored == [("ABC"[move.source], "ABC"[move.target]) for move in self.MOVES[: len(stored)]]
        assert [row["status"] for row in desktop.export("sessions")] == ["interrupted"]
        self.moves_shown += shown
        return True


def run(folder, kills, seed):
    """Gives the kills by kind, and how many moves the window had shown in all."""
    generator = random.Random(seed)
    done = Counter()
    commands = jobs(folder)
    with Desktop(folder) as desktop:
        window = Window(desktop)
        for number in range(kills):
            job = window if number % 10 == 0 else commands[(number - number // 10) % len(commands)]
            while not job.kill(generator):
                pass
            done[job.name] += 1
    return done, window.moves_shown


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("kills", type=int, nargs="?", default=1000)
    parser.add_argument("seed", type=int, nargs="?", default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        by_kind, moves = run(Path(scratch), options.kills, options.seed)
    print(f"No fault after {by_kind.total()} kills: {dict(by_kind)}. The window had shown {moves} moves.")
