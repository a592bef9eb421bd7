"""packaged.py frames|novel|spark FILE: times the installed Python package, and prints seconds and CPU seconds as JSON."""

import contextlib
import json
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import polars as pl
import pyarrow.parquet as pq
import wordburst
import wordburst.spark
from pyspark.sql import DataFrame, SparkSession
from wordburst.inputs import Data

type Times = dict[str, tuple[float, float]]

# The same job as a Spark user would write it. It takes the short cuts of peer.py, cleans nothing and gives only β.
SQL = r"""
WITH split AS (
    SELECT thread, CAST(time AS TIMESTAMP) AS time, id, regexp_extract_all(lower(text), '\\p{{L}}+(?:[\'’-]\\p{{L}}+)*', 0) AS words FROM {posts}
), threads AS (
    SELECT thread, sum(length) OVER (ORDER BY start, thread) - length AS before
    FROM (SELECT thread, min(time) AS start, sum(size(words)) AS length FROM split GROUP BY thread)
), placed AS (
    SELECT words, before + sum(size(words)) OVER (PARTITION BY thread ORDER BY time, id) - size(words) AS first FROM split JOIN threads USING (thread)
), uses AS (
    SELECT word, first + i AS position FROM placed LATERAL VIEW posexplode(words) AS i, word
), gaps AS (
    SELECT word, position - lag(position) OVER (PARTITION BY word ORDER BY position) AS tau FROM uses
), bins AS (
    SELECT word, ceil(log2(tau) * 8) AS bin, count(*) AS k FROM gaps WHERE tau > 0 GROUP BY ALL
), curve AS (
    SELECT word, bin, sum(k) OVER (PARTITION BY word) AS n, n - sum(k) OVER (PARTITION BY word ORDER BY bin) AS above FROM bins
)
SELECT word, any_value(n) + 1 AS count, regr_slope(ln(-ln(above / n)), bin * ln(2) / 8) AS beta FROM curve
WHERE n >= 99 AND bin > 45 AND above > least(20, n DIV 500) GROUP BY word ORDER BY count DESC
"""


def cpu_seconds(pid: int) -> float:
    """Of a process and all below it, living or not."""
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    seconds = sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        with contextlib.suppress(OSError):  # it has just ended
            seconds += sum(cpu_seconds(int(child)) for child in children.read_text().split())
    return seconds


def best(call: Callable[[], object], repeats: int) -> tuple[float, float]:
    runs = []
    for _ in range(repeats):
        cpu, start = cpu_seconds(os.getpid()), time.perf_counter()
        call()
        runs.append((time.perf_counter() - start, cpu_seconds(os.getpid()) - cpu))
    return min(runs)


def frames(path: str) -> Times:
    readers: dict[str, Callable[[str], Data]] = {
        "an Arrow table": pq.read_table,
        "a pandas frame": lambda path: pq.read_table(path).to_pandas(),
        "a Polars frame": pl.read_parquet,
    }
    return {name: best(partial(wordburst.analyze, read(path), repeats="keep"), 3) for name, read in readers.items()}


def novel(path: str) -> Times:
    lines = Path(path).read_text(encoding="utf-8").split("\n\n")
    return {"its path": best(lambda: wordburst.analyze(Path(path)), 10), "its paragraphs": best(lambda: wordburst.analyze(lines), 10)}


def spark(path: str) -> Times:
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    builder = SparkSession.builder.master("local[2]").config("spark.driver.memory", "6g")
    with builder.config("spark.ui.enabled", False).config("spark.ui.showConsoleProgress", False).getOrCreate() as session:
        jobs: dict[str, Callable[[DataFrame], object]] = {
            "Spark SQL": lambda posts: session.sql(SQL, posts=posts).toArrow(),
            "wordburst.spark": lambda posts: wordburst.spark.analyze(posts, repeats="keep"),
        }
        posts = session.read.parquet(path)
        for job in jobs.values():  # warms the JVM, and starts Python's workers
            job(posts.limit(20_000))
        return {name: best(partial(job, posts), 1) for name, job in jobs.items()}


if __name__ == "__main__":
    print(json.dumps({"frames": frames, "novel": novel, "spark": spark}[sys.argv[1]](sys.argv[2])))
