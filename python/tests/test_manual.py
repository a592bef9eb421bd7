import os
import re
import runpy
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pyarrow.csv
import pytest


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_examples_run(page, root, book, posts_file, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(posts_file, "posts.parquet")
    shutil.copy(book, "book.txt")
    Path("example.py").write_text("\n".join(examples(root / page, "python")))
    runpy.run_path("example.py")
    assert re.search(r"^\d+ +[a-z]+ +\d{3} .* good$", capsys.readouterr().out, re.MULTILINE)


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
def test_the_r_function(root, posts, posts_file, command, tmp_path):
    function = next(code for code in examples(root / "docs" / "recipes.md", "r") if "<- function" in code)
    pyarrow.csv.write_csv(posts, tmp_path / "posts.csv")
    (tmp_path / "expected.tsv").write_bytes(command("analyze", posts_file, "--min-count=50", "--by=half", "--since=2020-03-01", "--keep-case"))
    script = """
        posts <- read.csv("posts.csv", encoding = "UTF-8")
        posts$time <- as.POSIXct(as.numeric(as.POSIXct(posts$time, tz = "UTC")), origin = "1970-01-01")
        names(posts)[names(posts) == "thread"] <- "it's a topic"
        got <- wordburst(posts, min_count = 50, by = "half", since = "2020-03-01", keep_case = TRUE, field = c("thread=it's a topic", "text=text"))
        stopifnot(nrow(got) > 100, identical(got, read.delim("expected.tsv", na.strings = "", encoding = "UTF-8")))
        odd <- wordburst(data.frame(text = "NA \\"été\\", T"), min_count = 1, keep_case = TRUE)
        stopifnot(setequal(odd$word, c("NA", "été", "T")), nrow(wordburst(posts, command = "keywords")) > 100)
        stopifnot(grepl("--quotes must be one of", tryCatch(wordburst(posts, quotes = "maybe"), error = conditionMessage)))
    """
    (tmp_path / "test.R").write_text(function + script)
    environment = os.environ | {
        "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"],
        "LC_ALL": "C.UTF-8",
        "TZ": "America/New_York",
    }
    done = subprocess.run(["Rscript", "test.R"], cwd=tmp_path, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
