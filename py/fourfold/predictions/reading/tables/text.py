"""A text file as chunks of whole lines in UTF-8."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import numpy as np

from fourfold.errors import InputError, quoted
from fourfold.numerals import count
from fourfold.predictions.reading import limits
from fourfold.predictions.reading.tables.source import Source

CHUNK_BYTES = 2**20
# In order of preference. Left to choose among all encodings, the library takes German for Polish.
_ENCODINGS = "utf_32 utf_16 utf_16_le utf_16_be cp1252 cp1251 cp932 gb18030 cp949 mac_roman".split()  # noqa: SIM905
LF, CR = 10, 13


class Text:
    def __init__(self, source: Source, encoding: str | None) -> None:
        self.source = source
        start = source.head(2**16)
        # None for as long as every byte has been ASCII.
        self.encoding = _known_encoding(encoding) if encoding else None
        if not self.encoding and b"\0" in start[:1000]:
            self.encoding = self._guess(start)
        self._is_wide = (self.encoding or "").startswith(("utf-16", "utf-32"))
        self._is_given = bool(encoding)
        with self.open() as stream:
            self.raw_head, rest = self.read_lines(stream, b"")
            while rest is not None and line_feeds(self.raw_head) < 20 and len(rest) <= limits.MAX_ROW_BYTES:
                more, rest = self.read_lines(stream, rest)
                self.raw_head += more
        self.is_all_in_head = rest is None
        # JSON may be one long line.
        self.raw_head = self.raw_head or (rest or b"")[:CHUNK_BYTES]
        self.head = self.as_utf8(self.raw_head)
        if not self.head.strip():
            raise InputError(f"{quoted(source.name)} is empty.")
        if len(re.findall(rb"[\0-\x08\x0e-\x19]", self.head[:4000])) > len(self.head[:4000]) / 50:
            raise self._not_text()

    def _not_text(self) -> InputError:
        return InputError(
            f"{quoted(self.source.name)} is not a table of text, or its encoding is an unusual one. "
            "Save it as CSV, Excel, Parquet or JSON Lines, or name the encoding.",
            "encoding",
        )

    def _guess(self, data: bytes) -> str:
        from charset_normalizer import from_bytes

        fitting = {
            name
            for match in from_bytes(data, cp_isolation=_ENCODINGS)
            for name in match.could_be_from_charset
        }
        for name in _ENCODINGS:
            if name in fitting and (b"\0" in data[:1000] or not name.startswith("utf")):
                return codecs.lookup(name).name
        raise self._not_text()

    def as_utf8(self, raw: bytes) -> bytes:
        """The first bytes that are not ASCII settle the encoding, however far down they come."""
        if raw.isascii():
            return raw
        if self.encoding is None:
            text = raw.decode(errors="replace")
            # Text that was cut in the middle of a character is still UTF-8.
            is_utf8 = 4 * text.count("\ufffd") <= len(raw) - len(text.encode("ascii", "ignore")) - text.count(
                "\ufffd"
            )
            self.encoding = "utf-8" if is_utf8 else self._guess(raw)
        try:
            text = raw.decode(
                "utf-8" if self._is_wide else self.encoding, "strict" if self._is_given else "replace"
            )
        except UnicodeError:
            raise InputError(f"{quoted(self.source.name)} is not in {self.encoding}.", "encoding") from None
        return text.removeprefix("\ufeff").encode()

    def looks_like_json(self) -> bool:
        return bool(re.match(rb'\s*(\{\s*["}]|\[\s*[\[{])', self.head))

    @contextmanager
    def open(self, offset: int = 0) -> Iterator[IO[bytes]]:
        """A stream in which a byte 10 is always the end of a line."""
        with self.source.open() as stream:
            if not self._is_wide:
                stream.seek(offset)
                yield stream
                return
            wrapper = io.TextIOWrapper(stream, self.encoding, "replace", newline="")
            try:
                yield _Recoded(wrapper, offset)  # type: ignore[misc]
            except UnicodeError:
                raise InputError(
                    f"{quoted(self.source.name)} is not in {self.encoding}.", "encoding"
                ) from None
            finally:
                wrapper.detach()

    def read_lines(self, stream: IO[bytes], start: bytes) -> tuple[bytes, bytes | None]:
        """The whole lines in `start` and the next chunk, and what follows them: None at the end."""
        block = stream.read(CHUNK_BYTES)
        data = with_line_feeds(start + block)
        if len(block) < CHUNK_BYTES:
            return data, None
        end = data.rfind(b"\n") + 1
        return data[:end], data[end:]

    def check_row(self, data: bytes, line: int) -> None:
        if len(data) > limits.MAX_ROW_BYTES:
            raise InputError(
                f"Line {count(line)} of {quoted(self.source.name)} starts a row of more than "
                f"{limits.MAX_ROW_BYTES // 10**6} MB, which is the limit. Check that the file is a table."
            )


class _Recoded:
    """UTF-16 or UTF-32 as UTF-8."""

    def __init__(self, text: IO[str], offset: int) -> None:
        self._text, self._rest, self._at = text, b"", 0
        self.seek(offset)

    def seek(self, offset: int) -> None:
        """Forward only."""
        while self._at < offset and self.read(min(offset - self._at, CHUNK_BYTES)):
            pass

    def read(self, size: int) -> bytes:
        data = self._rest + self._text.read(max(size - len(self._rest), 0)).encode()
        self._rest, self._at = data[size:], self._at + min(size, len(data))
        return data[:size]


def _known_encoding(name: str) -> str:
    try:
        b"a\0\0\0".decode(name.strip())
    except (LookupError, ValueError):
        message = f"There is no encoding called {quoted(name)}. Try utf-8, utf-16, cp1252 or shift_jis."
        raise InputError(message, "encoding") from None
    return codecs.lookup(name.strip()).name


def with_line_feeds(data: bytes) -> bytes:
    """Old Mac programs end a line with CR alone."""
    if b"\r" not in data:
        return data
    chars = np.frombuffer(data, np.uint8)
    alone = (chars[:-1] == CR) & (chars[1:] != LF)
    return np.where(np.append(alone, False), np.uint8(LF), chars).tobytes() if alone.any() else data


def line_feeds(data: bytes) -> int:
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == LF))


def after_lines(data: bytes, lines: int) -> int:
    """The offset that follows so many lines."""
    ends = np.flatnonzero(np.frombuffer(data, np.uint8) == LF)
    return 0 if not lines else int(ends[lines - 1]) + 1 if lines <= len(ends) else len(data)
