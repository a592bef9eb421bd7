"""The second pass."""

from measure import best, heading, row, versus


def diagnostics() -> None:
    heading("Every further column, within --memory 2GiB")
    for corpus in "big.txt", "comp.lang.cobol":
        plain = best(f"wordburst analyze {corpus}")
        row(f"analyze, {corpus}", plain)
        versus("with --diagnostics", f"wordburst analyze {corpus} --diagnostics", plain, "that time", most=4)
