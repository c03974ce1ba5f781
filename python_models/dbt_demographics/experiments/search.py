"""The parameter search of section 5.6: one at a time, the page side first, by macro F1 on validation users."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import scipy.sparse as sp
from scipy.special import softmax
from sklearn.metrics import f1_score

from dbt_demographics.neighbours import nearest
from dbt_demographics.paper.latent import reader_space
from dbt_demographics.paper.smoothing import smooth_pages, smooth_users
from dbt_demographics.tables import Array

SHARES, COUNTS, ITERATIONS = [0.2, 0.4, 0.6, 0.8, 1.0], [5, 10, 20, 30], [1, 3, 6, 12, 20]
GRID: dict[str, list[Any]] = {
    "k": [50, 100, 150, 200],
    "alpha0": SHARES,
    "alpha1": SHARES,
    "reader_neighbours": COUNTS,
    "content_neighbours": COUNTS,
    "page_iterations": ITERATIONS,
    "beta": SHARES,
    "user_neighbours": COUNTS,
    "user_iterations": ITERATIONS,
}
Parameters = dict[str, Any]
Lookup = Callable[[str, int], tuple[Array, Array]]


def neighbour_lookup(clicks: sp.csr_array, rank: int, fill: float, count: int) -> Lookup:
    """The users' and the pages' neighbours for a normalisation and a k, each found once."""
    spaces = cache(lambda by: reader_space(clicks, rank, fill, by))
    return cache(lambda by, k: (nearest(spaces(by)[0][:, :k], count), nearest(spaces(by)[1][:, :k], count)))


@dataclass
class Trial:
    """One attribute's inputs. `seen` has a row per user of the SVD, and `answers` is -1 but for validation users."""

    seen: sp.csr_array
    answers: Array
    tendencies: Array
    readers: Array
    prior: Array | None
    by_content: Array
    lookup: Lookup

    def macro_f1(self, p: Parameters) -> float:
        near_users, near_pages = self.lookup(p["normalise"], p["k"])
        graphs = near_pages[:, : p["reader_neighbours"]], self.by_content[:, : p["content_neighbours"]]
        pages = smooth_pages(self.tendencies, *graphs, p["alpha0"], p["alpha1"], p["page_iterations"])
        if self.prior is None:
            scores = self.seen @ np.log(pages)
        else:
            scores = self.seen @ np.log(pages / np.average(pages, 0, self.readers)) + np.log(self.prior)
        users = smooth_users(softmax(scores, 1), near_users[:, : p["user_neighbours"]], p["beta"], p["user_iterations"])
        known = self.answers >= 0
        return float(f1_score(self.answers[known], users[known].argmax(1), average="macro")) if known.any() else 0.0


def search(trials: dict[str, Trial], start: dict[str, Parameters]) -> list[dict[str, Any]]:
    """A row per attribute, parameter and value. A parameter keeps its value unless another does better."""
    rows, chosen = [], {attribute: dict(parameters) for attribute, parameters in start.items()}

    def vary(name: str, values: list[Any], attributes: list[str]) -> None:
        values = list(dict.fromkeys([chosen[attributes[0]][name], *values]))
        f1 = np.array([[trials[a].macro_f1(chosen[a] | {name: value}) for value in values] for a in attributes])
        best = values[int(f1.mean(0).argmax())]
        for attribute, scores in zip(attributes, f1, strict=True):
            chosen[attribute][name] = best
            for value, score in zip(values, scores, strict=True):
                rows.append(
                    {
                        "attribute": attribute,
                        "parameter": name,
                        "value": value,
                        "macro_f1": score,
                        "is_best": value == best,
                    }
                )

    # One SVD serves all attributes, so they choose its normalisation together.
    vary("normalise", ["user", "page"], list(trials))
    for attribute in trials:
        for name, values in GRID.items():
            vary(name, values, [attribute])
    return rows
