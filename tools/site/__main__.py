import argparse
from pathlib import Path

from tools.site import build

parser = argparse.ArgumentParser(prog="python -m tools.site", description="Build the static site.")
parser.add_argument("folder", type=Path, help="an empty folder, or an earlier build, which is replaced")
build(parser.parse_args().folder)
