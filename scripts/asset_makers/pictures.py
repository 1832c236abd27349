"""Drawn pictures: the landscape, the labels and the leaf."""

import numpy as np
from PIL import Image

from .canvas import INK, Canvas, ramp, star, to_colour

CREAM = "#fbf3df"


def landscape() -> Image.Image:
    canvas = Canvas(256, 256)
    for y, colour in enumerate(ramp(np.arange(256.0), {0: "#2b6fd0", 110: "#86c5f2", 175: "#fdeccb"})):
        canvas.box((0, y, 256, y + 1), to_colour(colour))
    canvas.view(214, 88, 1).polygon(star(12, 31, 21), "#ffe9a0")
    canvas.disc(214, 88, 19, "#ffcd38")
    canvas.polygon([(-30, 190), (52, 92), (104, 156), (150, 126), (230, 196)], "#6f7fb0")
    canvas.polygon([(52, 92), (73, 118), (60, 114), (52, 123), (43, 114), (31, 117)], "white")
    canvas.oval(210, 232, 150, 66, "#79bd55")
    canvas.oval(40, 262, 190, 74, "#459a4a")
    canvas.box((30, 190, 76, 226), CREAM)
    canvas.polygon([(23, 192), (53, 164), (83, 192)], "#d9433b")
    canvas.box((38, 203, 50, 226), "#7a4a2b")
    canvas.box((57, 200, 69, 212), "#2b6fd0")
    canvas.box((208, 190, 216, 216), "#7a4a2b")
    for top, half in ((166, 23), (152, 18), (140, 13)):
        canvas.view(212, top, half).polygon([(0, 0), (1, 1.5), (-1, 1.5)], "#1f6b42")
    arrow = [(128., 62.), (158, 102), (139, 102), (139, 160), (117, 160), (117, 102), (98, 102)]
    canvas.line(arrow + arrow[:1], 7, "white")
    canvas.polygon(arrow, "#e5383b")
    canvas.text(128, 30, "TOP", 50, "white", "ExtraBold")
    return canvas.finish()


def draw_leaf(canvas: Canvas, angle: float, colours: tuple[str, str, str]) -> None:
    """A leaf from the origin to one unit away, `angle` degrees clockwise from up: two halves and veins."""
    sine, cosine = np.sin(np.radians(angle)), np.cos(np.radians(angle))

    def point(along: float, across: float) -> tuple[float, float]:
        width = 0.27 * abs(np.sin(np.pi * max(along, 0) ** 0.78)) ** 1.1
        side = across * width + 0.16 * (along - 0.35) ** 2
        return along * sine + side * cosine, side * sine - along * cosine

    steps = np.linspace(0, 1, 60)
    for side, colour in zip((-1, 1), colours):
        canvas.polygon([point(t, side) for t in steps] + [point(t, 0) for t in steps[::-1]], colour)
        for start in np.linspace(0.06, 0.66, 6):
            canvas.line([point(start + 0.19 * t**1.3, side * 0.82 * t) for t in steps], 0.008, colours[2])
    canvas.line([point(t, 0) for t in np.linspace(-0.18, 0.9, 60)], 0.018, colours[2])


def with_hidden_colour(canvas: Canvas, colour: str) -> Image.Image:
    """Gives wholly clear pixels the outline's colour, so that filtering leaves no dark fringe."""
    image = canvas.finish("RGBA")
    alpha = image.getchannel("A")
    drawn = alpha.point(lambda value: 255 * (value > 0))
    result = Image.composite(image, Image.new("RGBA", image.size, colour), drawn)
    result.putalpha(alpha)
    return result


def leaf() -> Image.Image:
    canvas = Canvas(512, 512)
    draw_leaf(canvas.view(104, 408, 500), 41, ("#5cb544", "#35923f", "#b9e08a"))
    return with_hidden_colour(canvas, "#48a341")


def label() -> Image.Image:
    green, gold = "#17503f", "#d9a93f"
    canvas = Canvas(768, 512)
    for inset, colour in ((2, green), (16, gold), (21, green), (30, CREAM)):
        canvas.oval(384, 256, 384 - inset, 256 - inset, colour)
    for angle, size in ((-62, 92), (54, 92), (-4, 108)):
        draw_leaf(canvas.view(384, 166, size), angle, ("#5cb544", "#35923f", green))
    canvas.text(384, 252, "Hilltop", 138, green, "ExtraBold")
    canvas.polygon([(150, 336), (618, 336), (598, 364), (618, 392), (150, 392), (170, 364)], "#c23b32")
    canvas.text(384, 364, "G R E E N   T E A", 38, CREAM)
    canvas.text(384, 428, "LOOSE LEAF  ·  250 g", 23, green, "SemiBold")
    return with_hidden_colour(canvas, green)


def sticker() -> Image.Image:
    canvas = Canvas(768, 512, CREAM)
    canvas.box((14, 14, 754, 498), "#f47b20", 20)
    fruit = canvas.view(190, 226, 1)
    draw_leaf(fruit.view(20, -112, 130), 62, ("#5cb544", "#35923f", "#17503f"))
    fruit.disc(0, 0, 132, CREAM)
    fruit.disc(0, 0, 121, "#ffb627")
    for tip in star(5, 122, 122):
        fruit.line([(0, 0), tip], 8, CREAM)
    fruit.disc(0, 0, 16, CREAM)
    canvas.text(536, 176, "Orange", 98, CREAM, "ExtraBold")
    canvas.text(536, 290, "FIZZ", 138, INK, "BlackItalic")
    canvas.box((14, 398, 754, 468), INK)
    canvas.text(384, 433, "SERVE COLD  ·  330 ml", 38, CREAM, "SemiBold")
    return canvas.finish()
