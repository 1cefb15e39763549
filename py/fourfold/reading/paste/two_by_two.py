"""The ways in which a pasted 2 x 2 can be TP, FP, FN and TN."""

from __future__ import annotations

from collections import namedtuple

from fourfold.reading.paste.assemble import Reading
from fourfold.reading.paste.names import PREDICTED, polarity
from fourfold.reading.paste.orientation import tags
from fourfold.tasks.binary.counts import CELLS

# `cells` names the four counts in the order in which they were written.
Layout = namedtuple("Layout", ("cells", "name", "rows"))

_ACTUAL_ROWS = Layout(("tp", "fn", "fp", "tn"), "Actual in rows", "actual")
_SCIKIT_LEARN = Layout(("tn", "fp", "fn", "tp"), "scikit-learn", "actual")
_CLINICAL = Layout(("tp", "fp", "fn", "tn"), "Clinical table", "predicted")
_PREDICTED_ROWS = Layout(("tn", "fn", "fp", "tp"), "Predicted in rows", "predicted")
LAYOUTS = (_SCIKIT_LEARN, _ACTUAL_ROWS, _CLINICAL, _PREDICTED_ROWS)
_SPELLED_OUT = ("true positive", "false positive", "false negative", "true negative")


def likeliest(reading: Reading, text: str, vocabulary: str) -> Layout:
    """Brackets mean scikit-learn, and other bare cells mean the page's own layout. May raise a Question."""
    plan, is_bracketed = reading.plan(), reading.table.bracketed
    for layout in LAYOUTS:
        if " ".join(layout.cells) == tags(reading.table):
            return layout
    is_own = plan.rule == "convention" and not is_bracketed
    second = positive_place(reading.labels, text) == 1 if reading.labelled else is_bracketed
    if plan.answer == PREDICTED or (is_own and vocabulary == "clinical"):
        return _PREDICTED_ROWS if second else _CLINICAL
    return _SCIKIT_LEARN if second else _ACTUAL_ROWS


def positive_place(labels: list[str], text: str) -> int:
    # caret prints its choice under the table.
    stated = text.partition("'Positive' Class :")[2].partition("\n")[0].strip()
    first, second = [polarity(label) for label in labels]
    return (
        labels.index(stated)
        if stated in labels
        else int(first != second and (first is False or second is True))
    )


def _words(text: str) -> list[str]:
    for mark in ("np.int64", "np.int32", "array") + tuple("=:|;{}()[]'\""):
        text = text.replace(mark, " ")
    return [word.rstrip(",.") for word in text.lower().split() if word.strip(",-")]


def four_counts(text: str) -> list[str] | None:
    """From one line, as confusion_matrix(...).ravel() gives it."""
    counts = _words(text.replace(",", " "))
    is_flat = "\n" not in text.strip() and "[[" not in text and ";" not in text
    return counts if is_flat and len(counts) == 4 and "".join(counts).isdigit() else None


def named_counts(text: str) -> dict[str, str] | None:
    """From "TP=80, FP=20, FN=10", or from a row under "TP FP FN TN". TN may be left out."""
    # A false positive rate is no count.
    text = text.lower().replace("tive rate", "")
    for cell, name in zip(("tp", "fp", "fn", "tn"), _SPELLED_OUT):
        text = text.replace(name + "s", cell).replace(name, cell).replace(f"{cell} ({cell})", cell)
    # Otherwise a comma may mark thousands.
    is_csv = any(f"{first},{second}" in text.replace(" ", "") for first in CELLS for second in CELLS)
    for mark in [","] if is_csv else [cell + "," for cell in CELLS]:
        text = text.replace(mark, mark[:-1] + " ")
    words = _words(text.replace("`", " "))
    names = [word for word in words if word in CELLS]
    is_row = names and words[-2 * len(names) : -len(names)] == names
    pairs = zip(names, words[-len(names) :]) if is_row else zip(words, words[1:])
    found = [(name, number) for name, number in pairs if name in CELLS and number[:1].isdigit()]
    counts = dict([("tn", "")] + found)
    # Each name must have one number after it, unlike in "80 TP 20 FP 10 FN 890 TN".
    return counts if len(counts) == 4 and len({name for name, _ in found}) == len(names) else None
