"""Page features, none of which uses a label. The prior correlates the weights of pages with similar features."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from dbt_demographics.content import content_weights
from dbt_demographics.joint.corpus import Corpus
from dbt_demographics.joint.pooling import MEAN, PLAIN, REPEATS, SIGNAL, UNIT, build_pooling_matrix, compute_idf
from dbt_demographics.joint.signals import Signals
from dbt_demographics.svd import SparsePlusLowRank, truncated_svd
from dbt_demographics.tables import Flags, Floats, Integers, unit_rows

MAX_RANK = 256
EMBEDDING_SCALES = (8, 32, 128)  # per feature group, the index from which singular vectors are damped
EMBEDDING_BUDGET = 3.4e8  # user-page pairs times rank
TERM_BUDGET = 4_000_000  # page-term pairs
HALF_SHRINKAGE_LINKS = 100  # co-read links at which a page's embedding is shrunk by half
MAX_LINKS_PER_READER = 20
MAX_RARE_PAGE_READERS = 30
RARE_PAGE_BUDGET = 500_000  # user-page pairs
TEXT_EMBEDDING_RANK = 48


@dataclass(frozen=True)
class FeatureGroup:
    """Features that share one prior variance per pooling."""

    name: str
    features: sp.csr_array | Floats  # pages x features, or signal values x features
    poolings: tuple[int, ...]
    variance_share: float = 1.0  # relative share of the label variance that it explains before tuning


@dataclass(frozen=True)
class FeatureSet:
    """Everything that is derived from a corpus without its labels. All folds share it."""

    corpus: Corpus
    reader_counts: Floats  # per page
    idf: Floats  # per page
    selected_terms: Integers  # columns of `corpus.terms`
    tfidf: sp.csr_array  # pages x selected terms, with rows of unit length
    term_embeddings: Floats  # selected terms x TEXT_EMBEDDING_RANK, or no columns without a text model
    signals: Signals
    groups: list[FeatureGroup]
    user_embedding: Floats  # users x at most 48 latent factors

    def fit_content_weights(self, page_weights: Floats) -> tuple[Floats, Floats, Floats]:
        """Regress `page_weights` on content. Returns the term weights, the category weights and the fitted values.

        The weights of the text embedding are added to the term weights, so that scoring needs no text model.
        """
        categories = self.corpus.categories
        features = sp.hstack([categories, sp.csr_array(self.tfidf @ self.term_embeddings)], format="csr")
        term_weights, other_weights, fitted = content_weights(self.tfidf, features, self.reader_counts, page_weights)
        category_weights, embedding_weights = np.split(other_weights, [categories.shape[1]], axis=1)
        return term_weights + self.term_embeddings @ embedding_weights, category_weights, fitted


def build_page_features(corpus: Corpus) -> FeatureSet:
    """Build feature groups from each page's identity, terms, categories, popularity and readers."""
    user_count, page_count = corpus.views.shape
    reader_counts = np.bincount(corpus.views.indices, minlength=page_count).astype(np.float32)
    idf = compute_idf(reader_counts, user_count)
    user_vectors = build_pooling_matrix(corpus.views, idf, UNIT)
    rank = int(np.clip(EMBEDDING_BUDGET / max(user_vectors.nnz, 1), 16, MAX_RANK))
    centred = _remove_registration_direction(user_vectors, corpus.is_registered)
    # The first singular vector is dropped: it only encodes popularity.
    page_embedding = truncated_svd(centred, rank, 3 * EMBEDDING_BUDGET)[2][:, 1:]
    selected_terms = _select_terms(corpus.terms, page_embedding[:, :32])
    tfidf = unit_rows(corpus.terms[:, selected_terms])
    bin_distances = np.log1p(reader_counts)[:, None] - np.arange(np.log1p(reader_counts.max(initial=0)) + 1)
    is_nested = np.array(["/" in path for path in corpus.category_paths], bool)
    normalized = (MEAN, UNIT, REPEATS)
    groups = [
        FeatureGroup("page", sp.eye_array(page_count, dtype=np.float32, format="csr"), (PLAIN, *normalized)),
        FeatureGroup("terms", tfidf, (UNIT,)),
        FeatureGroup("sections", corpus.categories[:, ~is_nested], normalized),
        FeatureGroup("subsections", corpus.categories[:, is_nested], normalized),
        FeatureGroup("shared leaf categories", _build_shared_leaf_features(corpus), normalized),
        FeatureGroup("popularity", np.exp(-np.minimum(bin_distances**2, 30)).astype(np.float32), (UNIT, REPEATS)),
        FeatureGroup("shared readers", _build_reader_features(user_vectors, reader_counts), (UNIT,)),
    ]
    shrinkage = _compute_embedding_shrinkage(user_vectors)
    for scale in EMBEDDING_SCALES:
        leading = page_embedding[:, : 4 * scale]
        damping = 1 / np.hypot(1, np.arange(leading.shape[1], dtype=np.float32) / scale)
        groups.append(FeatureGroup(f"readers {scale}", shrinkage * _normalize_rows(leading * damping), (MEAN, UNIT)))
        if 2 * scale > page_embedding.shape[1]:
            break
    term_embeddings: Floats = np.zeros((len(selected_terms), 0), np.float32)
    if corpus.term_embeddings is not None and tfidf.nnz:
        term_embeddings, text_embedding, gender_axis = _reduce_embeddings(tfidf, corpus.term_embeddings[selected_terms])
        groups.append(FeatureGroup("text embedding", text_embedding, (UNIT,), variance_share=4))
        groups.append(FeatureGroup("gender axis", gender_axis, (UNIT,)))
    signals = corpus.signals or Signals.none(user_count)
    groups += [FeatureGroup("signal", features, (SIGNAL,)) for features in signals.features()]
    groups = [group for group in groups if group.features.size]
    user_embedding = _normalize_rows(user_vectors @ _normalize_rows(page_embedding[:, :48]))
    return FeatureSet(
        corpus, reader_counts, idf, selected_terms, tfidf, term_embeddings, signals, groups, user_embedding
    )


