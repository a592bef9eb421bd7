"""The Python package beside the command, and on Spark beside Spark SQL. packaged.py does the timing, where the package is installed."""

import json
import math
import subprocess
from pathlib import Path

from inputs import BOOK
from measure import Run, best, heading, row
from rows import FLAGS, as_csv, as_parquet

HERE = Path(__file__).resolve().parent
PYTHON = HERE.parents[1] / ".cache" / "python" / "bin" / "python"


def timed(*arguments: str) -> dict[str, Run]:
    printed = subprocess.run([PYTHON, HERE / "packaged.py", *arguments], stdout=subprocess.PIPE, check=True).stdout
    return {name: Run(seconds, cpu_seconds, math.nan) for name, (seconds, cpu_seconds) in json.loads(printed).items()}


def posts() -> str:
    return as_parquet("rows.parquet", as_csv("rows.csv"))


def frames() -> None:
    heading("From Python: a frame of 112 million words, and a novel")
    command = best(f"wordburst analyze {posts()} {FLAGS}")
    row("the command, on Parquet", command)
    for name, run in timed("frames", posts()).items():
        row(name, run, run.seconds / command.seconds, "the command", most=1.5)
    command = best(f"wordburst analyze {BOOK}")
    row("the command, on War and Peace", command)
    for name, run in timed("novel", BOOK).items():
        row(name, run, run.seconds / (command.seconds + 0.05), "the command and 50 ms", most=1)


def spark() -> None:
    heading("On Spark with two cores: 112 million words of posts")
    runs = timed("spark", posts())
    for name, run in runs.items():
        label = f"{name} ({run.cpu_seconds:.0f} s of CPU)"
        if name == "Spark SQL":
            row(label, run)
        else:
            row(label, run, runs["Spark SQL"].seconds / run.seconds, "as fast as Spark SQL", least=5)
