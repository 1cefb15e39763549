"""One model that gives both a predicted label and a number: which of them to evaluate."""

import numpy as np

from fourfold.errors import quoted
from fourfold.predictions.reading.class_names import class_named
from fourfold.predictions.reading.columns import Columns
from fourfold.predictions.reading.labels import Classes


def is_confidence(columns: Columns, missing: list[str] | None) -> bool:
    """Whether the one score belongs to whichever class was predicted, and not to one class throughout.

    A confidence is never below a half. A probability that high throughout would still sort the rows by
    their predicted class, with the positive ones on top.
    """
    classes = Classes([columns.actual, columns.predicted[0]], missing)
    if len(classes.labels) != 2:
        return False
    scores = columns.scores[0].values
    codes = classes.codes(columns.predicted[0], {label: code for code, label in enumerate(classes.labels)})
    first, second = (scores[(codes == code) & ~np.isnan(scores)] for code in (0, 1))
    known = np.concatenate([first, second])
    if not len(known) or not (
        0.5 <= known.min() <= known.max() <= 1 or 50 <= known.min() <= known.max() <= 100
    ):
        return False
    if not len(first) or not len(second):
        return classes.evident_positive() not in (None, classes.labels[0 if len(first) else 1])
    return bool(first.max() > second.min())


def settle_pair(columns: Columns, missing: list[str] | None, positive: str | None) -> None:
    """A score and a predicted label are one model. Keeps what says the most about it."""
    score = columns.scores[0].name
    labels = Classes([columns.actual], missing).labels
    if len(labels) > 2 and not (positive and class_named(score, labels)):
        columns.scores = []
    elif is_confidence(columns, missing):
        columns.confidence = columns.scores.pop()
    else:
        predicted = columns.predicted.pop()
        values = columns.scores[0].values
        high, low = (
            np.bincount(predicted.codes[rows], minlength=len(predicted.texts))
            for rows in (values > 0.5, values < 0.5)
        )
        if np.any((high > 0) & (low > 0)):
            columns.notes.append(
                f"The results are for {quoted(score)}. {quoted(predicted.name)} differs from it at the "
                "threshold 0.5, and is evaluated only if you choose it as the predicted labels."
            )
