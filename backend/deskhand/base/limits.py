"""How much one message may hold. Every client can check this before it reads any file."""

from collections.abc import Sequence
from dataclasses import dataclass

from deskhand.base.problems import Problem

PROMPT_CHARACTERS = 1_000_000
ATTACHMENTS = 100
FILES = 10_000
TOTAL_MB = 500
IMAGES = 20
IMAGE_MB = 50
UNPACKED_MB = 2000
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".avif")


def is_image_name(name: str) -> bool:
    return name.lower().endswith(IMAGE_SUFFIXES)


@dataclass(frozen=True)
class Parcel:
    """What is about to be attached: one file or, with `files`, a folder of these paths and sizes."""

    name: str
    size: int
    files: Sequence[tuple[str, int]] | None = None

    @property
    def is_image(self) -> bool:
        return self.files is None and is_image_name(self.name)


def check_message(prompt: str, attached: Sequence[object]) -> None:
    if not prompt.strip() and not attached:
        raise Problem("The message is empty; say what Deskhand should do.", "消息为空，请说明要做什么。")
    if len(prompt) > PROMPT_CHARACTERS:
        raise Problem(
            f"The message is longer than {PROMPT_CHARACTERS:,} characters; attach it as a file instead.",
            f"消息超过 {PROMPT_CHARACTERS:,} 个字符，请改为以文件形式附加。",
        )
    check_count(len(attached))


def check_count(attachments: int) -> None:
    if attachments > ATTACHMENTS:
        raise Problem(
            f"A message holds at most {ATTACHMENTS} attachments; attach the folder that they are in.",
            f"一条消息最多带 {ATTACHMENTS} 个附件，请改为附加它们所在的文件夹。",
        )


def check_parcels(parcels: Sequence[Parcel]) -> None:
    check_count(len(parcels))
    size = files = images = 0
    for parcel in parcels:
        name, size, images = parcel.name, size + parcel.size, images + parcel.is_image
        files += 1 if parcel.files is None else len(parcel.files)
        if size > TOTAL_MB * 10**6:
            raise Problem(
                f"{name} takes the message past {TOTAL_MB} MB; put it in the workspace and mention it.",
                f"加上 {name} 后，附件超过 {TOTAL_MB} MB，请将它放入工作文件夹并在消息中提及。",
            )
        if files > FILES:
            raise Problem(
                f"{name} takes the message past {FILES:,} files; put it in the workspace and mention it.",
                f"加上 {name} 后，文件超过 {FILES:,} 个，请将它放入工作文件夹并在消息中提及。",
            )
        if images > IMAGES:
            raise Problem(
                f"A message holds at most {IMAGES} images; attach the folder that they are in.",
                f"一条消息最多带 {IMAGES} 张图片，请改为附加它们所在的文件夹。",
            )
        if parcel.is_image and parcel.size > IMAGE_MB * 10**6:
            raise Problem(
                f"The image {name} is larger than {IMAGE_MB} MB; scale it down.",
                f"图片 {name} 超过 {IMAGE_MB} MB，请先缩小。",
            )
