"""The processor time of a clean release build, beside that of the first release."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from desktop import ROOT

FIRST_RELEASE = "057a734"


def clone(commit: str, folder: Path) -> Path:
    """Also downloads the crates, so that downloading is not timed."""
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, folder], check=True)
    subprocess.run(["git", "checkout", "--quiet", commit], cwd=folder, check=True)
    subprocess.run(["cargo", "fetch", "--quiet", "--locked"], cwd=folder, check=True)
    return folder


def seconds_to_build(folder: Path, jobs: int) -> float:
    """The processor time of Cargo and all that it starts, in user and system mode together."""
    timer = ["/usr/bin/time", "--output", "seconds", "--format", "%U %S"]
    cargo = ["cargo", "build", "--quiet", "--locked", "--release", "--target-dir", "target", f"--jobs={jobs}"]
    subprocess.run(timer + cargo, cwd=folder, check=True)
    return sum(float(seconds) for seconds in (folder / "seconds").read_text().split())


def first_release_program() -> Path:
    """Builds it the first time, which takes a quarter of an hour."""
    program = ROOT / "target" / f"hanoi-{FIRST_RELEASE}"
    if not program.exists():
        with tempfile.TemporaryDirectory() as scratch:
            folder = clone(FIRST_RELEASE, Path(scratch) / "first")
            seconds_to_build(folder, jobs=2)
            shutil.copy(folder / "target/release/hanoi", program)
    return Path(program)


def compare_in(scratch: Path) -> Iterator[str]:
    first = clone(FIRST_RELEASE, scratch / "first")
    latest = clone("HEAD", scratch / "latest")
    # A shared machine's speed changes from minute to minute, so the builds run at the same time.
    # The longer one has twice the jobs, so that they also end at about the same time.
    with ThreadPoolExecutor() as pool:
        first_s, latest_s = pool.map(seconds_to_build, [first, latest], [2, 1])
    yield f"{FIRST_RELEASE}: {first_s:.0f} s of processor time; HEAD: {latest_s:.0f} s; ratio {latest_s / first_s:.3f}"


def compare(_folder: Path) -> Iterator[str]:
    # Outside the checkout, or Cargo would use its settings for both clones.
    with tempfile.TemporaryDirectory() as scratch:
        yield from compare_in(Path(scratch))
