"""The benchmarks' mesh: a closed, bumpy globe, with positions and triangles only."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from .measure import CACHE, note

ORDERS = ("regular", "shuffled")
CHUNK = 100_000

Positions = NDArray[np.float32]
Triangles = NDArray[np.int32]


@dataclass(frozen=True)
class Globe:
    """`shuffled` numbers the vertices at random. STL has no numbers, so there the triangles are shuffled."""

    wanted_triangles: int
    order: str = "regular"

    @property
    def rings(self) -> int:
        return max(2, round(math.sqrt(self.wanted_triangles / 4)))

    @property
    def vertices(self) -> int:
        return 2 * self.rings**2 + 2

    @property
    def triangles(self) -> int:
        return 4 * self.rings**2

    def file(self, extension: str) -> Path:
        """The mesh as an obj, ply or stl file, which is written on first use."""
        path = CACHE / f"globe-{self.triangles}-{self.order}.{extension}"
        if not path.exists():
            note(f"Writing {path.name}")
            positions, triangles = globe_positions(self.rings), globe_triangles(self.rings)
            if self.order == "shuffled":
                random = np.random.RandomState(1997)
                places = random.permutation(len(positions)).astype(np.int32)
                positions, triangles = positions[np.argsort(places)], places[triangles]
                if extension == "stl":
                    triangles = triangles[random.permutation(len(triangles))]
            partial = path.with_name(path.name + ".partial")
            with partial.open("wb") as file:
                {"obj": write_obj, "ply": write_ply, "stl": write_stl}[extension](file, positions, triangles)
            partial.replace(path)
        return path


def globe_positions(rings: int) -> Positions:
    """The north pole on +y, rings of 2 * rings vertices, then the south pole."""
    polar = np.linspace(0, np.pi, rings + 2)[1:-1, None]
    turn = np.arange(2 * rings) * np.pi / rings
    radius = 1 + 0.04 * np.sin(9 * turn) * np.sin(12 * polar) * np.sin(polar)
    points = np.stack([radius * np.sin(polar) * np.sin(turn), radius * np.cos(polar),
                       radius * np.sin(polar) * np.cos(turn)], axis=-1)
    return np.vstack([(0, 1, 0), points.reshape(-1, 3), (0, -1, 0)]).astype(np.float32)


def globe_triangles(rings: int) -> Triangles:
    here = 1 + np.arange(2 * rings**2, dtype=np.int32).reshape(rings, -1)
    east = np.roll(here, -1, axis=1)
    north, south = np.zeros_like(here[0]), np.full_like(here[0], here.size + 1)
    blocks = ([north, here[0], east[0]],
              [here[:-1], here[1:], east[1:], here[:-1], east[1:], east[:-1]],
              [here[-1], south, east[-1]])
    return np.vstack([np.stack(corners, axis=-1).reshape(-1, 3) for corners in blocks])


def write_obj(file: BinaryIO, positions: Positions, triangles: Triangles) -> None:
    for line, rows in ((b"v %.6f %.6f %.6f\n", positions), (b"f %d %d %d\n", triangles + 1)):
        for start in range(0, len(rows), CHUNK):
            chunk = rows[start:start + CHUNK]
            file.write(line * len(chunk) % tuple(chunk.ravel().tolist()))


def write_ply(file: BinaryIO, positions: Positions, triangles: Triangles) -> None:
    file.write(f"ply\nformat binary_little_endian 1.0\nelement vertex {len(positions)}\n"
               f"property float x\nproperty float y\nproperty float z\nelement face {len(triangles)}\n"
               "property list uchar int vertex_indices\nend_header\n".encode())
    faces = np.empty(len(triangles), [("count", "u1"), ("corners", "<i4", 3)])
    faces["count"], faces["corners"] = 3, triangles
    file.write(positions.astype("<f4").tobytes() + faces.tobytes())


def write_stl(file: BinaryIO, positions: Positions, triangles: Triangles) -> None:
    file.write(bytes(80) + len(triangles).to_bytes(4, "little"))
    for start in range(0, len(triangles), CHUNK):
        # STL is z-up, so the poles move from y to z.
        corners = np.roll(positions[triangles[start:start + CHUNK]], 1, axis=2)
        normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        records = np.zeros(len(corners), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
        records["normal"] = normals / np.linalg.norm(normals, axis=1, keepdims=True)
        records["corners"] = corners
        file.write(records.tobytes())
