"""Confidence intervals for the count metrics. docs/intervals.md gives the methods and their coverage."""

from __future__ import annotations

from fourfold.counts import Counts
from fourfold.intervals.binomial import proportion, wilson
from fourfold.intervals.mover import mover
from fourfold.intervals.normal import around, z_score
from fourfold.intervals.ratios import likelihood_ratio, odds_ratio, predictive_value
from fourfold.metrics.metric import Metric
from fourfold.settings import Settings

__all__ = ["METHOD_NAMES", "around", "interval", "proportion", "wilson", "z_score"]

METHOD_NAMES = {
    "wilson": "Wilson score",
    "exact": "Exact (Clopper–Pearson)",
    "wilson_transformed": "Wilson score, transformed",
    "exact_transformed": "Clopper–Pearson, transformed",
    "mover": "Wilson scores combined (MOVER)",
    "delta": "Delta method, on the logit",
    "log": "Log method",
    "koopman": "Koopman score",
    "cornfield": "Cornfield score",
    "mercaldo": "Mercaldo logit",
    "mercaldo_adjusted": "Mercaldo logit, adjusted",
    "mover_difference": "Difference, from both intervals (MOVER)",
    "mover_ratio": "Ratio, from both intervals (MOVER)",
    "delong": "DeLong",
    "delong_t": "DeLong, with Student’s t",
    "newcombe_auc": "Newcombe score",
    "influence": "Influence function",
    "cluster": "Cluster-robust",
    "wald": "Wald",
    "sandwich": "Sandwich",
    "mcnemar": "Exact McNemar",
}


def interval(metric: Metric, counts: Counts, value: float, settings: Settings) -> tuple[float, float, str]:
    """(low, high, method) around a metric's defined value."""
    low, high, method = _bounds(metric, counts, value, settings)
    return around(value, low, high, metric.range) + (method,)


def _bounds(metric: Metric, counts: Counts, value: float, settings: Settings) -> tuple[float, float, str]:
    tp, fp, fn, tn = counts.cells
    kind, _, detail = metric.interval.partition(" of ")
    if kind == "proportion":
        hits, trials = metric.fraction(tp, fp, fn, tn)
        return proportion(hits, trials, settings)
    if kind == "weighted proportion":
        return _weighted_proportion(metric, tp, fp, fn, settings)
    z = z_score(settings.level)
    if kind == "function":
        return mover(metric, counts.cells, value, z, detail) + ("mover",)
    if kind == "odds ratio":
        return odds_ratio(tp, fp, fn, tn, z)
    if kind == "likelihood ratio":
        if detail == "positives":
            return likelihood_ratio(tp, fn, fp, tn, z)
        return likelihood_ratio(fn, tp, tn, fp, z)
    assert kind == "predictive value"
    assert settings.prevalence
    odds = settings.prevalence / (1 - settings.prevalence)
    if detail == "positives":
        return predictive_value(tp, fn, fp, tn, z, odds)
    return predictive_value(tn, fp, fn, tp, z, 1 / odds)


def _weighted_proportion(
    metric: Metric, tp: float, fp: float, fn: float, settings: Settings
) -> tuple[float, float, str]:
    """For TP / (TP + weighted errors), as F scores are.

    The weighted errors vary like a count of errors that all have one typical weight. That makes a plain
    proportion, whose bounds map back. For F1 it is exactly the Jaccard index.
    """
    hit = metric.fraction(1, 0, 0, 0)[1]
    alarm, miss = metric.fraction(0, 1, 0, 0)[1] / hit, metric.fraction(0, 0, 1, 0)[1] / hit
    # Half an error of each kind keeps the weight defined, and allows for a kind that was not seen.
    alarms, misses = alarm * (fp + 0.5), miss * (fn + 0.5)
    weight = (alarm * alarms + miss * misses) / (alarms + misses)
    low, high, method = proportion(tp, tp + (alarm * fp + miss * fn) / weight, settings)
    return low / (low + weight * (1 - low)), high / (high + weight * (1 - high)), method + "_transformed"
