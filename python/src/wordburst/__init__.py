"""The burstiness β of every word of a corpus.

    words, account = wordburst.analyze(Path("book.txt"), min_count=500)

Each function runs the command of its name, and takes that command's flags as keywords.
"""

from .commands import analyze, bursts, compare, explain, keywords, phrases, report, trends
from .inputs import Address
from .process import Error, UsageError
from .results import Report, Result

__all__ = ["Address", "Error", "Report", "Result", "UsageError", "analyze", "bursts", "compare", "explain", "keywords", "phrases", "report", "trends"]
