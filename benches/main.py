"""Runs benchmarks, and prints each figure beside its baseline from the same run."""

import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import crowd
import encryption
import first_build
import large_study
import limits
import speed
import timing

BENCHMARKS: dict[str, Callable[[Path], Iterator[str]]] = {
    "timing": timing.input_times,
    "crowd": crowd.play,
    "study": large_study.compare,
    "encryption": encryption.compare,
    "export": speed.export,
    "pages": speed.pages,
    "window": speed.window,
    "solve": speed.solve,
    "limits": limits.largest_files,
    "build": first_build.compare,
}
# This one takes longer than all the others together.
ONLY_ON_REQUEST = {"build"}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"There is no benchmark {', '.join(unknown)}. Choose from {', '.join(BENCHMARKS)}.")
for name in sys.argv[1:] or [name for name in BENCHMARKS if name not in ONLY_ON_REQUEST]:
    with tempfile.TemporaryDirectory(dir="target") as folder:
        for line in BENCHMARKS[name](Path(folder).resolve()):
            print(f"{name}: {line}", flush=True)
