"""A job on ten times the files."""

from collections.abc import Iterable
from pathlib import Path

from inputs import from_files
from measure import Run, best, heading, row


def first_run(copies: int) -> Run:
    def files() -> Iterable[tuple[Path, bytes]]:
        for path in Path("20news").glob("*/*"):
            for copy in range(copies):  # under other ids, so that none is a duplicate
                yield Path(str(copy), path), path.read_bytes().replace(b"@", b"@%d." % copy)

    folder = from_files(f"20news-{copies}-times", files)
    Path(f"{folder}.yaml").write_text(f"inputs: [{folder}]\noutputs: [{folder}.tsv]\nrepeats: keep\n")
    return best(f"wordburst run {folder}.yaml", f"rm -rf {folder}.state; sleep 2")


def manyfiles() -> None:
    heading("A job's first run on many files")
    few, many = first_run(1), first_run(10)
    row("20 Newsgroups, a file for each post", few)
    row("ten times the files", many, many.seconds / few.seconds, "that time", most=11)
