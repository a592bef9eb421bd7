"""Apache Kafka on loopback, which shares the cores with what is timed."""

import contextlib
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[1] / "kafka" / "cluster.sh"
NODES = 3


@contextlib.contextmanager
def brokers() -> Iterator[str]:
    """Yields HOST:PORT,… of a new cluster."""
    env = {"KAFKA_JAVA_OPTIONS": "-Xmx1g -XX:+UseSerialGC", **os.environ}
    started = subprocess.run([SCRIPT, "start", str(NODES)], env=env, stdout=subprocess.PIPE, text=True, check=True)
    try:
        yield started.stdout.strip()
    finally:
        subprocess.run([SCRIPT, "stop"], env=env, check=True)
