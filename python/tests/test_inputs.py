import sys
import tracemalloc
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import wordburst


@pytest.mark.parametrize(
    ("convert", "kind"),
    [
        (lambda table: table, pa.Table),
        (lambda table: table.to_reader(max_chunksize=100), pa.Table),
        (lambda table: table.to_pandas(), pd.DataFrame),
        (lambda table: table.to_pandas().astype({"text": object, "author": "category"}).set_index("time"), pd.DataFrame),
        (lambda table: table.to_pandas(types_mapper=pd.ArrowDtype), pd.DataFrame),
        (pl.from_arrow, pl.DataFrame),
        (lambda table: pl.from_arrow(table).cast({"author": pl.Categorical}).lazy(), pl.DataFrame),
    ],
)
def test_a_frame_gives_one_of_its_kind(convert, kind, posts, posts_file, printed, rows):
    result = wordburst.keywords(convert(posts))
    assert isinstance(result.table, kind)
    assert rows(result) == printed("keywords", posts_file)


def test_the_parts_of_a_text(book, printed, rows):
    lines, expected = book.read_text().splitlines(), printed("analyze", book)
    with book.open() as file:
        for data in (lines, iter(lines), file, pd.Series(lines), pl.Series(lines), pa.chunked_array([lines]), [book], [wordburst.Address(str(book))]):
            assert rows(wordburst.analyze(data)) == expected


def test_rows_keep_their_order(book, printed, rows):
    words = book.read_text().split()
    frame = pd.DataFrame({"text": [" ".join(words[i : i + 2]) for i in range(0, len(words), 2)]}, dtype=object)
    frame.index = frame.index[::-1]
    frame["mixed"] = [None] * (len(frame) - 2) + [1, "a"]
    frame[0] = [None] * (len(frame) - 1) + [["late"]]
    options = {"repeats": "keep", "code": "keep", "quotes": "keep"}
    assert rows(wordburst.analyze(frame, **options)) == printed("analyze", book)


def test_without_pandas_the_result_is_arrow(book, monkeypatch):
    assert isinstance(wordburst.analyze(book).table, pd.DataFrame)
    monkeypatch.setitem(sys.modules, "pandas", None)
    assert isinstance(wordburst.analyze(book).table, pa.Table)


def test_a_text_is_not_taken_for_another_format():
    assert wordburst.analyze(['{"text": "one"}', '{"text": "two"}']).account["words"] == 4


def test_a_text_is_streamed():
    tracemalloc.start()
    result = wordburst.analyze("one two three four " * 1000 for _ in range(3000))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert result.account["words"] == 12_000_000
    assert peak < 5_000_000


@pytest.mark.parametrize("name", ["-", "--help", "a b; $(touch x) 'c'"])
def test_any_name_is_only_a_name(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(name).write_text("one two three")
    assert wordburst.analyze(Path(name)).account["words"] == 3
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (__file__, "a path or a text"),
        ("Some words.", "a path or a text"),
        ([__file__], "give a list of Path"),
        (["kafka://127.0.0.1:1/posts"], "or wordburst.Address"),
        ([Path(__file__), "words"], "item 0 is a path"),
        (["words", None], "item 1 .* NoneType"),
        ({"no", "order"}, "cannot read a set"),
        (b"bytes", "cannot read a bytes"),
    ],
)
def test_what_is_unclear_is_refused(data, message):
    with pytest.raises(TypeError, match=message):
        wordburst.analyze(data)
