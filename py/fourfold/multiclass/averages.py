"""Precision, recall and F1 averaged over the classes."""

from __future__ import annotations

from fourfold.multiclass.delta import Slopes
from fourfold.multiclass.matrix import Tally

# Each is TP / (TP + a FP + b FN), with these weights a and b.
COSTS = {"precision": (1, 0), "recall": (0, 1), "f1": (0.5, 0.5)}


def denominators(tally: Tally, metric: str) -> list[float]:
    if metric == "f1":
        return [(actual + predicted) / 2 for actual, predicted in zip(tally.actual, tally.predicted)]
    return tally.actual if metric == "recall" else tally.predicted


def average(tally: Tally, metric: str, weights: list[float]) -> float:
    """An undefined class counts as 0, as in scikit-learn."""
    terms = zip(weights, tally.tp, denominators(tally, metric))
    return sum([weight * (hits / trials) for weight, hits, trials in terms if hits]) / sum(weights)


def average_slopes(tally: Tally, metric: str, weights: list[float] | None, defined: list[float]) -> Slopes:
    """Weights of None stand for each class's actual cases, which vary with the cells too.

    A class whose entry in `defined` is 0 stays at 0.
    """
    alarm_cost, miss_cost = COSTS[metric]
    trials = denominators(tally, metric)
    scores = [hits / size if known else 0 for hits, size, known in zip(tally.tp, trials, defined)]
    shares = tally.actual if weights is None else weights
    whole = sum(shares)
    value = sum([share * score for share, score in zip(shares, scores)]) / whole
    steps = [share / whole / size if score else 0 for share, size, score in zip(shares, trials, scores)]
    hit = [step * (1 - score) for step, score in zip(steps, scores)]
    miss = [-step * score * miss_cost for step, score in zip(steps, scores)]
    alarm = [-step * score * alarm_cost for step, score in zip(steps, scores)]
    if weights is None:
        pulls = [(score - value) / whole for score in scores]
        hit = [slope + pull for slope, pull in zip(hit, pulls)]
        miss = [slope + pull for slope, pull in zip(miss, pulls)]
    return Slopes(value, hit, miss, alarm)


def average_bias(tally: Tally, metric: str, weights: list[float] | None) -> float:
    """What the average gains, in the mean over samples, from being worked out on few cases a class.

    It is the second-order term of the delta method. Unlike the error, it does not shrink with more classes.
    """
    shares, bias = weights or tally.actual, 0.0
    for share, hits, alarms, size in zip(shares, tally.tp, tally.fp, denominators(tally, metric)):
        if hits:
            score = hits / size
            if metric == "f1":
                bias -= share * score * (1 - score) / (2 * size + 2)
            if weights is None:
                bias += share / (share + 1) * score * COSTS[metric][0] * alarms / size
    return bias / sum(shares)
