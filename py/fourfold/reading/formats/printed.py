"""Tables as R, Weka and Spark print them. Each line stays on its line, so that messages can name it."""

import re
from collections.abc import Callable

from fourfold.core.errors import InputError, quoted

# knitr and reprex put these before each line of output.
_PREFIX = re.compile(rb"^[ \t]*(#>|##)(?!\S)", re.MULTILINE)
# A line of a table's frame, as in +---+---+ or |:--|--:|.
_RULE = re.compile(rb"^(?=.*---)(?=.*[+|])[-+|: \t]+(?=\r?$)", re.MULTILINE)
_WEKA_HEADER = re.compile(rb"^ *inst#,? +actual,? +predicted,? +error", re.MULTILINE)
# The error mark is absent from a right row. In a distribution, a star marks the predicted class.
_WEKA_ROW = re.compile(
    rb" *(\d+) +(\d+:.{,99}?|\?) +(\d+:.{,99}?|\?) +(?:\+ +)?(?:[\d., ]*\*)?(\d[\d.]*|\?)([ ,].*|\r)?"
)
_CUT_SHORT = re.compile(
    r"^( ?# \S+ (with )?[\d,]+ more rows?|\.\.\.?( +\.\.\.)+| \[ reached .*omitted.*)",
    re.MULTILINE,
)


def unwrapper(head: bytes) -> Callable[[bytes], bytes]:
    """What turns the lines of a file that starts so into those of an ordinary table."""
    if _WEKA_HEADER.search(head):
        return lambda data: b"\n".join(map(_weka_line, data.split(b"\n")))
    prefixed = len(_PREFIX.findall(head))
    if prefixed and 4 * prefixed > 3 * sum(bool(line.strip()) for line in head.split(b"\n")):
        return lambda data: _RULE.sub(b"", _PREFIX.sub(b"", data))
    if any(map(_RULE.match, head.split(b"\n", 20)[:20])):
        return lambda data: _RULE.sub(b"", data)
    return lambda data: data


def _weka_line(line: bytes) -> bytes:
    if _WEKA_HEADER.match(line):
        return b"instance\tactual\tpredicted\tconfidence"
    if row := _WEKA_ROW.fullmatch(line):
        return b"\t".join(b"" if cell.endswith(b":?") or cell == b"?" else cell for cell in row.groups()[:4])
    # A row of another shape is kept, to be refused or noted.
    return line if re.match(rb" *\d+ +(\d+:|\?)", line) else b""


def check_is_whole(head: str, name: str) -> None:
    if cut := _CUT_SHORT.search(head):
        raise InputError(
            f"{quoted(name)} is a printout that leaves rows out: {quoted(cut[0].strip())}. "
            "Save the whole table, as with write.csv() in R or to_csv() in pandas."
        )
