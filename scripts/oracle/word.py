"""The measures of one word, straight from their definitions in docs/measures.md."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import integrate, special, stats

Array = NDArray[np.float64]
Row = dict[str, object]

EDGES = np.unique(np.floor(2 ** (np.arange(8 * 24) / 8)))


def survival(gaps: Array, taus: Array) -> Array:
    return (gaps[None, :] > taus[:, None]).mean(axis=1)


def fit_points(gaps: Array, cutoff: int = 50) -> Array:
    above = (gaps[None, :] > EDGES[:, None]).sum(axis=1)
    points = EDGES[(EDGES > cutoff) & (above > min(20, len(gaps) // 500)) & (above < len(gaps))]
    return points if len(points) >= 5 and np.ptp(survival(gaps, points)) > 0 else points[:0]


def beta_of(gaps: Array, cutoff: int = 50) -> float:
    points = fit_points(gaps, cutoff)
    return np.polyfit(np.log(points), np.log(-np.log(survival(gaps, points))), 1)[0] if len(points) else np.nan


class Word:
    """A word that has a fit. With the thread of each use, only the gaps inside a thread count."""

    def __init__(self, positions: Array, length: int, threads: Array | None = None) -> None:
        self.positions, self.length = positions, length
        self.counted = np.full(len(positions) - 1, True) if threads is None else np.diff(threads) == 0
        self.gaps = np.diff(positions)[self.counted]
        self.mean = length / len(positions) if threads is None else self.gaps.mean()
        self.points = fit_points(self.gaps)
        self.f = survival(self.gaps, self.points)
        self.beta, log_a = np.polyfit(np.log(self.points), np.log(-np.log(self.f)), 1)
        slope, level = np.polyfit(self.points, np.log(self.f), 1)
        self.weibull = stats.weibull_min(self.beta, scale=np.exp(-log_a / self.beta))
        self.poisson = stats.expon(scale=self.mean)
        self.models = {"weibull": self.weibull.sf, "exp": lambda tau: np.exp(level + slope * tau), "poisson": self.poisson.sf}
        self.edges = EDGES[: np.searchsorted(EDGES, self.gaps.max()) + 1]
        self.bounds = np.append(0, self.edges)
        self.density = np.histogram(self.gaps, self.bounds + 0.5, density=True)[0]
        used = np.isin(self.edges, self.points) & (self.density > 0)
        x = np.log(self.edges[used])
        self.za_b, self.za_alpha = -np.polyfit(x, np.log(self.density[used] / self.density.max()) / x, 1)

    def r2(self, model: str) -> float:
        upper = EDGES[np.searchsorted(EDGES, self.gaps)]
        seen = survival(self.gaps, upper)
        return 1 - np.mean((seen - self.models[model](upper)) ** 2) / seen.var()

    def chi2(self, cuts: Array) -> float:
        above = np.interp(cuts, self.bounds, survival(self.gaps, self.bounds))
        return stats.chisquare(-np.diff(above) * len(self.gaps)).statistic

    def error(self) -> float:
        x, n = np.log(self.points) - np.log(self.points).mean(), len(self.gaps)
        g = x / (x @ x) / (self.f * np.log(self.f))
        independent = np.sqrt(g @ (np.minimum.outer(self.f, self.f) - np.outer(self.f, self.f)) @ g / n)
        bins = np.searchsorted(EDGES, self.gaps)
        rho = np.clip(stats.pearsonr(bins[:-1], bins[1:]).statistic, 0, 0.9)
        return independent * np.sqrt((1 + 3 * rho) / (1 - rho))

    def columns(self) -> Row:
        count, cv, cuts = len(self.positions), stats.variation(self.gaps), np.arange(12) / 11
        floored = np.maximum(-3, np.log10([survival(self.gaps, EDGES), self.poisson.sf(EDGES)]))
        successive = self.counted[:-1] & self.counted[1:]
        before, after = np.diff(self.positions)[:-1][successive], np.diff(self.positions)[1:][successive]
        cyclic = np.diff(self.positions, append=self.positions[0] + self.length)
        return {
            "beta": self.beta,
            "a_mean": (special.gamma(1 + 1 / self.beta) / self.mean) ** self.beta,
            "r2_exp": self.r2("exp"),
            "r2_poisson": self.r2("poisson"),
            "chi2": self.chi2(self.weibull.ppf(cuts)),
            "chi2_poisson": self.chi2(self.poisson.ppf(cuts)),
            "a_score": integrate.trapezoid(abs(floored[0] - floored[1]), np.log10(EDGES)),
            "za_alpha": self.za_alpha,
            "za_b": self.za_b,
            "cv": cv,
            "burstiness": (cv - 1) / (cv + 1),
            "cluster_score": (cv / np.sqrt(1 - count / self.length) - (2 * count - 1) / (2 * count + 2)) * np.sqrt(count) * (1 + 2.8 * count**-0.865),
            "memory": stats.pearsonr(before, after).statistic if self.counted.all() else np.nan,
            "beta_lo": self.beta - 1.96 * self.error(),
            "beta_hi": self.beta + 1.96 * self.error(),
            "beta_plus": beta_of(after[before > np.median(self.gaps)]),
            "beta_minus": beta_of(after[before <= np.median(self.gaps)]),
            "arf": np.minimum(cyclic * count / self.length, 1).sum(),
            "ald": cyclic @ np.log10(cyclic) / self.length,
            "awt": (1 + cyclic @ cyclic / self.length) / 2,
        }

    def residuals(self) -> dict[str, Array]:
        line = np.log10(-np.log10(survival(self.gaps, self.edges)))
        found = {name: line - np.log10(-np.log10(model(self.edges))) for name, model in self.models.items()}
        y = (self.density / self.density.max()) ** (1 / np.log(self.edges))
        found["za"] = np.log10(y) - np.log10(np.exp(-self.za_alpha) * self.edges**-self.za_b)
        found["za"][0] = np.nan
        return found

    def distribution(self) -> Iterator[Row]:
        residuals = self.residuals()
        for i, tau in enumerate(self.edges):
            at_risk = np.interp(np.arange(self.bounds[i], tau), self.bounds, survival(self.gaps, self.bounds)).mean()
            yield {
                "tau": tau,
                "gaps": np.sum((self.gaps > self.bounds[i]) & (self.gaps <= tau)),
                "density": self.density[i],
                "survival": np.mean(self.gaps > tau),
                "hazard": self.density[i] / at_risk,
                "fit_point": "yes" if tau in self.points else "no",
                "density_weibull": self.weibull.pdf(tau),
                "density_za": self.density.max() * tau ** (-self.za_alpha - self.za_b * np.log(tau)),
                "hazard_weibull": self.weibull.pdf(tau) / self.weibull.sf(tau),
                **{f"survival_{name}": model(tau) for name, model in self.models.items()},
                **{f"residual_{name}": values[i] for name, values in residuals.items()},
            }

    def correlation(self) -> Iterator[Row]:
        for lag in range(1, 101):
            yield {"lag": lag, "correlation": stats.pearsonr(self.gaps[:-lag], self.gaps[lag:]).statistic}

    def cutoff(self) -> Iterator[Row]:
        for cutoff in (0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000):
            yield {"cutoff": cutoff, "beta": beta_of(self.gaps, cutoff)}

    def growth(self) -> Iterator[Row]:
        for fraction in (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1):
            early = self.positions[self.positions <= fraction * self.length]
            yield {"fraction": fraction, "count": len(early), "beta": beta_of(np.diff(early))}

    def windows(self) -> Iterator[Row]:
        counts = np.histogram(self.positions, np.arange(0, self.length + 1, 1000) + 0.5)[0]
        mean, p = counts.mean(), counts.mean() / counts.var()
        for uses, windows in enumerate(np.bincount(counts)):
            yield {
                "uses": uses,
                "windows": windows,
                "share": windows / len(counts),
                "poisson": stats.poisson.pmf(uses, mean),
                "negative_binomial": stats.nbinom.pmf(uses, mean * p / (1 - p), p),
            }


def renewal() -> Iterator[Row]:
    """Counts in the windows of one long run of β = 0.5, at three events to a window."""
    times = np.cumsum(np.random.default_rng(2).weibull(0.5, 20_000_000)) / 6
    counts = np.bincount(np.bincount(times.astype(int)))
    return ({"uses": uses, "share": counts[uses] / counts.sum()} for uses in range(12))
