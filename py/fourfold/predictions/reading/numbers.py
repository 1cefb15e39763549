"""Gathers a column of numbers from cells that may be written in any usual way."""

import re
from collections.abc import Sequence

import numpy as np

from fourfold.errors import InputError, quoted
from fourfold.parsing import tidy
from fourfold.predictions.cases import Codes, Floats
from fourfold.predictions.reading.columns import Locate, Mask, Numbers
from fourfold.predictions.reading.labels import missing_spellings, spelling
from fourfold.predictions.reading.wording import rows_have

_PLAIN = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf|infinity)", re.IGNORECASE | re.ASCII)


class NumberReader:
    def __init__(self, name: str, role: str, missing: Sequence[str] | None) -> None:
        self.name, self.role = name, role
        self._absent = missing_spellings(None) | missing_spellings(missing) | {"none"}
        self._parts: list[Floats] = []
        self._bad: tuple[Mask, str] | None = None

    def add_numbers(self, values: Floats) -> None:
        self._parts.append(values)

    def add_texts(self, texts: list[str], codes: Codes) -> None:
        values = np.array([float(t) if _PLAIN.fullmatch(t) else np.nan for t in map(tidy, texts)])
        bad = np.isnan(values) & np.array([spelling(text) not in self._absent for text in texts], dtype=bool)
        if bad.any():
            self._bad = bad[codes].reshape(len(codes), -1).any(axis=1), texts[bad.argmax()]
        self._parts.append(values[codes])

    def finish(self, locate: Locate, notes: list[str]) -> Numbers:
        if self._bad:
            rows, text = self._bad
            found = f"{rows_have(rows)} no number in {quoted(self.name)}"
            raise InputError(f"{found}, but text such as {quoted(text)} ({locate(rows)}).", self.role)
        return Numbers(self.name, self._parts[0] if len(self._parts) == 1 else np.concatenate(self._parts))
