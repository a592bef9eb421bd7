"""Archives of more posts than fit in memory."""

import os
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from inputs import from_command
from measure import Run, heading, once, row

# A trial of the suites takes a small share of their posts.
SCALE = float(os.environ.get("WORDBURST_BENCH_SCALE", "1"))


def disk_used(folder: str) -> int:
    """The bytes of the nameless files that processes have open in a folder."""
    used = 0
    for link in Path("/proc").glob("[0-9]*/fd/*"):
        with suppress(OSError):
            if str(link.readlink()).startswith(folder):
                used += link.stat().st_size
    return used


def with_disk(command: str) -> tuple[Run, str]:
    """Runs a command, and also says how much temporary disk it used at most."""
    sizes, ended = [0], threading.Event()
    with tempfile.TemporaryDirectory(dir=".") as name:
        folder = str(Path(name).resolve())

        def watch() -> None:
            while not ended.wait(0.5):
                sizes.append(disk_used(folder))

        threading.Thread(target=watch, daemon=True).start()
        run = once(f"export TMPDIR={folder}; {command}")
        ended.set()
    return run, f"{max(sizes) / 2**30:.1f} GiB of disk"


def capped() -> None:
    count = int(4_000_000 * SCALE)
    heading(f"{count:,} generated comments of 8 words, with --memory 256MiB")
    path = from_command(f"{count}-comments.jsonl", f"mockreddit -posts {count} -days 900 -words 8")
    for command in (
        "analyze",
        "analyze --diagnostics",
        "analyze --by year",
        "words",
        "keywords",
        "phrases",
        "trends",
        "bursts",
        "compare --by halves",
        "report",
    ):
        ample = once(f"wordburst {command} {path} --memory 16GiB > ample.out")
        little, disk = with_disk(f"wordburst {command} {path} --memory 256MiB > little.out")
        if subprocess.run(["cmp", "ample.out", "little.out"], check=False).returncode:
            sys.exit(f"{command} gives other bytes in less memory")
        row(f"{command} ({disk})", little, little.seconds / ample.seconds, f"the time in {ample.peak_mib:,.0f} MiB", most=2)


def month() -> None:
    heading("Generated archives through a pipe, with --memory 2GiB")
    for generator, noun, posts in [("mockreddit", "Reddit comments", 100_000_000), ("mockmbox", "mails", 20_000_000)]:
        count = int(posts * SCALE)
        tenth, disk = with_disk(f"{generator} -posts {count // 10} | wordburst analyze --memory 2GiB -")
        row(f"{count // 10:,} {noun} ({disk})", tenth)
        whole, disk = with_disk(f"{generator} -posts {count} | wordburst analyze --memory 2GiB -")
        row(f"{count:,} {noun} ({disk})", whole, whole.seconds / tenth.seconds, "the tenth's time", most=13)
