"""A live forum, watched alone and by a group, on Apache Kafka."""

import subprocess
import sys

from cluster import brokers


def live() -> None:
    print("\n### comp.lang.cobol as a live forum in 8 partitions\n", flush=True)
    command = ["live", "-passes", "16", "wordburst", "comp.lang.cobol"]
    with brokers() as hosts, subprocess.Popen([*command, hosts], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        for figure in process.stdout:
            print("-", figure, end="", flush=True)
    if process.returncode:
        sys.exit(process.returncode)
    print(
        "\nGoals: catching up ≤ 2.5 times analyze; delay ≤ 2 s at the 99th percentile; memory levels off;"
        " four members ≤ 1.3 times the CPU time of one; lanes run again ≤ 5 s after their reassignment."
    )
