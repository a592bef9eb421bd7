"""fate.py ARCHIVE: does dissemination or frequency better predict a word's change two years on?

It prints the figures of docs/paper.md, and needs numpy, and wordburst on the path.
"""

import csv
import subprocess
import sys
from collections import defaultdict

import numpy as np

LEAST_USES = 10
LEAST_WORDS = 100_000  # in both years
PREDICTORS = "log frequency", "d_authors", "d_threads"


def read_years(archive: str) -> dict[int, dict[str, dict[str, str]]]:
    command = ["wordburst", "analyze", archive, "--by=year", "--min-count=1", "--columns=count,mean_tau,d_authors,d_threads"]
    years: dict[int, dict[str, dict[str, str]]] = defaultdict(dict)
    for row in csv.DictReader(subprocess.check_output(command, text=True).splitlines(), delimiter="\t"):
        if row["slice"].isdigit():
            years[int(row["slice"])][row["word"]] = row
    return years


def main(archive: str) -> None:
    years = read_years(archive)
    lengths = {year: sum(int(row["count"]) for row in words.values()) for year, words in years.items()}
    shares, pooled = [], []
    for year, words in years.items():
        if min(lengths[year], lengths.get(year + 2, 0)) < LEAST_WORDS:
            continue
        rows = []
        for word, row in words.items():
            if int(row["count"]) >= LEAST_USES:
                rate, later = 1 / float(row["mean_tau"]), int(years[year + 2].get(word, {"count": "0"})["count"])
                change = np.log10((later + 0.5) / lengths[year + 2] / rate)
                rows.append([change, np.log10(rate), float(row["d_authors"]), float(row["d_threads"])])
        shares.append(np.asarray(np.corrcoef(np.array(rows).T))[0, 1:] ** 2)
        pooled += rows
    by_year = np.array(shares)
    print(f"{len(shares)} pairs of years; d_authors beats frequency in {np.sum(by_year[:, 1] > by_year[:, 0])}")
    for name, share in zip(PREDICTORS, np.median(shares, axis=0), strict=True):
        print(f"median R² of {name}: {share:.3f}")
    changes, _, d_authors, _ = np.array(pooled).T
    for name, chosen in ("under 0.4", d_authors < 0.4), ("from 0.7 to 1", (d_authors >= 0.7) & (d_authors <= 1)):
        print(f"of words with d_authors {name}, {np.mean(changes[chosen] <= -1):.0%} fell tenfold")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
