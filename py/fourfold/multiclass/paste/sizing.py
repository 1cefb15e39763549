"""Quick looks at pasted text, to decide where it goes before it is read."""

from __future__ import annotations

from fourfold.errors import InputError
from fourfold.multiclass.matrix import check_size
from fourfold.multiclass.paste import MAX_LENGTH, TOO_LONG
from fourfold.multiclass.paste.cells import is_number
from fourfold.multiclass.sheet import MAX_EDITABLE

# MicroPython reads this much in a fraction of a second.
_QUICK = 100_000


def is_large(text: str) -> bool:
    """Whether it is for the worker. Text that has plainly too many classes is refused here."""
    if len(text) > MAX_LENGTH:
        raise InputError(TOO_LONG)
    if len(text) < 2 * MAX_EDITABLE**2:
        return False
    start = text[:40].lstrip()
    if "[[" in start and start[:1] != "{":
        classes = text.count("]") - 1
    else:
        # Where there are labels, a header and a total may be among the lines and the cells.
        last = text.rstrip().rpartition("\n")[2]
        cells = max([last.count(mark) + 1 for mark in ",;\t"] + [len(last.replace("|", " ").split())])
        classes = min(text.count("\n") + 1, cells) - (0 if start[:1].isdigit() else 2)
    check_size(classes)
    return len(text) > _QUICK or classes > MAX_EDITABLE


def is_one_value(text: str) -> bool:
    """A word, a name or a number such as 1 200, and so an edit of one field."""
    text = text.strip()
    return len(text) < 200 and not any(mark in text for mark in ("\n", "\r", "\t", "[[", "{"))


def as_block(text: str, of_labels: bool) -> list[list[str]] | None:
    """Bare counts as a spreadsheet copies them, or one column of labels; None if there is more to it."""
    lines = text[:_QUICK].replace("\r", "").strip("\n").split("\n")
    if len(text) > _QUICK or len(lines) > MAX_EDITABLE:
        return None
    if of_labels:
        counts = [word for word in lines[-1].replace(",", " ").replace(";", " ").split() if word[0].isdigit()]
        return None if "\t" in text or len(counts) > 1 else [[line] for line in lines]
    block = [line.split("\t") if "\t" in text else line.split() for line in lines]
    cells = {cell for row in block for cell in row if cell}
    is_csv = "\t" not in text and "," in text
    return block if all(block) and not is_csv and all(is_number(cell) for cell in cells) else None
