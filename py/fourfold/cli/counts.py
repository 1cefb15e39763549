"""Every metric of a binary confusion matrix, with its interval."""

import argparse

from fourfold.api.counts import from_counts
from fourfold.cli.options import add_report_options, report_options
from fourfold.counts import CELL_NAMES, CELLS


def configure(parser: argparse.ArgumentParser) -> None:
    for cell in CELLS:
        parser.add_argument(f"--{cell}", required=cell != "tn", metavar="N", help=CELL_NAMES[cell].lower())
    parser.add_argument("--prevalence", metavar="P", help="where the test will be used, as 0.02 or 2%%")
    add_report_options(parser)


def run(arguments: argparse.Namespace) -> None:
    counts = {cell: getattr(arguments, cell) for cell in CELLS}
    report = from_counts(**counts, prevalence=arguments.prevalence, **report_options(arguments))
    print(report.export(arguments.format))
