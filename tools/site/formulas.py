"""Typesets the formulas of the first paint, so that they need no MathJax in the browser."""

import html
import json
import re

from tools.site.files import cached, run
from tools.site.runtimes import bundle_mathjax

# The compact rows are folded at first, and the page typesets each when it is opened.
_FOLDED_OR_FORMULA = re.compile(
    r'<details class="metric".*?</details>|(<span [^>]*?) data-tex="([^"]+)"([^>]*>)', re.DOTALL
)


def typeset(formulas: list[str]) -> tuple[list[str], str]:
    """Each formula's markup, and the SVG definitions of their glyphs. Bad TeX is an error."""
    script = f"const FORMULAS = {json.dumps(formulas)};".encode() + bundle_mathjax("typeset-build.js")
    output = json.loads(cached(lambda: run("node", "-", given=script), script))
    return output["formulas"], output["glyphs"]


def typeset_page(page: str) -> str:
    sources = [html.unescape(match[2]) for match in _FOLDED_OR_FORMULA.finditer(page) if match[2]]
    formulas, glyphs = typeset(sources)
    remaining = iter(formulas)
    page = _FOLDED_OR_FORMULA.sub(
        lambda match: match[1] + match[3] + next(remaining) if match[2] else match[0], page
    )
    return page.replace("<!--glyphs-->", f'<svg class="glyphs" aria-hidden="true">{glyphs}</svg>')
