"""Carries out the functions of commands.py."""

import warnings
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from . import corpora, frames
from .inputs import input_of
from .process import Input, Options, as_list, run, run_for_account, scratch_folder
from .results import Report, Result
from .tokenizers import Tokenizer, tokenized


def given(options: Mapping[str, Any]) -> Options:
    return {name: value for name, value in options.items() if value is not None}


def prepare(data: Any, tokenizer: Tokenizer | None, options: Options, files: ExitStack) -> tuple[Input, Options]:
    source = input_of(data, files)
    return tokenized(source, options, tokenizer, files) if tokenizer else (source, options)


def read_table(command: str, source: Input, options: Options, arguments: Sequence[str] = ()) -> tuple[pa.Table, dict[str, Any]]:
    with scratch_folder() as folder:
        path = folder / "table.parquet"
        account = run_for_account(command, source, options | {"output": [*as_list(options.get("output")), path]}, arguments=arguments)
        with pq.ParquetFile(path) as file:
            return file.read(use_threads=False), account


def warn(notes: list[str]) -> None:
    for note in notes:
        if note.startswith("Warning"):
            warnings.warn(note, stacklevel=4)


def table(command: str, data: Any, tokenizer: Tokenizer | None, word: str | None = None, /, **options: Any) -> Result:
    with ExitStack() as files:
        rows, account = read_table(command, *prepare(data, tokenizer, given(options), files), as_list(word))
    warn(account["notes"])
    return Result(frames.as_frame(rows, frames.library_of(data)), account)


def compare(command: str, data: Any, tokenizer: Tokenizer | None, /, **options: Any) -> Result:
    options = given(options)
    if "by" in options or not (tokenizer or isinstance(data, Mapping)):
        return table(command, data, tokenizer, **options)
    named = corpora.named(data)
    with ExitStack() as files:
        source, options = corpora.side_by_side([prepare(corpus, tokenizer, options, files) for corpus in named.values()], files)
        rows, account = corpora.renamed(*read_table(command, source, options), dict(zip(source.names, named, strict=True)))
    warn(account["notes"])
    return Result(frames.as_frame(rows, next(filter(None, map(frames.library_of, named.values())), None)), account)


def report(command: str, data: Any, tokenizer: Tokenizer | None, /, **options: Any) -> Report:
    if tokenizer and options["compare"]:
        raise ValueError("a report that compares corpora takes no tokenizer")
    with ExitStack() as files, scratch_folder() as folder:
        source, options = prepare(data, tokenizer, given(options), files)
        notes = run(command, source, options | {"output": folder / "report.html"})
        warn(notes)
        return Report((folder / "report.html").read_bytes().decode(), notes)
