"""Usage: python3 -m asset_makers ASSETS_FOLDER LAND_TOPOJSON"""

import sys
from pathlib import Path

from PIL import Image

from . import patterns, pictures, surroundings
from .atlas import atlas
from .icon import make_icons
from .meshes import make_meshes
from .world import world


def with_palette(image: Image.Image, colours: int) -> Image.Image:
    """Every sample is embedded in the program, and a palette more than halves a busy picture's file."""
    return image.quantize(colours, Image.Quantize.MAXCOVERAGE.value, kmeans=1, dither=Image.Dither.NONE)


def make_bitmaps(folder: Path, land_file: Path) -> None:
    images = {
        "grid": patterns.grid(), "checker": patterns.checker(), "fine-lines": patterns.fine_lines(),
        "ramp": patterns.terrain_ramp(), "bands": patterns.bands(), "corners": patterns.corners(),
        "pixels": patterns.pixels(), "tile": patterns.tile(), "bumps": patterns.bumps(),
        "bricks": with_palette(patterns.bricks(), 64), "tiles": with_palette(patterns.roof_tiles(), 48),
        "world": with_palette(world(land_file), 256), "atlas": atlas(), "matcap": surroundings.matcap(),
        "label": pictures.label(), "sticker": pictures.sticker(), "leaf": pictures.leaf(),
        **{f"die-{number}": patterns.die_face(number) for number in range(1, 7)},
    }
    for name, image in images.items():
        image.save(folder / f"{name}.png", optimize=True)
    surroundings.environment().save(folder / "environment.jpg", quality=85, optimize=True)
    landscape = pictures.landscape()
    landscape.save(folder / "picture-bmp.bmp")
    landscape.save(folder / "picture-ppm.ppm")


def main() -> None:
    assets, land_file = map(Path, sys.argv[1:])
    for folder in ("meshes", "bitmaps"):
        (assets / folder).mkdir(parents=True, exist_ok=True)
    make_meshes(assets / "meshes")
    make_bitmaps(assets / "bitmaps", land_file)
    make_icons(assets)


if __name__ == "__main__":
    main()
