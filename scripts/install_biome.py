"""Installs conda-forge's build of Biome, which Debian does not ship. Usage: install_biome.py VERSION FOLDER"""

import asyncio
import os
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve


async def install_biome(version: str, folder: Path) -> None:
    packages = await solve(["conda-forge"], [f"biome =={version}"], virtual_packages=VirtualPackage.detect())
    await install(packages, folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install_biome(sys.argv[1], Path(sys.argv[2]).resolve()))
    # Rattler's threads cannot be stopped, and now and then crash an interpreter that shuts down around them.
    os._exit(0)
