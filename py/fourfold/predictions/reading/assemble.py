"""Chosen columns to Cases: the classes, the positive one, the models, and the rows left out."""

from collections.abc import Sequence

import numpy as np

from fourfold.errors import InputError, quoted
from fourfold.predictions.cases import NO_PREDICTION, Cases, Floats, Model
from fourfold.predictions.reading.choices import Question
from fourfold.predictions.reading.class_names import class_named, classes_named
from fourfold.predictions.reading.columns import Columns, Numbers
from fourfold.predictions.reading.labels import Classes, spelling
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
    _check_overlap(columns, classes)
    numbers = [*columns.scores, *columns.class_scores, columns.confidence, columns.count, columns.weight]
    notes = columns.notes + classes.notes + [column.note for column in numbers if column and column.note]
    by_class = _scores_by_class(columns.class_scores, classes, notes)
    chosen = _positive_class(columns, classes, list(by_class), positive, notes)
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


def _scores_by_class(columns: list[Numbers], classes: Classes, notes: list[str]) -> dict[str, Numbers]:
    """By the columns' names where those name every class, and otherwise in the order of the classes."""
    if not columns:
        return {}
    if columns[0].values.ndim == 2:
        columns = [Numbers(columns[0].name, values) for values in columns[0].values.T]
        named = [str(place) for place in range(len(columns))]
    else:
        named = classes_named([column.name for column in columns], classes.find)
    if len(set(named)) == len(named) > 1 and set(classes.labels) <= {classes.find(name) for name in named}:
        if len(named) > len(classes.labels):
            classes.add(named)
        return {classes.find(name) or name: column for name, column in zip(named, columns)}
    if len(columns) != len(classes.labels):
        raise InputError(
            f"There are scores for {len(columns)} classes, but the labels have {len(classes.labels)}: "
            f"{quoted_list(classes.labels)}. Give one column a class, named after it.",
            "class_scores",
        )
    known = [(name, label) for name, label in zip(named, classes.labels) if not name.isdigit()]
    if any(classes.find(name) not in (None, label) for name, label in known):
        raise InputError(
            f"Only some of the columns are named after the classes {quoted_list(classes.labels)}. "
            "Name each after its class.",
            "class_scores",
        )
    notes.append(f"The scores were matched to the classes in this order: {quoted_list(classes.labels)}.")
    return dict(zip(classes.labels, columns))


def _positive_class(
    columns: Columns, classes: Classes, scored: list[str], given: str | None, notes: list[str]
) -> str | None:
    labels = classes.labels
    named = {class_named(column.name, labels) for column in columns.scores}
    after = named.pop() if len(named) == 1 else None
    if given is not None:
        if len(labels) == 1 and spelling(given):
            classes.add([given])
        chosen = classes.find(given)
        if chosen is None:
            message = f"No class is called {quoted(given)}. Choose {quoted_list(labels, 'or')}."
            raise Question(message, "positive", labels)
        if after not in (None, chosen):
            notes.append(
                f"{quoted(columns.scores[0].name)} is named after {quoted(str(after))}, "
                f"but is read as a score for {quoted(chosen)}."
            )
        return chosen
    if len(labels) > 2 and not columns.scores:
        return None
    evident = classes.evident_positive()
    if after is None and evident is None and len(scored) == 2:
        columns_named = [column.name for column in columns.class_scores]
        first = classes_named(columns_named, classes.find)[0] if len(columns_named) == 2 else ""
        after = classes.find(first) if not first.isdigit() else None
    if after is not None and after != evident:
        notes.append(f"{quoted(after)} is the positive class, since a column of scores is named after it.")
    if after is None and evident is None:
        reason = f"A score separates one class from the rest, and there are {len(labels)}. " * (
            len(labels) > 2
        )
        raise Question(f"{reason}Which class is positive: {quoted_list(labels, 'or')}?", "positive", labels)
    return evident if after is None else after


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
