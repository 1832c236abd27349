"""Builds surfaces as lists of polygons, with y up.

A polygon has one row for each corner: position, then unit normal. A stroke is a smooth piece of an outline
in a plane, with one row for each point: x, y, then the unit normal on the left of the way that it runs.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Surface = list[Array]
Point = tuple[float, float]


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def stroke(points: Array, tangents: Array) -> Array:
    return np.hstack([points, unit(tangents)[:, ::-1] * (-1, 1)])


def line(start: Point, end: Point, steps: int = 1) -> Array:
    return stroke(np.linspace(start, end, steps + 1), np.tile(np.subtract(end, start), (steps + 1, 1)))


def arc(centre: Point, radius: float, start: float, end: float, steps: int) -> Array:
    """Angles are in degrees, clockwise from the top."""
    angles = np.radians(np.linspace(start, end, steps + 1))
    radial = np.column_stack([np.sin(angles), np.cos(angles)])
    return stroke(radial * radius + centre, radial[:, ::-1] * (1, -1) * np.sign(end - start))


def bezier(controls: Sequence[Point], steps: int) -> Array:
    a, b, c, d = np.array(controls)
    t = np.linspace(0, 1, steps + 1)[:, None]
    s = 1 - t
    return stroke(s**3 * a + 3 * s * s * t * b + 3 * s * t * t * c + t**3 * d,
                  s * s * (b - a) + 2 * s * t * (c - b) + t * t * (d - c))


def joined(first: Array, *others: Array) -> Array:
    """One stroke from several, each of which starts where the last one ends."""
    return np.vstack([first, *(other[1:] for other in others)])


def area_vector(polygon: Array) -> Array:
    corners = polygon[:, :3] - polygon[0, :3]
    return np.asarray(np.cross(corners[1:-1], corners[2:]).sum(axis=0) / 2)


def outward(polygon: Array) -> Array:
    """Winds a polygon so that (p1 - p0) x (p2 - p0) agrees with its normals."""
    return polygon if area_vector(polygon) @ polygon[:, 3:].sum(axis=0) > 0 else polygon[::-1]


def flat(corners: ArrayLike, inside: ArrayLike) -> Array:
    """A flat-shaded polygon that faces away from the point `inside`."""
    points = np.array(corners, float)
    normal = unit(area_vector(points))
    normal *= np.sign(normal @ (points[0] - np.array(inside)))
    return outward(np.hstack([points, np.tile(normal, (len(points), 1))]))


def skin(rings: Array) -> Surface:
    """Joins closed rings of corners with quads, or with triangles where a ring shrinks to a point."""
    surface = []
    for upper, lower in zip(rings, rings[1:]):
        for i in range(len(upper)):
            quad = np.array([upper[i - 1], upper[i], lower[i], lower[i - 1]])
            distinct = np.abs(quad - np.roll(quad, 1, axis=0))[:, :3].max(axis=1) > 1e-9
            surface.append(outward(quad[distinct]))
    return surface


def revolve(strokes: Sequence[Array], columns: int) -> Surface:
    """Turns an outline of (radius, y), which runs down the outside, about y. One column lies on +z."""
    angles = np.arange(columns) * 2 * np.pi / columns
    radial = np.column_stack([np.sin(angles), np.zeros(columns), np.cos(angles)])
    surface = []
    for points in strokes:
        surface += skin(np.array([np.hstack([radial * r + (0, y, 0), radial * nr + (0, ny, 0)])
                                  for r, y, nr, ny in points]))
    return surface


def sweep(path: Array, radii: Array, columns: int, flattening: float = 1) -> Surface:
    """A closed tube along a stroke in z = 0, whose section is `flattening` times as wide along z."""
    angles = np.arange(columns)[:, None] * 2 * np.pi / columns
    across = np.sin(angles) * (0, 0, flattening)
    rings = np.array([(x, y, 0) + radius * (np.cos(angles) * (nx, ny, 0) + across)
                      for (x, y, nx, ny), radius in zip(path, radii)])
    around = np.roll(rings, -1, axis=1) - np.roll(rings, 1, axis=1)
    normals = unit(np.cross(around, np.gradient(rings, axis=0)))
    # The caps follow the path's normals, so the far one is right where the path doubles back into a bore.
    ahead = path[:, [3, 2, 2]] * (1, -1, 0)
    caps = [flat(rings[0], rings[0, 0] + ahead[0]), flat(rings[-1], rings[-1, 0] - ahead[-1])]
    return skin(np.concatenate([rings, normals], axis=2)) + caps


def prism(outline: Sequence[Point], least_x: float, most_x: float) -> Surface:
    """A convex outline of (z, y), drawn out along x."""
    near, far = (np.array([(x, y, z) for z, y in outline]) for x in (least_x, most_x))
    inside = (near + far).mean(axis=0) / 2
    sides = [[near[i - 1], near[i], far[i], far[i - 1]] for i in range(len(outline))]
    return [flat(near, inside), flat(far, inside)] + [flat(side, inside) for side in sides]


def moved(surface: Surface, offset: ArrayLike = (0, 0, 0), rotation: ArrayLike = np.eye(3)) -> Surface:
    """Applies a rotation matrix for row vectors, then the offset."""
    matrix = np.array(rotation, float)
    return [np.hstack([polygon[:, :3] @ matrix + np.array(offset), polygon[:, 3:] @ matrix])
            for polygon in surface]
