"""The command line, which scripts/bench describes."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from .baking import print_baking
from .jobs import print_jobs
from .measure import CACHE, Failure, Options
from .report import print_machine
from .rewrap import print_rewrap, print_rewrap_json
from .scaling import print_scaling


def print_tables(table: str | None, options: Options) -> None:
    print_machine()
    with TemporaryDirectory(dir=CACHE) as scratch:
        if table in (None, "rewrap"):
            print_rewrap(options)
        if table in (None, "jobs"):
            print_jobs(options, Path(scratch))
        if table in (None, "baking"):
            print_baking(options, Path(scratch))
        if table == "scaling":
            print_scaling(options, Path(scratch))


def main() -> None:
    parser = ArgumentParser(prog="scripts/bench", add_help=False)
    parser.add_argument("table", nargs="?", choices=["rewrap", "jobs", "baking", "scaling"])
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--triangles", type=int, default=2_000_000)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", default="")
    arguments = parser.parse_args()
    if arguments.json and arguments.table != "rewrap":
        parser.error("--json goes with rewrap")
    if min(arguments.triangles, arguments.runs) < 1:
        parser.error("--triangles and --runs must be at least 1")
    options = Options(arguments.triangles, arguments.runs, arguments.only)
    CACHE.mkdir(parents=True, exist_ok=True)
    try:
        if arguments.json:
            print_rewrap_json(options)
        else:
            print_tables(arguments.table, options)
    except Failure as failure:
        sys.exit(f"scripts/bench: {failure}")


if __name__ == "__main__":
    main()
