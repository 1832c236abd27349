"""The time from a change of direction or of a label's place to new coordinates, with the mesh in memory."""

import json
from dataclasses import dataclass

from .globe import ORDERS, Globe
from .measure import BLENDER, REWRAP_BENCH, THREE, VTK, Failure, Options, note, output_of
from .report import duration, figure, print_table

# The fastest peer comes first.
PEERS: dict[str, list[str]] = {
    "flat": ["VTK"], "cylinder": ["VTK"], "sphere": ["VTK", "Blender"], "box": ["Blender"], "chrome": [],
    "triplanar": [], "sticker": ["three.js"], "sticker-draft": [], "flat-label": ["three.js"]}
MILLISECONDS = {"ns": 1e-6, "us": 1e-3, "ms": 1, "s": 1e3}


@dataclass(frozen=True)
class Result:
    wrap_type: str
    globe: Globe
    ours_ms: float
    peers_ms: dict[str, float]


def our_times(globe: Globe, types: list[str], runs: int) -> dict[str, float]:
    """For each type, the least of several means, in milliseconds."""
    report = json.loads(output_of([
        REWRAP_BENCH, globe.file("ply"), "--benchmark_format=json", "--benchmark_min_time=0.2",
        f"--benchmark_repetitions={runs}", f"--benchmark_filter=^({'|'.join(types)})(/|$)"]))
    times: dict[str, list[float]] = {name: [] for name in types}
    for run in report["benchmarks"]:
        if run["run_type"] == "iteration" and not run.get("error_occurred"):
            times[run["name"].split("/")[0]].append(run["real_time"] * MILLISECONDS[run["time_unit"]])
    if not all(times.values()):
        raise Failure(f"{REWRAP_BENCH} did not time all of {', '.join(types)}")
    return {name: min(values) for name, values in times.items()}


def peer_time(peer: str, globe: Globe, wrap_type: str, runs: int) -> float:
    note(f"{peer}: {wrap_type}, {globe.order}")
    program, extension = {"VTK": (VTK, "ply"), "Blender": (BLENDER, "obj"), "three.js": (THREE, "ply")}[peer]
    words = output_of([*program, "rewrap", globe.file(extension), wrap_type, str(runs)]).split()
    return float(words[words.index("best_ms") + 1])


def measure(options: Options, every_peer: bool) -> list[Result]:
    types = [name for name in PEERS if options.only in name]
    results = []
    for order in ORDERS if types else ():
        globe = Globe(options.triangles, order)
        for name, ours in our_times(globe, types, options.runs).items():
            peers = PEERS[name] if every_peer else PEERS[name][:1]
            times = {peer: peer_time(peer, globe, name, options.runs) for peer in peers}
            results.append(Result(name, globe, ours, times))
    return results


def print_rewrap_json(options: Options) -> None:
    print(json.dumps([{"type": result.wrap_type, "vertices": result.globe.vertices,
                       "order": result.globe.order, "ours_ms": result.ours_ms,
                       "peer_ms": min(result.peers_ms.values(), default=None)}
                      for result in measure(options, every_peer=False)], indent=2))


def print_rewrap(options: Options) -> None:
    rows = []
    for result in measure(options, every_peer=True):
        peers = "; ".join(f"{peer} {duration(ms / 1000)}" for peer, ms in result.peers_ms.items())
        ratio = f"{figure(min(result.peers_ms.values()) / result.ours_ms)}x" if peers else ""
        rows.append([result.wrap_type, result.globe.order, duration(result.ours_ms / 1000), peers, ratio])
    globe = Globe(options.triangles)
    print_table("Rewrap", f"{globe.vertices:,} vertices and {globe.triangles:,} triangles. texwrap's time "
                "includes the repair of seams and poles, which VTK does not do. "
                "A label is a quarter as wide as the mesh. The speed-up is over the fastest peer.",
                ["Type", "Vertex order", "texwrap", "Peers", "Speed-up"], rows)
