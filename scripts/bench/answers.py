"""The commands that answer questions, each beside analyze, and keywords beside YAKE."""

import shlex

from inputs import BOOK
from measure import best, heading, row, versus

ARCHIVE = "comp.lang.cobol"
BUDGET_MIB = 512
YAKE = "import sys, yake; yake.KeywordExtractor(n=1, top=50).extract_keywords(open(sys.argv[1], encoding='utf-8').read())"


def answers() -> None:
    for corpus in "big.txt", ARCHIVE:
        heading(f"Answers on {corpus}")
        plain = best(f"wordburst analyze {corpus} --min-count 100")
        row("analyze", plain)
        goals = {"keywords": 2, "explain merant": 2.5, "phrases": 5} | ({"trends": 2.5} if corpus == ARCHIVE else {})
        for command, most in goals.items():
            versus(f"`{command}`", f"wordburst {command} {corpus}", plain, "analyze", most=most)
            held = best(f"wordburst {command} {corpus} --memory {BUDGET_MIB}MiB")
            row(f"the same in {BUDGET_MIB} MiB", held, held.peak_mib / BUDGET_MIB, "the budget", most=1)

    heading(f"Keywords of {BOOK}")
    ours, theirs = best(f"wordburst keywords {BOOK}"), best(f"python -c {shlex.quote(YAKE)} {BOOK}")
    row("`keywords`", ours)
    row("YAKE", theirs, theirs.seconds / ours.seconds, "keywords", least=50)
