"""Chosen columns to Cases: the classes, the positive one, the models, and the rows left out."""

from collections.abc import Sequence

import numpy as np

from fourfold.errors import InputError, quoted
from fourfold.predictions.cases import NO_PREDICTION, Cases, Floats, Model
from fourfold.predictions.reading.class_names import scores_by_class
from fourfold.predictions.reading.columns import Columns, Numbers
from fourfold.predictions.reading.labels import Classes, spelling
from fourfold.predictions.reading.positive import positive_class
from fourfold.predictions.reading.rows import keep_usable_rows
from fourfold.predictions.reading.wording import quoted_list

MAX_MODELS = 10


def assemble(
    columns: Columns,
    *,
    positive: str | None = None,
    missing: Sequence[str] | None = None,
    lower_is_positive: bool = False,
) -> Cases:
    _check_models(columns)
    classes = Classes([columns.actual, *columns.predicted], missing)
    _check_strays(columns, classes)
    _check_overlap(columns, classes)
    numbers = [*columns.scores, *columns.class_scores, columns.confidence, columns.count, columns.weight]
    notes = columns.notes + classes.notes + [column.note for column in numbers if column and column.note]
    by_class = scores_by_class(columns.class_scores, classes, notes)
    is_named = len(by_class) == len(columns.class_scores) == 2
    chosen = positive_class(columns, classes, is_named, positive, notes)
    labels = classes.labels
    index = {label: code for code, label in enumerate(labels)}
    if chosen is not None and len(labels) != 2:
        others = [label for label in labels if label != chosen]
        if others:
            notes.append(f"{quoted(chosen)} is positive, and {quoted_list(others)} count as negative.")
        index = {label: int(label == chosen) for label in labels}
        labels = [f"not {chosen}", chosen]
    models = [Model(column.name, scores=column.values) for column in columns.scores]
    if by_class and chosen is not None:
        models.append(Model(by_class[chosen].name, scores=by_class[chosen].values))
    elif by_class:
        name = columns.class_scores[0].name if len(columns.class_scores) == 1 else "class scores"
        models.append(Model(name, class_scores=_stacked([by_class[label].values for label in labels])))
    hard = [Model(column.name, predicted=classes.codes(column, index)) for column in columns.predicted]
    if columns.confidence and chosen is not None and len(classes.labels) == 2:
        hard = [_from_confidence(hard[0], columns.confidence, chosen, index[chosen], notes)]
    elif columns.confidence:
        notes.append(f"{quoted(columns.confidence.name)} is not used: a confidence ranks only two classes.")
    cases = Cases(
        labels=labels,
        actual=classes.codes(columns.actual, index),
        positive=None if chosen is None else index[chosen],
        models=models + hard,
        rows_read=len(columns.actual.codes),
        lower_is_positive=lower_is_positive,
        notes=notes,
    )
    keep_usable_rows(cases, columns, missing)
    return cases


def _check_models(columns: Columns) -> None:
    models = len(columns.scores) + len(columns.predicted) + bool(columns.class_scores)
    if not len(columns.actual.codes):
        raise InputError("There are no rows to evaluate.")
    if columns.confidence and len(columns.predicted) != 1:
        raise InputError("A confidence needs one column of predicted labels beside it.", "predicted")
    if not models:
        raise InputError("There is nothing to evaluate. Give scores or predicted labels.", "score")
    if models > MAX_MODELS:
        raise InputError(f"There are {models} models, and the limit is {MAX_MODELS}. Choose fewer.", "score")


def _check_overlap(columns: Columns, classes: Classes) -> None:
    actual = classes.seen_in(columns.actual)
    if not actual:
        raise InputError(f"{quoted(columns.actual.name)} has no true labels: all are missing.", "actual")
    for column in columns.predicted:
        predicted = classes.seen_in(column)
        if predicted and len(classes.labels) > 2 and not set(actual) & set(predicted):
            raise InputError(
                f"The true labels are {quoted_list(actual)}, but {quoted(column.name)} holds "
                f"{quoted_list(predicted)}. Write both with the same names for the classes.",
                "predicted",
            )


def _check_strays(columns: Columns, classes: Classes) -> None:
    """A few odd labels among yes and no are slips. To count them as negative would be a wrong answer."""
    strays = classes.strays(columns.actual)
    widths = sum(column.values[0].size for column in columns.class_scores)
    if strays and (columns.scores or columns.confidence or widths == 2):
        rows = columns.actual.rows_where(set(strays).__contains__)
        if rows.sum() <= max(min(2, len(rows) / 10), len(rows) / 1000) and not all(
            spelling(text).isdigit() for text in strays
        ):
            raise InputError(
                f"{quoted(columns.actual.name)} holds {quoted_list(strays)} ({columns.locate(rows)}), "
                "which is neither of its two classes. Correct it, or list it as missing.",
                "missing",
            )


def _stacked(columns: list[Floats]) -> Floats:
    table = np.column_stack(columns)
    table[np.isnan(table).any(axis=1)] = np.nan
    return table


def _from_confidence(model: Model, confidence: Numbers, label: str, code: int, notes: list[str]) -> Model:
    values = confidence.values
    if np.any(values > 1) and not np.any(values < 50):
        values = values / 100
    if np.any((values < 0) | (values > 1)):
        raise InputError(f"A confidence is from 0 to 1, and {quoted(confidence.name)} is not.", "confidence")
    # Rounded so that 1 - 0.7 is the threshold 0.3, and not just above it.
    scores = np.where(model.predicted == code, values, np.round(1 - values, 15))
    scores[model.predicted == NO_PREDICTION] = np.nan
    notes.append(
        f"{quoted(confidence.name)} is read as the confidence in the class that {quoted(model.name)} names, "
        f"and turned into the probability of {quoted(label)}."
    )
    return Model(confidence.name, scores=scores)
