"""What the functions return."""

import html
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple


class Result(NamedTuple):
    """A data frame, and the account of what was read: all that --stats holds, and the command's `notes`."""

    table: Any
    account: dict[str, Any]

    def __repr__(self) -> str:
        return "\n".join([repr(self.table), *self.account["notes"]])

    def _repr_html_(self) -> str:
        table = self.table._repr_html_() if hasattr(self.table, "_repr_html_") else None
        return (table or preformatted(repr(self.table))) + preformatted("\n".join(self.account["notes"]))


def preformatted(text: str) -> str:
    return f"<pre>{html.escape(text)}</pre>"


@dataclass(frozen=True)
class Report:
    """One HTML page that works offline, and shows itself in a notebook."""

    html: str = field(repr=False)
    notes: list[str]

    def save(self, path: str | os.PathLike[str]) -> None:
        Path(path).write_bytes(self.html.encode())

    def _repr_html_(self) -> str:
        # The sandbox keeps the page's script and styles away from the notebook's.
        return f'<iframe sandbox="allow-scripts allow-downloads" style="width:100%;height:800px;border:0" srcdoc="{html.escape(self.html)}"></iframe>'
