"""The measures of a whole corpus, straight from their definitions in docs/measures.md and docs/analyses.md."""

from collections.abc import Iterator

import numpy as np
from archive import CLASSES, NAMES, Text
from scipy import stats
from word import EDGES, Array, Row, Word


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
