"""The report's cost, and Parquet as DuckDB reads it."""

import subprocess

import duckdb
from inputs import size
from measure import REPEATS, best, goal, heading, once, row, versus

CORPUS = "comp.lang.cobol"


def report() -> None:
    heading(f"The report of {CORPUS}")
    plain = best(f"wordburst analyze {CORPUS}")
    row("analyze", plain)
    versus("report", f"wordburst report {CORPUS} -o report.html", plain, "that time", most=10)
    long = best("wordburst analyze big.txt")
    versus("report of big.txt", "wordburst report big.txt -o big.html", long, "its analysis", most=4)
    print("\n| figure | value | goal |\n| --- | ---: | --- |")
    figure("megabytes in the page", size("report.html") / 1e6, 15)
    figure("seconds from opening it to the answer to a search", min(search_seconds() for _ in range(REPEATS)), 1)
    figure("megabytes in the page of big.txt", size("big.html") / 1e6, 15)
    figure("seconds to the same for that page", min(search_seconds("big.html") for _ in range(REPEATS)), 1)
    figure("rows in which DuckDB finds Parquet and TSV to differ", differing_rows(), 0)


def figure(name: str, value: float, most: float) -> None:
    print(f"| {name} | {value:.3g} | {goal(value, most=most)} |", flush=True)


def search_seconds(page: str = "report.html") -> float:
    return float(subprocess.check_output(["searchtime", page, "java"]))


def differing_rows() -> int:
    once(f"wordburst analyze {CORPUS} --diagnostics -o words.tsv -o words.parquet")
    text, typed = duckdb.read_csv("words.tsv", sep="\t", sample_size=-1), duckdb.read_parquet("words.parquet")
    assert (text.columns, text.types) == (typed.columns, typed.types)
    return sum(a != b for a, b in zip(text.fetchall(), typed.fetchall(), strict=True))
