"""Draws each system's icon from the app's own mark. Needs `rsvg-convert`."""

import io
import subprocess
from pathlib import Path

from PIL import Image, ImageOps

HERE = Path(__file__).parent
MARK = HERE.parent / "renderer" / "public" / "icon.svg"


def draw(size: int, margin: int = 0) -> Image.Image:
    png = subprocess.check_output(["rsvg-convert", "--width", str(size - 2 * margin), MARK])
    return ImageOps.expand(Image.open(io.BytesIO(png)), margin)


for size in (16, 32, 48, 64, 128, 256, 512):
    draw(size).save(HERE / "icons" / f"{size}x{size}.png", optimize=True)

small = [draw(size) for size in (16, 24, 32, 48, 64, 128)]
draw(256).save(HERE / "icon.ico", append_images=small)

# The Dock expects an icon to fill 824 of 1024 points.
draw(1024, margin=100).save(HERE / "icon.icns")
