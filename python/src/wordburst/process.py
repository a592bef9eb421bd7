"""Runs the binary."""

import contextlib
import json
import os
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any

import wordburst_binary

type Options = dict[str, Any]

USAGE_STATUS = 2
ERROR_PREFIX = "wordburst: "


class Error(Exception):
    """The command failed. The message is the command's own."""


class UsageError(Error, ValueError):
    """The command refused its options."""


@dataclass
class Input:
    """What a run reads, and the options that say how."""

    names: list[str]
    stdin: IO[bytes] | Iterator[bytes] | None = None
    options: Options = field(default_factory=dict)
    earlier: dict[str, Any] = field(default_factory=dict)  # the account of the run that made it


def as_list(value: Any) -> list[Any]:
    if value is None:
        return []
    return list(value) if hasattr(value, "__iter__") and not isinstance(value, (str, bytes)) else [value]


def spell(value: Any) -> list[str]:
    """Returns an option's values as the command takes them."""
    if isinstance(value, Mapping):
        return [f"{key}={text}" for key, inner in value.items() for text in spell(inner)]
    if isinstance(value, bool):
        return [str(value).lower()]
    if isinstance(value, datetime):
        return [value.replace(tzinfo=value.tzinfo or UTC).isoformat()]
    return [os.fsdecode(item) if isinstance(item, (os.PathLike, bytes)) else str(item) for item in as_list(value)]


def run(command: str, source: Input, options: Options, *, arguments: Sequence[str] = (), stdout: IO[bytes] | None = None) -> list[str]:
    """Returns the notes that the command printed. Whatever interrupts this call ends the child too."""
    flags = [f"--{name.replace('_', '-')}={text}" for name, value in (source.options | options).items() for text in spell(value)]
    line = [wordburst_binary.PATH, command, *flags, "--", *arguments, *source.names]
    stdin: Any = source.stdin if hasattr(source.stdin, "fileno") else subprocess.PIPE
    with tempfile.TemporaryFile() as stderr:
        child = subprocess.Popen(line, bufsize=256 << 10, stdin=stdin, stdout=stdout or subprocess.DEVNULL, stderr=stderr)
        try:
            if child.stdin:
                feed(child.stdin, source.stdin or iter(()))
            child.communicate()
        except BaseException:
            child.terminate()
            child.wait()  # before its input is closed, or it could take a part for the whole
            child.communicate()
            raise
        stderr.seek(0)
        notes = stderr.read().decode(errors="replace").splitlines()
    if child.returncode:
        raise failure(child.returncode, notes)
    return notes


def feed(pipe: IO[bytes], chunks: Iterator[bytes]) -> None:
    for chunk in chunks:
        try:
            pipe.write(chunk)
        except OSError:  # the child has failed, and will say why
            return


def failure(status: int, notes: list[str]) -> Error:
    messages = [note.removeprefix(ERROR_PREFIX) for note in notes if note.startswith(ERROR_PREFIX)]
    if not messages:  # it crashed, or was killed
        return Error("\n".join([f"the command ended with status {status}", *notes]))
    return (UsageError if status == USAGE_STATUS else Error)(messages[-1])


def run_for_account(command: str, source: Input, options: Options, **more: Any) -> dict[str, Any]:
    """Returns what --stats holds, with the notes."""
    with scratch_folder() as folder:
        notes = run(command, source, options | {"stats": folder / "stats.json"}, **more)
        account: dict[str, Any] = json.loads((folder / "stats.json").read_bytes())
    if "skipped" in source.earlier:
        account["skipped"] = source.earlier["skipped"]
    return account | {"notes": source.earlier.get("notes", []) + notes}


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="wordburst-") as folder:
        yield Path(folder)
