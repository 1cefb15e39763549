"""The options that every report takes."""

import argparse

from fourfold.settings import INTERVALS, VOCABULARIES
from fourfold.views.formats import FORMATS


def add_format(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format", type=str.lower, choices=FORMATS, default=FORMATS[0], help="of the report (default: table)"
    )


def add_level(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--level", default="0.95", metavar="L", help="confidence level of the intervals (default: 0.95)"
    )


def add_vocabulary(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--vocabulary",
        type=str.lower,
        choices=VOCABULARIES,
        default="ml",
        help="names of metrics (default: ml)",
    )


def add_report_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--beta", default="2", metavar="B", help="F-beta's weight on recall (default: 2)")
    add_level(parser)
    parser.add_argument(
        "--interval",
        type=str.lower,
        choices=INTERVALS,
        default="wilson",
        help="for proportions (default: wilson)",
    )
    add_vocabulary(parser)
    add_format(parser)


def report_options(arguments: argparse.Namespace) -> dict[str, str]:
    """Those options as keywords for the Python interface."""
    return {name: getattr(arguments, name) for name in ("beta", "level", "interval", "vocabulary")}
