"""main.py [SUITE...]: times wordburst beside its baselines, and prints Markdown tables.

The corpora come from ../shared, or $WORDBURST_SHARED. They are unpacked into .cache/bench.
"""

import os
import subprocess
import sys
from pathlib import Path

from answers import answers
from archives import archives, billion
from bursts import bursts
from commands import commands, library
from compressed import compressed
from diagnostics import diagnostics
from forms import forms
from frames import frames, spark
from jobs import jobs
from live import live
from manyfiles import manyfiles
from objects import objects
from posts import capped, month
from report import report
from rows import rows
from text import memory, scripts, text
from topics import topics
from untuned import untuned
from vocabulary import slices, tokens, vocabulary

ROOT = Path(__file__).resolve().parents[2]
SUITES = {
    suite.__name__: suite
    for suite in (
        *(text, scripts, memory, archives, forms, rows, billion, capped, month, compressed, objects, topics, untuned),
        *(commands, answers, library, diagnostics, report, jobs, manyfiles, live, bursts, frames, spark),
        *(vocabulary, tokens, slices),
    )
}


def prepare() -> None:
    work = ROOT / ".cache" / "bench"
    tools = work / "bin"
    os.environ["PATH"] = os.pathsep.join([str(ROOT / "bin"), str(tools), str(Path(sys.executable).parent), os.environ["PATH"]])
    os.environ["PEER"] = str(ROOT / "scripts" / "peer.py")
    if not (work / "big.txt").exists():
        unpack = Path(os.environ.get("WORDBURST_SHARED", ROOT.parent / "shared"), "data", "unpack")
        if not unpack.exists():
            sys.exit(f"the benchmark needs the corpora, and {unpack} is not there")
        subprocess.run([sys.executable, unpack, work], check=True)
    subprocess.run(["go", "build", "-o", f"{tools}/", "./scripts/..."], cwd=ROOT, check=True)
    os.chdir(work)


if __name__ == "__main__":
    names = sys.argv[1:] or list(SUITES)
    if not set(names) <= set(SUITES):
        sys.exit(f"{__doc__}\nSuites: {' '.join(SUITES)}")
    prepare()
    for name in names:
        SUITES[name]()
