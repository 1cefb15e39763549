"""`fourfold evaluate` against pandas + scikit-learn, each as a whole process, on several shapes of file."""

import json
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from math import isclose
from pathlib import Path
from time import perf_counter

from tools.bench.table import at_least, at_most, print_table
from tools.site.files import ROOT

# Each shape's positive class. Every file has the columns "label" and "score".
SHAPES = {"plain": "1", "text labels": "positive", "ties": "1", "wide": "1", "quoted": "1"}
SIZES = (10_000, 1_000_000, 10_000_000)
BASELINE = Path(__file__).parent / "baselines/pandas_sklearn.py"
_BLOCK = 500_000


def sample_file(shape: str, rows: int) -> Path:
    """Made once, and kept under build/."""
    path = ROOT / "build/bench" / f"{shape.replace(' ', '-')}-{rows}.csv"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        # On Linux a child's peak memory starts from its parent's, so this process must stay small.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(_write, path.with_suffix(".part"), shape, rows).result()
        path.with_suffix(".part").rename(path)
    return path


def _write(path: Path, shape: str, rows: int) -> None:
    import numpy as np
    import polars as pl

    random = np.random.default_rng(rows)
    notes = np.array(['Called twice, said "no"', "Seen on ward 4,\nsent home", "No remarks", "Late, again"])
    with path.open("wb") as file:
        for start in range(0, rows, _BLOCK):
            size = min(_BLOCK, rows - start)
            truth = (random.random(size) < 0.3).astype(int)
            scores = 1 / (1 + np.exp(1.5 - 1.5 * truth - random.normal(size=size)))
            columns = {
                "label": truth,
                "score": scores.round(2).clip(0.01, 0.99) if shape == "ties" else scores,
            }
            if shape == "text labels":
                columns["label"] = np.where(truth, "positive", "negative")
            if shape == "wide":
                features = {f"feature_{n}": random.normal(size=size).round(3) for n in range(17)}
                columns = {"id": np.arange(start, start + size), **features, **columns}
            if shape == "quoted":
                columns = {"note": notes[random.integers(len(notes), size=size)], **columns}
            table = pl.DataFrame(columns)
            table.write_csv(
                file, include_header=not start, quote_style="always" if shape == "quoted" else None
            )


def baseline(shape: str, rows: int) -> tuple[float, float]:
    """The seconds that pandas + scikit-learn take once they are imported, and their AUC."""
    from tools.bench.baselines.pandas_sklearn import evaluate

    path, start = sample_file(shape, rows), perf_counter()
    auc = evaluate(path, "label", "score", SHAPES[shape])
    return perf_counter() - start, auc


def _run(*arguments: object) -> tuple[float, float, str]:
    """The seconds, the peak memory in GB and the output of one Python process."""
    start = perf_counter()
    with subprocess.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.PIPE, text=True
    ) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{arguments} failed.")
    return perf_counter() - start, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e9 / 1024), output


def _compare(shape: str, rows: int) -> list[list[str]]:
    path = sample_file(shape, rows)
    ours, memory, report = _run("-m", "fourfold", "evaluate", path, "--format", "json")
    theirs, their_memory, auc = _run(BASELINE, path, "label", "score", SHAPES[shape])
    if not isclose(json.loads(report)["models"]["score"]["metrics"]["roc_auc"]["value"], float(auc)):
        raise SystemExit(f"The two AUCs of {path.name} differ.")
    name = f"fourfold evaluate, {rows:,} rows, {shape}"
    speed = at_least(f"{name}: {ours:.2f} s against {theirs:.2f} s", theirs / ours, 3, "x")
    peak = at_most(f"{name}: peak memory, against {their_memory:.2f} GB", memory, 1, " GB")
    return [speed, peak] if rows == SIZES[-1] else [speed]


def main() -> None:
    # Warms the caches of bytecode and of the disk.
    _compare("plain", SIZES[0])
    print_table(*[row for rows in SIZES for shape in SHAPES for row in _compare(shape, rows)])


if __name__ == "__main__":
    main()
