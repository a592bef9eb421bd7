"""Archives of posts."""

from inputs import from_command, size
from measure import against_reading, best, heading, once, reading, row, versus

ANALYZE_COBOL = "wordburst analyze comp.lang.cobol"


def archives() -> None:
    heading("Archives")
    python, plain = best("python $PEER mailbox comp.lang.cobol/*"), best(ANALYZE_COBOL)
    row("Python's mailbox, only parsing comp.lang.cobol", python)
    row("**analyze, comp.lang.cobol**", plain, python.seconds / plain.seconds, "as fast as Python", least=13)
    versus("the pure-Go twin", f"GODEBUG=cpu.avx2=off {ANALYZE_COBOL}", plain, "that time")
    versus("with AVX2 only", f"GODEBUG=cpu.avx512bw=off {ANALYZE_COBOL}", plain, "that time")
    versus("with its spool on disk", f"{ANALYZE_COBOL} --memory 192MiB", plain, "that time")
    reddit = from_command("reddit.jsonl", r"""for i in $(seq 30); do bzcat forums/reddit/* | sed -E "s/(\"(id|link_id|parent_id)\":\"(t._)?)/\1$i-/g"; done""")
    mock = from_command("mock.mbox", "mockmbox -posts 500000")
    versus("a generated archive of 10⁸ words", f"wordburst analyze {mock}", best("wordburst analyze big.txt"), "big.txt's time", most=3.5)
    against_reading("r-devel (mbox)", "r-devel")
    against_reading("20news (20,000 files)", "20news")
    against_reading(f"Reddit ({size(reddit) // 10**6} MB of JSON Lines)", reddit)
    for name, path, unpack in [("Twisted (163 gzip files)", "twisted-pipermail-gz", "zcat"), ("Reddit (bzip2)", "forums/reddit", "bzcat")]:
        versus(name, f"wordburst analyze {path}", best(reading(path, unpack)), unpack)


def billion() -> None:
    heading("A generated archive, within --memory 2GiB")
    tenth, whole = (once(f"mockmbox -posts {posts} | wordburst analyze --memory 2GiB -") for posts in (500_000, 5_000_000))
    row("10⁸ words, 500,000 posts", tenth)
    row("10⁹ words, 5 million posts", whole, whole.seconds / tenth.seconds, "the tenth's time")
