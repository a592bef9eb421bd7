"""Tells what a caller's data is, and turns it into a run's input."""

import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, Protocol

import pyarrow as pa

from . import frames
from .process import Input

type FilePath = str | os.PathLike[str]


class Table(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


class LazyTable(Protocol):
    def collect_batches(self) -> Any: ...


type Data = FilePath | Iterable[FilePath] | Table | LazyTable

ADDRESS = re.compile(r"[a-z][a-z0-9]*://\S+")


@dataclass(frozen=True)
class Address(os.PathLike[str]):
    """Marks an address in a list, where a string is always a text."""

    name: str

    def __fspath__(self) -> str:
        return self.name


def input_of(data: Any, files: ExitStack) -> Input:
    """Returns the input for some data. `files` closes the temporary files that it needs."""
    if is_name(data):
        return Input([name_of(data)])
    if isinstance(data, str):
        raise TypeError("a string could be a path or a text: give Path(name) for a file or folder, or [text] for a text")
    if frames.library_of(data) == "pyspark":
        raise TypeError("a Spark DataFrame goes to wordburst.spark.analyze")
    if frames.is_table(data):
        return table_input(frames.batches_of(data), files)
    if isinstance(data, (bytes, Mapping, set, frozenset)) or not isinstance(data, Iterable):
        raise TypeError(f"cannot read a {type(data).__name__}: give a Path, a list of them, an address, strings in their order, or a data frame")
    return sequence_input(data)


def sequence_input(data: Iterable[Any]) -> Input:
    if is_list_of_paths(data):
        return Input([name_of(item) for item in data])
    if isinstance(data, (list, tuple)) and data and all(isinstance(item, str) and (is_name(item) or os.path.isfile(item)) for item in data):
        raise TypeError("these strings could be names or a text: give a list of Path or wordburst.Address, or iter(strings) for a text")
    return text_input(parts_of(data))


def is_list_of_paths(data: object) -> bool:
    return isinstance(data, (list, tuple)) and len(data) > 0 and all(isinstance(item, os.PathLike) for item in data)


def is_name(data: object) -> bool:
    return isinstance(data, os.PathLike) or isinstance(data, str) and ADDRESS.fullmatch(data) is not None


def name_of(data: FilePath) -> str:
    name = os.fsdecode(data)
    return os.path.join(os.curdir, name) if name == "-" else name


def parts_of(data: Iterable[Any]) -> Iterator[str]:
    for i, item in enumerate(data):
        part = item.as_py() if isinstance(item, pa.Scalar) else item
        if isinstance(part, os.PathLike):
            raise TypeError(f"item {i} is a path: give paths as a list of nothing but Path, in their order")
        if not isinstance(part, str):
            raise TypeError(f"item {i} of the text is a {type(part).__name__}, not a string")
        yield part


def text_input(parts: Iterable[str]) -> Input:
    lines = (part.encode(errors="surrogateescape") + b"\n" for part in parts)
    return Input(["-"], lines, {"input_format": "text"})


def table_input(batches: Iterable[pa.RecordBatch], files: ExitStack) -> Input:
    """Parquet is read from its end, so it goes through a file. That has no name, and so cannot outlive the process."""
    file = files.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    frames.write_parquet(batches, file)
    file.flush()
    os.lseek(file.fileno(), 0, os.SEEK_SET)
    return Input(["-"], file, {"input_format": "parquet"})
