"""Finds the block of numbers among lines of cells, with the labels above and beside it."""

from __future__ import annotations

from typing import Any

from fourfold.errors import InputError, quoted
from fourfold.multiclass.matrix import check_size
from fourfold.multiclass.paste import names
from fourfold.multiclass.paste.cells import BLANKS, SHORTENED, Line, Splitting, is_number
from fourfold.parsing import is_digits

SEVERAL = "This text holds more than one matrix. Paste one at a time."


class Table:
    """A matrix as it was written: nothing in it is checked or matched yet."""

    def __init__(
        self,
        cells: list[list[Any]],
        row_labels: list[str] | None = None,
        column_labels: list[str] | None = None,
        bracketed: bool = False,
    ) -> None:
        self.cells, self.row_labels, self.column_labels = cells, row_labels, column_labels
        self.bracketed = bracketed
        # What the rows are, according to each heading that names an axis.
        self.rows_are: list[str] = []

    def name_axes(self, of_rows: str, of_columns: str) -> None:
        self.rows_are += names.axes_named(of_rows)[:1]
        named = names.axes_named(of_columns)
        self.rows_are += named[:1] if len(named) == 2 else [names.other(axis) for axis in named]


def find_table(splitting: Splitting, least: int) -> Table | None:
    """`least` is how many numbers must end a line for it to start a block."""
    lines, blocks, end = splitting.lines, [], 0
    for start, line in enumerate(lines):
        if start >= end and line.numbers >= least:
            above = lines[max(end, start - 4) : start]
            end = start + 1
            while end < len(lines) and _continues(
                lines[end], lines[end + 1 : end + 2], lines[start], above, least
            ):
                end += 1
            # A header, a total and a few rates may come on top of the classes.
            check_size(end - start - 5)
            block = _Block(above, lines[start:end], splitting.separator)
            if block.matched or (end - start > 1 and least > 1):
                blocks.append(block)
                # The last part of a wide table may have a single column.
                least = 1 if block.matched else least
            else:
                # A lone line of numbers may be the header of the next block.
                end = start
    if any(_is_shortened(line) for line in lines) and (blocks or splitting.separator is None):
        raise InputError(SHORTENED)
    if not blocks:
        return None
    # Tools print tables of rates beside the matrix.
    ranks = [block.rank() for block in blocks]
    best = max(ranks)
    labels = blocks[ranks.index(best)].labels()
    tables = [
        block.table()
        for block, rank in zip(blocks, ranks)
        if rank == best or (rank[0] and block.matched and block.labels() == labels)
    ]
    for table in tables[1:] if best[0] else ():
        _join(tables[0], table)
    return tables[0]


def _is_shortened(line: Line) -> bool:
    return ("..." in line.cells or "…" in line.cells) and sum([is_digits(cell) for cell in line.cells]) > 1


def _continues(line: Line, following: list[Line], first: Line, above: list[Line], least: int) -> bool:
    """A row with a bad cell is still a row. Left out, its class would seem to have no cases."""
    # pandas repeats its header, corner and all, for each part of a wide table.
    if (
        above
        and following
        and following[0].cells == above[-1].cells
        and line.cells[0] == above[-2:][0].cells[0]
    ):
        return False
    if line.numbers >= least:
        return True
    lead = next((cell for cell in line.cells if cell), "")
    if line.has_number():
        return is_number(lead) or _is_named(lead, _all_keys(above + [first]))
    is_empty = all(cell in BLANKS for cell in line.cells[1:]) and len(line.cells) == len(first.cells)
    return is_empty and "=" not in lead and _is_named(lead, _all_keys(above))


def _all_keys(lines: list[Line]) -> str:
    return " " + " ".join([names.key(cell) for line in lines for cell in line.cells]) + " "


def _is_named(label: str, keys: str) -> bool:
    return bool(label) and " " + names.key(names.without_axis(label)[1]) + " " in keys


def _join(table: Table, more: Table) -> None:
    """R and pandas print a wide table in parts, one under the other."""
    first, second = table.column_labels, more.column_labels
    if not (first and second) or table.row_labels != more.row_labels or set(first) & set(second):
        raise InputError(SEVERAL)
    table.column_labels = first + second
    table.cells = [left + right for left, right in zip(table.cells, more.cells)]


