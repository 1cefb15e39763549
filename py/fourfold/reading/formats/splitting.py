"""Where the cells of delimited text without quotes lie. NumPy finds them, and copies no others."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.rows.cases import Codes

# Each column costs a few calls, so Arrow is faster for many.
_MOST_COLUMNS = 32


def cell_spans(
    data: bytes, ends: Codes, separator: str, width: int, places: list[int]
) -> list[tuple[Codes, Codes]] | None:
    """The starts and stops of the cells at `places`, in lines with these ends. None unless all are full."""
    if width < 2 or len(places) > _MOST_COLUMNS or not data or b'"' in data:
        return None
    chars = np.frombuffer(data, np.uint8)
    found = np.flatnonzero(chars == ord(separator))
    if len(found) != len(ends) * (width - 1):
        return None
    separators = found.reshape(len(ends), width - 1)
    # Each line has its share of them if its first and its last lie within it.
    if (separators[:, -1] > ends).any() or (separators[1:, 0] < ends[:-1]).any():
        return None
    last_stops = ends - (chars[ends - 1] == ord("\r")) if width - 1 in places and b"\r" in data else ends
    return [
        (
            separators[:, at - 1] + 1 if at else np.append(0, ends[:-1] + 1),
            separators[:, at] if at < width - 1 else last_stops,
        )
        for at in places
    ]


def may_be_blank(data: bytes, starts: Codes, stops: Codes) -> bool:
    """Whether any of these cells is empty, or starts with a space."""
    if (starts == stops).any():
        return True
    return b" " in data and bool((np.frombuffer(data, np.uint8)[starts] == ord(" ")).any())


def texts_in(data: bytes, starts: Codes, stops: Codes) -> list[str]:
    """As the csv module gives them, without leading spaces."""
    return [data[start:stop].decode().lstrip(" ") for start, stop in zip(starts.tolist(), stops.tolist())]


def bytes_in(data: bytes, starts: Codes, stops: Codes, longest: int) -> NDArray[np.bytes_] | None:
    """The cells as one array, unless any is longer than `longest`."""
    lengths = stops - starts
    if (width := int(lengths.max(initial=1))) > longest:
        return None
    # Copying one window a cell, and blanking what follows the cell, beats indexing each byte.
    windows: Any = np.ndarray(len(data) + 1, f"S{width}", data + bytes(width), strides=(1,))
    cells: NDArray[np.bytes_] = windows[starts]
    if lengths.min(initial=width) < width:
        letters = cells.view(np.uint8).reshape(-1, width)
        letters *= np.tri(width + 1, width, -1, dtype=np.uint8).take(lengths, axis=0)
    return cells
