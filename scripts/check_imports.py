"""Checks that each target imports only what Package.swift declares, which the compiler does not."""

import json
import re
import subprocess
import sys
from pathlib import Path

IMPORT = re.compile(r"^\s*(?:@\w+\s+)*(?:public |package |internal )?import (?:\w+ )?(\w+)", re.MULTILINE)
# Apps on Apple platforms use these.
PORTABLE = {"API", "Money", "MagpieClient"}
FEATURES = "Sources/AppServer/Features/"


def complaints() -> list[str]:
    manifest = json.loads(subprocess.run(["swift", "package", "dump-package"], capture_output=True, check=True).stdout)
    paths: dict[str, str] = {target["name"]: target["path"] for target in manifest["targets"]}
    found: list[str] = []
    for target in manifest["targets"]:
        name = target["name"]
        declared = {dependency["target"][0] for dependency in target["dependencies"]}
        for file in sorted(Path(target["path"]).rglob("*.swift")):
            for module in IMPORT.findall(file.read_text()):
                if module in paths and module not in declared:
                    found.append(f"{file}: {name} imports {module}, which Package.swift does not give it")
                if name in PORTABLE and module not in PORTABLE | {"Foundation", "FoundationNetworking"}:
                    found.append(f"{file}: {name} may import Foundation alone, not {module}")
        if paths[name].startswith(FEATURES):
            found += [
                f"{name} depends on the feature {other}" for other in declared if paths[other].startswith(FEATURES)
            ]
    return found


if __name__ == "__main__":
    sys.exit("\n".join(complaints()) or None)
