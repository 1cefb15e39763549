"""From a keystroke to new numbers, laid out, in the calculator; and memory over 10,000 edits."""

import random
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from tools.bench.table import at_most, print_table
from tools.browser import launch, serving
from tools.site import build

FRAME_MS = 16.7
CASES = {
    "the example": "#tp=80&fp=20&fn=10&tn=890",
    "exact intervals": "#tp=80&fp=20&fn=10&tn=890&interval=exact",
    "exact intervals, counts near 10^15": "#tp=8123456789012&fp=2e14&fn=1e14&tn=1e15&interval=exact",
}
# From the key going down until the page's own handler has run and the browser has laid the result out.
_WATCH = """() => {
  window.delays = [];
  let down;
  addEventListener("keydown", (event) => (down = event.timeStamp), true);
  addEventListener("input", () => (document.body.offsetHeight, delays.push(performance.now() - down)));
}"""
_EDIT = """async (edits) => {
  const cell = document.getElementById("tp");
  for (let edit = 0; edit < edits; edit++) {
    cell.value = Math.floor(Math.random() * 1e6);
    cell.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((resolve) => setTimeout(resolve));
  }
}"""


def slow_keystroke(page: Page) -> float:
    """The 95th percentile, typing ten keys a second."""
    page.evaluate(_WATCH)
    page.press("#tp", "End")
    generator = random.Random(0)
    for _ in range(30):
        for key in (str(generator.randrange(10)), str(generator.randrange(10)), "Backspace", "Backspace"):
            page.keyboard.press(key)
            page.wait_for_timeout(100)
    return float(quantiles(page.evaluate("delays"), n=20)[-1])


def megabytes(page: Page) -> float:
    """JavaScript's heap, the DOM's, and MicroPython's WebAssembly memory."""
    session = page.context.new_cdp_session(page)
    for _ in range(3):
        session.send("HeapProfiler.collectGarbage")
        page.wait_for_timeout(200)
    heap = session.send("Runtime.getHeapUsage")
    wasm = page.evaluate("memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0)")
    return float(heap["usedSize"] + heap["embedderHeapUsedSize"] + wasm) / 1e6


_KEEP_MEMORIES = """
window.memories = [];
for (const name of ["instantiate", "instantiateStreaming"]) {
  const original = WebAssembly[name];
  WebAssembly[name] = async (...given) => {
    const made = await original(...given);
    const exported = Object.values(made.instance.exports);
    memories.push(...exported.filter((item) => item instanceof WebAssembly.Memory));
    return made;
  };
}
"""


def main() -> None:
    rows = []
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        build(Path(folder))
        browser = launch(playwright)
        with serving(Path(folder)) as server:

            def visit(fragment: str) -> Page:
                page = browser.new_page(viewport={"width": 1280, "height": 800})
                page.add_init_script(_KEEP_MEMORIES)
                page.goto(server.url + fragment)
                page.wait_for_selector("html[data-ready]")
                return page

            for name, fragment in CASES.items():
                with visit(fragment) as page:
                    rows.append(
                        at_most(f"Keystroke to numbers, p95: {name}", slow_keystroke(page), FRAME_MS, " ms")
                    )
            page = visit("")
            page.evaluate(_EDIT, 1000)
            before = megabytes(page)
            page.evaluate(_EDIT, 10_000)
            after = megabytes(page)
            rows.append(
                at_most(
                    f"Memory after 10,000 more edits: {before:.1f} to {after:.1f} MB",
                    after / before,
                    1.1,
                    "x",
                )
            )
    print_table(*rows)


if __name__ == "__main__":
    main()
