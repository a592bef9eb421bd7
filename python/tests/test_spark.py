import os
import shutil
import signal
import sys
import time
from pathlib import Path

import pyarrow as pa
import pyarrow.json
import pyarrow.parquet as pq
import pyspark
import pytest
import wordburst.spark
from pyspark.sql import SparkSession

pytestmark = pytest.mark.skipif(not shutil.which("java"), reason="Spark needs Java")


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    """Two executor processes, on loopback."""
    folder = tmp_path_factory.mktemp("spark")
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {
            "SPARK_HOME": Path(pyspark.__file__).parent,  # its workers keep their files there
            "SPARK_LOCAL_IP": "127.0.0.1",
            "SPARK_LOCAL_HOSTNAME": "127.0.0.1",
            "SPARK_SCALA_VERSION": "2.13",
            "PYSPARK_PYTHON": sys.executable,
        }.items():
            patch.setenv(name, str(value))
        quick_start = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
        settings = {
            "spark.master": "local-cluster[2,1,1024]",
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.local.dir": str(folder),
            "spark.sql.shuffle.partitions": "4",
            "spark.shuffle.io.retryWait": "100ms",  # for the files of an executor that was killed
            "spark.sql.session.timeZone": "Asia/Tokyo",
            "spark.driver.extraJavaOptions": quick_start,
            "spark.executor.extraJavaOptions": quick_start,
        }
        with SparkSession.builder.config(map=settings).getOrCreate() as session:
            yield session


@pytest.fixture(scope="module")
def forum(spark, posts_file):
    return spark.read.parquet(str(posts_file))


def test_a_tree_of_joins_gives_the_table_of_one_machine(forum, posts_file, command, tmp_path, monkeypatch):
    monkeypatch.setattr(wordburst.spark, "FAN_IN", 2)
    result = wordburst.spark.analyze(forum, partitions=7, repeats="keep", min_count=20, output=tmp_path / "spark.tsv")
    assert (tmp_path / "spark.tsv").read_bytes() == command("analyze", posts_file, "--repeats=keep", "--min-count=20")
    assert result.account["posts_used"] == forum.count()


def test_missing_threads_and_times(spark, posts, printed, rows, tmp_path):
    gappy = [
        {"topic": row["thread"] if i % 7 else None, "sent": row["time"].isoformat() if i % 97 else None, "body": row["text"]}
        for i, row in enumerate(posts.to_pylist())
    ]
    pq.write_table(pa.Table.from_pylist(gappy), tmp_path / "gappy.parquet")
    field = {"thread": "topic", "time": "sent", "text": "body"}
    result = wordburst.spark.analyze(spark.read.parquet(str(tmp_path / "gappy.parquet")), partitions=3, field=field, repeats="keep")
    assert rows(result) == printed("analyze", tmp_path / "gappy.parquet", "--repeats=keep", *(f"--field={k}={v}" for k, v in field.items()))


def test_documents_are_one_text_in_their_order(spark, book, printed, rows):
    documents = [*enumerate(book.read_text().split("\n\n")), (-1, None)]
    df = spark.createDataFrame(documents[::-1], "page long, text string")
    result = wordburst.spark.analyze(df, order="page", tokenizer=str.split, partitions=3)
    assert rows(result) == printed("analyze", book, "--tokens=whitespace")


def test_a_partition_with_no_words_is_noted(forum, posts_file, printed, rows):
    result = wordburst.spark.analyze(forum, partitions=3, since="2021-09", repeats="keep")
    assert rows(result) == printed("analyze", posts_file, "--since=2021-09", "--repeats=keep")
    assert "Partition 0 is not in the account" in result.account["notes"][0]


