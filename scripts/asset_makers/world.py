"""A world map, from Natural Earth's coastlines in TopoJSON."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

from .canvas import Canvas, mix, pixel_centres, ramp, rgb, to_image
from .surfaces import Array


def coastlines(path: Path) -> Iterator[tuple[Array, bool]]:
    """Gives each ring as longitudes and latitudes, unbroken at the date line, and whether it holds land."""
    topology = json.loads(path.read_text())
    transform = topology["transform"]
    arcs = [np.cumsum(arc, axis=0) * transform["scale"] + transform["translate"] for arc in topology["arcs"]]
    for polygon in topology["objects"]["land"]["geometries"][0]["arcs"]:
        for number, indices in enumerate(polygon):
            ring = np.vstack([arcs[i] if i >= 0 else arcs[~i][::-1] for i in indices])
            ring[:, 0] = np.unwrap(ring[:, 0], period=360)
            round_the_pole = abs(ring[-1, 0] - ring[0, 0]) > 180
            if round_the_pole:
                ring = np.vstack([ring, (ring[-1, 0], -90), (ring[0, 0], -90)])
            yield ring, number == 0 or round_the_pole


def world(land_file: Path) -> Image.Image:
    """Equirectangular, with Greenwich in the middle and a line every 30 degrees."""
    canvas = Canvas(1024, 512, "black")
    for ring, is_land in coastlines(land_file):
        for shift in (-512, 512, 1536):
            canvas.view(shift, 256, 1024 / 360).polygon(ring * (1, -1), "white" if is_land else "black")
    mask = canvas.finish("L")
    land = np.asarray(mask, float) / 255
    shelf = np.asarray(mask.filter(ImageFilter.GaussianBlur(4)), float) / 255
    latitude = np.abs(pixel_centres(1024, 512)[1] - 0.5) * 180
    sea = ramp(shelf, {0: "#1f5c9e", 0.25: "#3384bf", 0.7: "#5ab0d6"})
    soil = ramp(latitude, {0: "#58a552", 11: "#78b356", 23: "#dcc77f", 33: "#c2c273", 47: "#74ab5c",
                           60: "#78a376", 70: "#eef3f5"})
    lines = Canvas(1024, 512, "black")
    degrees = lines.view(512, 256, 1024 / 360)
    for angle in range(-180, 181, 30):
        half = 0.18 if angle else 0.36
        degrees.box((angle - half, -90, angle + half, 90), "white")
        if abs(angle) < 90:
            degrees.box((-180, angle - half, 180, angle + half), "white")
    return to_image(mix(mix(sea, soil, land), rgb("#ffffff"), np.asarray(lines.finish("L")) / 255 * 0.3))
