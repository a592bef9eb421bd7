"""What looking for bursts costs."""

import subprocess

from measure import best, heading, row, versus


def bursts() -> None:
    heading("Bursts")
    with subprocess.Popen(["broker", "-port", "0", "posts:8"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as broker:
        try:
            assert broker.stdout
            topic = broker.stdout.readline().strip()
            subprocess.run(["wordburst", "publish", "comp.lang.cobol", "--to", topic], stderr=subprocess.DEVNULL, check=True)
            compare("comp.lang.cobol in 8 partitions", topic)
        finally:
            broker.terminate()
    compare("comp.lang.cobol's files", "comp.lang.cobol")
    versus("bursts, comp.lang.cobol", "wordburst bursts comp.lang.cobol", best("wordburst analyze comp.lang.cobol"), "analyze")


def compare(name: str, source: str) -> None:
    watch, afresh = f"wordburst watch {source} --once --state bursts-state", "rm -rf bursts-state alerts.jsonl"
    without = best(f"{watch} --no-bursts", afresh)
    row(f"watch --no-bursts, {name}", without)
    versus("**with alerts**", f"{watch} --alerts alerts.jsonl", without, "that time", most=1.33, before=afresh)
