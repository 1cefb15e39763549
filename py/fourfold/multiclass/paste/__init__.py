"""A matrix as another tool printed it.

There is no parser for each tool. The text is cut into cells, the block of numbers is found, and what
stands above and beside that block gives the labels, the totals and the orientation.
"""

from __future__ import annotations

from fourfold.errors import InputError
from fourfold.multiclass.paste.assemble import Reading, assemble
from fourfold.multiclass.paste.cells import clean_lines, splittings
from fourfold.multiclass.paste.literal import read_literal
from fourfold.multiclass.paste.table import find_table

MAX_LENGTH = 128_000_000
TOO_LONG = "This is over 128 MB, which is more than any matrix of 2,000 classes."


def read_matrix(text: str) -> Reading:
    if len(text) > MAX_LENGTH:
        raise InputError(TOO_LONG)
    lines = clean_lines(text)
    table = read_literal("\n".join([line for _, line in lines]))
    if table:
        return assemble(table)
    # A single column of counts is a matrix only if nothing better is there.
    for least in (2, 1):
        for splitting in splittings(lines):
            table = find_table(splitting, least)
            if table:
                return assemble(table)
    found = "No matrix was found in this text" if lines else "There is nothing to read"
    raise InputError(f"{found}. A matrix has a row of counts for each class, as in [[50, 10], [5, 35]].")
