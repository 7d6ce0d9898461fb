"""The names in a ZIP file, whose format leaves their encoding unsaid unless it is flagged as UTF-8."""

import re
import struct
import unicodedata
import zlib
from collections.abc import Sequence
from zipfile import ZipInfo

UTF8_FLAG = 0x800
UNICODE_PATH_FIELD = 0x7075
WINDOWS_SYSTEMS = (0, 10, 11, 14)
# Where the DOS code pages of Western Europe keep their accented letters. Common Chinese lies above.
WESTERN = re.compile(rb"[\x00-\xa5\xe1]*")


def names(infos: Sequence[ZipInfo]) -> list[str]:
    """One encoding is chosen for the whole archive, since a short name alone fits several."""
    stated = list(map(_stated, infos))
    unsaid = [info for info, name in zip(infos, stated, strict=True) if name is None]
    from_windows = any(info.create_system in WINDOWS_SYSTEMS for info in unsaid)
    encoding = _encoding(b"\n".join(map(_raw, unsaid)), from_windows)
    # macOS stores an accent apart from its letter, which nobody would type.
    return [
        unicodedata.normalize("NFC", name or _raw(info).decode(encoding))
        for info, name in zip(infos, stated, strict=True)
    ]


def _raw(info: ZipInfo) -> bytes:
    return info.orig_filename.encode("cp437")


def _stated(info: ZipInfo) -> str | None:
    if info.flag_bits & UTF8_FLAG:
        return info.orig_filename
    fields = info.extra
    while len(fields) >= 4:
        kind, length = struct.unpack_from("<HH", fields)
        field, fields = fields[4 : 4 + length], fields[4 + length :]
        if kind == UNICODE_PATH_FIELD and field[1:5] == struct.pack("<I", zlib.crc32(_raw(info))):
            return field[5:].decode(errors="replace")
    return None


def _fits(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _encoding(data: bytes, from_windows: bool) -> str:
    if _fits(data, "utf-8"):
        # Such words as 图片 and 目录 in GBK are also valid UTF-8, for letters of two bytes.
        two_bytes = max(data, default=0) < 0xE0
        return "gb18030" if from_windows and two_bytes and _fits(data, "gb2312") else "utf-8"
    return "gb18030" if _fits(data, "gb18030") and not WESTERN.fullmatch(data) else "cp850"
