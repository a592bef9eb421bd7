"""Topics as input and output, on Apache Kafka."""

import contextlib
import subprocess
from collections.abc import Iterator

from archives import ANALYZE_COBOL
from cluster import brokers
from measure import against_limit, best, heading, row, versus

PARTITIONS = 8


@contextlib.contextmanager
def cobol_topic() -> Iterator[str]:
    """Yields the address of a topic that holds comp.lang.cobol."""
    with brokers() as hosts:
        topic = f"kafka://{hosts}/posts"
        publish = ["wordburst", "publish", "comp.lang.cobol", "--to", topic, "--partitions", str(PARTITIONS)]
        subprocess.run(publish, stderr=subprocess.DEVNULL, check=True)
        yield topic


def topics() -> None:
    heading("comp.lang.cobol and topics. The limit is max(D, P + D/2), for D fetching alone and P the run on files")
    with cobol_topic() as topic:
        against_limit(f"from a topic of {PARTITIONS} partitions", topic, "comp.lang.cobol", f"fetch {topic} {PARTITIONS}")
        to_file = best(f"{ANALYZE_COBOL} -o out.jsonl")
        row("to a file of JSON Lines", to_file)
        # A topic that holds the table already would be sent only the changes.
        versus("to a new topic", f"{ANALYZE_COBOL} -o {topic}-words-$$", to_file, "that time", most=1.2)
