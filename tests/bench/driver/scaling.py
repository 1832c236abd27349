"""How the time and memory of our commands grow with the mesh."""

from pathlib import Path

from .globe import ORDERS, Globe
from .jobs import our_cost
from .measure import Cost, Failure, Options, note
from .report import duration, print_table

SPHERE = ["--type", "sphere"]
# The name, the source's format, the result's format (none for `check`) and the options.
COMMANDS = [
    ("export OBJ to OBJ", "obj", "obj", SPHERE),
    ("export STL to PLY", "stl", "ply", SPHERE),
    ("export PLY to PLY", "ply", "ply", SPHERE),
    ("export PLY to GLB", "ply", "glb", SPHERE),
    ("export PLY to .x", "ply", "x", SPHERE),
    ("export --type box", "ply", "ply", ["--type", "box"]),
    ("export --type auto", "ply", "ply", ["--type", "auto"]),
    ("export --caps", "ply", "ply", ["--type", "cylinder", "--caps"]),
    ("export --label", "ply", "glb", ["--type", "flat", "--label"]),
    ("export --refine 1", "ply", "ply", [*SPHERE, "--refine", "1"]),
    ("check", "ply", "", SPHERE),
    ("render", "ply", "png", SPHERE),
    ("render --view uv", "ply", "png", [*SPHERE, "--view", "uv"]),
]


def cell(cost: Cost | None) -> str:
    return f"{duration(cost.seconds)}, {cost.megabytes:,.0f} MB" if cost else "failed"


def growth(before: Cost | None, after: Cost | None) -> str:
    if not before or not after:
        return ""
    return f"{after.seconds / before.seconds:.1f}x, {after.megabytes / before.megabytes:.1f}x"


def print_scaling(options: Options, scratch: Path) -> None:
    """Goes on past a command that fails, and raises Failure after the table."""
    sizes = [size for size in (1000, 100_000) if size < options.triangles]
    sizes += [options.triangles, options.triangles * 10]
    rows = []
    for name, source, target, arguments in COMMANDS:
        for order in ORDERS if options.only in name else ():
            note(f"{name}, {order}")
            output = scratch / f"result.{target}" if target else None
            costs: list[Cost | None] = []
            for size in sizes:
                try:
                    costs.append(our_cost(Globe(size, order).file(source), output, arguments, options.runs))
                except Failure as failure:
                    note(str(failure))
                    costs.append(None)
            rows.append([name, order, *map(cell, costs), growth(*costs[-2:])])
    print_table("Scaling", f"Time and peak memory by number of triangles; the best of {options.runs} runs. "
                "Growth is over the last step, which is tenfold. Exports are PLY to PLY unless named, "
                "and a label goes to GLB.",
                ["Command", "Order", *(f"{Globe(size).triangles:,}" for size in sizes), "Growth"], rows)
    if any("failed" in row for row in rows):
        raise Failure("some commands failed")
