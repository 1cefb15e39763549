"""Where the cells of delimited text without quotes lie. NumPy finds them several times faster than Arrow."""

import numpy as np

from fourfold.rows.cases import Codes

# Each column costs a few calls, so Arrow is faster for many.
_MOST_COLUMNS = 32


def cell_spans(
    data: bytes, lines: int, separator: str, width: int, places: list[int]
) -> list[tuple[Codes, Codes]] | None:
    """The starts and stops of the cells in the columns at `places`. None unless every line is a full row."""
    if width < 2 or len(places) > _MOST_COLUMNS or b'"' in data or not data.endswith(b"\n"):
        return None
    chars = np.frombuffer(data, np.uint8)
    is_end = chars == ord("\n")
    is_end |= chars == ord(separator)
    ends = np.flatnonzero(is_end)
    line_ends = ends[width - 1 :: width]
    if len(ends) != lines * width or not (chars.take(line_ends) == ord("\n")).all():
        return None
    spans = []
    for at in places:
        starts = ends[at - 1 :: width] + 1 if at else np.append(0, line_ends[:-1] + 1)
        stops = ends[at::width]
        if at == width - 1 and b"\r" in data:
            stops = stops - (chars.take(stops - 1) == ord("\r"))
        spans.append((starts, stops))
    return spans


def starts_with_space(data: bytes, starts: Codes) -> bool:
    """Whether any of these cells does."""
    return bool((np.frombuffer(data, np.uint8).take(starts) == ord(" ")).any())
