"""Numbers to text, the same on every interpreter.

MicroPython rounds and prints floats its own way, so everything here goes through exact integers.
A negative number has the ASCII hyphen, so it pastes anywhere. Only formulas and prose have a true minus.
"""

from __future__ import annotations

import sys
from math import floor, frexp, ldexp, log10

_HAS_SHORTEST_REPR = sys.implementation.name != "micropython"
INFINITY = float("inf")
_EXACT_FLOATS = 1 << 53


def divide(top: float, bottom: float) -> float:
    """The float nearest to top / bottom; MicroPython would round each big integer first."""
    quotient = top / bottom
    if -_EXACT_FLOATS < top < _EXACT_FLOATS > bottom or not (type(top) is int and type(bottom) is int):
        return quotient
    shift = 53 - frexp(quotient)[1]
    scaled = _nearest(top << shift, bottom) if shift >= 0 else _nearest(top, bottom << -shift)
    return ldexp(scaled, -shift)


def as_ratio(value: float) -> tuple[int, int]:
    """A finite number as an exact numerator and denominator."""
    if type(value) is int:
        return value, 1
    mantissa, exponent = frexp(value)
    top = int(ldexp(mantissa, 53))
    return (top, 1 << (53 - exponent)) if exponent < 53 else (top << (exponent - 53), 1)


def _nearest(top: int, bottom: int) -> int:
    """top / bottom as a whole number, with halves rounded away from zero."""
    if top < 0:
        return -_nearest(-top, bottom)
    return (2 * top + bottom) // (2 * bottom)


def _scaled(value: float, places: int, ratio: tuple[int, int] | None) -> int:
    """value * 10**places as a whole number. Big integers are slow, and only needed near a tie."""
    if not ratio and places < 9 and -1 < value < 1:
        shifted = abs(value) * 10**places + 0.5
        if 1e-6 < shifted % 1 < 1 - 1e-6:
            return int(shifted) if value > 0 else -int(shifted)
    top, bottom = ratio or as_ratio(value)
    return _nearest(top * 10**places, bottom)


def _with_point(scaled: int, places: int) -> str:
    if scaled < 0:
        return "-" + _with_point(-scaled, places)
    return "%d.%0*d" % (scaled // 10**places, places, scaled % 10**places) if places else str(scaled)  # noqa: UP031


def fixed(value: float, places: int, ratio: tuple[int, int] | None = None) -> str:
    """A number to a set count of decimals. Its exact `ratio`, if known, settles ties such as 0.125.

    >>> fixed(0.125, 2), fixed(-0.0001, 2)
    ('0.13', '0.00')
    """
    return _with_point(_scaled(value, places, ratio), places)


def percent(value: float, places: int = 2, ratio: tuple[int, int] | None = None) -> str:
    """
    >>> percent(8 / 9)
    '88.89%'
    """
    return _with_point(_scaled(value, places + 2, ratio), places) + "%"


def significant(value: float, digits: int = 4) -> str:
    """A number of any size, such as a likelihood ratio or a p-value.

    >>> [significant(x) for x in (40.4444, 0.11361, 26059.9, 2.5e11, INFINITY)]
    ['40.44', '0.1136', '26,060', '2.500e11', '∞']
    """
    if abs(value) == INFINITY:
        return "∞" if value > 0 else "-∞"
    if not value:
        return "0"
    # The small factor counts 9.99999 as 10, which is how it will be shown.
    power = floor(log10(abs(value) / (1 - 0.5 / 10**digits)))
    if power < -4 or power >= 9:
        return _with_point(_leading_digits(as_ratio(value), digits - 1 - power), digits - 1) + f"e{power}"
    if power >= digits - 1:
        return count(_nearest(*as_ratio(value)))
    return fixed(value, digits - 1 - power)


def _leading_digits(ratio: tuple[int, int], places: int) -> int:
    top, bottom = ratio
    return _nearest(top * 10**places, bottom) if places >= 0 else _nearest(top, bottom * 10**-places)


def count(value: float) -> str:
    """A count with its thousands marked. Weighted counts may be fractional.

    >>> count(1234567), count(12.5)
    ('1,234,567', '12.50')
    """
    return f"{int(value):,}" if value == int(value) else significant(value)


def counted(value: float, noun: str) -> str:
    """
    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return count(value) + " " + noun + ("" if value == 1 else "s")


def plain(value: float) -> str:
    """The shortest decimal that reads back as the same float.

    >>> plain(0.07), plain(2.0), plain(1.5e-12), plain(INFINITY)
    ('0.07', '2', '1.5e-12', 'inf')
    """
    if type(value) is int:
        return str(value)
    size = abs(value)
    if size == INFINITY:
        return "inf" if value > 0 else "-inf"
    if value == int(value) and size < 1e16:
        return str(int(value))
    if _HAS_SHORTEST_REPR and 1e-4 <= size < 1e15:
        return repr(float(value))
    ratio = top, bottom = as_ratio(value)
    mantissa, exponent = frexp(abs(value))
    last_place = 1 << max(exponent - 53, 0)
    first = 14 - floor(log10(abs(value)))
    for places in range(first, first + 4):
        scaled = _leading_digits(ratio, places)
        up, down = 10 ** max(places, 0), 10 ** max(-places, 0)
        # Within half a unit in the last place; below a power of two, floats lie twice as close.
        error = abs(scaled * down * bottom) - abs(top * up)
        halves = 4 if error < 0 and mantissa == 0.5 else 2
        if abs(error) * halves < up * last_place:
            break
    digits = str(abs(scaled))
    power = len(digits) - 1 - places
    digits = digits.rstrip("0")
    scaled = int(digits) if value > 0 else -int(digits)
    if -5 < power < 16:
        return _with_point(scaled, len(digits) - 1 - power)
    return _with_point(scaled, len(digits) - 1) + f"e{power}"
