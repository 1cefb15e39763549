"""Which class a column of scores belongs to, from names such as p_3, .pred_churn or P(yes)."""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile

from fourfold.predictions.reading.column_names import words

_EDGE = " _.-:=()[]'\""
_PROBABILITY = r"p|pr|probs?|probas?|probability|probabilities"
_SCORE = rf"y|scores?|preds?|predict|predicted|prediction|logits?|conf|confidence|risk|{_PROBABILITY}"
_AFFIX = rf"(?:[\W_]*(?:{_SCORE}|class|label|of|is)[\W_]*)"


def class_named(name: str, labels: Sequence[str]) -> str | None:
    """The one label that a lone score column is named after. In model_0 or score_1 the digit is no class."""
    named = []
    for label in labels:
        pattern = rf"{_AFFIX}{{0,3}}{'[ _.-]?'.join(map(re.escape, label.split()))}[\W_]*{_AFFIX}{{0,3}}"
        is_plain = len(label) > 1 and not label.lstrip("-").isdigit()
        is_marked = any(re.fullmatch(_PROBABILITY, word) for word in words(name)) and name != label.lower()
        if (is_plain or is_marked) and re.fullmatch(pattern, name.strip(), re.IGNORECASE):
            named.append(label)
    return named[0] if len(named) == 1 else None


def classes_named(names: Sequence[str], find: Callable[[str], str | None]) -> list[str]:
    """What is left of each name without the start and the end that all share.

    Of the ways to cut, the one that leaves the most known labels wins: p_class_a may hold "class_a" or "a".
    """
    start, end = _shared(names), _shared([name[::-1] for name in names])
    cuts = [
        [_known(name[left : len(name) - right], find) for name in names]
        for left in range(min(start, 40), -1, -1)
        for right in {end, 0}
    ]
    return max(cuts, key=lambda rests: sum(find(rest) is not None for rest in rests))


def _shared(names: Sequence[str]) -> int:
    """The length of the start that all names share."""
    return len(list(takewhile(lambda letters: len(set(letters)) == 1, zip(*names))))


def _known(rest: str, find: Callable[[str], str | None]) -> str:
    """R and SQL write a space in a name as a dot or an underscore."""
    bare = rest.strip(_EDGE)
    return find(rest) or find(bare) or find(re.sub("[_.]", " ", bare)) or bare
