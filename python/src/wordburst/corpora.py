"""Sets several corpora side by side, of which only one could come by standard input."""

from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

import pyarrow as pa

from .inputs import is_list_of_paths, name_of
from .process import Input, Options, UsageError, scratch_folder


def named(data: Any) -> dict[str, Any]:
    if isinstance(data, Mapping) and data:
        return {str(name): corpus for name, corpus in data.items()}
    if is_list_of_paths(data):
        return {name_of(path): path for path in data}
    raise UsageError("compare needs a list of paths, a dict of corpora by name, or one corpus and by=")


def side_by_side(corpora: list[tuple[Input, Options]], files: ExitStack) -> tuple[Input, Options]:
    """Returns one input with a name for each corpus, and the options that they all need."""
    folder = files.enter_context(scratch_folder())
    names = []
    for i, (source, _) in enumerate(corpora):
        if len(source.names) > 1:
            raise UsageError("each corpus to compare is one file, folder, address, text or data frame")
        if source.stdin is None:
            names += source.names
            continue
        names.append(str(folder / str(i)))
        with open(names[-1], "wb") as file:
            file.writelines(source.stdin)
    first, options = corpora[0]
    alike = all(source.options == first.options for source, _ in corpora)
    if len({more.get("code") for _, more in corpora}) > 1:
        raise UsageError("beside a tokenizer, the corpora must all be posts or all be running text")
    notes = [note for source, _ in corpora for note in source.earlier.get("notes", [])]
    return Input(names, None, first.options if alike else {}, {"notes": notes}), options


def renamed(table: pa.Table, account: dict[str, Any], names: dict[str, str]) -> tuple[pa.Table, dict[str, Any]]:
    """Calls each corpus by its caller's name, and not by its file's."""
    for i, column in enumerate(table.column_names):
        if column.startswith("corpus"):
            table = table.set_column(i, column, pa.array([names.get(name, name) for name in table[column].to_pylist()], pa.string()))
    for entry in account["inputs"] + account["figures"]:
        entry["corpus"] = names[entry["corpus"]]
    headings = {f"{path}:": f"{name}:" for path, name in names.items()}
    return table, account | {"notes": [headings.get(note, note) for note in account["notes"]]}
