"""A matrix of two classes, less its row or column of inconclusive answers."""

from __future__ import annotations

from fourfold.reading.lexicon import INCONCLUSIVE
from fourfold.reading.paste.assemble import Reading
from fourfold.reading.paste.names import ACTUAL, PREDICTED, class_key, key
from fourfold.reading.paste.orientation import ORIENTATION
from fourfold.reading.paste.table import COLUMNS, ROWS, Crosstab


class Conclusive(Reading):
    """`answer` is the label that was set aside, if any, and `aside` has its count for each true class.

    `named` is the user's label for it, in place of the usual words. `rows` is their word on the rows.
    """

    def __init__(self, table: Crosstab, named: str | None, rows: str | None) -> None:
        self._named, self._rows, self.answer = named, rows, ""
        self.aside: list[int] = []
        super().__init__(table)

    def _places(self, labels: list[str]) -> list[int]:
        if self._named is None:
            return [at for at, label in enumerate(labels) if INCONCLUSIVE & set(key(label).split())]
        return [at for at, label in enumerate(labels) if class_key(label) == class_key(self._named)]

    def _trim(self, table: Crosstab) -> None:
        """Only an answer can be inconclusive. A word that some cases truly have is a class."""
        if max(table.size(ROWS), table.size(COLUMNS)) != 3:
            return
        places = [self._places(labels) for labels in table.labels]
        used = [(side, at) for side in (ROWS, COLUMNS) for at in places[side] if any(table.line(side, at))]
        used = used or [(side, at) for side in (ROWS, COLUMNS) for at in places[side] if not places[1 - side]]
        if len(used) != 1:
            return
        side, at = used[0]
        is_three_by_two = (table.size(side), table.size(1 - side) - len(places[1 - side])) == (3, 2)
        if not is_three_by_two or (PREDICTED, ACTUAL)[side] not in self._ways(table):
            return
        for empty in places[1 - side]:
            table.drop(1 - side, empty)
        self.answer, self.aside = table.labels[side][at], table.line(side, at)
        table.drop(side, at)
        if side == ROWS:
            table.cells = [list(column) for column in zip(*table.cells)]
            table.labels.reverse()
            table.headings.reverse()

    def _ways(self, table: Crosstab) -> list[str]:
        """What the rows may be, by the user's word or by the table's own headings."""
        named = [plan.answer for plan in ORIENTATION.rules[0].propose(table)]
        return [self._rows] if self._rows else named or [ACTUAL, PREDICTED]

    def reorder(self, labels: list[str]) -> None:
        self.aside = self.aside and [self.aside[self.labels.index(label)] for label in labels]
        super().reorder(labels)
