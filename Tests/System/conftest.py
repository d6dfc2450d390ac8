import os
import subprocess
import tempfile
from pathlib import Path

import pytest
from shop import Shop
from stack import Stack

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def shop():
    shop = Shop()
    yield shop
    shop.close()


@pytest.fixture(scope="session")
def stack(shop):
    """Shared, so a test leaves its server and gateway running."""
    with Stack(shop) as stack:
        yield stack


@pytest.fixture
def folder():
    """Short enough to hold a socket, and open to other users."""
    with tempfile.TemporaryDirectory(prefix="magpie-") as path:
        os.chmod(path, 0o777)
        yield Path(path)


@pytest.fixture(scope="session")
def prefix():
    """Where `make install` has put the executables under test."""
    with tempfile.TemporaryDirectory(prefix="magpie-prefix-") as path:
        os.chmod(path, 0o755)
        subprocess.run([ROOT / "deploy/install", os.environ["MAGPIE_BIN"], path], check=True)
        yield Path(path)
