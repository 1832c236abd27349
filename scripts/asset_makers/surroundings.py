"""Pictures of what a shiny object reflects."""

import numpy as np
from PIL import Image

from .canvas import mix, noise, pixel_centres, ramp, rgb, smoothstep, to_image
from .surfaces import Array, unit

HAZE = "#f6e3cf"


def tiled_sample(field: Array, x: Array, y: Array) -> Array:
    """Bilinear lookup in a square field that repeats once a unit."""
    size = len(field)
    (column, across), (row, down) = np.divmod(x * size, 1), np.divmod(y * size, 1)
    return np.asarray(sum(field[(row.astype(int) + j) % size, (column.astype(int) + i) % size]
                          * (across if i else 1 - across) * (down if j else 1 - down)
                          for i in (0, 1) for j in (0, 1)))


def sky(rays: Array) -> Array:
    height = rays[..., 1]
    picture = ramp(height, {0: HAZE, 0.1: "#bcdcf2", 0.35: "#63a6e8", 1: "#1c4fae"})
    x, z = (rays[..., axis] / (height + 0.22) / 7 for axis in (0, 2))
    field = noise(512, 512, 7, 2.1, 6)
    density = tiled_sample(field, x, z)
    shade = density + 1.2 * (tiled_sample(field, x * 0.97, z * 0.97) - density)
    cloud = ramp(shade, {0.6: "#ffffff", 2.6: "#b4c0d8"})
    picture = mix(picture, cloud, smoothstep(0.35, 1.2, density) * smoothstep(0.02, 0.2, height))
    from_sun = np.linalg.norm(rays - unit(np.array([-0.55, 0.55, 0.7])), axis=-1)
    picture = mix(picture, rgb("#fff0c2"), np.minimum(1, 1.35 * np.exp(-from_sun * 5.5)))
    return mix(picture, rgb("#ffffff"), smoothstep(0.085, 0.06, from_sun))


def ground(rays: Array) -> Array:
    depth = -rays[..., 1]
    x, z = (rays[..., axis] / depth * 1.3 for axis in (0, 2))
    squares = mix(rgb("#8f3f2a"), rgb("#ecd3a6"), (np.floor(x) + np.floor(z)) % 2)
    squares = mix(squares, rgb("#bd8968"), smoothstep(0.12, 0.02, depth))
    return mix(squares * (1 - 0.25 * depth[..., None]), rgb("#4a3a38"), 0.85 * np.exp(-depth * 14))


def add_skyline(picture: Array, u: Array, elevation: Array) -> None:
    """Draws mountains all round, then pyramids and towers that tell one bearing from another."""
    ridges = ((7, 2.6, "#8e9cc4", 0.3), (3.8, 1.6, "#5b709f", 0.3), (1.4, 0.6, "#2f5558", 0))
    for seed, (level, swing, colour, mist) in enumerate(ridges):
        below = elevation < level + swing * noise(u.shape[1], 1, 20 + seed, 1.7, 9)
        picture[below] = mix(rgb(colour), rgb(HAZE), mist * smoothstep(level, 0, elevation[below]))
    for bearing, size in ((205, 15), (226, 9), (20, 11)):
        across = u * 360 - bearing
        inside = abs(across) * 0.9 + elevation < size
        picture[inside] = mix(rgb("#f0bd6a"), rgb("#a8683a"), (across > 0.25 * (size - elevation))[inside])
    for bearing, size in ((96, 15), (103, 24), (110, 18), (117, 11), (290, 20), (297, 13)):
        across = u * 360 - bearing
        inside = (abs(across) < 3) & (elevation < size)
        lit = (abs(abs(across) - 1.2) < 0.6) & ((size - elevation) % 2.4 > 1.2)
        picture[inside] = mix(rgb("#27324f"), rgb("#ffdf91"), lit[inside])


def environment() -> Image.Image:
    """An equirectangular panorama, with the zenith along the top."""
    u, v = pixel_centres(3072, 1536)
    bearing, elevation = (u - 0.5) * 2 * np.pi, (0.5 - v) * np.pi
    rays = np.stack([np.cos(elevation) * np.sin(bearing), np.sin(elevation),
                     np.cos(elevation) * np.cos(bearing)], axis=-1)
    above = sky(rays[:768])
    add_skyline(above, u[:768], np.degrees(elevation[:768]))
    return to_image(np.vstack([above, ground(rays[768:])])).reduce(2)


def matcap() -> Image.Image:
    """A polished copper ball in a studio. The rim's colours carry on to the corners, for filtering."""
    u, v = pixel_centres(384, 384)
    x, y = np.array([2 * u - 1, 1 - 2 * v]) / np.maximum(1, np.hypot(2 * u - 1, 1 - 2 * v))
    z = np.sqrt(np.maximum(0, 1 - x * x - y * y))
    reflection = np.stack([2 * z * x, 2 * z * y, 2 * z * z - 1], axis=-1)
    picture = ramp(reflection[..., 1] - 0.12 * reflection[..., 0], {
        -1: "#a85a30", -0.45: "#5e2814", -0.1: "#2a110b", 0: "#8a4022", 0.5: "#d98248", 1: "#f7bf8e"})
    picture = mix(picture, rgb("#f3c9ab"), 0.6 * (1 - z) ** 3)
    for towards, width, height, colour in (((-0.6, 0.62, 0.55), 0.36, 0.28, "#fffaf0"),
                                           ((0.95, 0.15, -0.15), 0.14, 0.6, "#cfe2ff")):
        axis = unit(np.array(towards))
        right = unit(np.cross((0, 1, 0), axis))
        up = np.cross(axis, right)
        reach = ((reflection @ right / width) ** 6 + (reflection @ up / height) ** 6) ** (1 / 6)
        glow = np.maximum(smoothstep(1.08, 0.9, reach), 0.4 * smoothstep(2, 0.7, reach))
        picture = mix(picture, rgb(colour), glow * smoothstep(0, 0.5, reflection @ axis))
    return to_image(picture)
