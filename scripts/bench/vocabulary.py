"""More distinct words than fit in memory, and very many slices."""

import subprocess
import sys

from inputs import from_command
from measure import best, heading, once, row, versus
from posts import SCALE, with_disk


def generated(name: str, words: int, flags: str = "") -> str:
    count = int(words * SCALE)
    return from_command(f"{count}-{name}", f"mockwords -words {count} {flags}")


def vocabulary() -> None:
    heading(f"{int(8_000_000 * SCALE):,} distinct words, with --memory 256MiB")
    text, posts = generated("words.txt", 8_000_000), generated("words.jsonl", 8_000_000, "-groups 8")
    on_text = ("analyze", "analyze --diagnostics", "words", "phrases", "compare --by halves", "explain caaaaaaa", "report")
    on_posts = ("analyze", "analyze --by group", "keywords", "trends", "bursts", "report")
    cases = [f"{command} {text}" for command in on_text] + [f"{command} {posts}" for command in on_posts]
    for case in (*cases, f"analyze {text} -o words.wbs"):
        keep = "&& cat words.wbs" if case.endswith(".wbs") else ""
        ample = once(f"(wordburst {case} --memory 16GiB {keep}) > ample.out")
        little, disk = with_disk(f"(wordburst {case} --memory 256MiB {keep}) > little.out")
        if subprocess.run(["cmp", "ample.out", "little.out"], check=False).returncode:
            sys.exit(f"{case} gives other bytes in less memory")
        row(f"{case} ({disk})", little, little.seconds / ample.seconds, f"the time in {ample.peak_mib:,.0f} MiB", most=2)

    lines = generated("lines.txt", 3_000_000, "-line 3")
    for flags in ("", "--memory 256MiB"):
        command = f"wordburst watch {lines} --once --state lines.state -o lines.tsv {flags}"
        versus(f"watch {lines} {flags}", command, best(f"wordburst analyze {lines}"), "analyze's time", before="rm -rf lines.state")


def tokens() -> None:
    heading("Distinct tokens through a pipe, with --memory 2GiB")
    count = int(100_000_000 * SCALE)
    tenth, disk = with_disk(f"mockwords -words {count // 10} | wordburst analyze --memory 2GiB -")
    row(f"{count // 10:,} ({disk})", tenth)
    whole, disk = with_disk(f"mockwords -words {count} | wordburst analyze --memory 2GiB -")
    row(f"{count:,} ({disk})", whole, whole.seconds / tenth.seconds, "the tenth's time", most=13)


def slices() -> None:
    heading("Very many slices")
    for groups, min_count, most in [(10_000, 50, 3), (100_000, 10, None)]:
        count = int(groups * SCALE)
        path = generated(f"words-in-{count}-groups.jsonl", 8_000_000, f"-line 10 -groups {count}")
        command = f"wordburst analyze {path} --min-count {min_count}"
        versus(f"--by group, {count:,} groups", f"{command} --by group", best(command), "the plain run", most=most)
