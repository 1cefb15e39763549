"""What the report on any one model has, whatever kind of output the model gave."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from fourfold.metrics.metric import Measure
from fourfold.numerals import count, percent
from fourfold.predictions.cases import NO_PREDICTION, Codes, Floats, Model
from fourfold.predictions.sample import Estimate, Flags, Sample, chunks
from fourfold.result import Result
from fourfold.settings import Settings

Rows = list[tuple[Measure, Result]]


@dataclass(frozen=True)
class RowPage:
    """Some of `total` rows. `indices` are into the arrays of Cases, and `positions` into the rows read."""

    total: int
    indices: list[int]
    positions: list[int]


def has_prediction(model: Model, sample: Sample) -> Flags:
    if model.predicted is not None:
        return np.asarray(sample.take(model.predicted) != NO_PREDICTION)
    if model.class_scores is not None:
        return np.asarray(~np.isnan(sample.take(model.class_scores[:, 0])))
    assert model.scores is not None
    return np.asarray(~np.isnan(sample.take(model.scores)))


def row_page(sample: Sample, rows: Codes, urgency: Floats | None, start: int, limit: int) -> RowPage:
    """The rows with the highest urgency first, and otherwise in the order of the file."""
    total, end = len(rows), start + limit
    if urgency is not None:
        if 0 < end < total:
            # The leaders of each part, so that the whole is never copied.
            parts = [urgency[part] for part in chunks(total, 1 << 18)]
            tops = np.concatenate([np.partition(p, max(len(p) - end, 0))[-end:].copy() for p in parts])
            leading = urgency >= np.partition(tops, -end)[-end]
            rows, urgency = rows[leading], urgency[leading]
        rows = rows[(-urgency).argsort(kind="stable")]
    indices, positions = sample.indices(rows[start:end]), sample.cases.positions
    return RowPage(total, indices.tolist(), (indices if positions is None else positions[indices]).tolist())


class ModelReport:
    """`sample` is the rows of `offered` that the model gave a prediction for."""

    # The metrics on which two such models are compared, the leading one first.
    compared: tuple[Measure, ...]
    is_probability = False

    def __init__(self, model: Model, offered: Sample, settings: Settings) -> None:
        self.model, self.name, self.offered, self.settings = model, model.name, offered, settings
        self.sample = offered.where(has_prediction(model, offered))
        self.blank_rows = offered.rows - self.sample.rows

    @property
    def labels(self) -> list[str]:
        """Those of the matrix in `report`."""
        return self.sample.cases.labels

    @property
    def report(self) -> Any:
        """The CountsReport or the MatrixReport of the predictions."""
        raise NotImplementedError

    def predicted(self) -> Codes:
        """Each row's predicted class."""
        assert self.model.predicted is not None
        return self.sample.take(self.model.predicted)

    def confidence(self, rows: Codes, predicted: int) -> Floats | None:
        """Orders some rows with the same predicted class from least to most sure."""
        return None

    def answer_text(self, index: int) -> str:
        """What the model gave for one row of Cases."""
        assert self.model.predicted is not None
        return self.sample.cases.labels[int(self.model.predicted[index])]

    def chances_of_truth(self) -> Floats:
        """The probability that each row gave to its true class, if `is_probability`."""
        raise NotImplementedError

    def estimate(self, measure: Measure) -> Estimate | None:
        """One of the `compared` metrics, or None where it has no finite value."""
        raise NotImplementedError

    def score_measures(self) -> tuple[Measure, ...]:
        """The metrics that no threshold changes."""
        return ()

    def result(self, measure: Measure) -> Result:
        """Any one metric. Only that one is worked out."""
        raise NotImplementedError

    def measures(self) -> list[Measure]:
        raise NotImplementedError

    def on(self, sample: Sample) -> "ModelReport":
        """The same model, at the same threshold, on other rows."""
        return type(self)(self.model, sample, self.settings)

    def refresh(self, settings: Settings) -> None:
        """Takes new settings, keeping all the work that they do not change."""
        self.settings = settings

    def score_rows(self) -> Rows:
        return [(measure, self.result(measure)) for measure in self.score_measures()]

    def rows(self) -> Rows:
        return [(measure, self.result(measure)) for measure in self.measures()]

    @property
    def metrics(self) -> dict[str, Result]:
        return {measure.id: result for measure, result in self.rows()}

    def __getitem__(self, metric_id: str) -> Result:
        measures = {measure.id: measure for measure in self.measures()}
        if metric_id not in measures:
            raise KeyError(f"No metric {metric_id!r} in this report. It has: {', '.join(measures)}")
        return self.result(measures[metric_id])

    def rows_with(self, actual: int, predicted: int, start: int = 0, limit: int = 50) -> RowPage:
        """The rows in one cell of the matrix, the most confident first."""
        rows = np.flatnonzero((self.sample.actual == actual) & (self.predicted() == predicted))
        return row_page(self.sample, rows, self.confidence(rows, predicted), start, limit)

    @cached_property
    def blanks(self) -> Floats:
        """The mass of the rows without a prediction, by actual class."""
        blank = self.offered.where(~has_prediction(self.model, self.offered))
        return blank.tally(blank.actual, len(self.sample.cases.labels))

    def blanks_as_wrong(self) -> Rows:
        """The metrics that still have a meaning when a blank counts as a wrong answer."""
        raise NotImplementedError

    def own_notes(self) -> list[str]:
        """What a reader should know beyond the notes on the matrix."""
        if not self.blank_rows:
            return []
        measure, strict = self.blanks_as_wrong()[0]
        lenient = self.result(measure)
        note = f"{count(self.blank_rows)} of {count(self.offered.rows)} rows "
        note += f"{'has' if self.blank_rows == 1 else 'have'} no prediction."
        if lenient.value is None or strict.value is None:
            return [note]
        return [
            f"{note} Accuracy is {percent(lenient.value, 2, lenient.ratio)} with blanks left out, "
            f"and {percent(strict.value, 2, strict.ratio)} if they count as wrong."
        ]

    @property
    def notes(self) -> list[str]:
        return [*self.own_notes(), *self.report.notes]

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = self.report.to_dict()
        data["metrics"] = _as_dicts(self.rows())
        data["notes"] = self.notes
        data["rows"] = self.sample.rows
        if self.blank_rows:
            data["blanks"] = {"rows": self.blank_rows, "as_wrong": _as_dicts(self.blanks_as_wrong())}
        return data


def _as_dicts(rows: Rows) -> dict[str, object]:
    return {measure.id: result.to_dict() for measure, result in rows}
