"""Whole commands, from start to exit, beside the same job done by a peer."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .globe import Globe
from .measure import BITMAP, BLENDER, TEXWRAP, VTK, Command, Cost, Failure, Options, cost_of, note
from .report import duration, figure, print_table


@dataclass(frozen=True)
class Job:
    name: str
    triangles: int
    source: str
    target: str
    peers: tuple[str, ...]


def jobs(large: int) -> list[Job]:
    return [
        Job("export OBJ to OBJ", large, "obj", "obj", ("VTK", "Blender")),
        Job("export STL to PLY", large, "stl", "ply", ("VTK",)),
        Job("export PLY to PLY", large, "ply", "ply", ("VTK",)),
        Job("export STL to GLB", large, "stl", "glb", ("VTK",)),
        Job("render a small OBJ", 1000, "obj", "png", ("F3D",)),
        Job("render the large OBJ", large, "obj", "png", ("F3D",)),
        Job("render the large STL", large, "stl", "png", ("F3D",)),
    ]


@contextmanager
def virtual_display() -> Iterator[str]:
    """F3D needs a display. This one is started beforehand, so that F3D does not pay for it."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip() if server.stdout else ""
            if not number:
                raise Failure("Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()


def our_cost(mesh: Path, output: Path | None, arguments: Command, runs: int) -> Cost:
    """Runs `check` for no output, `render` for a PNG, and otherwise `export`."""
    command: Command = ["check"]
    if output:
        verb = ["render", "--size", "1280x800"] if output.suffix == ".png" else ["export"]
        command = [*verb, "-o", output]
    return cost_of([TEXWRAP, *command, mesh, BITMAP, *arguments], runs, output)


def peer_cost(peer: str, mesh: Path, output: Path, runs: int) -> Cost:
    if peer == "F3D":
        with virtual_display() as display:
            return cost_of(["env", f"DISPLAY={display}", "f3d", mesh, "--dry-run", "--geometry-only",
                            "--resolution", "1280,800", "--output", output], runs, output)
    if output.suffix == ".glb":
        output = output.with_suffix(".ply")
    return cost_of([*(VTK if peer == "VTK" else BLENDER), "export", mesh, output], runs, output)


def print_jobs(options: Options, scratch: Path) -> None:
    rows = []
    for job in jobs(options.triangles):
        if options.only not in job.name:
            continue
        note(job.name)
        mesh, output = Globe(job.triangles).file(job.source), scratch / f"result.{job.target}"
        ours = our_cost(mesh, output, ["--type", "sphere"], options.runs)
        peers = {peer: peer_cost(peer, mesh, output, options.runs) for peer in job.peers}
        rows.append([job.name, duration(ours.seconds),
                     "; ".join(f"{peer} {duration(cost.seconds)}" for peer, cost in peers.items()),
                     f"{figure(min(cost.seconds for cost in peers.values()) / ours.seconds)}x",
                     f"{ours.megabytes:,.0f} MB",
                     "; ".join(f"{peer} {cost.megabytes:,.0f} MB" for peer, cost in peers.items())])
    print_table("Whole jobs", f"A sphere wrap on {Globe(options.triangles).triangles:,} triangles; renders "
                f"are 1280 x 800; the best of {options.runs} runs. The peers write no normals and F3D draws "
                "no texture. VTK 9.1 cannot write GLB, so that row gives its time to PLY. "
                "The speed-up is over the fastest peer.",
                ["Job", "texwrap", "Peers", "Speed-up", "Peak memory", "Peers' memory"], rows)
