"""Matthews correlation and the kappas, as exact fractions and as slopes."""

from __future__ import annotations

from math import sqrt

from fourfold.multiclass.delta import Padded, Slopes, distances, dot
from fourfold.multiclass.matrix import Tally

# The power of the distance between two classes that an error costs.
KAPPA_POWERS = {"kappa": 0, "kappa_linear": 1, "kappa_quadratic": 2}


def mcc_terms(tally: Tally) -> tuple[float, float, float]:
    """Gorodkin's (2004) covariance and two variances, in a form that does not subtract N² from N²."""
    return (
        dot(tally.tp, tally.tn) - dot(tally.fp, tally.fn),
        dot(tally.actual, tally.fp) + dot(tally.actual, tally.tn),
        dot(tally.predicted, tally.fn) + dot(tally.predicted, tally.tn),
    )


def mcc_slopes(tally: Tally) -> Slopes:
    covariance, actual_spread, predicted_spread = mcc_terms(tally)
    scale = 1 / sqrt(actual_spread * predicted_spread)
    value, right = covariance * scale, sum(tally.tp)
    by_row = [value * (fp + tn) / actual_spread for fp, tn in zip(tally.fp, tally.tn)]
    by_column = [value * (fn + tn) / predicted_spread for fn, tn in zip(tally.fn, tally.tn)]
    hit = [
        (right - tp + tn) * scale - row - column
        for tp, tn, row, column in zip(tally.tp, tally.tn, by_row, by_column)
    ]
    miss = [(right - predicted) * scale - row for predicted, row in zip(tally.predicted, by_row)]
    alarm = [-actual * scale - column for actual, column in zip(tally.actual, by_column)]
    return Slopes(value, hit, miss, alarm)


def kappa_fraction(
    tally: Tally, cost: float, power: int, places: list[int] | None = None
) -> tuple[float, float]:
    """`cost` is that of all the errors."""
    by_chance = dot(tally.actual, distances(tally.predicted, power, places))
    return by_chance - tally.total * cost, by_chance


def error_cost(by_distance: list[float], power: int) -> float:
    return sum([cases * step**power for step, cases in enumerate(by_distance) if step])


def kappa_slopes(padded: Padded, power: int) -> Slopes:
    tally, cost = padded.tally, error_cost(padded.by_distance, power)
    from_row, from_column = distances(tally.predicted, power), distances(tally.actual, power)
    by_chance = dot(tally.actual, from_row)
    shortfall = tally.total * cost / by_chance
    miss = [(shortfall * distance - cost) / by_chance for distance in from_row]
    alarm = [shortfall * distance / by_chance for distance in from_column]
    hit = [row + column for row, column in zip(miss, alarm)]
    far = -tally.total / by_chance
    if power:
        return Slopes(1 - shortfall, hit, miss, alarm, far, power)
    return Slopes(1 - shortfall, hit, [slope + far for slope in miss], alarm)
