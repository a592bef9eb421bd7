"""Puts the Go binary into the wheel, and writes the functions from its settings."""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The binary is static, so one wheel serves every C library.
PLATFORM_TAGS = {
    "linux/amd64": "manylinux2014_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux2014_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}


class GoBuildHook(BuildHookInterface):  # type: ignore[type-arg]  # its parameters differ between versions
    """Builds for GOOS and GOARCH. WORDBURST_RELEASE names a folder that already holds that binary, and its licences."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        system, processor, ending = self.go("env", "GOOS", "GOARCH", "GOEXE").splitlines()
        self.go("run", "-trimpath", "./scripts/pygen", "python/src/wordburst", GOOS="", GOARCH="")
        self.scratch = tempfile.TemporaryDirectory()
        release = os.environ.get("WORDBURST_RELEASE")
        binary = Path(release or self.scratch.name, f"wordburst{ending}")
        licences = [Path(self.root).parent / "LICENSE"]
        if release:
            licences.append(Path(release, "THIRD-PARTY-LICENSES.txt"))
        else:
            self.go("build", "-trimpath", f"-ldflags=-s -w -X main.release={self.metadata.version}", "-o", str(binary), "./cmd/wordburst")
        build_data["force_include"][str(binary)] = f"wordburst_binary/{binary.name}"
        build_data["extra_metadata"].update({str(path): path.name for path in licences})
        build_data.update(pure_python=False, tag=f"py3-none-{PLATFORM_TAGS[f'{system}/{processor}']}")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()

    def go(self, *arguments: str, **variables: str) -> str:
        environment = {**os.environ, "CGO_ENABLED": "0", **variables}
        return subprocess.check_output(["go", *arguments], cwd=Path(self.root).parent, env=environment, text=True)
