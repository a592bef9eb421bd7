"""Running text: the headline figures."""

from inputs import BOOK, junk, repeated, size
from measure import best, heading, once, row, versus


def text() -> None:
    heading("Text")
    for name, path, least in [("big.txt", "big.txt", 35), ("War and Peace", BOOK, 5)]:
        peers = [best(f"python $PEER {peer} {path}") for peer in ("polars", "duckdb")]
        row(f"Polars, {name}", peers[0])
        row(f"DuckDB, {name}", peers[1])
        row(f"`wc -w`, {name}", best(f"wc -w {path}"))
        ours = best(f"wordburst analyze {path}")
        row(f"**analyze, {name}**", ours, min(peer.seconds for peer in peers) / ours.seconds, "as fast as the faster peer", least=least)
    plain = best("wordburst analyze big.txt")
    versus("the pure-Go twin", "GODEBUG=cpu.avx2=off wordburst analyze big.txt", plain, "big.txt's time")
    versus("with AVX2 only", "GODEBUG=cpu.avx512bw=off wordburst analyze big.txt", plain, "big.txt's time")
    versus("through a pipe", "cat big.txt | wordburst analyze -", plain, "big.txt's time")
    versus("`words`", "wordburst words big.txt", plain, "big.txt's time")


def scripts() -> None:
    heading("Other scripts, repeated to 100 MB")
    rates = []
    for name, book in [("English", "war-and-peace.txt"), ("Russian", "ru-moskovia.txt"), ("Chinese", "zh-hong-lou-meng.txt")]:
        path = repeated(book)
        run = best(f"wordburst analyze {path}")
        rates.append(size(path) / run.seconds)
        row(name, run, rates[-1] / rates[0], "the English rate in bytes", least=0.334)


def memory() -> None:
    heading("Memory for ten times the text, through a pipe")
    for name, short, long in [
        ("War and Peace", BOOK, " ".join([BOOK] * 10)),
        ("big.txt", "big.txt", "big.txt " * 10),
        ("junk, 30 MB", junk(30), junk(300)),
    ]:
        one, ten = (once(f"cat {paths} | wordburst analyze -") for paths in (short, long))
        row(f"{name}, ×10", ten, ten.peak_mib / one.peak_mib, f"{one.peak_mib:.0f} MiB", most=1.2)