class _Block:
    """Lines that end in numbers. A label may end in a number too, as 0 or "Grade 2" does."""

    def __init__(self, above: list[Line], rows: list[Line], separator: str | None) -> None:
        self.spaced = separator is None
        if separator:
            above, rows = _without_empty_columns(above, rows)
        self.lines, self.first = above + rows, len(above)
        self.width = _usual([row.numbers for row in rows])
        self.header: int | None = None
        # How many of the rows' labels the header has too.
        self.matched = self._match_header()

    def labels(self) -> list[str]:
        return self._labels(self.first, self.width)

    def _labels(self, first: int, width: int) -> list[str]:
        lead = [[cell for cell in row.cells[:-width] if cell] for row in self.lines[first:]]
        return [" ".join(cells if self.spaced else cells[-1:]) for cells in lead]

    def _match_header(self) -> int:
        """The header is the line, and the width that, for which most rows' labels are columns' too."""
        best = 0
        first = self.first
        # A header of numbers was taken for the first row.
        for header, start in ((first - 1, first), (first - 2, first), (first, first + 1)):
            if header < 0 or start == len(self.lines) or (header == first and not self._may_head(first)):
                continue
            keys = _all_keys(self.lines[header : header + 1])
            usual = _usual([row.numbers for row in self.lines[start:]])
            for width in (usual, usual - 1) if usual > 1 else (usual,):
                labels = self._labels(start, width)
                found = len({label for label in labels if _is_named(label, keys)})
                if found > best and 2 * found > min(len(labels), width, len(self.lines[header].cells)):
                    best, self.header, self.first, self.width = found, header, start, width
        return best

    def _may_head(self, at: int) -> bool:
        line, below = self.lines[at], self.lines[at + 1]
        return not is_number(line.cells[0]) or len(line.cells) < len(below.cells)

    def rank(self) -> tuple[bool, int, bool]:
        rows = self.lines[self.first :]
        has_counts = not any("." in cell.rstrip("0")[:-1] for cell in rows[0].cells[-self.width :][:2])
        return has_counts, self.matched, abs(len(rows) - self.width) < 2

    def table(self) -> Table:
        if not self.matched:
            self._guess_header()
        elif self.header == self.first - 2 and self.lines[self.first - 1].has_number():
            self.first -= 1
        rows, width = self.lines[self.first :], self.width
        labels = self.labels()
        self._check_widths(rows, labels)
        table = Table([row.cells[-width:] for row in rows], labels if any(labels) else None)
        corner = ""
        if any("<-- classified as" in line.text for line in self.lines[: self.first]):
            # Weka's header has letters that stand for the rows' labels.
            table.rows_are.append(names.ACTUAL)
            return table
        if self.header is not None:
            header = self._header_cells(self.lines[self.header], labels)
            table.column_labels, corner = header[-width:], " ".join(header[:-width])
        top = self.first if self.header is None else self.header
        headings = [" ".join(line.cells) for line in self.lines[: self.first]]
        if self.first - top == 2:
            # pandas names the columns in the corner, and the rows on a line of their own.
            table.name_axes(headings[-1], corner)
        else:
            table.name_axes(corner, "")
        table.name_axes("" if self.spaced else _side_heading(rows, width), headings[top - 1] if top else "")
        captions = [names.axis_of_rows(heading) for heading in headings[:top]]
        table.rows_are += [axis for axis in captions if axis]
        return table

    def _guess_header(self) -> None:
        """With no labels in common, only its shape tells a header from a title."""
        rows, labels = self.lines[self.first :], self.labels()
        if self.spaced and labels[0] and len(set(labels)) == 1 and len(rows) == self.width - 1:
            self.width -= 1
        cells = rows[0].cells[-self.width :]
        counting = [[str(at + start) for at in range(self.width)] for start in (0, 1)]
        if len(rows) == self.width + 1 and cells in counting and not labels[0]:
            self.header, self.first = self.first, self.first + 1
        elif self.first:
            line = self.lines[self.first - 1]
            numbers = sum([is_number(cell) for cell in line.cells])
            # A first row with a bad cell.
            if 2 * numbers >= self.width and len(line.cells) == len(rows[0].cells) and len(rows) < self.width:
                self.first -= 1
            elif self._looks_like_header(line):
                self.header = self.first - 1

    def _looks_like_header(self, line: Line) -> bool:
        said = line.text.lower()
        if "confusion" in said or "=" in line.cells or names.axes_named(" ".join(line.cells)):
            return False
        if not self.spaced:
            return len([cell for cell in line.cells[-self.width :] if cell]) >= max(2, self.width - 1)
        plain = len(line.cells) == self.width and said[-1] != ":"
        return len(_at_wide_gaps(line.text)) >= self.width or (plain and (said[0] == " " or self.width > 2))

    def _check_widths(self, rows: list[Line], labels: list[str]) -> None:
        length = _usual([len(row.cells) for row in rows])
        spare = _usual([row.numbers for row in rows]) - self.width
        keys = "" if self.header is None else _all_keys([self.lines[self.header]])
        for row, label in zip(rows, labels):
            extra = row.numbers - self.width
            # With the usual number of cells, a bad one is named later.
            fits = len(row.cells) == length and (extra <= spare or not self.spaced)
            if self.spaced and label and extra >= 0:
                fits = fits or extra in (0, spare) or _is_named(label, keys)
            if not fits:
                raise InputError(
                    f"The rows differ in length: line {row.number}, {quoted(' '.join(row.cells))}, has "
                    f"{max(0, row.numbers - spare)} where the others have {self.width} counts."
                )

    def _header_cells(self, line: Line, labels: list[str]) -> list[str]:
        cells = line.cells
        if self.spaced:
            # Labels may hold spaces. pandas puts two between columns, and R only one.
            known = {names.key(names.without_axis(label)[1]) for label in labels}
            ways = [
                way for way in (_at_wide_gaps(line.text), _grouped(cells, labels)) if len(way) >= self.width
            ]
            scores = [
                sum([(cell in labels) + (names.key(names.without_axis(cell)[1]) in known) for cell in way])
                for way in ways
            ]
            cells = ways[scores.index(max(scores))] if ways else _grouped(cells, labels)
        if len(cells) < self.width or any(cell and cell in labels for cell in cells[: -self.width]):
            raise InputError(
                f"The header on line {line.number} does not name {self.width} columns, "
                f"though the rows have {self.width} counts each."
            )
        return cells


