"""Screenshots, at a size that no provider shrinks, so that the model's coordinates hold."""

import io

from deskhand.features.browser.tab import Tab

LARGEST = (1280, 768)
GRID = 100


def scale(tab: Tab) -> float:
    """A screenshot's pixels for each of the viewport's."""
    size = tab.page.viewport_size
    return min(1, LARGEST[0] / size["width"], LARGEST[1] / size["height"]) if size else 1


def finished(png: bytes, factor: float, *, grid: bool) -> tuple[bytes, tuple[int, int]]:
    from PIL import Image, ImageDraw

    image = Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGB")
    if factor == 1 and not grid:
        return png, image.size
    image = image.resize((round(image.width * factor), round(image.height * factor)))
    if grid:
        pen, (width, height) = ImageDraw.Draw(image, "RGBA"), image.size
        for at in range(GRID, max(image.size), GRID):
            for line, corner in (((at, 0, at, height), (at + 3, 2)), ((0, at, width, at), (3, at + 2))):
                pen.line(line, fill=(255, 0, 0, 110))
                pen.text(corner, str(at), fill="red", stroke_width=2, stroke_fill="white", font_size=14)
    image.save(out := io.BytesIO(), "PNG")
    return out.getvalue(), image.size
