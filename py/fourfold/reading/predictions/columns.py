"""Columns as a file or a caller gave them, before labels are merged and rows left out."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence, Set
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.core.errors import InputError, quoted
from fourfold.core.note import Note
from fourfold.rows.cases import Codes, Floats

Mask = NDArray[np.bool_]
# Says where the marked rows are, as in "lines 4 and 9".
Locate = Callable[[Mask], str]
# None, and its kin in pandas.
_NOTHING = ("NoneType", "NAType", "NaTType")


@dataclass
class Texts:
    """A column of labels: `codes` index into `texts`, each of which occurs. An empty cell is ""."""

    name: str
    texts: list[str]
    codes: Codes
    # The classes from lowest to highest, where the column's type gives them an order.
    order: Sequence[str] = ()
    # Whether Python had them as strings, which scikit-learn sorts as "1", "10", "2".
    are_strings: bool = False
    # The classes of the one-hot columns that it was made from, which are also those of the scores.
    one_hot: Sequence[str] = ()
    # The rows that its file lacks, after a join. They are empty, but an empty cell may be an answer.
    is_absent: Mask | None = None
    # Ids of cases are known to have no repeats in `texts`, which is slow to find out for millions.
    are_distinct: bool = False

    def rows_where(self, test: Callable[[str], object]) -> Mask:
        return np.array([bool(test(text)) for text in self.texts], dtype=bool)[self.codes]


@dataclass
class Numbers:
    """A column of numbers, NaN where there is none. Two-dimensional if it holds a number a class."""

    name: str
    values: Floats
    note: Note | None = None
    # The words that the numbers from 1 stand for, if they were words.
    steps: tuple[str, ...] = ()


@dataclass
class Columns:
    """The chosen columns by role. All have one entry a row."""

    locate: Locate
    texts: defaultdict[str, list[Texts]] = field(default_factory=lambda: defaultdict(list))
    numbers: defaultdict[str, list[Numbers]] = field(default_factory=lambda: defaultdict(list))
    notes: list[Note] = field(default_factory=list)
    # Values from Python mean what they are. A file's are as someone typed them.
    is_literal: bool = False
    # The roles that a rule gave a column, which all the rows may yet refute.
    proposed: Set[str] = frozenset()
    # The classes, as soon as they are known: a question about one of them may stop the reading.
    classes: list[str] = field(default_factory=list)

    def add(self, role: str, column: Texts | Numbers) -> None:
        if isinstance(column, Texts):
            self.texts[role].append(column)
        else:
            self.numbers["class_scores" if column.values.ndim == 2 else role].append(column)

    def only(self, role: str) -> Numbers | None:
        return next(iter(self.numbers[role]), None)

    @property
    def actual(self) -> Texts:
        return self.texts["actual"][0]

    @property
    def predicted(self) -> list[Texts]:
        return self.texts["predicted"]

    @property
    def scores(self) -> list[Numbers]:
        return self.numbers["score"]

    @property
    def class_scores(self) -> list[Numbers]:
        return self.numbers["class_scores"]


def code_type(size: int) -> np.dtype[Any]:
    """The narrowest signed type that indexes `size` things."""
    return np.min_scalar_type(-size - 1)


def recode(codes: Codes, table: Sequence[int]) -> Codes:
    """Each code replaced by its entry in `table`."""
    narrow = code_type(max([0, *table]))
    if len(table) < 100 and list(table) == list(range(len(table))):
        return codes.astype(narrow, copy=False)
    return np.array(table, dtype=narrow)[codes]


def cell_text(value: object) -> str:
    """A value of any type as a file would hold it."""
    if isinstance(value, str):
        # Not str(), which gives the name of an enum's member.
        return str.__str__(value)
    if type(value).__name__ in _NOTHING or (isinstance(value, float | np.floating) and value != value):
        return ""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e16:
        return str(int(value))
    return str(value)


def encode(values: Iterable[Hashable]) -> tuple[list[str], Codes]:
    """The distinct values as text, and each row's index among them."""
    index: dict[Hashable, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(index.__getitem__, values), np.int32)
    texts = [value if type(value) is str else cell_text(value) for value in index]
    return texts, codes.astype(code_type(len(index)), copy=False)


def encode_numbers(values: NDArray[Any]) -> tuple[list[str], Codes]:
    """As `encode`, without a sort or a Python loop where the values are small whole numbers."""
    low, high = (values.min().item(), values.max().item()) if len(values) else (np.nan, np.nan)
    if -(2**14) < low <= high < 2**14:
        whole: NDArray[Any] = values.astype(np.int8 if -64 < low <= high < 64 else np.int16)
        if values.dtype.kind != "f" or np.array_equal(whole, values):
            whole -= int(low)
            span = int(high) - int(low) + 1
            seen = np.bincount(whole) > 0 if span > 2 else np.ones(span, dtype=bool)
            distinct = (np.flatnonzero(seen) + int(low)).astype(values.dtype)
            return [cell_text(v) for v in distinct.tolist()], recode(whole, (seen.cumsum() - 1).tolist())
    distinct, codes = np.unique(values, return_inverse=True)
    # Ids are many, and JSON gives them as floats.
    are_whole = -1e16 < low <= high < 1e16 and np.array_equal(distinct, whole := distinct.astype(np.int64))
    texts = map(str, whole.tolist()) if are_whole else map(cell_text, distinct.tolist())
    return list(texts), codes.astype(code_type(len(distinct)))


def from_one_hot(name: str, table: NDArray[Any], classes: list[str], locate: Locate, role: str) -> Texts:
    """A row with no mark has no label."""
    marks = table.sum(axis=1)
    if np.any(marks > 1):
        raise InputError(f"{quoted(name)} marks several classes in a row ({locate(marks > 1)}).", role)
    places, codes = encode_numbers(np.where(marks == 1, table.argmax(axis=1), len(classes)))
    return Texts(name, [[*classes, ""][int(place)] for place in places], codes, one_hot=classes)
