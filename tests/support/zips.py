"""ZIP files as other programs write them."""

import io
import zipfile

WINDOWS, UNIX = 0, 3


class _Unflagged(zipfile.ZipInfo):
    def _encodeFilenameFlags(self):
        return self.filename.encode("cp437"), self.flag_bits


def zipped(files, *, encoding="utf-8", system=UNIX, mode=0o100644, method=zipfile.ZIP_DEFLATED, extra=b""):
    """The names are in `encoding`, and nothing says so."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            info = _Unflagged(name.encode(encoding).decode("cp437"))
            info.create_system, info.external_attr, info.extra = system, mode << 16, extra
            archive.writestr(info, content, method)
    return data.getvalue()


def with_index_field(archive, offset, value):
    """With a field of the index's last entry overwritten."""
    at = archive.rindex(b"PK\x01\x02") + offset
    return archive[:at] + value + archive[at + len(value) :]
