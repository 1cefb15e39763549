"""Finds the rows in a JSON value, and the fields in a row."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

# The keys and the places in lists that lead to a value.
Path = tuple[str | int, ...]
_NOT_SPACE = re.compile(r"\S")
# Of a list of objects, such as the turns of a chat.
_NAMED_ITEMS = 10
_SPAN_KEYS = {"start", "begin", "start_offset", "start_char", "startOffset"}


def fields_of(rows: Sequence[object]) -> list[Path]:
    """An empty field that other rows fill with more is none."""
    found = [leaf for row in rows for leaf in _leaves(row)]
    rankings: dict[Path, list[Any]] = {}
    for path, value in found:
        if is_ranking(value):
            rankings.setdefault(path, []).append(value)
    paths = dict.fromkeys(path for path, _ in found)
    outer = {path[:depth] for path in paths for depth in range(len(path))}
    outer -= {path for path, value in found if value not in (None, [])} - rankings.keys()
    kept = [path for path in paths if path not in outer]
    return [
        (*path, *inner) for path in kept for inner in (_ranked(rankings[path]) if path in rankings else [()])
    ]


def is_ranking(value: object) -> bool:
    """A Hugging Face pipeline's list of labels, each with its score."""
    return (
        isinstance(value, list)
        and bool(value)
        and all(isinstance(item, dict) and item.keys() == {"label", "score"} for item in value)
    )


def _ranked(rankings: list[Any]) -> list[Path]:
    """Labels that are always in one order each have a score. Otherwise the first is the answer."""
    orders = {tuple(str(item["label"]) for item in ranking) for ranking in rankings}
    labels = min(orders)
    is_best_first = all(_descend([item["score"] for item in ranking]) for ranking in rankings)
    if len(orders) == 1 and not is_best_first:
        return [(label, "score") for label in labels]
    places = range(min(max(map(len, orders)), _NAMED_ITEMS))
    return [(place, key) for place in places for key in ("label", "score")]


def _descend(scores: list[Any]) -> bool:
    return all(isinstance(score, int | float) for score in scores) and scores == sorted(scores, reverse=True)


def _is_zero_shot(value: dict[Any, Any]) -> bool:
    """That pipeline lists all the labels and all the scores, best first, beside the text."""
    labels, scores = value.get("labels"), value.get("scores")
    if not ("sequence" in value and isinstance(labels, list) and isinstance(scores, list)):
        return False
    return len(labels) == len(scores) > 1 and isinstance(labels[0], str) and _descend(scores)


def _leaves(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """
    >>> list(_leaves({"tags": ["a"], "judgments": [{"decision": 1}]}))
    [(('tags',), ['a']), (('judgments', 0, 'decision'), 1)]
    """
    if isinstance(value, dict):
        ranked = ("labels", "scores") if _is_zero_shot(value) else ()
        for key, item in value.items():
            yield from _leaves(item[0], (*path, key, 0)) if key in ranked else _leaves(item, (*path, key))
    elif isinstance(value, list) and len(value) == 1 and is_ranking(value[0]):
        yield (*path, 0), value[0]
    elif _is_objects(value) and not _is_spans(value) and not is_ranking(value):
        for place, item in enumerate(value[:_NAMED_ITEMS]):
            yield from _leaves(item, (*path, place))
    else:
        yield path, value


def value_at(value: Any, path: Path) -> Any:
    """In a list of objects, a key that is text picks the one with that label."""
    try:
        for key in path:
            if type(value) is list and type(key) is str:
                value = {str(item["label"]): item for item in value}
            value = value[key]
    except (LookupError, TypeError):
        return None
    return value


def values_in(text: str) -> Any:
    """The one value, or a list of those that follow each other, as jq prints them."""
    values, at, decoder = [], 0, json.JSONDecoder()
    while start := _NOT_SPACE.search(text, at):
        value, at = decoder.raw_decode(text, start.start())
        values.append(value)
    return values[0] if len(values) == 1 else values


def _is_objects(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value[:_NAMED_ITEMS])


def _is_spans(objects: list[Any]) -> bool:
    """The entities of a text belong together, in one cell."""
    return isinstance(objects[0], dict) and not _SPAN_KEYS.isdisjoint(objects[0])


def _tables_in(value: object) -> list[Any]:
    """The lists of objects, however deep in other objects."""
    if isinstance(value, dict):
        return [table for item in value.values() for table in _tables_in(item)]
    return [value] if _is_objects(value) else []


class _Columns(Sequence[Any]):
    """Lists of equal length, as rows. A row takes many times the room of its cells, so none is kept."""

    def __init__(self, lists: dict[str, list[Any]]) -> None:
        self._lists = lists
        (self._length,) = set(map(len, lists.values()))

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, at: int | slice) -> Any:
        own = [column[at] for column in self._lists.values()]
        if isinstance(at, slice):
            return [dict(zip(self._lists, cells)) for cells in zip(*own)]
        return dict(zip(self._lists, own))


def rows_in(value: Any) -> Sequence[dict[str, Any]]:
    """Raises ValueError for lists of unequal lengths."""
    if isinstance(value, list):
        rows = [{f"column {at}": v for at, v in enumerate(r, 1)} if isinstance(r, list) else r for r in value]
        return rows if all(isinstance(row, dict) for row in rows) else []
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        names = list(map(str, value["columns"]))
        return [dict(zip(names, row, strict=True)) for row in value["data"] if isinstance(row, list)]
    lists = {key: item for key, item in value.items() if isinstance(item, list) and item}
    tables = _tables_in(lists or value)
    if len(tables) == 1:
        return rows_in(tables[0])
    if lists:
        # A far shorter list, such as the names of the classes, is no column.
        longest = max(map(len, lists.values()))
        return _Columns({key: item for key, item in lists.items() if 2 * len(item) > longest})
    if not value or not all(isinstance(item, dict) for item in value.values()):
        return [value]
    # An object of objects has more rows than columns, whichever way it is nested.
    inner = next(iter(value.values()))
    if (len(inner) >= len(value) and all(key.isdigit() for key in inner)) or len(inner) > len(value):
        return [{name: column.get(key) for name, column in value.items()} for key in inner]
    return [{"id": key, **row} for key, row in value.items()]
