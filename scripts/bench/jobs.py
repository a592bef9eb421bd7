"""Jobs and summaries."""

from pathlib import Path

from measure import best, heading, once, row, versus

MONTH = "2021-March.txt"


def jobs() -> None:
    heading("Jobs over r-devel, and summaries")
    once(f"rm -rf job && mkdir job && cp -r r-devel job/files && rm job/files/{MONTH} && cat job/files/* > job/old.mbox")
    for name, source, reset, grow in [
        ("as a new file", "files", f"rm -f job/files/{MONTH}", f"cp r-devel/{MONTH} job/files"),
        ("appended to one mbox", "all.mbox", "cp job/old.mbox job/all.mbox", f"cat r-devel/{MONTH} >> job/all.mbox"),
    ]:
        Path("job/job.yaml").write_text(f"inputs: [{source}]\noutputs: [beta.tsv]\nstate: state\n")
        # best remembers its result by the command, so the shell comment tells the two cases apart.
        run, forget = f"wordburst run job/job.yaml # {name}", "rm -rf job/state job/beta.tsv"
        # A file changed within the clock's last tick cannot be trusted by its times, so wait.
        fresh = best(run, f"{forget}; {reset}; {grow}; sync; sleep 2")
        row("from nothing", fresh)
        run_then_grow = f"{forget}; {reset}; sleep 2; wordburst run job/job.yaml; {grow}; sync; sleep 2"
        versus(f"one more month, {name}", run, fresh, "that time", most=0.5, before=run_then_grow)
        versus("nothing new", run, fresh, "that time", most=0.1)
    once("wordburst analyze big.txt -o big.wbs")
    versus("refitting big.txt's summary", "wordburst analyze big.wbs", best("wordburst analyze big.txt"), "analysing the text", most=0.4)
