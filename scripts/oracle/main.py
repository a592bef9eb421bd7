"""Writes a small made-up archive, and the tables that numpy and scipy find for it, into the command's test data.

Run it with a Python that has both: python scripts/oracle/main.py
"""

import csv
import gzip
import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from archive import CLASSES, NAMES, Text, make_posts
from corpus import bands, differences, figures, octiles, variance
from word import Row, renewal

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "pipeline/study/testdata/oracle"


def write(name: str, rows: Iterable[Row], folder: Path = FOLDER) -> None:
    def cell(value: object) -> str:
        return value if isinstance(value, str) else f"{value:.8g}" if np.isfinite(value) else ""

    rows = list(rows)
    with open(folder / f"{name}.tsv", "w", newline="") as file:
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows([rows[0], *(map(cell, row.values()) for row in rows)])


def main() -> None:
    posts = list(make_posts())
    (FOLDER / "posts.jsonl.gz").write_bytes(gzip.compress("".join(json.dumps(post) + "\n" for post in posts).encode(), mtime=0))
    text = Text(posts)
    words = {name: text.word(name) for name in sorted(NAMES, key=lambda name: (-np.sum(text.words == name), name))}
    write("words", ({"word": name, **word.columns(), **text.spread(name)} for name, word in words.items()))
    write("intra-thread", ({"word": name, **text.word(name, intra_thread=True).columns(), **text.spread(name)} for name in words))
    for curve in "distribution", "correlation", "cutoff", "growth", "windows":
        write(curve, getattr(words[NAMES[0]], curve)())
    write("figures", [figures(text, list(words.values()))])
    write("residuals", bands(list(words.values())))
    write("lexicon", ({"word": name, "class": CLASSES[name]} for name in NAMES))
    write("classes", ({"class": k, **octiles("beta", [words[name].beta for name in NAMES if CLASSES[name] == k])} for k in range(1, 5)))
    write("variance", [variance(words)])
    write("differences", differences(posts))
    write("renewal", renewal(), ROOT / "pipeline/spread/testdata")


if __name__ == "__main__":
    np.seterr(all="ignore")
    main()
