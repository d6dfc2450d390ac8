"""Scores the reader on the labelled data, and fails when a score is under its floor.

usage: scores.py SCRAPER DATA_FOLDER
"""

import html
import json
import re
import sys
import tempfile
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from corpus import Page, amount, price_f1, read_all, unpack

FLOORS = {
    "shops: price F1": 0.91,
    "shops: price F1, six labels corrected": 1.0,
    "shops: price F1, corrected, text alone": 0.97,
    "shops: status": 1.0,
    "shops: currency": 1.0,
    "amazon: price F1": 1.0,
    "amazon: status": 1.0,
    "amazon: currency": 1.0,
    "price texts: as labelled": 0.985,
    "price texts: zero taken as no price": 0.995,
}

# docs/reader-accuracy.md says what is wrong with each of these labels.
CORRECTIONS = {
    "agem.sk-453f5c": "5263.20",
    "agem.sk-bc5a68": "4.27",
    "paris.cl-0bf9a3": "24990",
    "paris.cl-8cb33a": "229990",
    "puntoticket.com-3f5c52": "3340",
    "puntoticket.com-9f0c6c": "5000",
}


def corrected(page: Page) -> Page:
    price = CORRECTIONS.get(page.path.stem)
    return replace(page, prices={Decimal(price)}) if price else page


def without_data(page: Page) -> Page:
    """The page less its scripts, microdata and price tags, as a shop without structured data would serve it."""
    markup = re.sub(rb"(?is)<script\b.*?</script>", b"", page.path.read_bytes())
    markup = re.sub(rb"(?i)<meta[^>]*(price|availability|og:type)[^>]*>", b"", markup)
    path = page.path.with_suffix(".text")
    path.write_bytes(re.sub(rb"(?i)\b(itemprop|itemtype|typeof)=", b"data-removed=", markup))
    return replace(page, path=path)


def score_pages(name: str, scraper: Path, pages: list[Page]) -> dict[str, float]:
    readings = read_all(scraper, [page.request for page in pages])
    pairs = list(zip(pages, readings, strict=True))
    for page, reading in pairs:
        if reading["status"] not in page.statuses or amount(reading) not in (corrected(page).prices or {None}):
            print(f"misread {page.path.stem}: {reading['status']} {reading['price']}")
    priced = [(page, reading["price"]) for page, reading in pairs if page.currency and reading["price"]]
    return {
        f"{name}: price F1": price_f1(pages, [amount(reading) for reading in readings]),
        f"{name}: status": sum(reading["status"] in page.statuses for page, reading in pairs) / len(pairs),
        f"{name}: currency": sum(price["currency"] == page.currency for page, price in priced) / len(priced),
    }


def f1_of(scraper: Path, pages: list[Page]) -> float:
    return price_f1(pages, [amount(reading) for reading in read_all(scraper, [page.request for page in pages])])


def score_texts(scraper: Path, source: Path, scratch: Path) -> dict[str, float]:
    cases = [json.loads(line) for line in source.read_text().splitlines()]
    requests = []
    for number, case in enumerate(cases):
        path = scratch / f"text-{number}.html"
        path.write_text(f"<h1>Product</h1><p id=price>{html.escape(case['text'] or '')}</p>")
        requests.append({"url": "https://shop.example/product", "html": str(path), "selector": "#price"})
    labels = [Decimal(case["amount"]) if case["amount"] is not None else None for case in cases]
    pairs = list(zip(labels, map(amount, read_all(scraper, requests)), strict=True))
    for case, (label, found) in zip(cases, pairs, strict=True):
        if found != (label or None):
            print(f"misread {case['text']!r}: {found}, labelled {label}")
    return {
        "price texts: as labelled": sum(found == label for label, found in pairs) / len(pairs),
        "price texts: zero taken as no price": sum(found == (label or None) for label, found in pairs) / len(pairs),
    }


def main(scraper: Path, data: Path) -> int:
    if not (data / "pages").is_dir():
        print(f"Skipping the reader's scores: there is no labelled data in {data}.")
        return 0
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        shops = unpack(data / "pages/shops", scratch)
        right = [corrected(page) for page in shops]
        scores = {
            **score_pages("shops", scraper, shops),
            "shops: price F1, six labels corrected": f1_of(scraper, right),
            "shops: price F1, corrected, text alone": f1_of(scraper, [without_data(page) for page in right]),
            **score_pages("amazon", scraper, unpack(data / "pages/amazon", scratch)),
            **score_texts(scraper, data / "price-strings/strings.jsonl", scratch),
        }
    for name, floor in FLOORS.items():
        print(f"{name:42}{scores[name]:.3f}" + (f"  FELL under {floor}" if scores[name] < floor else ""))
    return int(any(scores[name] < floor for name, floor in FLOORS.items()))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).resolve(), Path(sys.argv[2])))
