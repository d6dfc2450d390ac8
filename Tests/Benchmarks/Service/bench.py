"""Prints the table in docs/performance.md. Usage: bench.py DATA_FOLDER [MEASURE...]"""

import sys
from pathlib import Path

import fairness
import files
import histories
import reads
import resources
import trackings
import writes
from catalogue import Catalogues
from shop import Shop


def main(data, chosen):
    shop = Shop()
    with Catalogues(shop) as catalogues:
        measures = {
            # First, while no other Magpie keeps the executables in memory.
            "idle": lambda: resources.idle(shop),
            "updates": lambda: writes.updates(shop, data / "pages/shops"),
            "product": lambda: reads.product(catalogues.of(10_000)),
            "scale": lambda: reads.scale(catalogues.of(10_000), catalogues.of(100_000)),
            "many": lambda: trackings.many(catalogues.of(10_000)),
            "drop": lambda: writes.drop(shop),
            "history": lambda: histories.length(shop),
            "account": lambda: files.account_transfer(shop),
            "imports": lambda: files.imports(shop),
            "overload": lambda: resources.overload(catalogues.of(10_000)),
            "fairness": lambda: fairness.heavy_user(shop),
            "storage": lambda: resources.storage(catalogues.of(100_000)),
            "soak": lambda: resources.soak(catalogues.of(10_000)),
        }
        print("| Measure | Magpie | Baseline | Ratio |\n|---|---|---|---|")
        for name in chosen or measures:
            for row in measures[name]():
                print("| " + " | ".join([*row, "", ""][:4]) + " |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
