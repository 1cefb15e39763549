"""The catalogue of count metrics."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fourfold.metrics import association, overlap, proportions, ratios
from fourfold.metrics.metric import Measure, Metric

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeVar

    AnyMeasure = TypeVar("AnyMeasure", bound=Measure)

# The first screen of the calculator; the catalogue starts with these.
HEADLINE = ("accuracy", "precision", "recall", "f1", "specificity", "fbeta")

_last: dict[tuple[int, int], tuple[Metric, ...]] = {}


def catalogue(beta: tuple[int, int] = (2, 1)) -> tuple[Metric, ...]:
    """Every count metric in the order shown, with F-beta at the given exact beta."""
    if beta not in _last:
        _last.clear()
        _last[beta] = (
            proportions.ACCURACY,
            proportions.PRECISION,
            proportions.RECALL,
            overlap.F1,
            proportions.SPECIFICITY,
            overlap.f_beta(*beta),
            proportions.NPV,
            proportions.FPR,
            proportions.FNR,
            proportions.FDR,
            proportions.FOR,
            proportions.PREVALENCE,
            association.BALANCED_ACCURACY,
            association.MCC,
            association.KAPPA,
            association.YOUDEN,
            association.MARKEDNESS,
            overlap.JACCARD,
            overlap.FOWLKES_MALLOWS,
            association.GMEAN,
            ratios.LR_POSITIVE,
            ratios.LR_NEGATIVE,
            ratios.DOR,
        )
    return _last[beta]


def with_ids(measures: Sequence[AnyMeasure], ids: list[str]) -> list[AnyMeasure]:
    """Those that `ids` names, once each and in its order."""
    return [each for at, id in enumerate(ids) if id not in ids[:at] for each in measures if each.id == id]
