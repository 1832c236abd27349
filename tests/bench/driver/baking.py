"""A whole export with a blend baked into an atlas, beside Blender's unwrap and bake."""

from pathlib import Path

from .globe import Globe
from .measure import BLENDER, ROOT, TEXWRAP, Command, Options, cost_of, note
from .report import duration, figure, print_table

BRICKS = ROOT / "assets/bitmaps/bricks.png"


def print_baking(options: Options, scratch: Path) -> None:
    meshes = {"vase": ROOT / "assets/meshes/vase.obj", "small globe": Globe(70_000).file("obj"),
              "large globe": Globe(options.triangles).file("obj")}
    output = scratch / "baked.obj"
    start_up = cost_of([*BLENDER[:4], "--python-expr", "pass"], options.runs).seconds
    rows = []
    for name, mesh in meshes.items():
        if options.only not in name:
            continue
        note(f"bake the {name}")
        command: Command = [TEXWRAP, "export", mesh, BRICKS, "--type", "triplanar", "--bake-size", "2048",
                            "-o", output]
        ours = cost_of(command, options.runs, output)
        peer = cost_of([*BLENDER, "bake", mesh, BRICKS, output], options.runs, output)
        seconds = peer.seconds - start_up
        rows.append([name, duration(ours.seconds), duration(seconds), f"{figure(seconds / ours.seconds)}x",
                     f"{ours.megabytes:,.0f} MB", f"{peer.megabytes:,.0f} MB"])
    print_table("Baking", "From OBJ to OBJ, with a blend of bricks in an atlas of 2048 x 2048; the best of "
                f"{options.runs} runs. Blender runs Smart UV Project and bakes one sample a pixel; its "
                "start-up is not counted.",
                ["Mesh", "texwrap", "Blender", "Speed-up", "Peak memory", "Blender's memory"], rows)
