"""Cells that hold a model's answer as an object, such as {'label': 'cat', 'score': 0.9}."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from fourfold.reading.formats.cells import Cells, TextCells, value_text
from fourfold.reading.formats.json_shapes import Path, fields_of, value_at
from fourfold.reading.formats.layout import Record, column_names
from fourfold.reading.formats.table import Batch, FileTable, Wanted
from fourfold.reading.predictions import column_names as names
from fourfold.reading.tags.cells import without_numpy

# What fastText's predict() returns for one text.
_FASTTEXT = re.compile(r"\(\('(__label__[^']*)',\), array\(\[([\d.e+-]+)\](, dtype=\w+)?\)\)")


def _parsed(cell: str) -> Any:
    """As JSON or Python writes it. Any other text, such as that of a failure, has no fields."""
    if match := _FASTTEXT.fullmatch(cell):
        return {"label": match[1], "score": match[2]}
    # JSON's parser is many times faster than Python's.
    with suppress(ValueError, RecursionError):
        return json.loads(cell if '"' in cell or "\\" in cell else cell.replace("'", '"'))
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return ast.literal_eval(without_numpy(cell.strip()))
    return None


def _answer_fields(name: str, cells: list[str], labels: set[str]) -> list[Path]:
    """Empty, unless the column or a field is named as a model's answer, or each of `labels` is a field."""
    values = list(map(_parsed, cells))
    objects = [value for value in values if isinstance(value, dict | list)]
    paths = fields_of(objects) if 2 * len(objects) > len(cells) else []
    is_named = names.says_output(name) or any(map(_names_an_answer, paths))
    is_named |= len(labels) > 1 and labels <= {path[0] for path in paths if path}
    found = [value_at(value, path) for value in objects for path in paths]
    # Lists alone are tags or entities, and numbers for only some labels are a set of labels.
    is_answer = any(isinstance(cell, str) for cell in found) or all(
        isinstance(cell, int | float) for cell in found
    )
    return paths if is_named and is_answer and () not in paths else []


def _names_an_answer(path: Path) -> bool:
    """A "score" or a "category" by itself may be any detail of the case."""
    return path[1:][-1:] == ("score",) or any(
        names.truth_rank(key) > 1 or names.says_predicted(key) or names.says_confidence(key)
        for key in map(str, path)
    )


def with_fields(table: FileTable, places: list[int]) -> FileTable:
    """`places` are the columns that may hold objects. Beside plain answers, they are only the raw ones."""
    plain = [name for at, name in enumerate(table.names) if at not in places]
    plain = [name for name in plain if names.says_output(name) and not names.is_about_a_score(name)]
    truths = [at for at, name in enumerate(table.names) if names.truth_rank(name) > 1]
    # Labels and entities that come several to a cell have readers of their own.
    has_sets = any(cells[at].startswith(("[", "{")) for _, cells in table.sample for at in truths)
    if has_sets or any(map(names.says_predicted, plain)):
        return table
    labels = {cells[at] for _, cells in table.sample for at in truths[:1] if cells[at]}
    # Beside a second column of those labels, a number for each may be the votes of annotators.
    if any(sum(cell in labels for cell in cells) > 1 for _, cells in table.sample):
        labels = set()
    fields = {
        at: _answer_fields(table.names[at], [cells[at] for _, cells in table.sample if cells[at]], labels)
        for at in places
        if not plain or names.says_output(table.names[at])
    }
    return _Unpacked(table, fields) if any(fields.values()) else table


class _Unpacked(FileTable):
    """Each field is a column, in the place of the one that it is in."""

    def __init__(self, table: FileTable, fields: dict[int, list[Path]]) -> None:
        self._table = table
        self._columns = [(at, path) for at in range(len(table.names)) for path in fields.get(at) or [()]]
        joined = [value_text(".".join(map(str, (table.names[at], *path)))) for at, path in self._columns]
        self.names = column_names(joined, len(joined))
        self.source, self.format, self.line_noun = table.source, table.format, table.line_noun
        self.settings, self.sheets, self.layout = table.settings, table.sheets, table.layout
        self.sample, self.sample_footers = list(map(self._record, table.sample)), table.sample_footers

    def _record(self, record: Record) -> Record:
        line, cells = record
        values = {at: _parsed(cells[at]) for at in {at for at, path in self._columns if path}}
        return line, [
            value_text(value_at(values[at], path)) if path else cells[at] for at, path in self._columns
        ]

    def batches(self, wanted: Wanted) -> Iterator[Batch]:
        columns = [(self._columns[at], as_numbers) for at, as_numbers in wanted]
        plain = [(at, as_numbers) for (at, path), as_numbers in columns if not path]
        packed = sorted({at for (at, path), _ in columns if path})
        for batch, share in self._table.batches([(at, False) for at in packed] + plain):
            values = {at: list(map(_parsed, cells.texts())) for at, cells in zip(packed, batch)}
            others = iter(batch[len(packed) :])
            yield [_field(values[at], path) if path else next(others) for (at, path), _ in columns], share
        self.skipped, self.notes = self._table.skipped, self._table.notes

    def records(self, positions: list[int]) -> list[Record]:
        return list(map(self._record, self._table.records(positions)))

    def lines(self, positions: list[int]) -> list[int]:
        return self._table.lines(positions)

    def footers(self, rows: int) -> list[int]:
        return self._table.footers(rows)

    def keep_empty_rows(self) -> None:
        self._table.keep_empty_rows()


def _field(values: list[Any], path: Path) -> Cells:
    return TextCells([value_text(value_at(value, path)) for value in values])
