"""β of a Spark DataFrame. Spark orders and partitions it, each task makes a summary, and the summaries are joined as a tree."""

import re
from functools import partial
from typing import Any, Unpack

from pyspark.sql import DataFrame

from .. import api, frames
from ..process import Error, Input, Options, UsageError, run, scratch_folder
from ..results import Result
from ..settings import STAGES, SummaryOptions
from ..tokenizers import Tokenizer
from . import ordering, tasks

__all__ = ["analyze"]

# How many summaries one task joins.
FAN_IN = 16

TASK_ERROR = re.compile(r"^wordburst\.process\.(UsageError|Error): (.*)", re.MULTILINE)


def analyze(
    df: DataFrame,
    *,
    order: str | None = None,
    partitions: int | None = None,
    tokenizer: Tokenizer | None = None,
    **options: Unpack[SummaryOptions],
) -> Result:
    """Fit β for every frequent word, and return the table on the driver, as `wordburst.analyze` does.

    Args:
        df: Posts, if it has a column `thread` or `field` names one. Otherwise documents, which make one running text.
        order: The column that orders documents, or posts that have no time.
        partitions: How many tasks share the text. By default Spark decides.
        tokenizer: A function from a text to its tokens, which runs on the executors.
        options: Those of `wordburst.analyze` that a summary can serve. Repeats, duplicates and outliers are judged within each partition.
    """
    reading, fitting = split(api.given(options))
    rehearse(fitting)
    arranged = ordering.arrange(df, order, partitions, reading)
    summaries = arranged.rows.mapInArrow(partial(tasks.summarise, arranged.is_text, tokenizer, arranged.options), tasks.SCHEMA)
    most = partitions or int(str(df.sparkSession.conf.get("spark.sql.shuffle.partitions")))
    while most > FAN_IN:
        most = -(-most // FAN_IN)
        summaries = summaries.repartition(most, (summaries.part / FAN_IN).cast("long")).mapInArrow(partial(tasks.join, FAN_IN), tasks.SCHEMA)
    with scratch_folder() as folder:
        paths, notes = tasks.unpack(collect(summaries), folder)
        if not paths:
            raise Error("\n".join(["no words in any partition", *notes]))
        table, account = api.read_table("analyze", Input([str(path) for path in paths.values()]), fitting)
    account["notes"] = notes + account["notes"]
    api.warn(notes)
    return Result(frames.as_frame(table, None), account)


def split(options: Options) -> tuple[Options, Options]:
    """Returns the options of the tasks, and those of the fit on the driver."""
    for name in options.keys() - SummaryOptions.__optional_keys__:
        raise TypeError(f"wordburst.spark.analyze() takes no option {name!r}")
    if options.get("collation", "threads") not in ("threads", "intra-thread"):
        raise UsageError("on Spark the collation is threads or intra-thread, since no other keeps a thread's posts together")
    fitting = {name: value for name, value in options.items() if STAGES[name] in ("measure", "run") and name != "lemmas"}
    return {name: value for name, value in options.items() if name not in fitting}, fitting


def rehearse(fitting: Options) -> None:
    """Fits a summary of three words, so that a wrong option is refused before the cluster's work and not after it."""
    with scratch_folder() as folder:
        summary = folder / "rehearsal.wbs"
        run("analyze", Input(["-"], iter([b"one two three"])), {"output": summary})
        try:
            run("analyze", Input([str(summary)]), fitting | {"output": None, "word": None})
        except Error as error:
            raise type(error)(str(error).replace(str(summary), "the summary")) from None


def collect(summaries: DataFrame) -> list[Any]:
    """Raises the command's own error, where that is what failed the job."""
    try:
        return summaries.collect()
    except Exception as error:
        found = TASK_ERROR.search(str(error))
        if not found:
            raise
        raise (UsageError if found[1] == "UsageError" else Error)(found[2]) from error
