"""Archives of posts."""

from inputs import made, size
from measure import best, heading, once, row, versus

COBOL = "wordburst analyze comp.lang.cobol"


def archives() -> None:
    heading("Archives")
    python, plain = best("python $PEER mailbox comp.lang.cobol/*"), best(COBOL)
    row("Python's mailbox, only parsing comp.lang.cobol", python)
    row("**analyze, comp.lang.cobol**", plain, python.seconds / plain.seconds, "as fast as Python", least=12)
    versus("the pure-Go twin", f"GODEBUG=cpu.avx2=off {COBOL}", plain, "that time")
    versus("with AVX2 only", f"GODEBUG=cpu.avx512bw=off {COBOL}", plain, "that time")
    versus("with its spool on disk", f"{COBOL} --memory 192MiB", plain, "that time")
    reddit = made("reddit.jsonl", r"""for i in $(seq 30); do bzcat forums/reddit/* | sed -E "s/(\"(id|link_id|parent_id)\":\"(t._)?)/\1$i-/g"; done""")
    for name, path in [
        ("r-devel (mbox)", "r-devel"),
        ("20news (20,000 files)", "20news"),
        (f"Reddit ({size(reddit) // 10**6} MB of JSON Lines)", reddit),
    ]:
        versus(name, f"wordburst analyze {path}", best(f"find {path} -type f -exec cat {{}} +"), "reading alone")
    for name, path, unpack in [("Twisted (163 gzip files)", "twisted-pipermail-gz", "zcat"), ("Reddit (bzip2)", "forums/reddit", "bzcat")]:
        versus(name, f"wordburst analyze {path}", best(f"find {path} -type f -exec {unpack} {{}} +"), unpack)


def billion() -> None:
    heading("A generated archive, within --memory 2GiB")
    tenth, whole = (once(f"archive -posts {posts} | wordburst analyze --memory 2GiB -") for posts in (500_000, 5_000_000))
    row("10⁸ words, 500,000 posts", tenth)
    row("10⁹ words, 5 million posts", whole, whole.seconds / tenth.seconds, "the tenth's time")
