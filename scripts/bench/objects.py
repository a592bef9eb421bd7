"""Inputs in S3, on a server that shares the cores with what is timed, and the start-up that its client costs."""

import contextlib
import os
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

import duckdb
from inputs import from_command, from_files
from measure import best, heading, once, row

SCRIPT = Path(__file__).resolve().parents[1] / "s3" / "server.sh"
ACCESS_KEY, SECRET_KEY = "wordburst", "test-secret"
CURL = f"curl -sS --fail --noproxy '*' --aws-sigv4 aws:amz:us-east-1:s3 -u {ACCESS_KEY}:{SECRET_KEY} -H x-amz-content-sha256:UNSIGNED-PAYLOAD"
ARCHIVE = "comp.lang.cobol"
PIECES = 2000
# The packages that only the client of S3 brings in.
CLIENT = (
    "github.com/minio/",
    "github.com/klauspost/cpuid",
    "github.com/klauspost/crc32",
    "github.com/klauspost/compress/s2",
    "github.com/rs/xid",
    "github.com/tinylib/",
    "github.com/zeebo/",
    "gopkg.in/ini",
)


@contextlib.contextmanager
def server() -> Iterator[str]:
    """Yields the endpoint of a new server."""
    started = subprocess.run([SCRIPT, "start"], stdout=subprocess.PIPE, text=True, check=True)
    try:
        yield started.stdout.strip()
    finally:
        subprocess.run([SCRIPT, "stop"], check=True)


def pieces() -> Iterable[tuple[Path, bytes]]:
    """The archive, cut between messages into files of about one size."""
    whole = b"".join(path.read_bytes() for path in sorted(Path(ARCHIVE).iterdir()))
    starts = [0, *(whole.index(b"\n\nFrom ", i * len(whole) // PIECES) + 2 for i in range(1, PIECES)), len(whole)]
    return ((Path(f"{i}.mbox"), whole[starts[i] : starts[i + 1]]) for i in range(PIECES))


def parquet() -> Iterable[tuple[Path, bytes]]:
    posts = from_command("cobol-posts.jsonl", f"wordburst words --posts {ARCHIVE}")
    duckdb.read_json(posts).select("id, thread, time, author, words AS text").write_parquet("partial")
    yield Path("posts.parquet"), Path("partial").read_bytes()


def against_downloading(name: str, folder: str, endpoint: str) -> None:
    files = sorted(Path(folder).iterdir())
    Path("upload.curl").write_text("".join(f"upload-file = {path}\nurl = {endpoint}/bench/{path}\n" for path in files))
    Path(f"{folder}.curl").write_text("".join(f"url = {endpoint}/bench/{path}\n" for path in files))
    once(f"{CURL} -K upload.curl")
    download = best(f"{CURL} --parallel --parallel-max 10 -K {folder}.curl")
    local = best(f"wordburst analyze {folder} -o local.tsv")
    keys = f"AWS_ACCESS_KEY_ID={ACCESS_KEY} AWS_SECRET_ACCESS_KEY={SECRET_KEY} AWS_SESSION_TOKEN="
    remote = best(f"AWS_ENDPOINT_URL_S3={endpoint} {keys} wordburst analyze s3://bench/{folder}/ -o remote.tsv")
    once("cmp local.tsv remote.tsv")
    slower = f"the slower of downloading ({download.seconds:.2f} s) and analysing ({local.seconds:.2f} s)"
    row(name, remote, remote.seconds / max(download.seconds, local.seconds), slower, most=1.3)


def client_start_ms() -> float:
    """The time that the runtime spends on initialising the client's packages."""
    env = {**os.environ, "GODEBUG": "inittrace=1"}
    trace = subprocess.run(["wordburst", "--version"], env=env, capture_output=True, text=True, check=True).stderr
    return sum(float(fields[4]) for fields in map(str.split, trace.splitlines()) if fields[1].startswith(CLIENT))


def objects() -> None:
    heading("Inputs in S3")
    with server() as endpoint:
        once(f"{CURL} -X PUT {endpoint}/bench")
        against_downloading(ARCHIVE, ARCHIVE, endpoint)
        against_downloading(f"the same in {PIECES:,} objects", from_files("cobol-pieces", pieces), endpoint)
        against_downloading("its posts in Parquet", from_files("cobol-parquet", parquet), endpoint)
    row("1,000 starts of `wordburst --version`", best("for i in {1..1000}; do wordburst --version; done"))
    print(f"\nThe client of S3 takes {min(client_start_ms() for _ in range(20)):.1f} ms of each start (goal: ≤ 2).")
