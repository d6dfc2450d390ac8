"""Fits the reader's tables to observed pages, and tries a recipe on shops that it was not fitted to."""

import zlib
from dataclasses import dataclass

import numpy as np
from beliefs import BELIEFS
from choice_model import Settings, Weights, fit, scores
from corpus import Page
from probe import Observed
from questions import kind_choice, price_choice, stock_choice
from scipy import optimize

FOLDS = 10


@dataclass(frozen=True)
class Recipe:
    settings: Settings
    # What an altered page and a written one count for, where a saved one counts for 1.
    altered: float
    written: float

    def weight(self, page: Page) -> float:
        return {"saved": 1.0, "written": self.written}.get(page.form, self.altered)


@dataclass(frozen=True)
class Outcome:
    """A page's best amount, under weights that did not see its shop."""

    page: Page
    # Its log odds against everything else.
    lead: float
    is_right: bool


def fold_of(page: Page) -> int | None:
    """A page's altered forms stay with its shop. Written pages are always fitted."""
    return None if page.form == "written" else zlib.crc32(page.shop.encode()) % FOLDS


def outside(fold: int, pages: list[Observed]) -> list[Observed]:
    return [seen for seen in pages if fold_of(seen.page) != fold]


def fit_price(pages: list[Observed], recipe: Recipe) -> Weights:
    return fit([price_choice(seen, weight) for seen in pages if (weight := recipe.weight(seen.page))], recipe.settings)


def fit_kind(pages: list[Observed], recipe: Recipe) -> Weights:
    others = [seen for seen in pages if seen.page.kind != "product"]
    return fit([kind_choice(seen, recipe.weight(seen.page)) for seen in others], Settings(0.5, BELIEFS))


def fit_stock(pages: list[Observed], recipe: Recipe) -> Weights:
    products = [seen for seen in pages if seen.page.kind == "product"]
    return fit([stock_choice(seen, recipe.weight(seen.page)) for seen in products], Settings(0.3, BELIEFS))


def outcomes(pages: list[Observed], weights: Weights) -> list[Outcome]:
    """The same sums as `ModelAnswer`'s."""
    found = []
    for seen, scored in zip(pages, scores([price_choice(seen, 1) for seen in pages], weights), strict=True):
        amounts = np.array([sighting.amount for sighting in seen.sightings] + [None, None])
        totals = {amount: np.logaddexp.reduce(scored[amounts == amount]) for amount in dict.fromkeys(amounts[:-2])}
        if not totals:
            continue
        best = max(totals, key=lambda amount: totals[amount])
        lead = totals[best] - np.logaddexp.reduce(scored[amounts != best])
        found.append(Outcome(seen.page, float(lead), best in seen.page.prices))
    return found


def held_out(pages: list[Observed], by_fold: list[Weights]) -> list[Outcome]:
    return [
        outcome
        for fold, weights in enumerate(by_fold)
        for outcome in outcomes([seen for seen in pages if fold_of(seen.page) == fold], weights)
    ]


def log_loss(results: list[Outcome], caution: float) -> float:
    signed = [caution * result.lead * (-1 if result.is_right else 1) for result in results]
    return float(np.logaddexp(0, signed).mean())


def calibrate(results: list[Outcome]) -> float:
    """The factor for the log odds that suits the saved pages best, since a user's pages resemble those.

    It is never above 1, because the features were designed on the same pages.
    """
    saved = [result for result in results if result.page.form == "saved"]
    return round(float(optimize.minimize_scalar(lambda caution: log_loss(saved, caution), bounds=(0.1, 1)).x), 2)