def _usual(numbers: list[int]) -> int:
    """The commonest; of two as common, the larger."""
    return max([(numbers.count(number), number) for number in set(numbers)])[1]


def _without_empty_columns(above: list[Line], rows: list[Line]) -> tuple[list[Line], list[Line]]:
    """A sheet's margins. A column that has a heading, on the line above, stays."""
    longest = max([len(row.cells) for row in rows])
    judged = rows + [line for line in above[-2:] if len(line.cells) == longest and any(line.cells[1:])]
    empty = {at for at in range(longest) if not any(at < len(row.cells) and row.cells[at] for row in judged)}
    if not empty:
        return above, rows

    def narrowed(line: Line) -> Line:
        shift = longest - len(line.cells) if line in above and line.cells[-1] else 0
        return Line(line.number, line.text, [c for at, c in enumerate(line.cells) if at + shift not in empty])

    return [narrowed(line) for line in above], [narrowed(line) for line in rows]


def _side_heading(rows: list[Line], width: int) -> str:
    """A merged cell to the left of the rows' labels."""
    return " ".join([cell for row in rows for cell in row.cells[: -width - 1] if cell])


def _at_wide_gaps(text: str) -> list[str]:
    return [cell.strip(" ") for cell in text.split("  ") if cell.strip(" ")]


def _grouped(cells: list[str], labels: list[str]) -> list[str]:
    """Words joined wherever they spell a row's label, the longest first."""
    known = {names.key(label) for label in labels} | {"grand total"}
    most = max([label.count(" ") for label in known]) + 1
    groups, at = [], 0
    while at < len(cells):
        sizes = range(most, 1, -1)
        size = next((size for size in sizes if names.key(" ".join(cells[at : at + size])) in known), 1)
        groups.append(" ".join(cells[at : at + size]))
        at += size
    return groups
