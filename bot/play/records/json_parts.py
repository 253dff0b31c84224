"""Writes a JSON object too large to hold at once, as files that each fit an upload."""

import gzip
import io
import json
from collections.abc import Iterable, Mapping

from bot.cards.card import File

# For the closing brackets, the next list's name and gzip's own bytes.
_SPARE_BYTES = 200


class JsonParts:
    """Each file is a whole object: `header`, then some of the lists' items, in order.

    A file is gzipped only if it would not fit otherwise. There is one unless even that is too big.
    """

    def __init__(self, stem: str, header: Mapping[str, object], most_bytes: int) -> None:
        self._stem, self._header, self._most_bytes = stem, header, most_bytes
        self._part = 0
        self._has_items = False
        self._separator = b""
        self._begin_file()

    def add(self, name: str, items: Iterable[object]) -> list[File]:
        """Add items to a list, which ends any earlier one. Returns the files that this filled."""
        filled = []
        self._open_list(name)
        for item in items:
            data = json.dumps(item, ensure_ascii=False).encode()
            if self._has_items and not self._has_room_for(len(data)):
                filled.append(self._end_file(numbered=True))
                self._begin_file()
                self._open_list(name)
            self._write(self._separator + data)
            self._separator, self._has_items = b",\n", True
        return filled

    def finish(self) -> File:
        """The last file."""
        return self._end_file(numbered=self._part > 1)

    def _begin_file(self) -> None:
        self._part += 1
        self._buffer = io.BytesIO()
        self._zipper = gzip.GzipFile(fileobj=self._buffer, mode="wb", compresslevel=6)
        self._list: str | None = None
        self._has_items = False
        self._unflushed = 0
        opening = json.dumps(self._header, ensure_ascii=False, indent=2).removesuffix("\n}")
        self._write(opening.encode())

    def _open_list(self, name: str) -> None:
        if name != self._list:
            self._close_list()
            self._write(f",\n  {json.dumps(name)}: [".encode())
            self._list, self._separator = name, b"\n"

    def _close_list(self) -> None:
        if self._list:
            self._write(b"\n  ]")

    def _write(self, data: bytes) -> None:
        self._zipper.write(data)
        self._unflushed += len(data)

    def _has_room_for(self, size: int) -> bool:
        """Whether this many more bytes would fit, even if they did not shrink at all."""
        room = self._most_bytes - _SPARE_BYTES - size
        if self._buffer.tell() + self._unflushed > room:
            self._zipper.flush()
            self._unflushed = 0
        return self._buffer.tell() <= room

    def _end_file(self, numbered: bool) -> File:
        self._close_list()
        self._write(b"\n}\n")
        fits_unzipped = self._zipper.tell() <= self._most_bytes
        self._zipper.close()
        name = f"{self._stem}-{self._part}.json" if numbered else f"{self._stem}.json"
        zipped = self._buffer.getvalue()
        return File(name, gzip.decompress(zipped)) if fits_unzipped else File(f"{name}.gz", zipped)
