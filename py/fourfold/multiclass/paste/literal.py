"""A matrix in brackets: NumPy, PyTorch, TensorFlow, MATLAB, a Python list, or JSON."""

from __future__ import annotations

import json
from typing import Any

from fourfold.errors import InputError
from fourfold.multiclass.matrix import check_size
from fourfold.multiclass.paste.cells import SHORTENED, is_number
from fourfold.multiclass.paste.table import SEVERAL, Table

_MATRIX_KEYS = ("matrix", "confusion_matrix", "data")
_LABEL_KEYS = ("labels", "classes", "class_names", "index")


def read_literal(text: str) -> Table | None:
    if text.lstrip()[:1] == "{":
        try:
            data = json.loads(text if '"' in text else text.replace("'", '"'))
        except (ValueError, RuntimeError):
            data = None
        table = _from_object(data, text) if data else None
        if table:
            return table
    if text.lstrip()[:2] in ("((", "[("):
        text = text.replace("(", "[").replace(")", "]")
    rows = _bracketed_rows(text) if "[" in text else None
    return Table(rows, bracketed=True) if rows else None


def _from_object(data: dict[str, Any], text: str) -> Table | None:
    def in_order(keys: Any) -> list[str]:
        # MicroPython forgets the order of an object's keys.
        return [key for _, key in sorted([(text.find(key + text.lstrip("{ \n")[0]), key) for key in keys])]

    for name in _MATRIX_KEYS:
        rows = data.get(name)
        if isinstance(rows, list) and rows and all(isinstance(row, list) for row in rows):
            labels = next((data[key] for key in _LABEL_KEYS if key in data), None)
            return Table(rows, _texts(labels), _texts(data.get("columns", labels)), bracketed=True)
    names = list(data) if hasattr(dict, "__reversed__") else in_order(data)
    if all(isinstance(row, dict) for row in data.values()):
        return table_of_dicts([(name, data[name]) for name in names])
    if len(names) > 1 and all(isinstance(row, list) and len(row) == len(names) for row in data.values()):
        return Table([data[name] for name in names], names)
    return None


def table_of_dicts(rows: list[tuple[Any, dict[Any, Any]]]) -> Table:
    """From {actual: {predicted: count}}, where a pair that never occurred may be left out."""
    columns = sorted({(str(key), key) for _, row in rows for key in row}, key=lambda pair: pair[0])
    check_size(max(len(rows), len(columns)))
    cells = [[row.get(key, 0) for _, key in columns] for _, row in rows]
    return Table(cells, [str(name) for name, _ in rows], [name for name, _ in columns])


def _texts(labels: object) -> list[str] | None:
    return [str(label) for label in labels] if isinstance(labels, list) else None


def _bracketed_rows(text: str) -> list[list[str]] | None:
    """The innermost brackets that hold numbers, and have only commas and spaces between them."""
    runs: list[list[str]] = [[]]
    for piece in text.split("[")[1:]:
        inside, closed, after = piece.partition("]")
        first = _cells(inside[:80].replace(";", " "))[:1]
        if first and (is_number(first[0]) or first[0] == "nan"):
            runs[-1] += (
                [row for row in inside.replace("\n", ";").split(";") if row.strip()]
                if (";" in inside)
                else [inside]
            )
            after = after.strip(", \n\t")
            if after == "...":
                raise InputError(SHORTENED)
            if closed and not after:
                continue
        if runs[-1]:
            runs.append([])
    matrices = [run for run in runs if len(run) > 1 and len(_cells(run[0])) > 1]
    if len(matrices) > 1:
        raise InputError(SEVERAL)
    if not matrices:
        return None
    check_size(len(matrices[0]))
    if any("..." in row for row in matrices[0]):
        raise InputError(SHORTENED)
    return [_cells(row) for row in matrices[0]]


def _cells(row: str) -> list[str]:
    cells = row.replace(",", " ").replace('"', " ").split()
    # NumPy 2 prints a list of its own numbers as np.int64(50).
    return [cell.rpartition("(")[2].rstrip(")") for cell in cells] if "(" in row else cells
