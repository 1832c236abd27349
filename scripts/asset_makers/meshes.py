"""The sample meshes, each a dictionary of named parts."""

from pathlib import Path

import numpy as np

from .mesh_files import Parts, write_obj, write_stl, write_x
from .surfaces import Surface, arc, bezier, flat, joined, line, moved, prism, revolve, sweep

Y_TO_Z = ((1, 0, 0), (0, 0, 1), (0, -1, 0))


def centred_in_y(parts: Parts) -> Parts:
    heights = np.concatenate([polygon[:, 1] for surface in parts.values() for polygon in surface])
    middle = (heights.min() + heights.max()) / 2
    return {name: moved(surface, (0, -middle, 0)) for name, surface in parts.items()}


def sphere(columns: int) -> Surface:
    return revolve([arc((0, 0), 2.5, 0, 180, columns // 2)], columns)


def torus(ring: float, tube: float, columns: int) -> Surface:
    return revolve([arc((ring, 0), tube, 0, 360, columns // 2)], columns)


def cylinder() -> Surface:
    return revolve([line((0, 2.5), (2, 2.5)), line((2, 2.5), (2, -2.5), 8), line((2, -2.5), (0, -2.5))], 64)


def tube() -> Surface:
    return revolve([line((1.6, 2.5), (2, 2.5)), line((2, 2.5), (2, -2.5), 4),
                    line((2, -2.5), (1.6, -2.5)), line((1.6, -2.5), (1.6, 2.5), 4)], 48)


def spout() -> Surface:
    path = joined(bezier([(1.7, 1.15), (2.6, 1.1), (2.95, 1.55), (3.15, 2.2)], 10),
                  bezier([(3.15, 2.2), (3.31, 2.72), (3.45, 3.15), (3.9, 3.42)], 9))
    radii = 0.22 + 0.46 * np.linspace(1, 0, len(path)) ** 1.7
    ahead = np.array([path[-1, 3], -path[-1, 2], 0, 0])
    lip = [path[-1] + 0.035 * ahead, path[-1] + 0.035 * ahead, path[-1], path[-2], path[-4]]
    return sweep(np.vstack([path, lip]), np.append(radii, [0.205, 0.175, 0.16, 0.16, 0.16]), 20)


def teapot() -> Parts:
    body = revolve([
        line((0, 3.3), (1.2, 3.3)),
        line((1.2, 3.3), (1.2, 3.45)),
        joined(arc((1.29, 3.45), 0.09, -90, 90, 4),
               bezier([(1.38, 3.45), (1.38, 3.33), (1.42, 3.28), (1.52, 3.22)], 3),
               bezier([(1.52, 3.22), (2.1, 2.87), (2.5, 2.3), (2.5, 1.6)], 9),
               bezier([(2.5, 1.6), (2.5, 0.95), (2.1, 0.42), (1.5, 0.18)], 9)),
        bezier([(1.5, 0.18), (1.56, 0.12), (1.58, 0), (1.46, 0)], 2),
        line((1.46, 0), (0, 0))], 48)
    lid = revolve([
        joined(arc((0, 4.26), 0.3, 0, 135, 5),
               bezier([(0.2121, 4.0479), (0.1, 3.94), (0.14, 3.85), (0.34, 3.82)], 3),
               bezier([(0.34, 3.82), (0.72, 3.77), (1.05, 3.62), (1.19, 3.42)], 4)),
        line((1.19, 3.42), (1.19, 3.31)),
        line((1.19, 3.31), (0, 3.31))], 36)
    path = joined(bezier([(-1.75, 2.6), (-2.4, 3.25), (-3.85, 3.4), (-3.85, 2.25)], 13),
                  bezier([(-3.85, 2.25), (-3.85, 1.4), (-2.9, 0.95), (-2.0, 0.9)], 11))
    handle = sweep(path, 0.17 + 0.07 * np.linspace(-1, 1, len(path)) ** 4, 14, 1.45)
    # Spout and handle reach equally far, so a wrap fitted to the bounding box has its axis through the lid.
    pourer = spout()
    excess = np.vstack(pourer)[:, 0].max() + np.vstack(handle)[:, 0].min()
    return centred_in_y({"body": body, "lid": lid, "spout": moved(pourer, (-excess, 0, 0)), "handle": handle})


def mug() -> Parts:
    cup = revolve([joined(line((0, -1.9), (1.5, -1.9)), arc((1.5, -1.6), 0.3, 180, 90, 3),
                          line((1.8, -1.6), (1.8, 2.15), 2), arc((1.9, 2.15), 0.1, -90, 90, 4),
                          line((2, 2.15), (2, -2), 6), arc((1.75, -2), 0.25, 90, 180, 3),
                          line((1.75, -2.25), (0, -2.25)))], 48)
    path = joined(bezier([(1.9, 1.35), (2.9, 1.35), (3.5, 1.2), (3.5, 0.3)], 10),
                  bezier([(3.5, 0.3), (3.5, -0.7), (2.7, -1.3), (1.9, -1.3)], 10))
    return {"cup": cup, "handle": sweep(path, np.full(len(path), 0.19), 12, 1.7)}


def bottle() -> Surface:
    return revolve([
        line((0, 4), (0.4, 4)),
        joined(arc((0.4, 3.9), 0.1, 0, 90, 2), line((0.5, 3.9), (0.5, 3.55))),
        line((0.5, 3.55), (0.42, 3.5)),
        joined(line((0.42, 3.5), (0.46, 2.3)),
               bezier([(0.46, 2.3), (0.485, 1.5), (1.3, 1.5), (1.3, 0.3)], 10),
               line((1.3, 0.3), (1.3, -3.7), 5), arc((1, -3.7), 0.3, 90, 180, 3),
               line((1, -4), (0, -4)))], 48)


def house() -> Parts:
    """In metres: walls of 8 by 6, and 3 to the eaves. The ridge runs along x."""
    walls = prism([(-3, 0), (3, 0), (3, 3), (0, 5.25), (-3, 3)], -4, 4)
    chimney = prism([(0.6, 4), (1.4, 4), (1.4, 6), (0.6, 6)], 1.8, 2.6)
    slopes = [prism([(0, 5.2), (3.4 * side, 2.65), (3.4 * side, 2.9), (0, 5.45)], -4.4, 4.4)
              for side in (-1, 1)]
    roof = [polygon for slope in slopes for polygon in slope if polygon[:, 2].any()]
    return centred_in_y({"walls": walls + chimney, "roof": roof})


def linked_tori() -> Parts:
    ring = torus(1.8, 0.6, 40)
    return {"left": moved(ring, (-0.9, 0, 0), Y_TO_Z), "right": moved(ring, (0.9, 0, 0))}


def vase() -> Surface:
    return revolve([joined(
        line((0, -0.5), (0.3, -0.5)),
        bezier([(0.3, -0.5), (0.6, -0.5), (0.52, 0.8), (0.52, 1.6)], 3),
        bezier([(0.52, 1.6), (0.52, 2.2), (0.7, 2.65), (0.95, 2.96)], 4),
        bezier([(0.95, 2.96), (1.02, 3.04), (1.12, 2.97), (1.06, 2.88)], 3),
        bezier([(1.06, 2.88), (0.8, 2.5), (0.65, 2.2), (0.65, 1.8)], 4),
        bezier([(0.65, 1.8), (0.65, 1), (1.8, 0.9), (1.8, -0.4)], 8),
        bezier([(1.8, -0.4), (1.8, -1.5), (0.95, -2.3), (0.95, -3)], 7)), line((0.95, -3), (0, -3))], 32)


def can() -> Surface:
    """A drinks can in millimetres, standing on z = 0."""
    outline = [(0., 112.), (21, 112), (26, 115), (28, 115), (28, 112), (33, 102), (33, 7), (24, 0), (0, 0)]
    return moved(revolve([line(a, b) for a, b in zip(outline, outline[1:])], 48), rotation=Y_TO_Z)


def make_meshes(folder: Path) -> None:
    plain = {
        "cube": prism([(-2.5, -2.5), (2.5, -2.5), (2.5, 2.5), (-2.5, 2.5)], -2.5, 2.5),
        "rectangle": [flat([(-3, -2, 0), (-3, 2, 0), (3, 2, 0), (3, -2, 0)], (0, 0, 1))],
        "sphere": sphere(64), "ball": sphere(12), "cylinder": cylinder(), "torus": torus(2, 0.9, 48),
        "bottle": bottle(), "tube": tube(),
    }
    for name, surface in plain.items():
        write_x(folder / f"{name}.x", {name: surface}, decimals=5)
    assembled = {"teapot": teapot(), "mug": mug(), "house": house(), "linked-tori": linked_tori()}
    for name, parts in assembled.items():
        write_x(folder / f"{name}.x", parts, decimals=4)
    write_obj(folder / "vase.obj", vase(), decimals=4)
    write_stl(folder / "can.stl", can())
