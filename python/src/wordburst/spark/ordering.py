"""Has Spark cut a DataFrame into consecutive stretches of the text."""

from typing import NamedTuple

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F
from pyspark.sql.types import StringType, TimestampNTZType, TimestampType

from ..process import Options, UsageError

START, THREAD, ROW = "wordburst_start", "wordburst_thread", "wordburst_row"


class Arranged(NamedTuple):
    rows: DataFrame
    is_text: bool
    options: Options


def arrange(df: DataFrame, order: str | None, partitions: int | None, options: Options) -> Arranged:
    fields = {name: name for name in ("text", "thread", "time") if name in df.columns} | dict(options.get("field", {}))
    if "thread" in fields:
        return posts(df, fields, order, partitions, options)
    if order is None or "text" not in fields:
        raise UsageError(
            'posts need a column of threads, as in field={"thread": "topic"}; documents need order= and a column of text, as in field={"text": "body"}. '
            f"The columns are {', '.join(df.columns)}"
        )
    # The text settles ties, so that a task that is run again gives the same order.
    rows = df.select(column(df, order).alias(START), column(df, fields["text"]).cast("string").alias("text"))
    return Arranged(by_range(rows, partitions).sortWithinPartitions(START, "text").select("text"), True, options | {"field": None})


def posts(df: DataFrame, fields: dict[str, str], order: str | None, partitions: int | None, options: Options) -> Arranged:
    """Partitions by the moment at which each thread starts. Threads that start together stay together, and the binary orders them."""
    if "time" in fields:
        moment = time_of(df, fields["time"])
    elif order is not None:
        moment = column(df, order)
        df = df.withColumn("time", F.lit(None).cast("string"))  # or a task could find times under another name
        options = options | {"field": {**options.get("field", {}), "time": "time"}}
    else:
        raise UsageError('posts need a column of times, as in field={"time": "created"}, or else order=')
    # In a struct, a missing time is the least, and is not passed over.
    own, thread = F.struct(moment.alias("moment")), column(df, fields["thread"])
    starts = df.where(thread.cast("string") != "").groupBy(thread.alias(THREAD)).agg(F.min(own).alias(START))
    rows = (
        df.withColumns({THREAD: thread, ROW: F.monotonically_increasing_id()}).join(starts, THREAD, "left").withColumn(START, F.coalesce(START, own))
    )
    within = [ROW] if order is None else [column(df, order), F.col(ROW)]
    return Arranged(by_range(rows, partitions).sortWithinPartitions(*within).drop(START, THREAD, ROW), False, options)


def column(df: DataFrame, name: str) -> Column:
    """Takes a name as the binary does: a column's own, or else a path into a struct."""
    return F.col("`" + name.replace("`", "``") + "`" if name in df.columns else name)


def time_of(df: DataFrame, name: str) -> Column:
    time = column(df, name)
    kind = df.select(time).schema[0].dataType
    if isinstance(kind, StringType):
        unreadable = F.raise_error(F.concat(F.lit("Spark cannot order the time "), time, F.lit(": cast its column to timestamp")))
        time = F.when(time != "", F.coalesce(time.try_cast("timestamp"), time.try_cast("double").cast("timestamp"), unreadable))
    return F.date_trunc("millisecond", time) if isinstance(kind, (StringType, TimestampType, TimestampNTZType)) else time


def by_range(rows: DataFrame, partitions: int | None) -> DataFrame:
    return rows.repartitionByRange(START) if partitions is None else rows.repartitionByRange(partitions, START)
