"""Makes the benchmark's inputs once, in the current folder."""

import random
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path

BOOK = "books/war-and-peace.txt"


def from_command(name: str, command: str) -> str:
    """Returns name, having written it with a command if it was not there."""
    if not Path(name).exists():
        subprocess.run(["bash", "-c", f"({command}) > partial && mv partial {name}"], check=True)
    return name


def from_parts(name: str, parts: Callable[[], Iterable[bytes]]) -> str:
    """Returns name, having written the parts to it if it was not there."""
    if not Path(name).exists():
        with open("partial", "wb") as out:
            out.writelines(parts())
        Path("partial").rename(name)
    return name


def from_files(name: str, files: Callable[[], Iterable[tuple[Path, bytes]]]) -> str:
    """Returns name, having made a folder of the files if it was not there."""
    if not Path(name).exists():
        partial = Path(f"{name}.partial")
        for path, content in files():
            (partial / path).parent.mkdir(parents=True, exist_ok=True)
            (partial / path).write_bytes(content)
        partial.rename(name)
    return name


def repeated(book: str, megabytes: int = 100) -> str:
    def parts() -> Iterable[bytes]:
        # Without its marks, so that no part is left out as Gutenberg's licence.
        text = Path("books", book).read_bytes().replace(b"PROJECT GUTENBERG", b"")
        return [text] * round(megabytes * 1e6 / len(text))

    return from_parts(f"{megabytes}MB-{book}", parts)


def junk(megabytes: int) -> str:
    """Distinct hashes, each with a digit, and a word on every line."""

    def parts() -> Iterable[bytes]:
        draw = random.Random(1).getrandbits
        return (b"id 0%x 1%x\n" % (draw(60), draw(156)) for _ in range(megabytes * 1_000_000 // 62))

    return from_parts(f"{megabytes}MB-junk.txt", parts)


def size(name: str) -> int:
    return Path(name).stat().st_size
