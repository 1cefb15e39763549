"""The record that describes a metric. Page, guide, CLI, exports, docs and tests all read it."""

from __future__ import annotations

from collections import namedtuple
from math import sqrt
from typing import TYPE_CHECKING

from fourfold.numerals import INFINITY, divide

if TYPE_CHECKING:
    from collections.abc import Callable

    Fraction = Callable[[float, float, float, float], tuple[float, float]]

Guide = namedtuple("Guide", ("measures", "use", "misleads"))

ALL = "tp fp fn tn"
UNIT, SIGNED, POSITIVE = (0.0, 1.0), (-1.0, 1.0), (0.0, INFINITY)
ROWS = ("tp fn", "fp tn")
COLUMNS = ("tp fp", "fn tn")
# Metrics named after these keep their capital.
_PEOPLE = "Brier Matthews Youden Cohen Jaccard Fowlkes"


class Measure:
    """What any metric says of itself, whether it comes from counts, a matrix or scores."""

    def __init__(
        self,
        id: str,
        name: str,
        *,
        tex: str,
        guide: Guide,
        clinical: str | None = None,
        aliases: tuple[str, ...] = (),
        range: tuple[float, float] = UNIT,
        better: str | None = "higher",
        style: str | None = None,
    ) -> None:
        self.id, self.name, self.clinical, self.aliases = id, name, clinical or name, aliases
        self.tex, self.guide, self.range, self.better = tex, guide, range, better
        # How a value is written: "percent", "decimal" (four places) or "ratio" (four digits).
        self.style = style or ("percent" if range == UNIT else "decimal" if range == SIGNED else "ratio")

    def name_in(self, vocabulary: str) -> str:
        return self.clinical if vocabulary == "clinical" else self.name

    def in_sentence(self, vocabulary: str) -> str:
        """The name, where it does not start the sentence."""
        name = self.name_in(vocabulary)
        return name[0].lower() + name[1:] if name[1].islower() and name[:5] not in _PEOPLE else name

    def other_names(self, vocabulary: str) -> list[str]:
        shown = self.name_in(vocabulary)
        return [name for name in (self.name, self.clinical) + self.aliases if name != shown]


class Metric(Measure):
    r"""A metric of the four counts.

    fraction   (tp, fp, fn, tn) -> (numerator, denominator), exact for whole counts
    squared    the fraction is the metric's square, keeping its sign, so that no root is taken early
    tex        the formula, with \TP, \FP, \FN and \TN for the cells
    top        the cells in the numerator, as in "tp tn"; `bottom`, those in the denominator
    sums       the sums of cells that leave it undefined when they are empty; `bottom` unless given
    interval   what kind of quantity it is, which picks its interval in fourfold.intervals. Any bounded
               metric can be a "function of" the "rows", "columns", "diagonals" or, without TN, "errors"
    zero       when undefined it reports 0, flagged, as scikit-learn does
    """

    def __init__(
        self,
        id: str,
        name: str,
        *,
        fraction: Fraction,
        tex: str,
        top: str,
        bottom: str,
        interval: str,
        guide: Guide,
        clinical: str | None = None,
        aliases: tuple[str, ...] = (),
        range: tuple[float, float] = UNIT,
        better: str | None = "higher",
        sums: tuple[str, ...] = (),
        squared: bool = False,
        zero: bool = False,
    ) -> None:
        super().__init__(
            id, name, tex=tex, guide=guide, clinical=clinical, aliases=aliases, range=range, better=better
        )
        self.fraction, self.squared, self.zero, self.interval = fraction, squared, zero, interval
        self.top, self.bottom, self.sums = top, bottom, sums or (bottom,)
        self.needs_tn = "tn" in top + bottom

    def value_of(self, top: float, bottom: float) -> float | None:
        """The value of this metric's fraction, or None if it is 0 / 0."""
        if not bottom:
            return INFINITY if top else None
        value = divide(top, bottom)
        if self.squared:
            return sqrt(value) if value >= 0 else -sqrt(-value)
        return value
