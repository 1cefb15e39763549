"""The two sums that must visit every error. All else follows from the totals of rows and columns."""

from __future__ import annotations

import sys
from typing import Any

from fourfold.tasks.multiclass.matrix import Matrix

# Arrays win from this many classes, and from this many filled cells by more than importing NumPy costs.
_ARRAYS_FROM, _IMPORT_FROM = 24, 100_000


class ErrorSums:
    def __init__(self, matrix: Matrix) -> None:
        self._errors = matrix.errors
        # The cases that lie 0, 1, 2... places from the diagonal, errors only.
        self.by_distance: list[float] = [0] * matrix.size
        for i, j, cell in self._errors:
            self.by_distance[abs(i - j)] += cell

    def squares(self, miss: list[float], alarm: list[float], far: list[float] | None) -> float:
        """The sum over the errors of count * (miss[i] + alarm[j] + far[|i - j|])²."""
        if far:
            return sum([cell * (miss[i] + alarm[j] + far[abs(i - j)]) ** 2 for i, j, cell in self._errors])
        return sum([cell * (miss[i] + alarm[j]) ** 2 for i, j, cell in self._errors])


class _ArraySums(ErrorSums):
    def __init__(self, matrix: Matrix, numpy: Any) -> None:
        self._i, self._j, self._cells = matrix.error_arrays(numpy)
        self._take, self._apart = numpy.take, abs(self._i - self._j)
        cases = numpy.bincount(self._apart, self._cells, matrix.size).tolist()
        self.by_distance = [int(each) for each in cases] if type(matrix.total) is int else cases

    def squares(self, miss: list[float], alarm: list[float], far: list[float] | None) -> float:
        gradient = self._take(miss, self._i) + self._take(alarm, self._j)
        return float(
            (self._cells * (gradient + self._take(far, self._apart) if far else gradient) ** 2).sum()
        )


def error_sums(matrix: Matrix) -> ErrorSums:
    numpy, cells = sys.modules.get("numpy"), matrix.size**2
    if not numpy and cells > _IMPORT_FROM and cells - sum([r.count(0) for r in matrix.rows]) > _IMPORT_FROM:
        # By name, so that the page's build does not follow it. MicroPython never holds so large a matrix.
        numpy = __import__("numpy")
    return _ArraySums(matrix, numpy) if numpy and matrix.size >= _ARRAYS_FROM else ErrorSums(matrix)
