"""Turns data frames into Parquet, and tables into the caller's kind of frame."""

import importlib.util
import itertools
from collections.abc import Iterable, Iterator
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

BATCH_ROWS = 16_384


def library_of(data: object) -> str | None:
    """Names the library of a frame or series, without importing any."""
    modules = (cls.__module__.partition(".")[0] for cls in type(data).__mro__)
    return next((module for module in modules if module in ("pandas", "polars", "pyarrow", "pyspark")), None)


def is_table(data: object) -> bool:
    if library_of(data) == "polars":
        return hasattr(data, "collect_schema")
    is_series = getattr(data, "ndim", None) == 1 or isinstance(data, pa.ChunkedArray)
    return hasattr(data, "__arrow_c_stream__") and not is_series


def batches_of(table: Any) -> Iterable[pa.RecordBatch]:
    match library_of(table):
        case "pandas":
            return pandas_batches(table)
        case "polars" if hasattr(table, "collect_batches"):  # a lazy frame
            return itertools.chain.from_iterable(map(batches_of, table.collect_batches()))
        case "polars":  # its own views of strings are more than Parquet's writer takes
            return (batch for rows in table.iter_slices(BATCH_ROWS) for batch in rows.to_arrow().to_batches())
    return pa.RecordBatchReader.from_stream(table)


def pandas_batches(frame: Any) -> Iterator[pa.RecordBatch]:
    """Converts a slice at a time, since Python's own strings must be copied."""
    named_levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    if named_levels:
        frame = frame.reset_index(named_levels)
    names = [str(name) for name in frame.columns]
    columns, types = zip(*(typed(column) for _, column in frame.items()), strict=True) if names else ((), ())
    for start in range(0, len(frame), BATCH_ROWS):
        arrays = [pa.array(column.iloc[start : start + BATCH_ROWS], kind) for column, kind in zip(columns, types, strict=True)]
        yield from pa.table(arrays, names=names).to_batches()


def typed(column: Any) -> tuple[Any, pa.DataType | None]:
    """Gives a column of Python objects one type for all its slices. Those that Arrow has none for become strings."""
    from pandas.api.types import infer_dtype

    if column.dtype != object:
        return column, None
    if infer_dtype(column) in ("string", "empty"):
        return column, pa.large_string()
    try:
        return column, pa.array(column).type
    except pa.ArrowException, OverflowError:
        return column.astype("string"), None


def write_parquet(batches: Iterable[pa.RecordBatch], file: IO[bytes]) -> None:
    """Writes the plainest Parquet, which costs little more than a copy."""
    batches = iter(batches)
    first = next(batches, pa.record_batch({"text": pa.array([], pa.string())}))
    with pq.ParquetWriter(file, first.schema, compression="none", use_dictionary=False, write_statistics=False, write_batch_size=64) as writer:
        for batch in itertools.chain([first], batches):
            writer.write_batch(batch, row_group_size=BATCH_ROWS)


def as_frame(table: pa.Table, library: str | None) -> Any:
    if library == "polars":
        import polars

        return polars.from_arrow(table)
    if library != "pyarrow" and importlib.util.find_spec("pandas"):
        return table.to_pandas()
    return table
