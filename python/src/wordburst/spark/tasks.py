"""What runs on the executors. A summary travels as rows of small pieces, since it may be larger than any one cell."""

import itertools
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyspark import TaskContext

from ..inputs import table_input, text_input
from ..process import Error, Input, Options, run, scratch_folder
from ..tokenizers import Tokenizer, tokenized

SCHEMA = "part long, offset long, piece binary, note string"
ARROW_SCHEMA = pa.schema({"part": pa.int64(), "offset": pa.int64(), "piece": pa.binary(), "note": pa.string()})
PIECE_BYTES = 128 << 10

# No more than a table of no rows is fitted beside a summary.
NO_FITS = {"min_count": 2**63}


def summarise(is_text: bool, tokenizer: Tokenizer | None, options: Options, batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    task, batches = TaskContext.get(), iter(batches)
    first = next(batches, None)
    if task is None or first is None:
        return
    batches, part = itertools.chain([first], batches), task.partitionId()
    options = {"workers": task.cpus()} | {name: value for name, value in options.items() if value is not None}
    with ExitStack() as files, scratch_folder() as folder:
        source = text_input(text for batch in batches for text in batch["text"].to_pylist() if text) if is_text else table_input(batches, files)
        if tokenizer:
            source, options = tokenized(source, options, tokenizer, files)
        try:
            notes = run("analyze", source, options | NO_FITS | {"output": folder / "part.wbs"})
        except Error as error:
            if not str(error).startswith("no words"):
                raise
            yield note_row(part, f"Partition {part} is not in the account, since it has {error}.")
            return
        yield from (note_row(part, f"{note} (partition {part})") for note in notes if note.startswith("Warning"))
        yield from pieces(part, folder / "part.wbs")


def join(fan_in: int, batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """Joins each run of neighbouring summaries. A task may be given several such runs."""
    with scratch_folder() as folder:
        paths, notes = unpack((row for batch in batches for row in batch.to_pylist()), folder)
        yield from (note_row(0, note) for note in notes)
        for group, parts in itertools.groupby(paths, lambda part: part // fan_in):
            run("analyze", Input([str(paths[part]) for part in parts]), NO_FITS | {"output": folder / "joined.wbs"})
            yield from pieces(group, folder / "joined.wbs")


def note_row(part: int, note: str) -> pa.RecordBatch:
    return pa.RecordBatch.from_pylist([{"part": part, "note": note}], ARROW_SCHEMA)


def pieces(part: int, summary: Path) -> Iterator[pa.RecordBatch]:
    with summary.open("rb") as file:
        for offset in range(0, summary.stat().st_size, PIECE_BYTES):
            yield pa.RecordBatch.from_pylist([{"part": part, "offset": offset, "piece": file.read(PIECE_BYTES)}], ARROW_SCHEMA)


def unpack(rows: Iterable[Any], folder: Path) -> tuple[dict[int, Path], list[str]]:
    """Writes pieces, which may come in any order, to their files. Returns those in the text's order, and the notes."""
    paths: dict[int, Path] = {}
    notes = []
    for row in rows:
        if row["note"]:
            notes.append(row["note"])
            continue
        path = paths.setdefault(row["part"], folder / f"part-{row['part']}.wbs")
        path.touch()
        with path.open("r+b") as file:
            file.seek(row["offset"])
            file.write(row["piece"])
    return dict(sorted(paths.items())), sorted(notes)
