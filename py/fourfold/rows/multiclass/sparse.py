"""A matrix that keeps only the cells that have cases, so that its size follows the rows."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.rows.cases import Codes
from fourfold.rows.sample import Sample
from fourfold.tasks.multiclass.matrix import AXES, Matrix


class SparseMatrix(Matrix):
    """`places` are actual * size + predicted, ascending. `cells` are whole numbers or sums of weights."""

    def __init__(self, labels: list[str], places: Codes, cells: NDArray[Any], ordered: bool) -> None:
        self.ordered, self.axes, self._places, self._cells = ordered, AXES, places, cells
        # The actual and the predicted class of each cell.
        self.filled = i, j = np.divmod(places, len(labels))
        tp, actual, predicted = (
            np.bincount(codes, amounts, len(labels)).astype(cells.dtype).tolist()
            for codes, amounts in ((i, cells * (i == j)), (i, cells), (j, cells))
        )
        self._add_up(labels, tp, (actual, predicted))
        if self.total:
            self.tally.counted = [1 if any(cases) else 0 for cases in zip(actual, predicted)]

    @cached_property
    def rows(self) -> list[list[float]]:  # type: ignore[override]
        dense = np.zeros(self.size**2, dtype=self._cells.dtype)
        dense[self._places] = self._cells
        rows: list[list[float]] = dense.reshape(self.size, self.size).tolist()
        return rows

    @property
    def errors(self) -> list[tuple[int, int, float]]:
        return list(zip(*(part.tolist() for part in self.error_arrays(np))))

    def error_arrays(self, numpy: Any) -> tuple[Any, Any, Any]:
        i, j = self.filled
        is_error = (i != j) & (self._cells > 0)
        return i[is_error], j[is_error], self._cells[is_error]

    def confusions(self, limit: int) -> list[tuple[int, int, float]]:
        errors = self.error_arrays(np)
        order = (-errors[2]).argsort(kind="stable")[:limit]
        return list(zip(*(part[order].tolist() for part in errors)))

    def scaled(self, factor: float) -> "SparseMatrix":
        return SparseMatrix(self.labels, self._places, self._cells * factor, self.ordered)


def matrix_of(
    sample: Sample, labels: list[str], actual: Codes, predicted: Codes
) -> tuple[SparseMatrix, Codes]:
    """The matrix, and each row's place among its cells."""
    codes, length = actual.astype(np.intp) * len(labels) + predicted, len(labels) ** 2
    if length > 8 * len(codes):
        places, codes = np.unique(codes, return_inverse=True)
    else:
        is_filled = np.bincount(codes, minlength=length) > 0
        places, codes = np.flatnonzero(is_filled), (is_filled.cumsum(dtype=np.int32) - 1)[codes]
    cells = sample.tally(codes, len(places)).astype(np.int64 if sample.weights is None else np.float64)
    return SparseMatrix(labels, places, cells, sample.cases.ordered), codes
