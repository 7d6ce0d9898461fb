"""Any rows of a text or table of any size. Only where each block starts is kept, never its text."""

import bisect
import codecs
import os
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

from deskhand.base.problems import Problem
from deskhand.base.text import storable
from deskhand.features.previews.encoding import encoding_of
from deskhand.features.previews.splitting import RECORD_BYTES, ROW_CHARACTERS, delimiter_of, pieces, records
from deskhand.protocol.previews import FileRow, FileRows

BLOCK_BYTES = 2**17
MOST_COLUMNS = 200

Row = tuple[int | None, list[str]]


@dataclass(frozen=True)
class Block:
    """Where it starts: the byte, the row, and the lines that began before it."""

    offset: int = 0
    row: int = 0
    lines: int = 0
    mid_line: bool = False


class Rows:
    """Those of one state of one file. `usual` is a table's delimiter if its text shows none."""

    def __init__(self, file: BinaryIO, usual: str | None) -> None:
        self._size = os.fstat(file.fileno()).st_size
        self._encoding = "ascii"
        self._blocks = [Block()]
        self._lock = threading.Lock()
        text, _ = self._decode(file, 0, BLOCK_BYTES)
        self._delimiter = usual and delimiter_of(text, usual)

    def _decode(self, file: BinaryIO, offset: int, size: int) -> tuple[str, bytes]:
        """The text, and the bytes that it was made from."""
        file.seek(offset)
        data = file.read(min(size, self._size - offset))
        if self._encoding == "ascii" and (not data.isascii() or offset == 0):
            # Read on, so that a character at the block's very end is not judged by its first byte.
            self._encoding = encoding_of(data + file.read(BLOCK_BYTES)) or "utf_8"
        decoder = codecs.getincrementaldecoder(self._encoding)(self._errors)
        text = decoder.decode(data)
        data = data[: len(data) - len(decoder.getstate()[0])]
        return text.removeprefix("\ufeff") if offset == 0 else text, data

    @property
    def _errors(self) -> str:
        """Damage survives the way back to bytes, by which the next block's start is found."""
        return "surrogatepass" if self._encoding.startswith("utf_16") else "surrogateescape"

    def _split(self, file: BinaryIO, offset: int) -> tuple[list[str], list[list[str]], int]:
        """A block's pieces of lines or its records, and where it ends."""
        size = BLOCK_BYTES
        while size <= RECORD_BYTES:
            text, data = self._decode(file, offset, size)
            # A file that was cut short meanwhile ends where the reading did.
            final = offset + size >= self._size or len(data) < size - 4
            lines, table = list[str](), list[list[str]]()
            if self._delimiter:
                table, rest = records(text, final, self._delimiter)
            else:
                lines, rest = pieces(text, final)
            if final:
                return lines, table, self._size
            if lines or table:
                return lines, table, offset + len(data) - len(rest.encode(self._encoding, self._errors))
            size *= 2
        raise Problem(
            "A row of this table is over 4 MB long or has a quote that never closes; look at its Source.",
            "此表格中有一行超过 4 MB 或引号未闭合，请查看“源码”。",
        )

    def _reach(self, file: BinaryIO, index: int) -> bool:
        """Finds where blocks end, up to this one. False if the file has no such block."""
        while index + 1 >= len(self._blocks):
            with self._lock:
                last = self._blocks[-1]
                if last.offset >= self._size:
                    break
                lines, table, end = self._split(file, last.offset)
                mid_line = bool(lines) and lines[-1][-1] not in "\r\n"
                ended = sum(1 for piece in lines if piece[-1] in "\r\n") + len(table)
                begun = last.lines + ended + mid_line - last.mid_line
                self._blocks.append(Block(end, last.row + len(lines) + len(table), begun, mid_line))
        return index + 1 < len(self._blocks)

    def _from(self, file: BinaryIO, start: int) -> Iterator[tuple[int, Row]]:
        while self._blocks[-1].row <= start and self._reach(file, len(self._blocks) - 1):
            pass
        index = bisect.bisect_right(self._blocks, start, key=lambda block: block.row) - 1
        while self._reach(file, index):
            block = self._blocks[index]
            lines, table, _ = self._split(file, block.offset)
            rows: list[Row] = list(enumerate(table, block.row + 1))
            number, mid_line = block.lines, block.mid_line
            for piece in lines:
                number += not mid_line
                rows.append((None if mid_line else number, [piece.rstrip("\r\n")]))
                mid_line = piece[-1] not in "\r\n"
            skipped = max(0, start - block.row)
            yield from enumerate(rows[skipped:], block.row + skipped)
            index += 1

    def page(self, file: BinaryIO, start: int, count: int) -> FileRows:
        rows, cut = [], False
        for _, (_, (number, cells)) in zip(range(count), self._from(file, start), strict=False):
            shown = [cell[:ROW_CHARACTERS] for cell in cells[:MOST_COLUMNS]]
            cut |= shown != cells
            rows.append(FileRow(number=number, cells=list(map(storable, shown))))
        last = self._blocks[-1]
        total = last.row * self._size // max(last.offset, 1)
        return FileRows(rows=rows, total=total, counted=last.offset >= self._size, cut=cut)

    def all(self, file: BinaryIO) -> Iterator[list[str]]:
        for _, (_, cells) in self._from(file, 0):
            yield cells if "".join(cells).isascii() else list(map(storable, cells))

    def count(self, file: BinaryIO) -> int:
        self._reach(file, self._size)
        return self._blocks[-1].row

    def row_of(self, file: BinaryIO, line: int) -> int | None:
        while self._blocks[-1].lines < line and self._reach(file, len(self._blocks) - 1):
            pass
        block = self._blocks[bisect.bisect_left(self._blocks, line, key=lambda block: block.lines) - 1]
        return next((row for row, (number, _) in self._from(file, block.row) if number == line), None)

    def find(self, file: BinaryIO, text: str, start: int) -> int | None:
        """The next row that holds the text in any case, going round to the top."""
        wanted = text.casefold()
        for first, end in ((start, self._size), (0, start)):
            tail = ""
            for row, (number, cells) in self._from(file, first):
                if row > end:
                    break
                # The text may straddle two rows of a long line.
                joined = (tail if number is None else "") + "\t".join(cells).casefold()
                if wanted in joined:
                    return row
                tail = joined[len(joined) - len(wanted) + 1 :]
        return None
