"""A matrix in plain words: what it says, and where its figures mislead."""

from __future__ import annotations

from fourfold.errors import quoted
from fourfold.multiclass.agreement import kappa_fraction
from fourfold.multiclass.averages import average, denominators
from fourfold.multiclass.matrix import Matrix, grades
from fourfold.numerals import count, counted, divide, fixed, percent
from fourfold.phrases import joined

_NAMED_AT_MOST = 3
# Past this share, accuracy mostly measures the largest class.
_DOMINANT_SHARE = 0.8


def reading(matrix: Matrix) -> str:
    if not matrix.total:
        return "There are no cases yet."
    right = sum(matrix.tally.tp)
    found = f"{count(right)} of {counted(matrix.total, 'case')} "
    found += f"{'gets' if right == 1 else 'get'} the right class."
    worst = matrix.confusions(2)
    if not worst or (len(worst) == 2 and worst[0][2] == worst[1][2]):
        return found
    actual, predicted, cases = worst[0]
    pair = f"{quoted(matrix.labels[actual])} taken for {quoted(matrix.labels[predicted])}"
    # A number after a right-to-left label would be drawn on the wrong side of it.
    return (
        f"{found} The commonest error, made {'once' if cases == 1 else count(cases) + ' times'}, is {pair}."
    )


def cautions(matrix: Matrix) -> list[str]:
    if not matrix.total:
        return []
    notes = [_undefined(matrix, metric) for metric in ("precision", "recall", "f1")]
    return [note for note in notes + [_imbalance(matrix), _gaps(matrix)] if note]


def _undefined(matrix: Matrix, metric: str) -> str | None:
    tally = matrix.tally
    trials = denominators(tally, metric)
    if all(trials):
        return None
    names = [quoted(label) for label, size in zip(matrix.labels, trials) if not size]
    one = len(names) == 1
    if len(names) > _NAMED_AT_MOST:
        names = names[: _NAMED_AT_MOST - 1] + [f"{count(len(names) - _NAMED_AT_MOST + 1)} other classes"]
    who = joined(names)
    is_, has = ("is", "has") if one else ("are", "have")
    why = {
        "precision": f"{is_} never predicted",
        "recall": f"{has} no actual cases",
        "f1": f"{has} neither actual nor predicted cases",
    }[metric]
    name = "F1" if metric == "f1" else metric
    note = f"{who} {why}, so {'its' if one else 'their'} {name} is undefined and counts as 0."
    skipped = average(tally, metric, [1 if size else 0 for size in trials])
    if not skipped:
        return note
    counted = average(tally, metric, [1] * matrix.size)
    note += f" That pulls macro {name} down from {percent(skipped)} to {percent(counted)}"
    if metric == "precision" and any(actual and not size for actual, size in zip(tally.actual, trials)):
        return note + ", and lowers weighted precision too."
    return note + ("; balanced accuracy leaves such classes out." if metric == "recall" else ".")


def _imbalance(matrix: Matrix) -> str | None:
    tally = matrix.tally
    largest = max(tally.actual)
    if largest < _DOMINANT_SHARE * matrix.total:
        return None
    label = quoted(matrix.labels[tally.actual.index(largest)])
    return (
        f"The classes are imbalanced: always answering {label} would score {percent(largest / matrix.total)} "
        "accuracy. Balanced accuracy and the macro averages weigh all classes alike."
    )


def _gaps(matrix: Matrix) -> str | None:
    """Grades such as 1, 2, 5 skip part of their scale, which weighted kappa does not see."""
    places = grades(matrix.labels)
    if not places:
        return None
    steps = {after - before for before, after in zip(places, places[1:])}
    if len(steps) == 1:
        return None
    if min(steps) <= 0 <= max(steps):
        return "The labels are numbers but are not in order. Weighted kappa follows the order shown."
    fractions = []
    for power in (1, 2):
        cost = sum([cell * abs(places[i] - places[j]) ** power for i, j, cell in matrix.errors])
        fractions.append(kappa_fraction(matrix.tally, cost, power, places))
    if not fractions[0][1]:
        return None
    linear, quadratic = [fixed(divide(*fraction), 4) for fraction in fractions]
    return (
        "Weighted kappa takes the labels as equally spaced, as scikit-learn does. On the full scale from "
        f"{min(places)} to {max(places)}, linear kappa is {linear} and quadratic kappa is {quadratic}."
    )
