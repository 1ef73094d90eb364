"""A study of 440 people and 28 visits, in this program and in the first release. The data is simulated."""

import os
import shlex
import shutil
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import psutil
from desktop import HANOI, Desktop
from first_build import FIRST_RELEASE, first_release_program
from speed import HELPER, Cost, measure, run

PEOPLE = 440
VISITS = 28
RUNS = 3
IDLE_S = 1


@dataclass
class Program:
    path: str
    folder: Path

    def run(self, arguments: str) -> None:
        run(self.folder, f"{shlex.quote(self.path)} {arguments}")

    def measure(self, arguments: str, makes: str) -> Cost:
        """`makes` is what an earlier run left, which would be this one's to replace."""
        run(self.folder, f"rm -rf {makes}; cat *.db > /dev/null")
        return measure(self.folder, f"{shlex.quote(self.path)} {arguments}", times=1)

    def make_study(self, database: str, people: int) -> None:
        visits = ", ".join(f'{{ name = "day{day}", protocol = "standard" }}' for day in range(1, VISITS + 1))
        (self.folder / "study.toml").write_text(f'name = "large"\nvisits = [{visits}]\n')
        self.run(f"study load study.toml --db {database}")
        self.run(f"simulate --db {database} --study large --participants {people} --seed 1")
        # The grid shows only real people.
        run(self.folder, f"sqlite3 {database} 'UPDATE participants SET simulated = 0'")


def processor_s_until_idle(desktop: Desktop, command: list[str]) -> float:
    window = desktop.spawn(*command)
    process = psutil.Process(window.pid)
    used_s = -1.0
    while (now_s := sum(process.cpu_times()[:2])) > used_s:
        used_s = now_s
        time.sleep(IDLE_S)
    window.terminate()
    window.wait()
    return used_s


def opening(program: Program) -> Cost:
    """What the window needs for the study, beyond what it needs to start."""
    command = [program.path, "--db", "large.db"]
    run(program.folder, "cat large.db > /dev/null")
    with Desktop(program.folder) as desktop:
        with_study_s = processor_s_until_idle(desktop, [*command, "--study", "large"])
        return Cost(with_study_s - processor_s_until_idle(desktop, command), 0)


def opening_without_summaries(program: Program) -> Cost:
    run(program.folder, "sqlite3 large.db 'DELETE FROM summaries' || true")
    return opening(program)


def command(arguments: str, makes: str = "") -> Callable[[Program], Cost]:
    return lambda program: program.measure(arguments, makes)


WORK = {
    "opening the study, in processor time": opening,
    "the same, once after an upgrade": opening_without_summaries,
    "export as CSV": command("export --db large.db --out large", "large"),
    "check": command("check --db large.db"),
    "export as CSV, 2 visits": command("export --db two.db --out two --include-simulated", "two"),
    "export as Excel, 2 visits": command("export --db two.db --out excel --include-simulated --format xlsx", "excel"),
    "import moves, 2 visits": command("import moves two/moves.csv --db imported.db", "imported.db*"),
}


def median(costs: list[Cost]) -> Cost:
    return Cost(statistics.median(cost.seconds for cost in costs), statistics.median(cost.peak_mb for cost in costs))


def describe(cost: Cost) -> str:
    return f"{cost.seconds:.2f} s" + (f" in {cost.peak_mb:.0f} MB" if cost.peak_mb else "")


def compare(folder: Path) -> Iterator[str]:
    latest = Program(HANOI[0], folder / "latest")
    first = Program(str(first_release_program()), folder / "first")
    for program in (latest, first):
        os.mkdir(program.folder)
        program.make_study("large.db", PEOPLE)
        program.run(f"simulate --db two.db --participants {PEOPLE} --visits pre,post --seed 1")
    for name, work in WORK.items():
        # The two take turns, so that both meet the machine's slow minutes alike.
        turns = [[work(latest), work(first)] for _ in range(RUNS)]
        ours, theirs = (median(list(costs)) for costs in zip(*turns, strict=True))
        yield f"{name}: {describe(ours)}; {FIRST_RELEASE}: {describe(theirs)}; ratio {ours.seconds / theirs.seconds:.3f}"
    shutil.rmtree(first.folder)

    latest.make_study("small.db", PEOPLE // 20)
    for database, people in (("large.db", PEOPLE), ("small.db", PEOPLE // 20)):
        time_ms = float(run(latest.folder, shlex.join([HELPER, "cell", database, "large"])))
        yield f"saving one cell, with {people} people: {time_ms:.1f} ms"
