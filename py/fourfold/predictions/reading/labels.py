"""Which spellings are one class, which mean that there is no value, and which class is positive."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from fourfold.errors import InputError, quoted
from fourfold.numerals import count
from fourfold.parsing import tidy
from fourfold.predictions.cases import NO_PREDICTION, Codes
from fourfold.predictions.reading.columns import Texts, recode
from fourfold.predictions.reading.number_cells import unwrapped
from fourfold.predictions.reading.wording import listed, quoted_list
from fourfold.yes_no import NO, PAIRS, YES

MAX_CLASSES = 2000
MISSING = ("NA", "N/A", "NaN", "null", "#N/A", "<NA>", "\\N")

_WHOLE = re.compile(r"\+?(-?)0*(\d+)(?:[.,]0*)?|(-?\d\.\d+e\+0\d)")
_FRACTION = re.compile(r"[-+]?\d*[.,]\d+(e-?\d+)?%?|\d+e-\d+")


def spelling(text: str) -> str:
    """What is left of a label without its case, its spacing and its way of writing a whole number."""
    key = " ".join(unicodedata.normalize("NFKC", unwrapped(tidy(text))).casefold().split())
    whole = _WHOLE.fullmatch(key)
    if not whole:
        return key
    # NumPy's savetxt writes 1 as 1.000000000000000000e+00.
    if whole[3]:
        return str(int(float(key))) if float(key).is_integer() else key
    return "0" if whole[2] == "0" else whole[1] + whole[2]


def is_fraction(key: str) -> bool:
    return bool(_FRACTION.fullmatch(key))


def is_yes_or_no(keys: Iterable[str]) -> bool:
    return set(keys) <= NO | YES


def missing_spellings(missing: Sequence[str] | None) -> set[str]:
    """An empty cell is always missing. The user's own list takes the place of the usual one."""
    return {"", *(spelling(text) for text in (MISSING if missing is None else missing))}


def in_order(labels: Iterable[str]) -> list[str]:
    """Numbers by size and text by code point, which is the order of scikit-learn's columns."""
    labels = list(labels)
    try:
        return sorted(labels, key=lambda label: float(spelling(label).replace(",", ".")))
    except ValueError:
        return sorted(labels)


class Classes:
    """The classes of the true labels (the first column) and of any predicted ones."""

    def __init__(self, columns: Sequence[Texts], missing: Sequence[str] | None = None) -> None:
        for column in columns:
            check_classes(column, len(column.texts) // 4, "actual" if column is columns[0] else "predicted")
        spelled = {text: spelling(text) for column in columns for text in column.texts}
        absent = missing_spellings(missing)
        present = set(spelled.values()) - absent
        if missing is None and present - {"none"} and is_yes_or_no(present - {"none"}):
            # Python's None beside True and False; beside Mild and Severe it is a class.
            absent.add("none")
        present -= absent
        self._is_yes_or_no = is_yes_or_no(present) and not _are_letters(present, more_than=2)
        # In handwriting data, "a" and "A" are two classes.
        self._keeps_case = not self._is_yes_or_no and _has_both_cases(columns[0].texts, present)
        self._keys = {text: self._key(text) for text, key in spelled.items() if key not in absent}
        spellings: dict[str, dict[str, None]] = {}
        for text, key in self._keys.items():
            spellings.setdefault(key, {})[text] = None
        self._names = {key: _name(next(iter(texts))) for key, texts in spellings.items()}
        self.labels = in_order(self._names.values())
        if self._is_yes_or_no and present:
            self._complete_pair()
        self.notes = _merge_notes([list(texts) for texts in spellings.values() if len(texts) > 1])
        for column in columns:
            check_classes(
                column, len(self.seen_in(column)), "actual" if column is columns[0] else "predicted"
            )

    def _key(self, text: str) -> str:
        key = spelling(text)
        if self._is_yes_or_no and key in NO | YES:
            return "1" if key in YES else "0"
        return tidy(text) if self._keeps_case and len(key) == 1 else key

    def _complete_pair(self) -> None:
        """Seven rows that are all 0 still make a 2 x 2 table."""
        seen = spelling(self.labels[0])
        pair = next(pair for pair in PAIRS if seen in pair)
        for key, word in zip("01", pair):
            self._names.setdefault(key, word.title() if self.labels[0].istitle() else word)
        self.labels = [self._names["0"], self._names["1"]]

    def find(self, text: str) -> str | None:
        """The label that a text spells, if any."""
        return self._names.get(self._key(text))

    def add(self, texts: Iterable[str]) -> None:
        """Classes that no row has."""
        for text in texts:
            self._names.setdefault(self._key(text), _name(text))
        self.labels = in_order(self._names.values())

    def seen_in(self, column: Texts) -> list[str]:
        seen = {self._names[self._keys[text]] for text in column.texts if text in self._keys}
        return [label for label in self.labels if label in seen]

    def evident_positive(self) -> str | None:
        """The yes of a yes and a no. Beside 2, a 1 says nothing: R users often mean 2."""
        if self._is_yes_or_no:
            return self._names.get("1")
        keys = {spelling(label): label for label in self.labels}
        yes = [key for key in keys if key in YES and (len(key) > 1 or set(keys) == {"-1", "1"})]
        return keys[yes[0]] if len(yes) == 1 and len(keys) <= 2 else None

    def codes(self, column: Texts, index: dict[str, int]) -> Codes:
        """Each row's entry in `index`, or NO_PREDICTION where its label is missing."""
        keys = [self._keys.get(text) for text in column.texts]
        return recode(column.codes, [NO_PREDICTION if k is None else index[self._names[k]] for k in keys])


def _name(text: str) -> str:
    """A label as reports show it: 1.0 is shown as 1, and 007 as it is."""
    key, name = spelling(text), " ".join(unwrapped(text.strip()).split())
    return key if key.lstrip("-").isdigit() and not name.isdigit() else name


def _are_letters(keys: set[str], more_than: int) -> bool:
    return sum(len(key) == 1 and key.isalpha() for key in keys) > more_than


def _has_both_cases(texts: list[str], keys: set[str]) -> bool:
    letters = {tidy(text) for text in texts if len(tidy(text)) == 1}
    pairs = sum(letter.islower() and letter.upper() in letters for letter in letters)
    return pairs > 0 and _are_letters(keys, more_than=9)


def _merge_notes(groups: list[list[str]]) -> list[str]:
    merged = [" = ".join(quoted(text) for text in texts[:4]) for texts in groups]
    return [f"Different spellings were merged: {listed(merged, shown=3)}."] if merged else []


def check_classes(column: Texts, classes: int, where: str) -> None:
    fractions = [text for text in column.texts[:200] if is_fraction(spelling(text))]
    # Ratings such as 3.5 are classes. Probabilities are not.
    if len(fractions) > 20 or any(len(re.split("[.,]", text.strip("0 "))[-1]) > 1 for text in fractions[2:]):
        advice = "Choose the column of true labels." if where == "actual" else "Give it as a score."
        found = quoted_list(fractions[:3])
        raise InputError(f"{quoted(column.name)} holds numbers such as {found}, not classes. {advice}", where)
    if classes > MAX_CLASSES:
        raise InputError(
            f"{quoted(column.name)} has more than {count(MAX_CLASSES)} different values, which is the limit "
            "for classes. Choose a column of labels.",
            where,
        )
