"""A sheet of sixteen numbered pictures. Each is drawn in a square from -1 to 1."""

import numpy as np
from PIL import Image

from .canvas import INK, Canvas, oklch, star
from .pictures import draw_leaf

RED, ORANGE, YELLOW, GREEN, BLUE, BROWN = "#e03e45", "#f47b20", "#ffc226", "#2f9447", "#2470c8", "#7a4a2b"


def sun(c: Canvas) -> None:
    c.polygon(star(12, 1, 0.66), ORANGE)
    c.disc(0, 0, 0.56, YELLOW)


def house(c: Canvas) -> None:
    c.box((-0.68, -0.1, 0.68, 0.85), "white")
    c.box((0.36, -0.8, 0.58, -0.2), BROWN)
    c.polygon([(-0.95, -0.05), (0, -0.9), (0.95, -0.05)], RED)
    c.box((-0.48, 0.2, -0.1, 0.85), BROWN)
    c.box((0.12, 0.2, 0.48, 0.55), BLUE)


def tree(c: Canvas) -> None:
    c.box((-0.13, 0.5, 0.13, 1), BROWN)
    for top, half in ((-0.25, 0.8), (-0.6, 0.64), (-1, 0.48)):
        c.polygon([(0, top), (half, top + half * 1.15 + 0.05), (-half, top + half * 1.15 + 0.05)], GREEN)


def fish(c: Canvas) -> None:
    c.polygon([(-0.4, 0), (-1, -0.5), (-1, 0.5)], RED)
    c.polygon([(-0.2, -0.3), (-0.1, -0.78), (0.5, -0.4)], RED)
    c.oval(0.2, 0, 0.78, 0.5, ORANGE)
    c.disc(0.6, -0.12, 0.09, INK)


def heart(c: Canvas) -> None:
    t = np.linspace(0, 2 * np.pi, 120)
    y = 13 * np.cos(t) - 5 * np.cos(2 * t) - 2 * np.cos(3 * t) - np.cos(4 * t)
    c.polygon(zip(0.92 * np.sin(t) ** 3, -y / 17 - 0.1), RED)


def boat(c: Canvas) -> None:
    c.polygon([(0.05, -1), (0.8, 0.32), (0.05, 0.32)], "white")
    c.polygon([(-0.07, -0.65), (-0.07, 0.32), (-0.7, 0.32)], RED)
    c.polygon([(-0.95, 0.44), (0.95, 0.44), (0.6, 0.88), (-0.65, 0.88)], BROWN)


def flower(c: Canvas) -> None:
    for x, y in star(3, 0.58, 0.58):
        c.disc(x, y, 0.35, "#d351a6")
    c.disc(0, 0, 0.36, YELLOW)


def key(c: Canvas) -> None:
    c.line([(-0.55 + x, y) for x, y in star(30, 0.34, 0.34) * 2], 0.2, BROWN)
    c.line([(-0.2, 0), (0.88, 0), (0.88, 0.38)], 0.2, BROWN)
    c.line([(0.54, 0), (0.54, 0.3)], 0.2, BROWN)


def bolt(c: Canvas) -> None:
    c.polygon([(0.35, -1), (-0.62, 0.16), (-0.08, 0.16), (-0.35, 1), (0.62, -0.2), (0.08, -0.2)], "#6a3fc8")


def rocket(c: Canvas) -> None:
    c.polygon([(-0.2, 0.55), (0.2, 0.55), (0, 1.05)], ORANGE)
    c.polygon([(0, -0.3), (0.62, 0.4), (0.62, 0.75), (0, 0.35), (-0.62, 0.75), (-0.62, 0.4)], RED)
    side = [(0.36 * np.sin(t * 2.3) ** 0.75, 1.6 * t - 1.02) for t in np.linspace(0, 1, 40)]
    c.polygon(side + [(-x, y) for x, y in side[::-1]], "white")
    c.disc(0, -0.22, 0.19, BLUE)


def mountain(c: Canvas) -> None:
    c.polygon([(-1, 0.75), (-0.2, -0.8), (0.25, 0.05), (0.48, -0.25), (1, 0.75)], "#56659a")
    snow = [(-0.2, -0.8), (0.08, -0.27), (-0.1, -0.36), (-0.24, -0.2), (-0.33, -0.36), (-0.47, -0.28)]
    c.polygon(snow, "white")


def mushroom(c: Canvas) -> None:
    c.box((-0.25, -0.1, 0.25, 0.9), "white", 0.2)
    c.polygon([(0.92 * np.cos(t), 0.1 - 0.92 * np.sin(t)) for t in np.linspace(0, np.pi, 50)], RED)
    for x, y, radius in ((-0.48, -0.2, 0.14), (0, -0.52, 0.16), (0.46, -0.2, 0.12)):
        c.disc(x, y, radius, "white")


def gold_star(c: Canvas) -> None:
    c.polygon(star(5, 1, 0.43), ORANGE)
    c.polygon(star(5, 0.72, 0.31), YELLOW)


def note(c: Canvas) -> None:
    c.line([(-0.3, 0.6), (-0.3, -0.6), (0.68, -0.82), (0.68, 0.38)], 0.15, INK)
    c.oval(-0.55, 0.62, 0.32, 0.25, INK)
    c.oval(0.43, 0.4, 0.32, 0.25, INK)


def flag(c: Canvas) -> None:
    top = [(x, -0.78 + 0.1 * np.sin(x * 4)) for x in np.linspace(-0.6, 0.85, 40)]
    c.polygon(top + [(x, y + 0.9) for x, y in top[::-1]], BLUE)
    c.line([(-0.62, -0.92), (-0.62, 0.92)], 0.13, BROWN)


def leaf(c: Canvas) -> None:
    draw_leaf(c.view(-0.62, 0.62, 1.95), 41, ("#5cb544", GREEN, "#17503f"))


def atlas() -> Image.Image:
    canvas = Canvas(768, 768, "white")
    pictures = (sun, house, tree, fish, heart, boat, flower, key,
                bolt, rocket, mountain, mushroom, gold_star, note, flag, leaf)
    for index, picture in enumerate(pictures):
        cell = canvas.view(index % 4 * 192, index // 4 * 192, 1)
        cell.box((2, 2, 190, 190), oklch(0.86, 0.075, 230 + index * 137.5))
        picture(cell.view(104, 108, 66))
        cell.disc(32, 32, 23, INK)
        cell.text(32, 32, str(index + 1), 27, "white")
    return canvas.finish()
