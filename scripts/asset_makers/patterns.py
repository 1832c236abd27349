"""Test patterns and surfaces that tile."""

import numpy as np
from PIL import Image

from .canvas import INK, Canvas, mix, noise, oklch, pixel_centres, ramp, rgb, smoothstep, to_image


def grid() -> Image.Image:
    """Letters and hue run across; numbers run down as the colours darken."""
    canvas = Canvas(1024, 1024, INK)
    for row in range(8):
        for column, hue in enumerate((22, 58, 98, 145, 192, 245, 292, 340)):
            lightness = 0.91 - 0.056 * row + 0.025 * (-1) ** (row + column)
            chroma = min(0.075 + 0.02 * row, 0.14)
            cell = canvas.view(column * 128, row * 128, 1)
            cell.box((1, 1, 127, 127), oklch(lightness, chroma, hue))
            for step in (32, 64, 96):
                for box in ((step - 0.5, 1, step + 0.5, 127), (1, step - 0.5, 127, step + 0.5)):
                    cell.box(box, oklch(lightness - 0.045, chroma, hue))
            ink = INK if row < 5 else "white"
            cell.polygon([(64, 12), (75, 27), (53, 27)], ink)
            cell.text(64, 69, f"{'ABCDEFGH'[column]}{row + 1}", 58, ink)
    return canvas.finish()


def checker() -> Image.Image:
    u, v = pixel_centres(512, 512)
    return to_image(mix(rgb("#f4f1ea"), rgb("#283044"), (np.floor(u * 8) + np.floor(v * 8)) % 2))


