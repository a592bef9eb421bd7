"""Holds the Go binary. It is a package apart, so that the command starts without importing Arrow."""

import os
import sys

PATH = os.path.join(os.path.dirname(__file__), "wordburst.exe" if sys.platform == "win32" else "wordburst")


def main() -> None:
    if sys.platform == "win32":  # where exec would return to the shell at once
        import subprocess

        sys.exit(subprocess.call([PATH, *sys.argv[1:]]))
    os.execv(PATH, [PATH, *sys.argv[1:]])
