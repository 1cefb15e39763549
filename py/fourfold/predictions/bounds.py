"""Intervals from a variance."""

from math import exp, inf, sqrt

from fourfold.intervals import z_score
from fourfold.intervals.logit import logit_interval
from fourfold.intervals.tails import t_score
from fourfold.predictions.sample import NO_VARIANCE, Sample, Spread
from fourfold.result import Result


def influence_method(sample: Sample) -> str:
    return "cluster" if sample.is_clustered else "influence"


def margin(spread: Spread, level: float) -> float:
    return t_score(level, spread.freedom) * sqrt(spread.variance)


def normal_error(spread: Spread, level: float) -> float:
    """The standard error that gives Student's margin when it is used with the normal quantile."""
    return margin(spread, level) / z_score(level)


def around(value: float, spread: Spread, limits: tuple[float, float], level: float, method: str) -> Result:
    """Symmetric on the logit or log scale where the metric has limits, so that it stays within them."""
    floor, ceiling = limits
    if spread.variance < NO_VARIANCE or not floor < value < ceiling:
        return Result(value, reason="These rows do not vary enough to give an interval.")
    half = margin(spread, level)
    if floor == -inf:
        return Result(value, value - half, value + half, method)
    if ceiling == inf:
        factor = exp(min(half / value, 300))
        return Result(value, value / factor, value * factor, method)
    return Result(value, *logit_interval(value, normal_error(spread, level), limits, level), method)
