"""Inputs of unusual shape, script or encoding."""

import itertools
import random
import string
from collections.abc import Iterable

from inputs import BOOK, from_command, from_parts, repeated
from measure import against_reading, heading


def distinct_words() -> Iterable[bytes]:
    draw = random.Random(1).choices
    return (("".join(draw(string.ascii_lowercase, k=10)) + "\n").encode() for _ in range(10_000_000))


def posts(count: int, reply: bool) -> Iterable[bytes]:
    with open(BOOK, "rb") as book:
        lines = [line for line in book if len(line) > 40]
    for i, line in zip(range(count), itertools.cycle(lines)):
        parent = i - 1 if reply else i - i % 2
        yield b"From a Thu Jan  1 10:00:00 2009\nMessage-ID: <%d@x>\nIn-Reply-To: <%d@x>\n\n%s\n" % (i, parent, line)


def transliterated(first: int) -> bytes:
    with open(BOOK, encoding="utf-8") as book:
        return book.read().lower().translate({ord("a") + i: first + i for i in range(26)}).encode()


def untuned() -> None:
    heading("Inputs that nothing was tuned to")
    against_reading("ten million distinct words", from_parts("distinct.txt", distinct_words))
    against_reading("one thread of 300,000 posts", from_parts("thread.mbox", lambda: posts(300_000, reply=True)))
    against_reading("a million one-line posts", from_parts("million.mbox", lambda: posts(1_000_000, reply=False)))
    against_reading("one line of a gigabyte", from_command("line.txt", r"cat big.txt big.txt | tr '\r\n' '  ' | head -c 1000000000"), "--lossy")
    against_reading("one word of a gigabyte", from_command("word.txt", r"head -c 1000000000 /dev/zero | tr '\0' x; echo ' end'"))
    against_reading("German in Latin-1, 100 MB", repeated("de-effi-briest.latin1.txt"), "--encoding latin1")
    english = repeated("war-and-peace.txt")
    against_reading("English in UTF-16, 200 MB", from_command("utf-16.txt", f"iconv -f utf-8 -t utf-16 {english}"))
    against_reading("Hindi letters, 240 MB", from_parts("devanagari.txt", lambda: [transliterated(0x915)] * 30))
    against_reading("Japanese kana with no spaces, 240 MB", from_parts("kana.txt", lambda: [transliterated(0x3042).replace(b" ", "、".encode())] * 25))
