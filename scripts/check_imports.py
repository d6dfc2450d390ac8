"""Checks that Package.swift gives each target exactly what it imports, which the compiler does not."""

import json
import re
import subprocess
import sys
from pathlib import Path

IMPORT = re.compile(r"^\s*(?:@\w+\s+)*(?:public |package |internal )?import (?:\w+ )?(\w+)", re.MULTILINE)
# Apps on Apple platforms use these.
PORTABLE = {"API", "Money", "MagpieClient"}
FOUNDATION = {"Foundation", "FoundationEssentials", "FoundationNetworking"}
# All of Foundation would bring ICU into the gateway, and a quarter more memory.
IN_GATEWAY = {"API", "Compression", "Gateway", "GatewayMain", "HTTPServer", "Money", "Runtime", "Settings", "Wire"}
WHOLE_FOUNDATION = re.compile(r"^import Foundation$", re.MULTILINE)
FEATURES = "Sources/AppServer/Features/"


def complaints() -> list[str]:
    manifest = json.loads(subprocess.run(["swift", "package", "dump-package"], capture_output=True, check=True).stdout)
    paths: dict[str, str] = {target["name"]: target["path"] for target in manifest["targets"]}
    found: list[str] = []
    for target in manifest["targets"]:
        name = target["name"]
        declared = {dependency["target"][0] for dependency in target["dependencies"]}
        imported: set[str] = set()
        for file in sorted(Path(target["path"]).rglob("*.swift")):
            source = file.read_text()
            if name in IN_GATEWAY and WHOLE_FOUNDATION.search(source):
                found.append(f"{file}: {name} is part of the gateway, so it may import only FoundationEssentials")
            for module in IMPORT.findall(source):
                imported.add(module)
                if module in paths and module not in declared:
                    found.append(f"{file}: {name} imports {module}, which Package.swift does not give it")
                if name in PORTABLE and module not in PORTABLE | FOUNDATION:
                    found.append(f"{file}: {name} may import Foundation alone, not {module}")
        if imported and paths[name].startswith("Sources/"):
            found += [f"{name} depends on {other}, but never imports it" for other in sorted(declared - imported)]
        if paths[name].startswith(FEATURES):
            found += [
                f"{name} depends on the feature {other}" for other in declared if paths[other].startswith(FEATURES)
            ]
    return found


if __name__ == "__main__":
    sys.exit("\n".join(complaints()) or None)
