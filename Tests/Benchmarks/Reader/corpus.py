"""The labelled pages and price texts, and a way to put them through the scraper."""

import gzip
import json
import subprocess
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

Reading = dict[str, Any]


@dataclass(frozen=True)
class Page:
    path: Path
    url: str
    statuses: list[str]
    prices: set[Decimal]
    currency: str | None

    @property
    def request(self) -> dict[str, str]:
        return {"url": self.url, "html": str(self.path)}


def unpack(folder: Path, into: Path) -> list[Page]:
    """Decompresses a folder of pages, so that no measurement includes gzip."""
    pages = []
    for label in json.loads((folder / "labels.json").read_text()):
        path = into / label["file"].removesuffix(".gz")
        path.write_bytes(gzip.decompress((folder / label["file"]).read_bytes()))
        prices = {Decimal(price) for price in label["prices"]}
        pages.append(Page(path, label["url"], label["statuses"], prices, label.get("currency")))
    return pages


def read_all(scraper: Path, requests: list[dict[str, str]]) -> list[Reading]:
    """The readings in the order of the requests."""
    lines = "".join(json.dumps({"id": number, **request}) + "\n" for number, request in enumerate(requests))
    run = subprocess.run([scraper, "--price-only", "--batch"], input=lines.encode(), capture_output=True, check=True)
    readings = {reading["id"]: reading for reading in map(json.loads, run.stdout.splitlines())}
    return [readings[number] for number in range(len(requests))]


def amount(reading: Reading) -> Decimal | None:
    return Decimal(reading["price"]["amount"]) if reading["price"] else None


def price_f1(pages: list[Page], amounts: list[Decimal | None]) -> float:
    """As in Zyte's benchmark, a wrong price is both a false positive and a false negative."""
    right = sum(found in page.prices for page, found in zip(pages, amounts, strict=True))
    given = sum(found is not None for found in amounts)
    return 2 * right / (given + sum(bool(page.prices) for page in pages))