def test_mistakes(forum):
    with pytest.raises(wordburst.UsageError, match="order="):
        wordburst.spark.analyze(forum.drop("thread"))
    with pytest.raises(wordburst.UsageError, match="threads or intra-thread"):
        wordburst.spark.analyze(forum, collation="arrival")
    with pytest.raises(wordburst.UsageError, match="--table windows"):
        wordburst.spark.analyze(forum, table="windows")
    with pytest.raises(TypeError, match="'by'"):
        wordburst.spark.analyze(forum, by="year")
    with pytest.raises(wordburst.Error, match='^standard input: Parquet with no column "writer"'):
        wordburst.spark.analyze(forum, partitions=1, field={"author": "writer"})


@pytest.fixture(scope="module")
def r_devel(root, command, tmp_path_factory):
    archive = Path(os.environ.get("WORDBURST_SHARED", root.parent / "shared"), "data", "r-devel.tar.zst")
    if not archive.exists():
        pytest.skip("needs the real corpora, in ../shared or $WORDBURST_SHARED")
    folder = tmp_path_factory.mktemp("r-devel")
    command("words", "--posts", archive, "--repeats=keep", "-o", folder / "posts.jsonl")
    table = pyarrow.json.read_json(folder / "posts.jsonl").select(["id", "thread", "time", "tie", "author", "words"])
    pq.write_table(table.take(sorted(range(len(table)), key=lambda i: i * 7919 % len(table))), folder / "posts.parquet")
    return archive, folder / "posts.parquet"


@pytest.mark.parametrize("partitions", [1, 7, 50])
def test_r_devel(partitions, spark, r_devel, command, tmp_path):
    archive, posts = r_devel
    wordburst.spark.analyze(spark.read.parquet(str(posts)), partitions=partitions, repeats="keep", output=tmp_path / "spark.tsv")
    assert (tmp_path / "spark.tsv").read_bytes() == command("analyze", archive, "--repeats=keep")


@pytest.mark.parametrize("partitions", [7, 50])
def test_repeats_within_partitions_change_little(partitions, spark, r_devel, tmp_path):
    table = pq.read_table(r_devel[1]).rename_columns({"words": "text"})  # as `words` they would not be judged again
    pq.write_table(table, tmp_path / "posts.parquet")
    whole, parts = (
        wordburst.analyze(table.to_pandas()),
        wordburst.spark.analyze(spark.read.parquet(str(tmp_path / "posts.parquet")), partitions=partitions),
    )
    difference = (whole.table.set_index("word")["beta"] - parts.table.set_index("word")["beta"]).abs()
    repeated = [result.account["repeated_words"] for result in (parts, whole)]
    print(
        f"{partitions} partitions: median difference {difference.median():.4f}, 95th percentile {difference.quantile(0.95):.4f}; repeats {repeated}"
    )
    assert 0 < repeated[0] < repeated[1]
    assert difference.median() < whole.table["beta_se"].median() / 2


def killing_an_executor(mark, partition):
    """Returns a tokenizer that kills its own executor, once."""

    def tokenizer(text):
        if pyspark.TaskContext.get().partitionId() == partition and not mark.exists():
            executor = int(Path(f"/proc/{os.getppid()}/stat").read_text().rpartition(")")[2].split()[1])  # the parent of Python's daemon
            assert b"CoarseGrainedExecutorBackend" in Path(f"/proc/{executor}/cmdline").read_bytes()
            mark.touch()
            os.kill(executor, signal.SIGKILL)
            time.sleep(1)
        return text.split()

    return tokenizer


@pytest.mark.skipif(sys.platform != "linux", reason="finds the executor in /proc")
@pytest.mark.parametrize("corpus", ["posts_file", "r_devel"])
def test_an_executor_is_killed_part_way(corpus, request, spark, command, tmp_path):
    path = request.getfixturevalue(corpus)
    path, mark = path[1] if corpus == "r_devel" else path, tmp_path / "killed"
    tokenizer = killing_an_executor(mark, partition=4)
    wordburst.spark.analyze(spark.read.parquet(str(path)), partitions=7, tokenizer=tokenizer, repeats="keep", output=tmp_path / "spark.tsv")
    assert mark.exists()
    assert (tmp_path / "spark.tsv").read_bytes() == command("analyze", path, "--repeats=keep", "--tokens=whitespace")
