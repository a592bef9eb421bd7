import html
import inspect
import re
from datetime import date, datetime

import pytest
import wordburst

FUNCTIONS = ["analyze", "keywords", "phrases", "explain", "trends", "compare", "bursts", "report"]


@pytest.mark.parametrize(
    ("name", "options", "flags"),
    [
        ("analyze", {"min_count": 500}, "--min-count 500"),
        ("analyze", {"cutoff": 0, "trim": 0, "keep_case": True, "numbers": False}, "--cutoff 0 --trim 0 --keep-case"),
        ("analyze", {"columns": ["beta_lo", "dp"], "by": "half"}, "--columns beta_lo,dp --by half"),
        ("analyze", {"where": {"author": ["user1", "user2"]}, "min_count": 20}, "--where author=user1 --where author=user2 --min-count 20"),
        ("analyze", {"since": date(2020, 6, 1), "until": datetime(2021, 9, 1, 12)}, "--since 2020-06 --until 2021-09-01T12:00:00Z"),
        ("analyze", {"field": {"thread": "author"}, "config": "paper-books"}, "--field thread=author --config paper-books"),
        ("analyze", {"table": "windows", "window": 5000, "word": "light"}, "--table windows --window 5000 --word light"),
        ("keywords", {"top": 50}, "--top 50"),
        ("phrases", {}, ""),
        ("trends", {"by": "month"}, "--by month"),
        ("compare", {"by": "half"}, "--by half"),
        ("bursts", {"warm_up": 20000}, "--warm-up 20000"),
    ],
)
def test_values_are_the_commands(name, options, flags, posts, posts_file, printed, rows):
    expected = printed(name, posts_file, *flags.split())
    assert expected
    for data in (posts_file, posts.to_pandas()):
        assert rows(getattr(wordburst, name)(data, **options)) == expected


def test_explain(book, printed, rows):
    expected = printed("explain", "white light", book, "--table=uses")
    assert rows(wordburst.explain("white light", book, table="uses")) == expected
    streamed = wordburst.explain("white light", book.read_text().splitlines(), table="uses")
    assert rows(streamed) == [row | {"file": "standard input"} for row in expected]


def test_explain_quotes_a_frame(posts, posts_file, printed, rows):
    expected = printed("explain", "zebra", posts_file, "--table=uses")
    assert len(expected) > 200
    assert rows(wordburst.explain("zebra", posts, table="uses")) == [row | {"file": "standard input"} for row in expected]


def test_compare_names_its_corpora(book, posts, posts_file, printed, rows):
    expected = printed("compare", book, posts_file)
    assert rows(wordburst.compare([book, posts_file])) == expected
    result = wordburst.compare({"../book": book.read_text().splitlines(), "forum": posts})
    assert rows(result) == [row | {"corpus_a": "../book", "corpus_b": "forum"} for row in expected]
    assert [entry["corpus"] for entry in result.account["inputs"]] == ["../book", "forum"]


def test_report(book, command, tmp_path):
    report = wordburst.report(book)
    report.save(tmp_path / "report.html")
    assert (tmp_path / "report.html").read_bytes() == command("report", book)
    frame = re.fullmatch(r'<iframe sandbox="[^"]*" [^>]*srcdoc="([^"<>]*)"></iframe>', report._repr_html_())
    assert html.unescape(frame[1]) == report.html


def test_the_account_is_beside_the_table(posts):
    table, account = wordburst.analyze(posts, where={"half": "early"})
    assert table.column_names[0] == "word"
    assert (account["posts_read"], account["posts_used"]) == (len(posts), 1200)
    assert account["dropped"] == {"not_selected": len(posts) - 1200}
    assert "1,200 used" in account["notes"][0]


def test_a_shown_result_keeps_markup_as_text(posts):
    for kind in (lambda table: table, lambda table: table.to_pandas()):
        table = kind(posts.slice(0, 1).set_column(5, "text", [["<script> " * 200]]))
        shown = wordburst.analyze(table, tokens="whitespace", code="keep", repeats="keep")._repr_html_()
        assert "&lt;script&gt;" in shown
        assert "<script>" not in shown


def test_a_summary_is_stored_and_refitted(book, tmp_path, rows):
    direct = wordburst.analyze(book, output=tmp_path / "book.wbs")
    assert rows(wordburst.analyze(tmp_path / "book.wbs")) == rows(direct)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_flag_is_a_typed_and_documented_keyword(name, command):
    function = getattr(wordburst, name)
    flags = set(re.findall(r"^ +(?:-\w, )?--([\w-]+)", command(name, "--help-all").decode(), re.MULTILINE))
    ours = {"help", "help-all", "version", "format", "stats"} | ({"output"} if name == "report" else set())
    keywords = [p for p in inspect.signature(function).parameters.values() if p.kind == p.KEYWORD_ONLY]
    assert {p.name.replace("_", "-") for p in keywords} == flags - ours | {"tokenizer"}
    for keyword in keywords:
        assert keyword.annotation is not keyword.empty
        assert re.search(rf"^ +{keyword.name}: \w", function.__doc__, re.MULTILINE)
