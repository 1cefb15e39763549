"""The `fourfold` command. Each command is a module with `configure(parser)` and `run(arguments)`."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from fourfold.errors import InputError

COMMANDS = {
    "counts": "every metric from TP, FP, FN and TN",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="fourfold", description="Evaluate a classifier or a diagnostic test."
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary)
        # Only the chosen command is imported, so that `counts` never waits for NumPy.
        if words[:1] == [name]:
            module = import_module(f"fourfold.cli.{name}")
            command.description = module.__doc__
            module.configure(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    try:
        arguments.run(arguments)
    except InputError as error:
        place = f"--{error.where.replace('_', '-')}: " if error.where else ""
        print(f"fourfold: {place}{error.message}", file=sys.stderr)
        return 2
    return 0
