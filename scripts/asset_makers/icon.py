"""The program's icon, a ball wrapped in a coloured grid, as SVG and PNG from the same polygons."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from .canvas import INK, Canvas, oklch
from .surfaces import Array


def cells() -> Iterator[tuple[Array, str]]:
    """Gives the outline and colour of each cell that can be seen, in a square of 256."""
    tilt, roll = np.radians(24), np.radians(-18)
    edge = np.linspace(0.05, 0.95, 6)
    across = np.concatenate([edge, np.full(6, edge[-1]), edge[::-1], np.full(6, edge[0])])
    for row in range(6):
        for column in range(-5, 5):
            turn, polar = (column + across) * np.pi / 5, (row + np.roll(across, 6)) * np.pi / 6
            x, y, z = np.sin(polar) * np.sin(turn), np.cos(polar), np.sin(polar) * np.cos(turn)
            y, z = y * np.cos(tilt) - z * np.sin(tilt), y * np.sin(tilt) + z * np.cos(tilt)
            if z.max() > 0.05:
                points = (x - 1j * y) * np.exp(-1j * roll)
                points = np.where(z < 0, points / abs(points), points) * 102 + 128 + 128j
                colour = oklch(0.86 - 0.035 * row - 0.13 * ((row + column) % 2), 0.15, 165 + 62 * column)
                yield np.column_stack([points.real, points.imag]), colour


def make_icons(folder: Path) -> None:
    canvas = Canvas(256, 256)
    canvas.box((6, 6, 250, 250), INK, 54)
    lines = ['<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 256 256">',
             f'<rect x="6" y="6" width="244" height="244" rx="54" fill="{INK}"/>']
    for outline, colour in cells():
        canvas.polygon(outline, colour)
        points = " ".join(dict.fromkeys(f"{x:.1f},{y:.1f}" for x, y in outline))
        lines.append(f'<polygon fill="{colour}" points="{points}"/>')
    (folder / "icon.svg").write_text("\n".join([*lines, "</svg>\n"]))
    canvas.finish("RGBA").save(folder / "icon.png", optimize=True)
