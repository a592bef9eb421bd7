"""What looking for bursts costs."""

from archives import ANALYZE_COBOL
from measure import best, heading, row, versus
from topics import cobol_topic


def bursts() -> None:
    heading("Bursts")
    with cobol_topic() as topic:
        alerts_cost("comp.lang.cobol in 8 partitions", topic)
    alerts_cost("comp.lang.cobol's files", "comp.lang.cobol")
    versus("bursts, comp.lang.cobol", "wordburst bursts comp.lang.cobol", best(ANALYZE_COBOL), "analyze")


def alerts_cost(name: str, source: str) -> None:
    watch, afresh = f"wordburst watch {source} --once --state bursts-state", "rm -rf bursts-state alerts.jsonl"
    without = best(f"{watch} --no-bursts", afresh)
    row(f"watch --no-bursts, {name}", without)
    versus("**with alerts**", f"{watch} --alerts alerts.jsonl", without, "that time", most=1.33, before=afresh)
    versus("the same", f"{watch} --alerts alerts.jsonl", best(f"wordburst analyze {source}"), "analyze", most=2.5, before=afresh)