def fine_lines() -> Image.Image:
    """Lines two texels wide: upright, level, slanting and in rings, one kind to a quarter."""
    x, y = np.meshgrid(np.arange(512), np.arange(512))
    distance = np.choose(x // 256 + 2 * (y // 256), [x, y, (x + y) * 2 / 3, np.hypot(x - 383.5, y - 383.5)])
    return to_image(mix(rgb("#ffffff"), rgb("#10141f"), distance // 2 % 2))


def terrain_ramp() -> Image.Image:
    return to_image(ramp(pixel_centres(256, 1)[0], {
        0: "#0b2a63", 0.18: "#1f74c4", 0.29: "#7fd0e8", 0.31: "#efdfa5", 0.37: "#8fc45a", 0.55: "#2f7d3b",
        0.7: "#96794a", 0.84: "#6f625b", 0.91: "#e6e9ee", 1: "#ffffff"}))


def bands() -> Image.Image:
    canvas = Canvas(256, 256, "#fbf7ee")
    colours = ("#e5484d", "#f7862b", "#fbc932", "#5bb655", "#16a6a0", "#2f80e0", "#6a55d0", "#d351a6")
    for row, colour in enumerate(colours):
        canvas.box((0, row * 32 + 2, 256, row * 32 + 30), colour)
    return canvas.finish()


def corners() -> Image.Image:
    """Red, green, blue and yellow, from the top left to the bottom right, blended between."""
    u, v = np.meshgrid(np.linspace(0, 1, 64), np.linspace(0, 1, 64))
    return to_image(mix(mix(rgb("#f02830"), rgb("#20c850"), u), mix(rgb("#2050f0"), rgb("#ffe030"), u), v))


def pixels() -> Image.Image:
    """A duck that swims to the right."""
    colours = {".": "#8fd3f4", "y": "#ffd42e", "w": "#e8a317", "k": INK, "r": "#f0542d", "b": "#2470c8",
               "l": "#56a4e8", "c": "#ffffff"}
    rows = ("cc..yy..",
            "...yyky.",
            "...yyyrr",
            "y...yy..",
            "yyyyyyy.",
            "ywwwyyy.",
            "lyyyyyll",
            "bblbbblb")
    return to_image(np.array([[rgb(colours[letter]) for letter in row] for row in rows]))


def tile() -> Image.Image:
    """Its border changes colour all the way round, so that clamping draws plain streaks."""
    canvas = Canvas(256, 256, "#fbf7ee")
    border = ([(i, 0) for i in range(7)] + [(7, i) for i in range(7)]
              + [(7 - i, 7) for i in range(7)] + [(0, 7 - i) for i in range(7)])
    for index, (x, y) in enumerate(border):
        colour = oklch(0.8 if index % 2 else 0.6, 0.16, 25 + index * 360 / len(border))
        canvas.view(x * 32, y * 32, 32).box((0, 0, 1, 1), colour)
    canvas.text(128, 128, "R", 190, INK, "ExtraBold")
    return canvas.finish()


def bricks() -> Image.Image:
    """4 bricks by 12 courses: a square of 0.9 m for bricks of 225 by 75 mm with their joints."""
    u, v = pixel_centres(512, 512)
    row = np.floor(v * 12).astype(int)
    along = u * 4 + row % 2 / 2
    column = np.floor(along).astype(int) % 4
    x, y = (along % 1 - 0.5) * 225, (v * 12 % 1 - 0.5) * 75
    depth = np.minimum(107.5 - abs(x), 32.5 - abs(y)) + 0.7 * noise(512, 512, 1, 1.6, 24)
    firing = np.random.RandomState(2).rand(12, 4)[row, column] + 0.09 * noise(512, 512, 3, 1.5, 8)
    clay = ramp(firing, {0: "#7e3527", 0.35: "#a5462f", 0.7: "#b95c3a", 1: "#cc7d52"})
    height = smoothstep(-1, 4, depth)
    light = 1 + 0.4 * (height - np.roll(height, (2, 1), (0, 1))) + 0.035 * noise(512, 512, 4, 0.7, 30)
    return to_image(mix(rgb("#cfc6b6"), clay, smoothstep(-1, 1, depth)) * light[..., None])


def roof_tiles() -> Image.Image:
    """8 by 8 slates with round ends, each row lapping over the one below."""
    u, v = pixel_centres(512, 512)
    tints = np.random.RandomState(5).rand(8, 8)
    picture = np.zeros((512, 512, 3))
    for above in (0, 1):
        row = np.floor(v * 8).astype(int) - above
        along = u * 8 + row % 2 / 2
        x, y = along % 1 - 0.5, v * 8 - row
        depth = 0.5 - np.hypot(x, np.maximum(y - 1, 0))
        tint = tints[row % 8, np.floor(along).astype(int) % 8]
        slate = ramp(tint, {0: "#46607a", 0.6: "#5d7c96", 1: "#7c98ab"})
        light = (0.72 + 0.3 * y) * (0.55 + 0.45 * smoothstep(0, 0.04, depth))
        picture *= 1 - 0.5 * smoothstep(-0.17, 0, depth)[..., None]
        picture = mix(picture, slate * light[..., None], smoothstep(-0.01, 0.01, depth) if above else 1)
    return to_image(picture * (1 + 0.025 * noise(512, 512, 6, 1.3, 16))[..., None])


def bumps() -> Image.Image:
    """Round studs in a lattice of ridges; white is high."""
    u, v = pixel_centres(512, 512)
    x, y = abs(u * 4 % 1 - 0.5), abs(v * 4 % 1 - 0.5)
    studs = smoothstep(0.24, 0, np.minimum(np.hypot(x, y), np.hypot(0.5 - x, 0.5 - y))) ** 0.6
    ridges = smoothstep(0.09, 0.01, abs(x + y - 0.5))
    return to_image(24 + 220 * studs + 130 * ridges)


def die_face(number: int) -> Image.Image:
    canvas = Canvas(256, 256, "#ddd5c4")
    canvas.box((5, 5, 251, 251), "#fbf7ee", 30)
    pips = [(0, 0)] * (number % 2) + [(x * side, y * side) for x, y in [(1, -1), (1, 1), (1, 0)][:number // 2]
                                      for side in (-1, 1)]
    colour = ("#d93a3f", "#e0761b", "#2f9447", "#128f98", "#2f68d0", "#7a48c0")[number - 1]
    for x, y in pips:
        canvas.disc(128 + 62 * x, 128 + 62 * y, 38 if number == 1 else 24, colour)
    return canvas.finish()
