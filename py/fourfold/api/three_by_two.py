"""The report on a table of positive, negative and inconclusive answers."""

from fourfold.api.counts import CountsReport
from fourfold.api.matrix_report import MatrixReport
from fourfold.core.errors import InputError, quoted
from fourfold.core.note import Note, Remedy
from fourfold.core.settings import Settings
from fourfold.reading.paste.conclusive import Conclusive
from fourfold.reading.paste.names import ACTUAL
from fourfold.reading.paste.two_by_two import positive_place
from fourfold.tasks.binary.counts import Counts
from fourfold.tasks.binary.results import CountsResults
from fourfold.tasks.multiclass.results import MatrixResults


class _Noted(CountsResults):
    def __init__(self, counts: Counts, settings: Settings, notes: list[Note]) -> None:
        super().__init__(counts, settings)
        self._notes = notes

    @property
    def notes(self) -> list[Note]:
        return self._notes + super().notes


class ThreeByTwoReport(CountsReport, MatrixReport):  # type: ignore[misc]
    """The report on its counts. `labels`, `matrix` and `classes` are of the conclusive answers."""

    def __init__(self, reading: Conclusive, settings: Settings) -> None:
        if len(reading.labels) != 2:
            raise InputError(
                f"Beside {quoted(reading.answer)}, the rows and the columns must be the same two classes. "
                "Name them alike."
            )
        reading.ordered = False
        matrix, yes = reading.matrix(ACTUAL), positive_place(reading.labels, "")
        text = (
            f"{quoted(reading.answer)} is read as an inconclusive answer, and not as a class. "
            f"The positive class is {quoted(reading.labels[yes])}."
        )
        note = Note("inconclusive", text, remedy=Remedy("Treat it as a class", "inconclusive", ""))
        cells, no = matrix.rows, 1 - yes
        counts = Counts(cells[yes][yes], cells[no][yes], cells[yes][no], cells[no][no])
        self._counts = _Noted(counts, settings, [note, *reading.remarks])
        self._counts.inconclusive = reading.aside[yes], reading.aside[no]
        self._matrix = MatrixResults(matrix, settings, [])
