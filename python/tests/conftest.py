import json
import random
import subprocess
import sysconfig
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

ROOT = Path(__file__).resolve().parents[2]
COMMAND = Path(sysconfig.get_path("scripts"), "wordburst")


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def book():
    return Path(subprocess.check_output(["go", "env", "GOROOT"], text=True).strip(), "src", "testdata", "Isaac.Newton-Opticks.txt")


@pytest.fixture(scope="session")
def posts(book):
    """Opticks as a forum, out of order, with quotes, many posts to a day, and a word that bursts."""
    words, draw, rows = book.read_text().split(), random.Random(1), []
    for i in range(len(words) // 40):
        text = " ".join(words[40 * i : 40 * i + 40]) + (" zebra" if i % 40 == 0 or 1600 <= i < 1760 else "")
        rows.append(
            {
                "id": i,
                "thread": f"t{(i + draw.randrange(30)) // 8}",
                "time": datetime(2020, 1, 1, tzinfo=UTC) + timedelta(days=i // 3),
                "author": f"user{draw.randrange(40)}",
                "half": "early" if i < 1200 else "late",
                "text": f"> quoted words\n{text}" if i % 5 == 0 else text,
            }
        )
    draw.shuffle(rows)
    return pa.Table.from_pylist(rows)


@pytest.fixture(scope="session")
def posts_file(posts, tmp_path_factory):
    path = tmp_path_factory.mktemp("posts") / "posts.parquet"
    pq.write_table(posts, path)
    return path


@pytest.fixture(scope="session")
def command():
    """Runs the installed command, and returns what it prints."""
    return lambda *arguments: subprocess.run([COMMAND, *arguments], check=True, capture_output=True).stdout


@pytest.fixture(scope="session")
def printed(command):
    """Returns the rows that the command prints, by a way that the package does not use."""

    def row(line):
        return {name: None if value == "" else value for name, value in json.loads(line).items()}

    return lambda *arguments: [row(line) for line in command(*arguments, "--format=jsonl").splitlines()]


@pytest.fixture(scope="session")
def rows():
    return lambda result: pa.table(result.table).to_pylist()
