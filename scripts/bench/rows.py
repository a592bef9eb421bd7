"""The same posts in each form that rows are stored in, and the cost of recognising a novel."""

import csv
import json
import subprocess
from collections.abc import Iterable
from pathlib import Path
from xml.sax.saxutils import quoteattr

import duckdb
from inputs import BOOK, from_command, from_parts
from measure import best, heading, row, versus

SIZE = 1_000_000_000
FLAGS = "--repeats keep"  # the posts are copies of one archive's
type Post = dict[str, str]


def posts() -> Iterable[Post]:
    """The words of r-devel's posts, under new ids until there is a gigabyte of them."""
    printed = subprocess.run(["wordburst", "words", "--posts", "r-devel"], capture_output=True, check=True).stdout
    archive = [json.loads(line) for line in printed.splitlines()]
    for copy in range(round(SIZE / len(printed))):
        for p in archive:
            yield {
                "id": f"{copy}{p['id']}",
                "thread": f"{copy}{p['thread']}",
                "time": p.get("time", ""),
                "author": p.get("author", ""),
                "text": p["words"],
            }


def as_csv(name: str) -> str:
    if not Path(name).exists():
        with open("partial", "w", newline="", encoding="utf-8") as out:
            writer = csv.DictWriter(out, ["id", "thread", "time", "author", "text"], quoting=csv.QUOTE_ALL)
            writer.writeheader()
            writer.writerows(posts())
        Path("partial").rename(name)
    return name


def as_parquet(name: str, table: str) -> str:
    if not Path(name).exists():
        duckdb.read_csv(table, all_varchar=True).write_parquet("partial")
        Path("partial").rename(name)
    return name


def as_stack_exchange() -> Iterable[bytes]:
    names = {"id": "Id", "thread": "ParentId", "time": "CreationDate", "author": "OwnerUserId"}
    yield b'<?xml version="1.0" encoding="utf-8"?>\n<posts>\n'
    for post in posts():
        attributes = " ".join(f"{name}={quoteattr(post[key])}" for key, name in names.items())
        body = quoteattr(f"<p>{post['text']}</p>")
        yield f'  <row PostTypeId="2" {attributes} Body={body} />\n'.encode()
    yield b"</posts>\n"


def rows() -> None:
    heading("A gigabyte of posts in each form of rows")
    lines = from_parts("rows.jsonl", lambda: (json.dumps(p, ensure_ascii=False).encode() + b"\n" for p in posts()))
    baseline = best(f"wordburst analyze {lines} {FLAGS}")
    row("JSON Lines", baseline)
    for name, path, most in [
        ("CSV", as_csv("rows.csv"), 1.5),
        ("Parquet", as_parquet("rows.parquet", "rows.csv"), 1.5),
        ("a JSON array", from_command("rows.json", f"sed '1s/^/[/; $!s/$/,/; $s/$/]/' {lines}"), 4),
        ("Stack Exchange XML", from_parts("rows.xml", as_stack_exchange), 4),
    ]:
        versus(name, f"wordburst analyze {path} {FLAGS}", baseline, "JSON Lines", most=most)

    heading("The same posts in DuckDB")
    for path in lines, "rows.parquet":
        peer, ours = best(f"python $PEER posts {path}"), best(f"wordburst analyze {path} {FLAGS}")
        row(f"DuckDB, {path}", peer, peer.seconds / ours.seconds, "our time", least=20)
        row("analyze", ours, ours.peak_mib / peer.peak_mib, "its memory", most=0.1)

    heading("Recognising a novel, which may add 2 ms")
    row("recognised", best(f"wordburst analyze {BOOK}"))
    row("with --input-format text", best(f"wordburst analyze {BOOK} --input-format text"))
