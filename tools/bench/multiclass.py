"""A matrix's report against PyCM, and the Multiclass tab at 10, 100 and 1,000 classes."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import numpy as np
import pycm
from playwright.sync_api import Page, sync_playwright

import fourfold
from tools.bench.table import at_least, at_most, print_table
from tools.browser import launch, serving
from tools.site import build

Rows = list[list[int]]
TWO_FRAMES_MS = 33.3
# From the key going down until the overall metrics are laid out, and until all is; and each long task.
_WATCH = """() => {
  Object.assign(window, { first: [], whole: [], tasks: [0] });
  let down;
  const since = () => (document.body.offsetHeight, performance.now() - down);
  addEventListener("keydown", (event) => (down = event.timeStamp), true);
  addEventListener("input", () => first.push(since()));
  const view = document.getElementById("multiclass-view");
  new MutationObserver(() => view.dataset.busy || whole.push(since())).observe(view, { attributes: true });
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: "longtask" });
}"""
_PASTE = """() => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", copied);
  const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true });
  setTimeout(() => document.body.dispatchEvent(paste));
}"""


def benchmark_like(size: int) -> Rows:
    """Like CIFAR-100 or ImageNet: 50 to 100 cases a class, and most cells empty."""
    generator = np.random.default_rng(size)
    actual = np.repeat(np.arange(size), generator.integers(50, 101, size))
    is_right = generator.random(len(actual)) < generator.uniform(0.5, 0.95, size)[actual]
    predicted = np.where(is_right, actual, generator.integers(0, size, len(actual)))
    rows: Rows = np.bincount(actual * size + predicted, minlength=size**2).reshape(size, size).tolist()
    return rows


def dense(size: int) -> Rows:
    generator = np.random.default_rng(size)
    rows: Rows = (
        generator.integers(0, 20, (size, size)) + np.diag(generator.integers(200, 999, size))
    ).tolist()
    return rows


def every_value(rows: Rows) -> object:
    report = fourfold.from_matrix(rows)
    results = [report.metrics, *(each.metrics for each in report.classes.values())]
    return [result.value for metrics in results for result in metrics.values()]


def seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def against_pycm() -> list[list[str]]:
    table = []
    for size, target, rounds in ((100, 2, 15), (1000, 10, 3)):
        for name, rows in (("sparse", benchmark_like(size)), ("dense", dense(size))):
            jobs = (
                partial(pycm.ConfusionMatrix, matrix=rows),
                partial(every_value, rows),
                partial(lambda rows: fourfold.from_matrix(rows).to_dict(), rows),
            )
            theirs, values, whole = np.median([[seconds(job) for job in jobs] for _ in range(rounds)], axis=0)
            case = f"{size:,} classes, {name}"
            table.append(at_least(f"Every value, against PyCM: {case}", theirs / values, target, "x"))
            label = f"The same with all {23 * size + 15:,} intervals, as a dict: {case}"
            table.append([label, f"{theirs / whole:.3g}x", "none", ""])
    return table


def load(page: Page, rows: Rows) -> float:
    page.evaluate("text => { window.copied = text }", "\n".join("\t".join(map(str, row)) for row in rows))
    page.evaluate(_WATCH)
    start = time.perf_counter()
    page.evaluate(_PASTE)
    page.wait_for_selector(f'#said:has-text("Read {len(rows):,} classes")', timeout=120_000)
    page.wait_for_selector("#multiclass-view:not([data-busy])", timeout=120_000)
    return time.perf_counter() - start


def type_counts(page: Page, keystrokes: int) -> tuple[float, float]:
    """The 95th percentile until the first numbers, and the median until all of them."""
    page.focus("#cell-1-2")
    page.keyboard.press("End")
    page.evaluate("() => { first.length = whole.length = 0 }")
    for stroke in range(keystrokes):
        page.keyboard.press("Backspace" if stroke % 2 else str(stroke % 9 + 1))
        page.wait_for_timeout(100)
        page.wait_for_selector("#multiclass-view:not([data-busy])")
    return quantiles(page.evaluate("first"), n=20)[-1], median(page.evaluate("whole"))


def in_the_page() -> list[list[str]]:
    table = []
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        build(Path(folder))
        browser = launch(playwright)
        with serving(Path(folder)) as server:
            for name, rows in (
                ("dense", dense(10)),
                ("sparse", benchmark_like(100)),
                ("sparse", benchmark_like(1000)),
            ):
                with browser.new_page(viewport={"width": 1280, "height": 800}) as page:
                    page.goto(server.url + "#tab=multiclass")
                    page.wait_for_selector("html[data-ready][data-mathjax]")
                    case, loaded = f"{len(rows):,} classes, {name}", load(page, rows)
                    if len(rows) > 10:
                        table.append([f"Paste to every result: {case}", f"{loaded:.2g} s", "none", ""])
                        longest = max(page.evaluate("tasks"))
                        table.append(at_most(f"Longest pause while it loads: {case}", longest, 200, " ms"))
                    if len(rows) <= 100:
                        first, whole = type_counts(page, 60 if len(rows) == 10 else 20)
                        table.append(
                            at_most(f"Keystroke to numbers, p95: {case}", first, TWO_FRAMES_MS, " ms")
                        )
                        table.append(
                            [f"Keystroke to the last table, median: {case}", f"{whole:.3g} ms", "none", ""]
                        )
    return table


def main() -> None:
    print_table(*against_pycm(), *in_the_page())


if __name__ == "__main__":
    main()
