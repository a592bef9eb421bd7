"""Every command through every kind of input and output, each beside its limit."""

import itertools
import math
import os
import random
import string
import subprocess
from collections.abc import Iterable

from inputs import made, repeated, written
from measure import Run, against_limit, best, heading, row, versus
from text import BOOK

SMALL_ARCHIVE = "r-devel/2009-June.txt"


def reading(name: str, path: str, flags: str = "") -> None:
    versus(name, f"wordburst analyze {path} {flags}", best(f"find {path} -type f -exec cat {{}} +"), "reading alone")


def compressed() -> None:
    heading("Compressed input. The limit is max(D, P + D/2), for D the C tool decompressing alone and P the plain run")
    part = made("part.txt", "head -n 2000000 big.txt")
    for plain, tool in [("big.txt", "zstd"), ("big.txt", "gzip"), (part, "bzip2"), (part, "xz")]:
        packed = made(f"{plain}.{tool}", f"{tool} -c {'-T0' if tool == 'xz' else ''} {plain}")
        against_limit(f"{plain} in {tool}", packed, plain, f"{tool} -dc {packed}")
    against_limit("the same, for D from `xz -T1`", f"{part}.xz", part, f"xz -dc -T1 {part}.xz", most=None)
    versus("the same, piped from `xz -dc`", f"xz -dc {part}.xz | wordburst analyze -", best(f"wordburst analyze {part}.xz"), "reading the file")
    tar = made("cobol.tar.zst", "tar -c comp.lang.cobol | zstd")
    against_limit("comp.lang.cobol in tar and zstd", tar, "comp.lang.cobol", f"zstd -dc {tar}")
    archive = made("cobol.zip", "python -m zipfile -c packed.zip comp.lang.cobol && cat packed.zip && rm packed.zip")
    against_limit("comp.lang.cobol in zip", archive, "comp.lang.cobol", f"python -m zipfile -t {archive}")


def distinct_words() -> Iterable[bytes]:
    draw = random.Random(1).choices
    return (("".join(draw(string.ascii_lowercase, k=10)) + "\n").encode() for _ in range(10_000_000))


def posts(count: int, reply: bool) -> Iterable[bytes]:
    with open(BOOK, "rb") as book:
        lines = [line for line in book if len(line) > 40]
    for i, line in zip(range(count), itertools.cycle(lines)):
        parent = i - 1 if reply else i - i % 2
        yield b"From a Thu Jan  1 10:00:00 2009\nMessage-ID: <%d@x>\nIn-Reply-To: <%d@x>\n\n%s\n" % (i, parent, line)


def untuned() -> None:
    heading("Inputs that nothing was tuned to")
    reading("ten million distinct words", written("distinct.txt", distinct_words))
    reading("one thread of 300,000 posts", written("thread.mbox", lambda: posts(300_000, reply=True)))
    reading("a million one-line posts", written("million.mbox", lambda: posts(1_000_000, reply=False)))
    reading("one line of a gigabyte", made("line.txt", r"cat big.txt big.txt | tr '\r\n' '  ' | head -c 1000000000"), "--lossy")
    reading("one word of a gigabyte", made("word.txt", r"head -c 1000000000 /dev/zero | tr '\0' x; echo ' end'"))
    reading("German in Latin-1, 100 MB", repeated("de-effi-briest.latin1.txt"), "--encoding latin1")
    english = repeated("war-and-peace.txt")
    reading("English in UTF-16, 200 MB", made("utf-16.txt", f"iconv -f utf-8 -t utf-16 {english}"))
    reading("Hindi letters, 240 MB", written("devanagari.txt", lambda: [transliterated(0x915)] * 30))
    reading("Japanese kana with no spaces, 240 MB", written("kana.txt", lambda: [transliterated(0x3042).replace(b" ", "、".encode())] * 25))


def transliterated(first: int) -> bytes:
    with open(BOOK, encoding="utf-8") as book:
        return book.read().lower().translate({ord("a") + i: first + i for i in range(26)}).encode()


def commands() -> None:
    for corpus in BOOK, "big.txt", SMALL_ARCHIVE, "comp.lang.cobol":
        heading(f"Commands and outputs on {corpus}")
        plain = best(f"wordburst analyze {corpus} --min-count 100")
        row("analyze", plain)
        for command in [
            *(f"analyze {corpus} -o out.{ending}" for ending in ("csv", "jsonl", "parquet", "wbs")),
            f"analyze {corpus} --collation random-words",
            f"words {corpus}",
            f"keywords {corpus}",
            f"classes {corpus}",
            f"compare {corpus} --by halves",
            f"plot line {corpus} --word the -o out.png",
            f"report {corpus} -o out.html",
            *([] if corpus in (BOOK, "big.txt") else [f"bursts {corpus}", f"analyze {corpus} --by year"]),
        ]:
            versus(f"`{command.replace(f' {corpus}', '')}`", f"wordburst {command}", plain, "analyze")


def library() -> None:
    heading("The library's API")
    for corpus in BOOK, "big.txt":
        test = ["go", "test", "-run", "^$", "-bench", "Library", "-count", "3", "wordburst/pipeline"]
        printed = subprocess.check_output(test, env={**os.environ, "WORDBURST_BENCH_TEXT": os.path.abspath(corpus)}, text=True)
        seconds = min(float(line.split()[2]) for line in printed.splitlines() if "ns/op" in line) / 1e9
        row(corpus, Run(seconds, math.nan, math.nan), seconds / best(f"wordburst analyze {corpus}").seconds, "the command")
