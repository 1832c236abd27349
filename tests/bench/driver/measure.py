"""Runs programs and measures them."""

import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile

Command = Sequence[str | Path]

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
CACHE = ROOT / "build/bench"
TEXWRAP = ROOT / "build/release/texwrap"
REWRAP_BENCH = ROOT / "build/release/tests/rewrap_bench"
BITMAP = ROOT / "assets/bitmaps/grid.png"
VTK: Command = (sys.executable, HERE / "vtk_peer.py")
THREE: Command = ("node", "--max-old-space-size=8192", HERE / "three_peer.js", CACHE / "node_modules")
BLENDER: Command = ("blender", "--background", "--factory-startup", "-noaudio", "--python-exit-code", "1",
                    "--python", HERE / "blender_peer.py", "--")


@dataclass(frozen=True)
class Options:
    triangles: int
    runs: int
    only: str


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


class Failure(Exception):
    """A measured program did not do its job."""


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def output_of(command: Command) -> str:
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if result.returncode:
        raise Failure(f"{' '.join(map(str, command))} ended with status {result.returncode}\n{result.stderr}")
    return result.stdout


def cost_of(command: Command, runs: int, result: Path | None = None) -> Cost:
    """The least wall time and the greatest peak memory of a whole process, which must write `result`."""
    costs = []
    for _ in range(runs):
        # A direct child would inherit this process's peak memory, so GNU time stands between.
        with NamedTemporaryFile("r") as report:
            start = time.perf_counter()
            output_of(["time", "--format=%M", "--output", report.name, *command])
            costs.append(Cost(time.perf_counter() - start, int(report.read()) * 1024 / 1e6))
        if result:
            if not result.is_file() or not result.stat().st_size:
                raise Failure(f"{command[0]} did not write {result}")
            # Replacing a large file costs more than writing a new one.
            result.unlink()
    return Cost(min(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
