"""Compressed files and containers."""

from inputs import from_command
from measure import against_limit, best, heading, versus


def compressed() -> None:
    heading("Compressed input. The limit is max(D, P + D/2), for D the C tool decompressing alone and P the plain run")
    part = from_command("part.txt", "head -n 2000000 big.txt")
    for plain, tool in [("big.txt", "zstd"), ("big.txt", "gzip"), (part, "bzip2")]:
        packed = from_command(f"{plain}.{tool}", f"{tool} -c {plain}")
        against_limit(f"{plain} in {tool}", packed, plain, f"{tool} -dc {packed}")
    from_command(f"{part}.xz", f"xz -c -T0 {part}")
    versus(f"{part} piped from `xz -dc`", f"xz -dc {part}.xz | wordburst analyze -", best(f"wordburst analyze {part}.xz"), "reading the file")
    tar = from_command("cobol.tar.zst", "tar -c comp.lang.cobol | zstd")
    against_limit("comp.lang.cobol in tar and zstd", tar, "comp.lang.cobol", f"zstd -dc {tar}")
    archive = from_command("cobol.zip", "python -m zipfile -c packed.zip comp.lang.cobol && cat packed.zip && rm packed.zip")
    against_limit("comp.lang.cobol in zip", archive, "comp.lang.cobol", f"python -m zipfile -t {archive}")
