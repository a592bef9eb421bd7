"""The other commands and outputs, and the library, each beside analyze."""

import math
import os
import subprocess

from inputs import BOOK
from measure import Run, best, heading, row, versus

SMALL_ARCHIVE = "r-devel/2009-June.txt"
GOALS = {"compare big.txt --by halves": 2}


def commands() -> None:
    for corpus in BOOK, "big.txt", SMALL_ARCHIVE, "comp.lang.cobol":
        heading(f"Commands and outputs on {corpus}")
        plain = best(f"wordburst analyze {corpus} --min-count 100")
        row("analyze", plain)
        for command in [
            *(f"analyze {corpus} -o out.{ending}" for ending in ("csv", "jsonl", "parquet", "wbs")),
            f"analyze {corpus} --collation random-words",
            f"words {corpus}",
            f"classes {corpus}",
            f"compare {corpus} --by halves",
            f"plot line {corpus} --word the -o out.png",
            f"report {corpus} -o out.html",
            *([] if corpus in (BOOK, "big.txt") else [f"bursts {corpus}", f"analyze {corpus} --by year"]),
        ]:
            versus(f"`{command.replace(f' {corpus}', '')}`", f"wordburst {command}", plain, "analyze", most=GOALS.get(command))


def library() -> None:
    heading("The library's API")
    for corpus in BOOK, "big.txt":
        test = ["go", "test", "-run", "^$", "-bench", "Library", "-count", "3", "wordburst/pipeline"]
        printed = subprocess.check_output(test, env={**os.environ, "WORDBURST_BENCH_TEXT": os.path.abspath(corpus)}, text=True)
        seconds = min(float(line.split()[2]) for line in printed.splitlines() if "ns/op" in line) / 1e9
        row(corpus, Run(seconds, math.nan, math.nan), seconds / best(f"wordburst analyze {corpus}").seconds, "the command")
