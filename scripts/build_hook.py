"""Compiles the C library when the package is built."""

import runpy
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileLibrary(BuildHookInterface):  # type: ignore[misc,type-arg,unused-ignore]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compiler = runpy.run_path(str(Path(self.root, "holdem", "system", "compiler.py")))
        if version != "editable" or compiler["is_stale"]():
            compiler["build"]()
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data["artifacts"].append(f"holdem/{compiler['LIBRARY'].name}")
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{platform}"
