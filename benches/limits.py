"""The time and memory that the largest files take. The files hold made-up data."""

from collections.abc import Iterator
from pathlib import Path

from speed import PROGRAM, measure

# The smallest disk goes to and fro, so that no trial is solved before its last row.
TO_AND_FRO = ("A,B", "B,A")


def write_moves(path: Path, participants: int, trials: int, rows_in_trial: int) -> None:
    with path.open("w") as file:
        file.write("participant,trial,start,goal,from,to,pickup_ms,drop_ms\n")
        for participant in range(participants):
            for trial in range(1, trials + 1):
                for row in range(rows_in_trial):
                    pickup_ms = 1000 * row
                    file.write(
                        f"P{participant},{trial},AAAA,CCCC,{TO_AND_FRO[row % 2]},{pickup_ms},{pickup_ms + 400}\n"
                    )


def write_roster(path: Path, participants: int) -> None:
    with path.open("w") as file:
        file.write("participant,group,age,sex\n")
        file.writelines(f"P{number},group{number % 3},{20 + number % 60},f\n" for number in range(participants))


def largest_files(folder: Path) -> Iterator[str]:
    write_moves(folder / "rows.csv", participants=20_000, trials=10, rows_in_trial=10)
    write_moves(folder / "sessions.csv", participants=50_000, trials=1, rows_in_trial=10)
    write_roster(folder / "roster.csv", participants=200_000)
    jobs = {
        "scoring 2 million rows": "score rows.csv > scores.csv",
        "importing 50,000 sessions": "import moves sessions.csv --db sessions.db",
        "importing a roster of 200,000": "import participants roster.csv --db roster.db",
    }
    for name, arguments in jobs.items():
        cost = measure(folder, f"{PROGRAM} {arguments}", times=1)
        yield f"{name}: {cost.seconds:.1f} s in {cost.peak_mb:.0f} MB"
