"""Writes surfaces as .x, .obj and .stl files."""

import struct
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from .surfaces import Array, Surface, area_vector, unit

Parts = dict[str, Surface]
Indexed = tuple[list[tuple[str, ...]], list[list[int]]]


def indexed(polygons: Iterable[Array], decimals: int) -> Indexed:
    """Turns rows into text and welds those that read alike. Gives the rows and each polygon's indices."""
    rows: dict[tuple[str, ...], int] = {}
    faces = []
    for polygon in polygons:
        # The tiny shift makes values that differ in their last bits round the same way; + 0 clears a -0.
        rounded = np.round(polygon + 1e-11, decimals) + 0.0
        texts = [tuple(np.format_float_positional(value, trim="0") for value in row) for row in rounded]
        faces.append([rows.setdefault(text, len(rows)) for text in texts])
    return list(rows), faces


def positions_and_normals(surface: Surface, decimals: int) -> tuple[Indexed, Indexed]:
    return (indexed((polygon[:, :3] for polygon in surface), decimals),
            indexed((polygon[:, 3:] for polygon in surface), decimals))


def x_arrays(data: Indexed) -> str:
    rows, faces = data
    arrays = ([";".join(row) + ";" for row in rows],
              [f"{len(face)};{','.join(map(str, face))};" for face in faces])
    return "".join(f"{len(items)};\n" + ",\n".join(items) + ";\n" for items in arrays)


def write_x(path: Path, parts: Parts, decimals: int) -> None:
    text = "xof 0302txt 0032\n"
    for name, surface in parts.items():
        positions, normals = positions_and_normals(surface, decimals)
        text += f"\nMesh {name} {{\n{x_arrays(positions)}MeshNormals {{\n{x_arrays(normals)}}}\n}}\n"
    path.write_text(text)


def write_obj(path: Path, surface: Surface, decimals: int) -> None:
    (positions, faces), (normals, normal_faces) = positions_and_normals(surface, decimals)
    lines = [f"o {path.stem}"]
    lines += ["v " + " ".join(row) for row in positions]
    lines += ["vn " + " ".join(row) for row in normals]
    for face, normal_face in zip(faces, normal_faces):
        lines.append("f " + " ".join(f"{p + 1}//{n + 1}" for p, n in zip(face, normal_face)))
    path.write_text("\n".join(lines) + "\n")


def write_stl(path: Path, surface: Surface) -> None:
    triangles = [np.round(polygon[[0, i - 1, i], :3], 4) + 0.0
                 for polygon in surface for i in range(2, len(polygon))]
    records = (struct.pack("<12fH", *unit(area_vector(corners)), *corners.flat, 0) for corners in triangles)
    path.write_bytes(struct.pack("<80sI", b"texwrap sample, millimetres", len(triangles)) + b"".join(records))
