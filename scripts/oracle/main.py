"""Writes a small made-up archive, and the tables that numpy and scipy find for it, into the command's test data."""

import csv
import gzip
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from measures import EDGES, Array, Row, Word
from scipy import stats

FOLDER = Path(__file__).resolve().parents[2] / "cmd/wordburst/testdata/oracle"
NAMES = [consonant + vowel for consonant in "bdkm" for vowel in "aeiou"]
CLASSES = {name: 1 + i // 5 for i, name in enumerate(NAMES)}
FILLER = "xx"


def make_posts() -> Iterator[Row]:
    """Each thread has its own rate for each word, which varies less in the higher classes."""
    random, number = np.random.default_rng(1), 0
    shapes, means = np.array([CLASSES[name] ** 2 / 4 for name in NAMES]), random.uniform(0.006, 0.014, len(NAMES))
    for thread in range(60):
        rates = random.gamma(shapes, means / shapes)
        for _ in range(random.integers(2, 9)):
            words = random.choice([*NAMES, FILLER], int(random.lognormal(5.2, 0.7)), p=[*rates, 1 - rates.sum()])
            number += 1
            yield {"id": f"p{number}", "thread": f"t{thread}", "time": 1_000_000_000 + number * 200_000,
                   "author": f"a{random.integers(12)}", "text": " ".join(words)}


class Text:
    def __init__(self, posts: list[Row]) -> None:
        self.lengths = np.array([len(post["text"].split()) for post in posts])
        self.words = np.array([word for post in posts for word in post["text"].split()])
        self.labels = {key: np.repeat([int(post[key][1:]) for post in posts], self.lengths) for key in ("id", "thread", "author")}

    def word(self, name: str, intra_thread: bool = False) -> Word:
        uses = self.words == name
        return Word(np.flatnonzero(uses) + 1, len(self.words), self.labels["thread"][uses] if intra_thread else None)

    def spread(self, name: str) -> Row:
        uses = {key: np.bincount(labels, self.words == name) for key, labels in self.labels.items()}
        t, s = uses["thread"] / uses["thread"].sum(), np.bincount(self.labels["thread"]) / len(self.words)
        dp = abs(t - s).sum() / 2
        return {
            "dp": dp, "dp_norm": dp / (1 - s.min()), "juilland_d": 1 - stats.variation(t / s) / np.sqrt(len(s) - 1),
            "posts": np.count_nonzero(uses["id"]), "threads": np.count_nonzero(t), "authors": np.count_nonzero(uses["author"]),
            "top_author_share": uses["author"].max() / uses["author"].sum(),
        }


def octiles(prefix: str, values: Array) -> Row:
    return {f"{prefix}_{'median' if k == 4 else f'o{k}'}": np.quantile(values, k / 8) for k in range(1, 8)}


def figures(text: Text, words: list[Word]) -> Row:
    r2 = {model: np.array([word.r2(model) for word in words]) for model in ("weibull", "exp", "poisson")}
    columns = {key: np.array([word.columns()[key] for word in words]) for key in ("beta", "chi2", "chi2_poisson", "memory")}
    row = {"words": len(text.words), **octiles("beta", columns["beta"]), **octiles("r2", r2["weibull"])}
    row |= {f"r2_{model}_median": np.median(r2[model]) for model in ("exp", "poisson")}
    row |= {f"wins_{model}": np.sum(values == np.max(list(r2.values()), axis=0)) for model, values in r2.items()}
    row |= {f"{key}_median": np.median(values) for key, values in columns.items()}
    row["chi2_wins_weibull"] = np.sum(columns["chi2"] < columns["chi2_poisson"])
    for unit, lengths in ("post", text.lengths), ("thread", np.bincount(text.labels["thread"])):
        sigma, _, scale = stats.lognorm.fit(lengths, floc=0)
        distance = stats.kstest(lengths, stats.lognorm(sigma, scale=scale).cdf).statistic
        row |= {f"{unit}_mu": np.log(scale), f"{unit}_sigma": sigma, f"{unit}_ks": distance}
    return row


def bands(words: list[Word]) -> Iterator[Row]:
    for model in "weibull", "exp", "poisson", "za":
        for ratio in np.logspace(-4, 3, 57):
            taus = [(word, np.floor(ratio * word.mean + 0.5)) for word in words]
            values = np.array([w.residuals()[model][np.searchsorted(EDGES, tau)] for w, tau in taus if 1 <= tau <= w.edges[-1]])
            if len(values := values[np.isfinite(values)]):
                yield {"model": model, "tau_over_mean": ratio, "words": len(values), **octiles("residual", values)}


def unexplained(y: Array, *xs: Array) -> Array:
    design = np.column_stack([np.ones(len(y)), *xs])
    return y - design @ np.linalg.lstsq(design, y)[0]


def variance(words: dict[str, Word]) -> Row:
    beta, classes, log_tau = np.array([(word.beta, CLASSES[name], np.log(word.mean)) for name, word in words.items()]).T
    row = {"variance_both": 1 - unexplained(beta, classes, log_tau).var() / beta.var()}
    for name, own, other in ("class", classes, log_tau), ("frequency", log_tau, classes):
        alone = stats.pearsonr(beta, own).statistic ** 2
        partial = stats.pearsonr(unexplained(beta, other), unexplained(own, other)).statistic ** 2
        row |= {f"variance_{name}": (alone + partial) / 2, f"variance_{name}_alone": alone}
    return row


def differences(posts: list[Row]) -> list[Row]:
    halves = [Text([post for post in posts if int(post["thread"][1:]) % 2 == half]) for half in (0, 1)]
    rows = []
    for name in NAMES:
        a, b = (half.word(name) for half in halves)
        change, error = b.beta - a.beta, np.hypot(a.error(), b.error())
        rows.append({"word": name, "beta_a": a.beta, "beta_b": b.beta, "difference": change, "difference_lo": change - 1.96 * error,
                     "difference_hi": change + 1.96 * error, "p": 2 * stats.norm.sf(abs(change) / error)})
    for row, q in zip(rows, stats.false_discovery_control([row["p"] for row in rows])):
        row["q"] = q
    return sorted(rows, key=lambda row: row["p"])


def renewal() -> Iterator[Row]:
    """Counts in the windows of one long run of β = 0.5, at three events to a window."""
    times = np.cumsum(np.random.default_rng(2).weibull(0.5, 20_000_000)) / 6
    counts = np.bincount(np.bincount(times.astype(int)))
    return ({"uses": uses, "share": counts[uses] / counts.sum()} for uses in range(12))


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
    write("renewal", renewal(), FOLDER.parents[3] / "pipeline/spread/testdata")


if __name__ == "__main__":
    np.seterr(all="ignore")
    main()
