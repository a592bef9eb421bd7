"""Times shell commands, and prints each beside its baseline."""

import functools
import math
import subprocess
import sys
import time
from dataclasses import dataclass

REPEATS = 5
ENOUGH_SECONDS = 6


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    peak_mib: float


def once(command: str) -> Run:
    start = time.perf_counter()
    # GNU time, because a child of Python would count Python's memory as its own.
    timed = ["time", "-f", "%U %S %M", "bash", "-o", "pipefail", "-c", command]
    done = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    if done.returncode:
        sys.exit(f"{command}\n{done.stderr.decode()}")
    user, system, kib = map(float, done.stderr.split()[-3:])
    return Run(time.perf_counter() - start, user + system, kib / 1024)


@functools.cache
def best(command: str, before: str = "") -> Run:
    """The fastest of five runs, or of as many as take six seconds. `before` is not timed.

    The result is remembered, so that suites share their baselines.
    """
    runs: list[Run] = []
    while len(runs) < REPEATS and sum(run.seconds for run in runs) < ENOUGH_SECONDS:
        if before:
            once(before)
        runs.append(once(command))
    return min(runs, key=lambda run: run.seconds)


def reading(path: str, reader: str = "cat") -> str:
    """The command that only gets at the content of a file, or of a folder's files."""
    return f"find {path} -type f -exec {reader} {{}} +"


def heading(title: str) -> None:
    print(f"\n### {title}\n\n| run | seconds | peak MiB | ratio | goal |\n| --- | ---: | ---: | --- | --- |", flush=True)


def goal(value: float, least: float | None = None, most: float | None = None) -> str:
    if most is not None:
        return f"≤ {most:g}" + ("" if value <= most else " **missed**")
    if least is not None:
        return f"≥ {least:g}" + ("" if value >= least else " **missed**")
    return ""


def row(name: str, run: Run, ratio: float | None = None, of: str = "", least: float | None = None, most: float | None = None) -> None:
    peak = "" if math.isnan(run.peak_mib) else f"{run.peak_mib:.0f}"
    compared, verdict = ("", "") if ratio is None else (f"{ratio:.2f} × {of}", goal(ratio, least, most))
    print(f"| {name} | {run.seconds:.3f} | {peak} | {compared} | {verdict} |", flush=True)


def versus(name: str, command: str, baseline: Run, of: str, most: float | None = None, before: str = "") -> None:
    """Prints a command's time as a multiple of a baseline's."""
    run = best(command, before)
    row(name, run, run.seconds / baseline.seconds, of, most=most)


def against_reading(name: str, path: str, flags: str = "") -> None:
    versus(name, f"wordburst analyze {path} {flags}", best(reading(path)), "reading alone")


def against_limit(name: str, stored: str, plain: str, alone: str, most: float | None = 1.2) -> None:
    """Prints the time to analyse an input beside what two cores allow. `alone` only gets at its content."""
    d, p = best(alone).seconds, best(f"wordburst analyze {plain}").seconds
    run = best(f"wordburst analyze {stored}")
    row(name, run, run.seconds / max(d, p + d / 2), f"the limit (D = {d:.2f} s)", most=most)
