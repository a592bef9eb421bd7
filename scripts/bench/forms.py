"""The same posts in each form that mail and news are stored in."""

import mailbox
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from inputs import from_command, from_files, from_parts
from measure import against_limit, heading, reading

MBOX = "three-years.mbox"


def articles() -> Iterable[bytes]:
    box = mailbox.mbox(MBOX, create=False)
    return (box.get_bytes(key) for key in box.iterkeys())


def a_news(number: int, article: bytes) -> bytes:
    """A-news has five fields with no names, and none for a post's parents."""
    date = time.asctime(time.gmtime(400_000_000 + 600 * number)).encode()
    return b"Asite.%d\nnet.lang.cobol\nsite!user\n%s\nTopic %d\n%s" % (number, date, number // 10, article.partition(b"\n\n")[2])


def folder(name: str, path: str, form: Callable[[int, bytes], bytes] = lambda _, article: article) -> str:
    return from_files(name, lambda: ((Path(path.format(i)), form(i, article)) for i, article in enumerate(articles())))


def forms() -> None:
    heading("Three years of comp.lang.cobol. The limit is max(D, P + D/2), for D reading the files alone and P the run on one mbox")
    from_command(MBOX, "cat comp.lang.cobol/{1998,1999,2000}.mbox")
    for name, path in [
        ("an rnews batch", from_parts("three-years.rnews", lambda: (b"#! rnews %d\n%s" % (len(a), a) for a in articles()))),
        ("a Maildir", folder("three-years-maildir", "cur/900000000.M{}.host:2,S")),
        ("a folder of .eml files", folder("three-years-eml", "{}.eml")),
        ("a folder of A-news", folder("three-years-a-news", "site.{}", a_news)),
    ]:
        against_limit(name, f"{path} --min-posts 1", f"{MBOX} --min-posts 1", reading(path))