def _reduce_embeddings(tfidf: sp.csr_array, term_embeddings: Floats) -> tuple[Floats, Floats, Floats]:
    """Project onto the pages' principal components. Returns the terms, the pages, and the pages on the gender axis.

    A page's embedding is the TF-IDF-weighted sum of its terms' embeddings, centred on the site's mean term.
    """
    is_embedded = term_embeddings.any(axis=1)
    term_totals = tfidf.sum(axis=0) * is_embedded
    centred = (term_embeddings - term_totals @ term_embeddings / max(term_totals.sum(), 1e-9)) * is_embedded[:, None]
    sample = _normalize_rows(tfidf[:: -(-tfidf.shape[0] // 20_000)] @ centred[:, :-1])
    axes = np.linalg.eigh(sample.T @ sample)[1][:, -TEXT_EMBEDDING_RANK:]
    reduced = centred[:, :-1] @ axes
    pages = tfidf @ reduced
    norms = np.linalg.norm(pages, axis=1, keepdims=True).clip(1e-7)
    return reduced / max(float(norms.mean()), 1e-3), pages / norms, tfidf @ centred[:, -1:] / norms


def _remove_registration_direction(user_vectors: sp.csr_array, is_registered: Flags) -> SparsePlusLowRank:
    """Project out the difference between the mean registered and the mean unregistered user.

    If the two groups are shown different pages, that difference is a leading singular vector. Labelled users hardly
    vary along it, so its weight would be noise that shifts the scores of all unregistered users in one direction.
    """
    indicator = (is_registered - is_registered.mean()).astype(np.float32)[:, None]
    indicator /= max(float(np.linalg.norm(indicator)), 1e-9)
    return SparsePlusLowRank(user_vectors, indicator, -(user_vectors.T @ indicator))


def _normalize_rows(matrix: Floats) -> Floats:
    """Scale rows to unit length, except those whose norm is rounding error."""
    return matrix / np.linalg.norm(matrix, axis=1, keepdims=True).clip(1e-7)


def _compute_embedding_shrinkage(user_vectors: sp.csr_array) -> Floats:
    """Pages x 1, from 0 to 1. The embedding of a page that is rarely co-read with others is mostly noise."""
    links_per_reader = (np.diff(user_vectors.indptr) - 1).clip(0, MAX_LINKS_PER_READER).astype(np.float32)
    links = user_vectors.sign().T @ links_per_reader
    return (links**2 / (links**2 + HALF_SHRINKAGE_LINKS**2))[:, None]


def _select_terms(terms: sp.csr_array, page_embedding: Floats) -> Integers:
    """The columns of `terms` that fit TERM_BUDGET, preferring terms whose pages are close in `page_embedding`."""
    if terms.nnz <= TERM_BUDGET:
        return np.arange(terms.shape[1])
    directions = _normalize_rows(page_embedding)
    sums = terms.T @ np.column_stack([directions - directions.mean(axis=0), np.ones(len(directions), np.float32)])
    page_counts = np.bincount(terms.indices, minlength=terms.shape[1]).clip(1)
    null_expectation = (sums[:, -1] ** 2 / page_counts).clip(1e-12)
    agreement = ((sums[:, :-1] ** 2).sum(axis=1) / null_expectation - 1) / np.sqrt(page_counts)
    order = np.argsort(-agreement, kind="stable")
    return np.sort(order[np.cumsum(page_counts[order]) <= TERM_BUDGET])


def _build_reader_features(user_vectors: sp.csr_array, reader_counts: Floats) -> sp.csr_array:
    """Pages x users, for pages with too few readers for a reliable embedding. No columns past RARE_PAGE_BUDGET."""
    is_rare = reader_counts <= MAX_RARE_PAGE_READERS
    if reader_counts[is_rare].sum() > RARE_PAGE_BUDGET:
        return sp.csr_array((len(reader_counts), 0), dtype=np.float32)
    links = (user_vectors @ sp.diags_array(is_rare.astype(np.float32))).T.tocsr()
    return sp.diags_array(1 / np.sqrt(links.power(2).sum(axis=1)).clip(1e-12)) @ links


def _build_shared_leaf_features(corpus: Corpus) -> sp.csr_array:
    """Pages x the leaf names that several categories share, as Shoes/Women and Bags/Women do."""
    leaf_names = [path.rpartition("/")[2].lower() for path in corpus.category_paths]
    _, leaves, counts = np.unique(leaf_names, return_inverse=True, return_counts=True)
    shape = (len(leaves), len(counts))
    category_leaves = sp.csr_array((np.ones(len(leaves), np.float32), leaves, np.arange(len(leaves) + 1)), shape)
    return corpus.categories @ category_leaves[:, counts > 1]
