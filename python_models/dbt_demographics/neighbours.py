"""Nearest neighbours by cosine: exact on small inputs, cluster by cluster on large ones."""

import numpy as np
import scipy.sparse as sp

from dbt_demographics.parallel import blocks, thread_map
from dbt_demographics.tables import Array

EXACT_LIMIT = 20_000
TARGET_RECALL = 0.935
# Cosines are compared on this grid, so that rounding noise cannot overrule the tie-break by index.
GRID = 2**20
BLOCK_CELLS = 2**20
SAMPLE_PER_CLUSTER = 30


def nearest(vectors: Array, count: int, exact_limit: int = EXACT_LIMIT) -> Array:
    """Each row's `count` nearest other rows, best first and padded with -1. A zero row has none and is nobody's."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    present = np.flatnonzero(lengths > lengths.max(initial=0) * 1e-6)
    result = np.full((len(vectors), count), -1, np.int32)
    if len(present) > 1:
        unit = vectors[present].astype(np.float32, copy=False)
        unit /= lengths[present, None]
        candidates = _first_copies(unit, count + 1)
        probes = _probes(unit, candidates, count) if len(unit) > exact_limit else np.zeros((len(unit), 1), np.int32)
        found = _search(unit, candidates, probes, count)
        result[present] = np.where(found < 0, -1, present[found])
    return result


def _first_copies(unit: Array, copies: int) -> Array:
    """The rows that can be a neighbour: ties go to the lowest index, so later copies of a vector never are."""
    directions = np.random.default_rng(0).standard_normal((unit.shape[1], 3), np.float32)
    fingerprint = np.rint(unit @ directions * 2**16).astype(np.int64) @ [1, 2**21, 2**42]
    order = np.argsort(fingerprint, kind="stable")
    return np.sort(order[_rank_in_run(fingerprint[order]) < copies])


def _rank_in_run(keys: Array) -> Array:
    """Each position counted from the first of its key, for sorted keys."""
    positions = np.arange(len(keys))
    return positions - np.maximum.accumulate(np.where(np.diff(keys, prepend=keys[:1] - 1) != 0, positions, 0))


def _best_columns(rows: Array, columns: Array, count: int) -> Array:
    """For each row, the `count` columns with the largest dot product, best first."""

    def best(block: slice) -> Array:
        products = rows[block] @ columns.T
        picks = np.empty((len(products), count), np.int32)
        for place in range(count):
            picks[:, place] = products.argmax(1)
            products[np.arange(len(products)), picks[:, place]] = -np.inf
        return picks

    return np.vstack(thread_map(best, blocks(len(rows), max(BLOCK_CELLS // 4 // len(columns), 100))))


def _centres(sample: Array, clusters: int) -> Array:
    """Spherical k-means. A crowded cluster costs its size squared to search, so it is split."""
    centres = sample[:clusters]
    for rounds_left in range(4, -1, -1):
        owner = _best_columns(sample, centres, 1)[:, 0]
        sums = sp.csr_array((np.ones(len(owner), np.float32), (owner, np.arange(len(owner))))) @ sample
        sizes = np.bincount(owner)
        is_crowded = (sizes > 4 * SAMPLE_PER_CLUSTER) & (rounds_left > 0)
        seeds = np.flatnonzero(is_crowded[owner])
        seeds = seeds[np.argsort(owner[seeds], kind="stable")][:: 2 * SAMPLE_PER_CLUSTER]
        splits = sums[owner[seeds]] / sizes[owner[seeds], None].astype(np.float32) + 0.1 * sample[seeds]
        sums = np.vstack([sums[sums.any(1) & ~is_crowded], splits])
        centres = sums / np.linalg.norm(sums, axis=1, keepdims=True)
    return centres


def _probes(unit: Array, candidates: Array, count: int) -> Array:
    """The clusters to search for each row, its own first: as many as a sample needs to reach the target recall."""
    rng = np.random.default_rng(0)
    clusters = int(1.8 * np.sqrt(len(candidates)))
    centres = _centres(unit[rng.permutation(candidates)[: SAMPLE_PER_CLUSTER * clusters]], clusters)

    queries = rng.permutation(len(unit))[:400]
    pool = unit if len(candidates) == len(unit) else unit[candidates]
    truth = candidates[_best_columns(unit[queries], pool, min(count + 1, len(candidates)))]
    homes = _best_columns(unit[truth.ravel()], centres, 1).reshape(truth.shape)
    closeness = unit[queries] @ centres.T
    places = (closeness[:, None, :] > np.take_along_axis(closeness, homes, 1)[:, :, None]).sum(2)
    needed = np.quantile(places[truth != queries[:, None]], TARGET_RECALL, method="higher") + 1
    return _best_columns(unit, centres, min(max(int(needed), 2), len(centres)))


def _groups(keys: Array, items: Array, group_count: int) -> list[Array]:
    order = np.argsort(keys.astype(np.uint16), kind="stable")
    return np.split(items[order], np.cumsum(np.bincount(keys, minlength=group_count))[:-1])


def _search(unit: Array, candidates: Array, probes: Array, count: int) -> Array:
    """Search each row's own cluster first. `bar` is the least cosine that could still make a row one of its nearest."""
    rows, clusters = np.arange(len(unit), dtype=np.int32), int(probes.max()) + 1
    members = _groups(probes[candidates, 0], candidates.astype(np.int32), clusters)
    bar = np.full(len(unit), -2, np.float32)

    def hits(task: tuple[Array, Array]) -> tuple[Array, Array]:
        queries, pool = task
        cosines = unit[queries] @ unit[pool].T
        is_near = cosines >= bar[queries, None]
        crowded = np.flatnonzero(is_near.sum(axis=1, dtype=np.int32) > count + 1)
        if len(crowded):
            own = cosines[crowded]
            bar[queries[crowded]] = raised = np.partition(own, -count - 1, axis=1)[:, -count - 1] - 1 / GRID
            is_near[crowded] = own >= raised[:, None]
        cells = np.flatnonzero(is_near)
        query, other = queries[cells // len(pool)], pool[cells % len(pool)]
        distance = np.rint((1 - cosines.ravel()[cells].clip(-1, 1)) * GRID).astype(np.int64)
        return query[query != other], (distance << 32 | other)[query != other]

    found = []
    for columns in (probes[:, :1], probes[:, 1:]):
        askers = _groups(columns.ravel(), np.repeat(rows, columns.shape[1]), clusters)
        tasks = [
            (queries[block], pool)
            for queries, pool in zip(askers, members, strict=True)
            for block in (blocks(len(queries), BLOCK_CELLS // len(pool) + 1) if len(pool) else [])
        ]
        found += thread_map(hits, tasks)
    return _best_hits(found, len(unit), count)


def _best_hits(found: list[tuple[Array, Array]], row_count: int, count: int) -> Array:
    """Keys hold a distance above an index, so sorting a row's keys orders its neighbours."""
    query, keys = (np.concatenate(part) for part in zip(*found, strict=True))
    found.clear()
    by_row = sp.csr_array((keys, (query, np.arange(len(query), dtype=np.int32))), (row_count, len(query)))
    ordered = sp.csr_array((np.empty(len(keys), bool), by_row.data, by_row.indptr.astype(np.int64)), (row_count, 2**56))
    ordered.sort_indices()
    places = ordered.indptr[:-1, None] + np.arange(count)
    best = ordered.indices[places.clip(max=len(keys) - 1)] & (2**32 - 1)
    return np.where(places < ordered.indptr[1:, None], best, -1)
