"""A table that is streamed from text, a chunk at a time."""

from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from arro3.core import Array

from fourfold.predictions.reading import limits
from fourfold.predictions.reading.tables.layout import Record
from fourfold.predictions.reading.tables.table import Batch, Table
from fourfold.predictions.reading.tables.text import LF, Text, after_lines, line_feeds, with_line_feeds


class Chunk(NamedTuple):
    first_row: int
    first_line: int
    offset: int
    size: int
    has_a_row_a_line: bool


class TextTable(Table):
    """Remembers where each chunk lies, so that any row can be fetched again without reading the rest."""

    text: Text
    first_line = 1

    @abstractmethod
    def parse(self, data: bytes, line: int, wanted: list[int], is_last: bool) -> tuple[list[Array], int]:
        """The wanted columns of the whole rows in `data`, and the length of what is left over."""

    @abstractmethod
    def split(self, data: bytes, line: int) -> list[Record]:
        """The same rows as `parse` finds, with every cell."""

    def batches(self, wanted: list[int]) -> Iterator[Batch]:
        chunks: list[Chunk] = []
        self._chunks, row, line = chunks, 0, self.first_line
        offset = after_lines(self.text.raw_head, line - 1)
        rest: bytes | None = b""
        with self.text.open(offset) as stream:
            while rest is not None:
                self.text.check_row(rest, line)
                raw, rest = self.text.read_lines(stream, rest)
                data = self.text.as_utf8(raw)
                columns, left_over = self.parse(data, line, wanted, rest is None)
                if left_over:
                    data = data[:-left_over]
                    used = after_lines(raw, line_feeds(data))
                    raw, rest = raw[:used], raw[used:] + (rest or b"")
                rows, lines = len(columns[0]), line_feeds(data) + (data[-1:] not in b"\n")
                if rows:
                    chunks.append(Chunk(row, line, offset, len(raw), rows == lines))
                    self._held = chunks[-1], data
                row, line, offset = row + rows, line + lines, offset + len(raw)
                share = self.source.share_read()
                limits.check_size(self.source.name, offset, limits.MAX_BYTES, "bytes", share)
                limits.check_size(self.source.name, line, 2 * limits.MAX_ROWS, "lines", share)
                yield columns, 1 if rest is None else min(share, 0.999)

    def _by_chunk(self, positions: list[int]) -> dict[Chunk, list[int]]:
        groups: dict[Chunk, list[int]] = {}
        for position in sorted(positions):
            chunk = self._chunks[bisect_right(self._chunks, position, key=lambda chunk: chunk.first_row) - 1]
            groups.setdefault(chunk, []).append(position)
        return groups

    def _fetch(self, chunks: list[Chunk]) -> Iterator[bytes]:
        if chunks in ([], [self._held[0]]):
            yield self._held[1]
            return
        with self.text.open(chunks[0].offset) as stream:
            for chunk in chunks:
                stream.seek(chunk.offset)
                yield self.text.as_utf8(with_line_feeds(stream.read(chunk.size)))

    def records(self, positions: list[int]) -> list[Record]:
        groups, found = self._by_chunk(positions), {}
        for data, (chunk, wanted) in zip(self._fetch(list(groups)), groups.items()):
            if chunk.has_a_row_a_line:
                starts = np.flatnonzero(np.frombuffer(b"\n" + data + b"\n", np.uint8) == LF)
                for position in wanted:
                    at = position - chunk.first_row
                    found[position] = self.split(data[starts[at] : starts[at + 1]], chunk.first_line + at)[0]
            else:
                records = self.split(data, chunk.first_line)
                found.update({position: records[position - chunk.first_row] for position in wanted})
        return [found[position] for position in positions]

    def lines(self, positions: list[int]) -> list[int]:
        groups = self._by_chunk(positions)
        if not all(chunk.has_a_row_a_line for chunk in groups):
            return super().lines(positions)
        return [chunk.first_line + at - chunk.first_row for chunk in groups for at in groups[chunk]]
