"""Files kept with a conversation. Images are stored in a form that every provider accepts."""

import io
import shutil
from pathlib import Path

from deskhand.base.files import write_atomically
from deskhand.base.limits import is_image_name as is_image_name
from deskhand.base.problems import Problem
from deskhand.protocol.messages import Attachment

# Anthropic's limits are the tightest: 5 MB as base64, and 2,000 pixels once there are many images.
MAX_EDGE = 2000
MAX_IMAGE_BYTES = 3_500_000
MAX_PIXELS = 80_000_000
FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "AVIF")
_EXIF_ORIENTATION = 0x0112


def keep(folder: Path, name: str, data: bytes) -> Attachment:
    """An image."""
    from deskhand.base.staging import fresh_name

    data, kind = _fit(name, data)
    file = fresh_name(f"{Path(name).stem}.{kind}")
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / file, data)
    return Attachment(name=name, file=file, media_type=f"image/{kind}", size=len(data))


def copy(source: Path, target: Path) -> None:
    if source.is_dir() and not source.is_symlink():
        shutil.copytree(source, target, symlinks=True)
    else:
        shutil.copyfile(source, target, follow_symlinks=False)


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def described(attachment: Attachment, folder: Path) -> str:
    """What the model is told of it."""
    name, path = attachment.name, folder / attachment.file
    if attachment.kind == "file":
        return f"[Attached: {name}, at {path}]"
    how = "unpacked into" if attachment.kind == "archive" else "copied to"
    head = f"[Attached: {name}, {how} the folder {path}. Files: {attachment.files:,}]"
    return f"{head}\n<listing>\n{attachment.listing}\n</listing>"


def _fit(name: str, data: bytes) -> tuple[bytes, str]:
    """One image that a provider refuses would spoil every later request of the conversation."""
    from PIL import Image, ImageOps

    try:
        source = Image.open(io.BytesIO(data), formats=FORMATS)
        if source.width * source.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        source.load()
    except Image.DecompressionBombError as error:
        raise Problem(
            f"{name} has more than {MAX_PIXELS // 10**6} million pixels; scale it down.",
            f"{name} 超过 {MAX_PIXELS // 10**4} 万像素，请先缩小。",
        ) from error
    except (OSError, ValueError, SyntaxError) as error:
        raise Problem(
            f"{name} is damaged or is not an image; save it again as PNG or JPEG.",
            f"{name} 已损坏或不是图片，请重新保存为 PNG 或 JPEG。",
        ) from error
    upright = source.getexif().get(_EXIF_ORIENTATION, 1) == 1
    small = max(source.size) <= MAX_EDGE and len(data) <= MAX_IMAGE_BYTES
    if upright and small and source.format in ("PNG", "JPEG") and source.mode != "CMYK":
        return data, source.format.lower()
    image = ImageOps.exif_transpose(source).convert("RGBA" if source.has_transparency_data else "RGB")
    image.thumbnail((MAX_EDGE, MAX_EDGE))
    if source.format not in ("JPEG", "MPO"):
        image.save(lossless := io.BytesIO(), "PNG")
        if lossless.tell() <= MAX_IMAGE_BYTES:
            return lossless.getvalue(), "png"
    flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    flat.convert("RGB").save(lossy := io.BytesIO(), "JPEG", quality=85)
    return lossy.getvalue(), "jpeg"
