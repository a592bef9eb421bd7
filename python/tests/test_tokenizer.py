import pandas as pd
import pytest
import wordburst


def pairs(text):
    """A segmenter for a script with no spaces."""
    letters = "".join(text.split())
    return [letters[i : i + 2] for i in range(0, len(letters), 2)]


@pytest.mark.parametrize(
    ("name", "options", "flags"),
    [
        ("analyze", {"diagnostics": True}, "--diagnostics"),
        ("analyze", {"by": "half", "quotes": "keep"}, "--by half --quotes keep"),
        ("analyze", {"by": "author", "min_count": 50}, "--by author --min-count 50"),
        (
            "analyze",
            {"where": {"half": "late"}, "until": 2022, "collation": "random-threads"},
            "--where half=late --until 2022 --collation random-threads",
        ),
        ("keywords", {}, ""),
        ("trends", {"by": "month"}, "--by month"),
        ("bursts", {"warm_up": 20000}, "--warm-up 20000"),
        ("compare", {"by": "half"}, "--by half"),
    ],
)
def test_threads_authors_and_times_are_kept(name, options, flags, posts, posts_file, printed, rows):
    expected = printed(name, posts_file, "--tokens=whitespace", *flags.split())
    assert expected
    assert rows(getattr(wordburst, name)(posts, tokenizer=str.split, **options)) == expected


def test_running_text(book, posts_file, printed, rows, tmp_path):
    expected = printed("analyze", book, "--tokens=whitespace")
    for data in (book, book.read_text().splitlines()):
        assert rows(wordburst.analyze(data, tokenizer=str.split)) == expected
    other = tmp_path / "other.txt"
    other.write_text(book.read_text()[::-1] + book.read_text()[:300_000])
    assert rows(wordburst.compare([book, other], tokenizer=str.split)) == printed("compare", book, other, "--tokens=whitespace")
    with pytest.raises(wordburst.UsageError, match="all be posts"):
        wordburst.compare([book, posts_file], tokenizer=str.split)


def test_a_long_text_with_no_spaces_reaches_the_segmenter(tmp_path):
    text = "北京大学" * 500
    (tmp_path / "text.txt").write_text(text)
    for data in ([text], tmp_path / "text.txt", pd.DataFrame({"text": [text]})):
        table = wordburst.analyze(data, tokenizer=pairs, **({"repeats": "keep"} if isinstance(data, pd.DataFrame) else {})).table
        assert dict(zip(table["word"], table["count"], strict=True)) == {"北京": 500, "大学": 500}


def test_the_tokenizer_sees_what_the_author_wrote():
    seen = []
    frame = pd.DataFrame({"author": ["Ann", "Bob"], "lang": ["en", "fr"], "text": ["> Milk first?\nNever, New York.\nNo!", "Jamais."]})
    result = wordburst.explain(
        "New_York", frame, tokenizer=lambda text: seen.append(text) or [">", "New York", ""], where={"lang": "en"}, table="uses"
    )
    assert seen == ["Never, New York.\nNo!"]
    assert list(result.table["author"]) == ["Ann"]
    assert (result.account["words"], result.account["dropped"]) == (2, {"not_selected": 1})


def test_mistakes(tmp_path):
    with pytest.raises(TypeError, match="one string"):
        wordburst.analyze(["One two"], tokenizer=str.lower)
    with pytest.raises(wordburst.UsageError, match="keep_case"):
        wordburst.analyze(["One two"], tokenizer=str.split, keep_case=True)
    path = tmp_path / "latin1.txt"
    path.write_bytes("très bien".encode("latin1"))
    with pytest.raises(wordburst.Error, match="not valid (?i:utf-8)"):
        wordburst.analyze(path, tokenizer=str.split)
    assert wordburst.analyze(path, tokenizer=str.split, encoding="latin1").account["words"] == 2
    assert wordburst.analyze(path, tokenizer=str.split, lossy=True).account["undecodable_words"] == 1
