"""The processor time of a clean release build, beside that of the first release."""

import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from desktop import ROOT

FIRST_RELEASE = "057a734"


@dataclass
class BuildTime:
    processor_s: float
    wall_s: float


def children_processor_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def build(folder: Path, commit: str) -> BuildTime:
    """Builds a commit in a new clone. Downloading the crates is not timed."""
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, folder], check=True)
    subprocess.run(["git", "checkout", "--quiet", commit], cwd=folder, check=True)
    subprocess.run(["cargo", "fetch", "--quiet", "--locked"], cwd=folder, check=True)
    processor_before_s = children_processor_s()
    began_s = time.monotonic()
    command = ["cargo", "build", "--quiet", "--locked", "--release", "--target-dir", "target"]
    subprocess.run(command, cwd=folder, check=True)
    return BuildTime(children_processor_s() - processor_before_s, time.monotonic() - began_s)


def compare(_folder: Path) -> Iterator[str]:
    # Outside the checkout, or Cargo would take the clones for members of its workspace.
    with tempfile.TemporaryDirectory() as scratch:
        first = build(Path(scratch) / "first", FIRST_RELEASE)
        latest = build(Path(scratch) / "latest", "HEAD")
    yield f"{FIRST_RELEASE}: {first.processor_s:.0f} s of processor time, {first.wall_s:.0f} s in all"
    yield f"HEAD: {latest.processor_s:.0f} s of processor time, {latest.wall_s:.0f} s in all"
    yield f"ratio of processor times: {latest.processor_s / first.processor_s:.2f}"
