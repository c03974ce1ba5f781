"""The paper's method as the pandas and scikit-learn script that the package replaces, for timing beside it.

usage: python benchmarks/plain_paper.py FOLDER
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import scipy.sparse as sp
from scipy.special import softmax
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.linear_model import SGDClassifier
from sklearn.neighbors import kneighbors_graph
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVR


def averaging(vectors: np.ndarray) -> sp.csr_matrix:
    return kneighbors_graph(normalize(vectors), 10) / 10


def top_categories(text: sp.csr_matrix, category: pd.Series) -> np.ndarray:
    filed = category.notna().to_numpy()
    features = SelectKBest(chi2, k=20_000).fit(text[filed], category[filed].str.partition("/")[0]).transform(text)
    svm = SGDClassifier(max_iter=5, tol=None, n_jobs=-1).fit(features[filed], category[filed])
    parts = np.array_split(np.arange(len(category)), 16)
    return np.concatenate([np.argpartition(svm.decision_function(features[rows]), -3)[:, -3:] for rows in parts])


def main(folder: Path) -> None:
    log, profiles, pages = (pd.read_parquet(folder / f"{name}.parquet") for name in ("page_views", "profiles", "pages"))
    row, users = pd.factorize(log.user_id)
    column = pd.Index(pages.page_id).get_indexer(log.page_id)
    clicks = sp.csr_matrix((np.ones(len(log), "f4"), (row, column)), (len(users), len(pages)))
    text = TfidfVectorizer(min_df=3, max_df=0.1, sublinear_tf=True, dtype=np.float32).fit_transform(
        pages.title + " " + pages.content
    )
    topics = top_categories(text, pages.category)

    svd = TruncatedSVD(150).fit(normalize(clicks, "l1"))
    root = np.sqrt(svd.singular_values_)
    near_users, near_pages = averaging(svd.transform(clicks) / root), averaging(svd.components_.T * root)
    near_content = averaging(TruncatedSVD(100).fit_transform(text))

    known = clicks[users.get_indexer(profiles.user_id)]
    labelled = known.getnnz(0) >= 10
    for answers in (profiles.gender, pd.cut(profiles.age, [0, 17, 24, 34, 49, 200])):
        shares = pd.DataFrame(normalize((known.T @ pd.get_dummies(answers).to_numpy("f4"))[labelled], "l1"))
        words = SelectKBest(chi2, k=20_000).fit(text[labelled], (shares / shares.mean()).idxmax(axis=1)).transform(text)
        by_topic = shares.groupby(topics[labelled, -1]).mean().reindex(topics.ravel()).fillna(shares.mean())
        features = sp.hstack([words, by_topic.to_numpy().reshape(len(pages), -1)], "csr")
        raw = np.array(
            [LinearSVR(C=0.1, epsilon=0.01).fit(features[labelled], shares[name]).predict(features) for name in shares]
        ).T
        smoothed = tendency = normalize(np.maximum((raw - raw.min(0)) / np.ptp(raw, axis=0), 0.01), "l1")
        for _ in range(12):
            smoothed = 0.9 * (0.55 * tendency + 0.45 * (near_pages @ smoothed)) + 0.1 * (near_content @ smoothed)
        result = posterior = softmax(clicks.sign() @ np.log(smoothed), 1)
        for _ in range(10):
            result = 0.6 * posterior + 0.4 * (near_users @ result)
        print(result.mean(0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
