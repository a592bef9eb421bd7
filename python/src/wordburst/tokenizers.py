"""Puts a caller's tokenizer between two runs: `clean` reads and cleans, and the other threads and counts."""

import json
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from typing import IO

from .inputs import text_input
from .process import Input, Options, UsageError, run_for_account
from .settings import CLEAN_OPTIONS, STAGES

type Tokenizer = Callable[[str], Iterable[str]]

# Some segmenters refuse a longer text.
PARAGRAPH_LENGTH = 10_000
UNDECODED = re.compile("[\udc80-\udcff]")


def tokenized(source: Input, options: Options, tokenizer: Tokenizer, files: ExitStack) -> tuple[Input, Options]:
    """Returns the input and the options of the second run."""
    for name in options:
        if STAGES[name] == "words":
            raise UsageError(f"{name} does nothing beside a tokenizer, whose tokens are counted as they are")
    reading = {name: value for name, value in options.items() if name in CLEAN_OPTIONS}
    counting = {name: value for name, value in options.items() if name not in reading or STAGES[name] == "resources" or name == "by"}
    counting["tokens"] = "whitespace"
    if source.stdin and source.options["input_format"] == "text" and reading.keys() <= counting.keys():  # a text's parts need no reading
        parts = (line[:-1].decode(errors="surrogateescape") for line in source.stdin)
        return text_input(spaced(tokenizer, part) for part in parts), counting

    cleaned = files.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    account = run_for_account("clean", source, reading, stdout=cleaned)
    cleaned.seek(0)
    if "posts_read" not in account:
        if options.get("by") == "file":
            raise UsageError("beside a tokenizer, the files of running text are read as one: analyse each by itself")
        text = text_input(spaced(tokenizer, part) for part in paragraphs(cleaned))
        return Input(text.names, text.stdin, text.options, account), counting | {"lossy": options.get("lossy")}
    if options.get("by") not in (None, "year", "month", "halves"):
        counting["by"] = "group"  # where `clean` has put that field
    posts = Input(["-"], tokenized_posts(cleaned, tokenizer), {"input_format": "jsonl"}, account)
    return posts, {"quotes": options.get("quotes"), "code": "keep"} | counting


def spaced(tokenizer: Tokenizer, text: str) -> str:
    """Returns the tokens between spaces. White space within one becomes an underscore."""
    # A byte that did not decode would fail many tokenizers. They get U+FFFD, and the command gets such a byte back.
    sound, damaged = UNDECODED.subn("\ufffd", text)
    tokens = tokenizer(sound)
    if isinstance(tokens, str):
        raise TypeError("the tokenizer returned one string: it must return the tokens, as a list or any iterable of strings")
    joined = " ".join("_".join(str.split(token)) for token in tokens)
    return joined.replace("\ufffd", "\udcff") if damaged else joined


def tokenized_posts(lines: IO[bytes], tokenizer: Tokenizer) -> Iterator[bytes]:
    for line in lines:
        post = json.loads(line)
        if post["text"]:
            post["text"] = spaced(tokenizer, post["text"])
        yield json.dumps(post).encode() + b"\n"


def paragraphs(lines: IO[bytes]) -> Iterator[str]:
    paragraph = ""
    for line in (raw.decode(errors="surrogateescape") for raw in lines):
        if paragraph and (line.isspace() or len(paragraph) + len(line) > PARAGRAPH_LENGTH):
            yield paragraph
            paragraph = ""
        if not line.isspace():
            paragraph += line
    if paragraph:
        yield paragraph
