"""The joint method's library on real data made harder, in the ways that sites differ from benchmarks.

usage: python benchmarks/robustness.py FOLDER [--seeds 0 1 2] [--attributes ...]    (a folder written by datasets.py)
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import scipy.sparse as sp

from accuracy import Row, scores, split_profiles
from dbt_demographics.joint.corpus import FOLD_COUNT, Corpus, Labels
from dbt_demographics.joint.features import FeatureSet, build_page_features
from dbt_demographics.joint.fit import JointFit
from dbt_demographics.joint.model import Model
from dbt_demographics.parallel import single_threaded_blas
from dbt_demographics.tables import Array
from peers import Peers


def one_or_two_pages(views: sp.csr_array, rng: np.random.Generator) -> sp.csr_array:
    cells = views.tocoo()
    order = rng.permutation(cells.nnz)
    place = pd.Series(order).groupby(cells.row[order]).cumcount().to_numpy()
    kept = order[place < rng.integers(1, 3, views.shape[0])[cells.row[order]]]
    return sp.csr_array((cells.data[kept], (cells.row[kept], cells.col[kept])), views.shape)


def trials(features: FeatureSet, users: pd.Index, shown: pd.Series, hidden: pd.Series, seed: int) -> Iterator[Row]:
    """One attribute under each condition. The hidden users' labels are always left as they are."""
    rng = np.random.default_rng(seed)
    labels, classes = pd.factorize(shown, sort=True)
    known, views = users.get_indexer(shown.index), features.corpus.views[users.get_indexer(hidden.index)]

    def fit_model(declared: Array, on: FeatureSet = features, model_label_noise: bool = True) -> tuple[Model, float]:
        everybody = np.full(len(users), -1)
        everybody[known[: len(declared)]] = declared
        attribute = Labels(everybody, len(classes), shown.name == "age_group")
        fit = JointFit(on, [attribute.mask_labels(np.diff(on.corpus.views.indptr) == 0)], model_label_noise)
        return fit.build_models()[0], fit.noise_rates[0]

    def row(
        condition: str, fitted: tuple[Model, float], histories: sp.csr_array = views, on: FeatureSet = features
    ) -> Row:
        model, noise_rate = fitted
        found = pd.DataFrame(model.predict_proba(histories, on.idf), hidden.index, classes)
        measured = scores(hidden[np.diff(histories.indptr) > 0], found)
        return {"attribute": shown.name, "condition": condition, "false_label_rate": noise_rate} | measured

    usual = fit_model(labels)
    yield row("as it is", usual)
    yield row("as it is, all labels trusted", fit_model(labels, model_label_noise=False))
    noisy = np.where(rng.random(len(labels)) < 0.15, rng.integers(0, len(classes), len(labels)), labels)
    yield row("15% random labels", fit_model(noisy))
    yield row("15% random labels, all trusted", fit_model(noisy, model_label_noise=False))
    yield row("300 labels", fit_model(labels[:300]))
    yield row("visitors with 1 or 2 pages", usual, one_or_two_pages(views, rng))

    is_new = rng.random(views.shape[1]) < 0.2
    old, new = (sp.diags_array(pages.astype(np.float32)) for pages in (~is_new, is_new))
    earlier = build_page_features(replace(features.corpus, views=features.corpus.views @ old))
    model, noise_rate = fit_model(labels, earlier)
    estimated = replace(model, page_weights=earlier.fit_content_weights(model.page_weights)[2])
    yield row("only pages unseen in training", (estimated, noise_rate), views @ new, earlier)


def main(folder: Path, seeds: list[int], attributes: list[str]) -> None:
    log = Peers(folder)
    views, words, categories = (sp.csr_array(matrix) for matrix in (log.views, log.words, log.categories))
    folds, everybody = np.arange(len(log.users)) % FOLD_COUNT, np.ones(len(log.users), bool)
    features, rows = (
        build_page_features(Corpus(views, words, categories, log.paths, folds, everybody)),
        list[Row](),
    )
    for seed in seeds:
        shown, hidden = split_profiles(folder, seed)
        for attribute in attributes or shown.columns.intersection(["gender", "age_group"]):
            rows += trials(features, log.users, shown[attribute].dropna(), hidden[attribute].dropna(), seed)
    print(pd.DataFrame(rows).groupby(["attribute", "condition"], sort=False).mean().round(3).to_string())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    parser.add_argument("--attributes", nargs="+", default=[], help="default: gender and age_group, where present")
    with single_threaded_blas():
        main(**vars(parser.parse_args()))
