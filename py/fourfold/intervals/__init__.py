"""Confidence intervals for the count metrics."""

from __future__ import annotations

from math import erf, sqrt

from fourfold.counts import Counts
from fourfold.metrics.metric import Metric
from fourfold.settings import Settings

METHOD_NAMES = {"wilson": "Wilson score"}


def z_score(level: float) -> float:
    """The normal quantile that leaves `level` between -z and z."""
    low, high = 0.0, 8.0
    for _ in range(60):
        z = (low + high) / 2
        low, high = (z, high) if erf(z / sqrt(2)) < level else (low, z)
    return z


def wilson(hits: float, trials: float, z: float) -> tuple[float, float]:
    centre = (hits + z * z / 2) / (trials + z * z)
    half = z * sqrt(hits * (trials - hits) / trials + z * z / 4) / (trials + z * z)
    return max(centre - half, 0.0), min(centre + half, 1.0)


def interval(
    metric: Metric, counts: Counts, value: float, settings: Settings
) -> tuple[float, float, str] | None:
    """(low, high, method) around a metric's defined value."""
    if metric.interval != "proportion":
        return None
    hits, trials = metric.fraction(*counts.cells)
    return wilson(hits, trials, z_score(settings.level)) + ("wilson",)
