"""A small made-up archive, and the text that it collates to."""

from collections.abc import Iterator

import numpy as np
from scipy import stats
from word import Row, Word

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

    def dissemination(self, name: str, key: str) -> float:
        uses, sizes = self.words == name, np.bincount(self.labels[key])
        return float(len(np.unique(self.labels[key][uses])) / (1 - np.exp(-uses.mean() * sizes)).sum())

    def spread(self, name: str) -> Row:
        uses = {key: np.bincount(labels, self.words == name) for key, labels in self.labels.items()}
        t, s = uses["thread"] / uses["thread"].sum(), np.bincount(self.labels["thread"]) / len(self.words)
        dp = abs(t - s).sum() / 2
        return {
            "dp": dp, "dp_norm": dp / (1 - s.min()), "juilland_d": 1 - stats.variation(t / s) / np.sqrt(len(s) - 1),
            "posts": np.count_nonzero(uses["id"]), "threads": np.count_nonzero(t), "authors": np.count_nonzero(uses["author"]),
            "top_author_share": uses["author"].max() / uses["author"].sum(),
            "d_threads": self.dissemination(name, "thread"), "d_authors": self.dissemination(name, "author"),
        }
