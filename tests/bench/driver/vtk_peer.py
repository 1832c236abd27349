"""VTK's side, on its quickest path: a projector that is given, no seam repair, no normals, binary files.

Usage: vtk_peer.py rewrap MESH TYPE RUNS      prints `best_ms TIME`
       vtk_peer.py export MESH OUTPUT         reads, wraps with a sphere and writes

Each module is imported only when needed, since imports count toward a whole job.
"""

import sys
import time
from importlib import import_module
from typing import Any

from vtkmodules import vtkFiltersTexture


def reader_or_writer(path: str, role: str) -> Any:
    kind = path.rsplit(".", 1)[1].upper()
    module = import_module("vtkmodules.vtkIOPLY" if kind == "PLY" else "vtkmodules.vtkIOGeometry")
    result = getattr(module, f"vtk{kind}{role}")()
    result.SetFileName(path)
    return result


def projector(mesh: str, wrap_type: str) -> Any:
    reader = reader_or_writer(mesh, "Reader")
    reader.Update()
    if wrap_type == "flat":
        result = vtkFiltersTexture.vtkTextureMapToPlane()
        result.SetOrigin(-1, -1, 0)
        result.SetPoint1(1, -1, 0)
        result.SetPoint2(-1, 1, 0)
    elif wrap_type == "cylinder":
        result = vtkFiltersTexture.vtkTextureMapToCylinder()
        result.AutomaticCylinderGenerationOff()
        result.SetPoint1(0, -1, 0)
        result.SetPoint2(0, 1, 0)
        result.PreventSeamOff()
    else:
        result = vtkFiltersTexture.vtkTextureMapToSphere()
        result.AutomaticSphereGenerationOff()
        result.PreventSeamOff()
    result.SetInputData(reader.GetOutput())
    return result


def rewrap(mesh: str, wrap_type: str, runs: str) -> None:
    mapper = projector(mesh, wrap_type)
    times = []
    for _ in range(1 + 4 * int(runs)):
        mapper.Modified()
        start = time.perf_counter()
        mapper.Update()
        times.append(time.perf_counter() - start)
    if not mapper.GetOutput().GetPointData().GetTCoords():
        sys.exit(f"VTK made no texture coordinates for {mesh}")
    print("best_ms", 1000 * min(times))


def export(mesh: str, output: str) -> None:
    mapper = projector(mesh, "sphere")
    writer = reader_or_writer(output, "Writer")
    writer.SetInputConnection(mapper.GetOutputPort())
    writer.Write()


if __name__ == "__main__":
    if sys.argv[1] == "rewrap":
        rewrap(*sys.argv[2:])
    else:
        export(*sys.argv[2:])
