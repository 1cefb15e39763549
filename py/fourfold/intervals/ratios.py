"""Intervals for likelihood ratios, the odds ratio, and predictive values at a prevalence.

Each takes two rows of counts, and compares hits / (hits + misses) in the first with the second.
"""

from __future__ import annotations

from math import exp, log, sqrt

from fourfold.intervals.binomial import wilson
from fourfold.intervals.normal import expit
from fourfold.numerals import INFINITY


def _log_ratio(a: float, misses_a: float, b: float, misses_b: float) -> tuple[float, float]:
    """The log of the ratio of the two shares, and its standard error."""
    total_a, total_b = a + misses_a, b + misses_b
    return log(a / total_a * total_b / b), sqrt(misses_a / a / total_a + misses_b / b / total_b)


def _log_bounds(centre: float, half: float) -> tuple[float, float, str]:
    return exp(centre - half), exp(min(centre + half, 700)), "log"


def likelihood_ratio(
    a: float, misses_a: float, b: float, misses_b: float, z: float
) -> tuple[float, float, str]:
    """The log method, or Koopman's score interval where a zero leaves it without a standard error."""
    if not b:
        return _koopman_low(a, misses_a, misses_b, z), INFINITY, "koopman"
    if not a:
        return 0.0, 1 / _koopman_low(b, misses_b, misses_a, z), "koopman"
    if not misses_a + misses_b:
        return a / (a + z * z), (b + z * z) / b, "koopman"
    centre, error = _log_ratio(a, misses_a, b, misses_b)
    return _log_bounds(centre, z * error)


def _koopman_low(hits: float, misses: float, others: float, z: float) -> float:
    """Koopman's lower bound when the other row has no hits.

    The table fitted at the bound moves some hits to the other row, which uses up that much of the
    chi-square z². What is left of it gives the first row's share, as a Wilson bound.
    """
    trials, square = hits + misses, z * z
    root = sqrt((hits - square) ** 2 + 4 * square * hits * misses / trials)
    moved = 2 * square * hits / (hits + square + root)
    return wilson(hits, trials, sqrt(abs(square - moved)))[0] * (others + moved) / moved


def odds_ratio(tp: float, fp: float, fn: float, tn: float, z: float) -> tuple[float, float, str]:
    """The log method, or Cornfield's score interval where a cell is zero."""
    if not (fp and fn):
        return _cornfield_low(tp, tn, fp + fn, z), INFINITY, "cornfield"
    if not (tp and tn):
        return 0.0, 1 / _cornfield_low(fp, fn, tp + tn, z), "cornfield"
    return _log_bounds(log(tp / fp * tn / fn), z * sqrt(1 / tp + 1 / fp + 1 / fn + 1 / tn))


def _cornfield_low(a: float, d: float, b: float, z: float) -> float:
    """The odds ratio of the table with the same totals whose chi-square against (a, b / 0, d) is z²."""
    # The chi-square is convex in the count moved, and this start lies above the root: Newton cannot miss.
    moved = 1 / (1 / min(a, d) + 1 / (z * z))
    for _ in range(30):
        p, q, r = moved / (a - moved), moved / (d - moved), moved / (b + moved)
        excess = moved * (1 + p + q + r) - z * z
        moved -= excess / (1 + p * (2 + p) + q * (2 + q) + r * (2 - r))
        if excess < 1e-7:
            break
    return (a - moved) * (d - moved) / (moved * (b + moved))


def predictive_value(
    a: float, misses_a: float, b: float, misses_b: float, z: float, prior_odds: float
) -> tuple[float, float, str]:
    """Mercaldo's logit interval. Where a zero leaves it no standard error, each cell gains z² / 2."""
    added = 0 if a and b and misses_a + misses_b else z * z / 2
    centre, error = _log_ratio(a + added, misses_a + added, b + added, misses_b + added)
    centre += log(prior_odds)
    return expit(centre - z * error), expit(centre + z * error), "mercaldo_adjusted" if added else "mercaldo"
