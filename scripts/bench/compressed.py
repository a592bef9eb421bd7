"""Compressed files and containers."""

from inputs import from_command
from measure import against_limit, best, heading, versus


def compressed() -> None:
    heading("Compressed input. The limit is max(D, P + D/2), for D the C tool decompressing alone and P the plain run")
    part = from_command("part.txt", "head -n 2000000 big.txt")
    for plain, tool in [("big.txt", "zstd"), ("big.txt", "gzip"), (part, "bzip2"), (part, "xz")]:
        packed = from_command(f"{plain}.{tool}", f"{tool} -c {'-T0' if tool == 'xz' else ''} {plain}")
        against_limit(f"{plain} in {tool}", packed, plain, f"{tool} -dc {packed}")
    against_limit("the same, for D from `xz -T1`", f"{part}.xz", part, f"xz -dc -T1 {part}.xz", most=None)
    against_limit("the same, for D from the Go decoder alone", f"{part}.xz", part, f"goxz < {part}.xz", most=None)
    versus("the same, piped from `xz -dc`", f"xz -dc {part}.xz | wordburst analyze -", best(f"wordburst analyze {part}.xz"), "reading the file")
    tar = from_command("cobol.tar.zst", "tar -c comp.lang.cobol | zstd")
    against_limit("comp.lang.cobol in tar and zstd", tar, "comp.lang.cobol", f"zstd -dc {tar}")
    archive = from_command("cobol.zip", "python -m zipfile -c packed.zip comp.lang.cobol && cat packed.zip && rm packed.zip")
    against_limit("comp.lang.cobol in zip", archive, "comp.lang.cobol", f"python -m zipfile -t {archive}")
