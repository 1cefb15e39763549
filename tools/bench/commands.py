"""A whole run of `fourfold counts`, against only importing scikit-learn's metrics."""

import subprocess
import sys
from statistics import median
from time import perf_counter

from tools.bench.table import at_most, print_table

ROUNDS = 9
COUNTS = ["-m", "fourfold", "counts", "--tp", "80", "--fp", "20", "--fn", "10", "--tn", "890"]
COMMANDS = {
    "scikit-learn": ["-c", "import sklearn.metrics"],
    "fourfold counts": COUNTS,
    "fourfold counts, exact intervals as HTML": [*COUNTS, "--interval", "exact", "--format", "html"],
}


def seconds(arguments: list[str]) -> float:
    start = perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - start


def main() -> None:
    # The first round only warms the caches.
    rounds = [{name: seconds(command) for name, command in COMMANDS.items()} for _ in range(1 + ROUNDS)][1:]
    times = {name: median(each[name] for each in rounds) for name in COMMANDS}
    theirs = times.pop("scikit-learn")
    against = f"ms against {theirs * 1000:.0f} ms to import sklearn.metrics"
    print_table(
        *[
            at_most(f"{name}: {ours * 1000:.0f} {against}", ours / theirs, 0.2, "x")
            for name, ours in times.items()
        ]
    )


if __name__ == "__main__":
    main()
