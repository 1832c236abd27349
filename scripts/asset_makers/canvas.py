"""Anti-aliased drawing, colour ramps and noise. Colours in arrays are RGB from 0 to 255."""

from collections.abc import Iterable, Sequence
from copy import copy

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageColor, ImageDraw, ImageFont

from .surfaces import Array, Point

FONTS = "/usr/share/fonts/opentype/inter"
OVERSAMPLING = 4
INK = "#1d2433"


class Canvas:
    """Draws in pixels, x right and y down, or in the units of a view. Boxes are left, top, right, bottom."""

    def __init__(self, width: int, height: int, background: str = "#00000000") -> None:
        self.size = (width, height)
        self.image = Image.new("RGBA", (width * OVERSAMPLING, height * OVERSAMPLING), background)
        self.draw = ImageDraw.Draw(self.image)
        self.origin = (0.0, 0.0)
        self.scale = float(OVERSAMPLING)

    def view(self, x: float, y: float, scale: float) -> "Canvas":
        """The same picture, with the origin at (x, y) and units `scale` times as large."""
        other = copy(self)
        other.origin = self.place([(x, y)])[0]
        other.scale *= scale
        return other

    def place(self, points: Iterable[Point]) -> list[Point]:
        return [(self.origin[0] + x * self.scale, self.origin[1] + y * self.scale) for x, y in points]

    def box(self, box: Sequence[float], colour: str, radius: float = 0) -> None:
        (left, top), (right, bottom) = self.place([(box[0], box[1]), (box[2], box[3])])
        corners = (round(left), round(top), round(right) - 1, round(bottom) - 1)
        self.draw.rounded_rectangle(corners, round(radius * self.scale), colour)

    def oval(self, x: float, y: float, rx: float, ry: float, colour: str) -> None:
        self.draw.ellipse(self.place([(x - rx, y - ry), (x + rx, y + ry)]), colour)

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        self.oval(x, y, radius, radius, colour)

    def polygon(self, points: Iterable[Point], colour: str) -> None:
        self.draw.polygon(self.place(points), colour)

    def line(self, points: Sequence[Point], width: float, colour: str) -> None:
        self.draw.line(self.place(points), colour, max(1, round(width * self.scale)))
        for x, y in points:
            self.disc(x, y, width * 0.48, colour)

    def text(self, x: float, y: float, text: str, size: float, colour: str, weight: str = "Bold") -> None:
        """Centres the text on (x, y)."""
        font = ImageFont.truetype(f"{FONTS}/Inter-{weight}.otf", round(size * self.scale))
        self.draw.text(self.place([(x, y)])[0], text, colour, font, anchor="mm")

    def finish(self, mode: str = "RGB") -> Image.Image:
        return self.image.convert(mode).reduce(OVERSAMPLING)


def rgb(colour: str) -> Array:
    return np.array(ImageColor.getrgb(colour), float)


def to_colour(values: Array) -> str:
    return "#" + "".join(f"{int(value):02x}" for value in np.clip(values + 0.5, 0, 255))


def to_image(pixels: Array) -> Image.Image:
    return Image.fromarray(np.clip(pixels + 0.5, 0, 255).astype(np.uint8))


def oklch(lightness: float, chroma: float, hue: float) -> str:
    """A colour from Oklab's polar form, in which equal steps look equal. The hue is in degrees."""
    lab = (lightness, chroma * np.cos(np.radians(hue)), chroma * np.sin(np.radians(hue)))
    cones = (np.array([(1, 0.39634, 0.2158), (1, -0.10556, -0.06385), (1, -0.08948, -1.29149)]) @ lab) ** 3
    linear = np.array([(4.07674, -3.30771, 0.23097), (-1.26844, 2.60976, -0.34132),
                       (-0.0042, -0.70342, 1.70761)]) @ cones
    return to_colour(255 * np.clip(linear, 0, 1) ** (1 / 2.2))


def ramp(values: Array, stops: dict[float, str]) -> Array:
    colours = np.array([rgb(colour) for colour in stops.values()])
    return np.stack([np.interp(values, list(stops), channel) for channel in colours.T], axis=-1)


def mix(under: Array, over: Array, amount: ArrayLike) -> Array:
    return np.asarray(under + (over - under) * np.asarray(amount)[..., None])


def smoothstep(low: float, high: float, values: Array) -> Array:
    t = np.clip((values - low) / (high - low), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def pixel_centres(width: int, height: int) -> tuple[Array, Array]:
    """Gives u and v, from 0 to 1, of every pixel."""
    u, v = np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height)
    return u, v


def noise(width: int, height: int, seed: int, smoothness: float, lowest: float = 2) -> Array:
    """Fractal noise that tiles, with a deviation of 1. It falls off above `lowest` cycles a picture."""
    frequency = np.hypot(*np.meshgrid(np.fft.fftfreq(width, 1 / width), np.fft.fftfreq(height, 1 / height)))
    phases = np.exp(2j * np.pi * np.random.RandomState(seed).rand(height, width))
    field = np.fft.ifft2(phases * (frequency > 0) / np.hypot(frequency, lowest) ** smoothness).real
    return np.asarray(field / field.std())


def star(points: int, outer: float, inner: float) -> list[Point]:
    """A star about the origin, with one point straight up."""
    angles = np.arange(2 * points) * np.pi / points
    return [(r * np.sin(a), -r * np.cos(a)) for a, r in zip(angles, [outer, inner] * points)]
