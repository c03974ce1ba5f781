"""Warehouse tables as arrays and sparse matrices, and back."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import scipy.sparse as sp
from duckdb import DuckDBPyRelation
from numpy.typing import NDArray

from dbt_demographics.parallel import blocks, thread_map

Array = NDArray[Any]
Floats = NDArray[np.floating]
Integers = NDArray[np.integer]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Attribute:
    """An attribute, whose classes are `columns` of any array that has a column per class."""

    name: str
    columns: slice
    is_ordered: bool = False

    @property
    def size(self) -> int:
        return int(self.columns.stop - self.columns.start)

    @property
    def is_custom(self) -> bool:
        """Whether its classes are the values found in the profiles, and not a fixed list."""
        return self.name not in ("gender", "age_group")


def read_attributes(classes: DuckDBPyRelation, ordered: Container[str] = ()) -> list[Attribute]:
    """From any table with a row per `attribute` and `class_index`. Ages are ordered, and so are those in `ordered`."""
    names = [name for (name,) in classes.order("class_index").project("attribute").fetchall()]
    return [
        Attribute(name, slice(start, start + names.count(name)), name == "age_group" or name in ordered)
        for name, start in {name: names.index(name) for name in names}.items()
    ]


def read_columns(relation: DuckDBPyRelation, *names: str) -> list[Array]:
    return [column.to_numpy() for column in relation.project(", ".join(names)).to_arrow_table().columns]


def read_indexed(relation: DuckDBPyRelation, index: str, name: str) -> Array:
    """One column in the order of a 0-based index."""
    return read_columns(relation.order(index), name)[0]


def count_rows(relation: DuckDBPyRelation) -> int:
    return int(relation.shape[0])


def read_clicks(clicks: DuckDBPyRelation, users: DuckDBPyRelation, pages: DuckDBPyRelation) -> sp.csr_array:
    """Views, a row per corpus user and a column per corpus page."""
    user, page, views = read_columns(clicks, "user_index", "page_index", "views")
    return sp.csr_array((views.astype(np.float32), (user, page)), shape=(count_rows(users), count_rows(pages)))


def read_labels(labels: DuckDBPyRelation, attributes: list[Attribute], user_count: int) -> dict[str, Array]:
    """Per attribute, each corpus user's class counted from 0, or -1."""
    user, class_index = read_columns(labels, "user_index", "class_index")
    result = {}
    for attribute in attributes:
        position = class_index - 1 - attribute.columns.start
        own = (position >= 0) & (position < attribute.size)
        result[attribute.name] = np.full(user_count, -1)
        result[attribute.name][user[own]] = position[own]
    return result


def among_seen(answers: Array, is_seen: Array) -> Array:
    """Classes renumbered among those that `is_seen` marks. Any other class becomes -1, like no answer."""
    return np.append(np.where(is_seen, is_seen.cumsum() - 1, -1), -1)[answers]


def read_tfidf(terms: DuckDBPyRelation, page_count: int, example_count: int = 0) -> sp.csr_array:
    """Unit-length TF-IDF, a column per row of `terms` in `term_index` order.

    The category examples have negative page indexes. They follow the pages, so those indexes work on the result.
    """
    table = terms.project("term_index, idf, page_indexes, occurrences").to_arrow_table()
    postings, counts = table["page_indexes"].combine_chunks(), table["occurrences"].combine_chunks().values.to_numpy()
    rows, starts, term = postings.values.to_numpy(), postings.offsets.to_numpy(), table["term_index"].to_numpy()
    idf = table["idf"].to_numpy()[np.argsort(term)]
    del table, postings
    examples = max(example_count, -int(rows.min(initial=0)))
    rows = np.where(rows < 0, rows + page_count + examples, rows) if examples else rows
    matrix = sp.csc_array((counts, rows, starts), (page_count + examples, len(idf))).tocsr()
    del counts, rows, starts
    pa.default_memory_pool().release_unused()
    counts, matrix.data = matrix.data, np.empty(matrix.nnz, np.float32)

    def weigh(cells: slice) -> None:
        matrix.indices[cells] = term[matrix.indices[cells]]
        matrix.data[cells] = (1 + np.log(counts[cells], dtype=np.float32)) * idf[matrix.indices[cells]]

    thread_map(weigh, blocks(matrix.nnz, 2**18))
    matrix.has_sorted_indices = bool((np.diff(term) > 0).all())
    matrix.sort_indices()
    return unit_rows(matrix[: page_count + example_count] if examples > example_count else matrix)


def read_categories(categories: DuckDBPyRelation, page_count: int) -> sp.csr_array:
    """Ones where a page is filed under a category or below it, a column per `category_index`."""
    page, category = read_columns(categories, "page_index", "category_index")
    own = page >= 0
    return sp.csr_array(
        (np.ones(own.sum(), np.float32), (page[own], category[own])), (page_count, category.max(initial=-1) + 1)
    )


def unit_rows(matrix: sp.csr_array) -> sp.csr_array:
    """Scale each row that is not empty to length 1, in place."""

    def scale(rows: slice) -> None:
        starts = matrix.indptr[rows.start : rows.stop + 1]
        values, row = matrix.data[starts[0] : starts[-1]], np.repeat(np.arange(len(starts) - 1), np.diff(starts))
        values /= np.sqrt(np.bincount(row, values**2)).astype(values.dtype)[row]

    thread_map(scale, blocks(matrix.shape[0], 2048))
    return matrix


def read_by_class(relation: DuckDBPyRelation, index: str, name: str, row_count: int, class_count: int) -> Array:
    """A long table as an array with a column per class. Missing cells are 0."""
    row, class_index, values = read_columns(relation, index, "class_index", name)
    result = np.zeros((row_count, class_count), np.float32)
    result[row, class_index - 1] = values
    return result


def by_class(index: str, rows: Array, **values: Array) -> pa.Table:
    """Arrays with a column per class as a long table."""
    class_count = next(iter(values.values())).shape[1]
    keys = {
        index: np.repeat(rows.astype(np.int32), class_count),
        "class_index": np.tile(np.arange(1, class_count + 1, dtype=np.int32), len(rows)),
    }
    return pa.table(keys | {name: array.astype(np.float32, copy=False).ravel() for name, array in values.items()})


def with_attributes(table: pa.Table, classes: DuckDBPyRelation) -> pa.Table:
    """Add each row's attribute, which is what a distribution is grouped by."""
    names = pa.array(read_indexed(classes, "class_index", "attribute"), pa.string())
    return table.append_column("attribute", pa.DictionaryArray.from_arrays(table["class_index"].to_numpy() - 1, names))


def tagged(table: pa.Table, **tags: str) -> pa.Table:
    """Add constant text columns."""
    for name, value in tags.items():
        table = table.append_column(name, pa.DictionaryArray.from_arrays(np.zeros(len(table), np.int8), [value]))
    return table


def as_lists(matrix: Array) -> pa.ListArray:
    return pa.ListArray.from_arrays(np.arange(len(matrix) + 1) * matrix.shape[1], matrix.ravel())


def as_blobs(matrix: Array) -> pa.LargeBinaryArray:
    """Each row's bytes in half precision, scaled to a largest value of 1: a direction, and all that a cosine needs."""
    halves = (matrix / np.abs(matrix).max(1, keepdims=True, initial=1e-30)).astype(np.float16, order="C")
    offsets = np.arange(len(matrix) + 1) * 2 * matrix.shape[1]
    return pa.Array.from_buffers(
        pa.large_binary(), len(matrix), [None, pa.py_buffer(offsets), pa.py_buffer(halves.tobytes())]
    )


def read_blobs(relation: DuckDBPyRelation, index: str, name: str) -> tuple[Array, Array]:
    """An index column and the matrix that `as_blobs` wrote, in index order."""
    rows, blobs = read_columns(relation.order(index), index, name)
    halves = np.frombuffer(b"".join(blobs), np.float16)
    return rows, halves.reshape(len(rows), len(halves) // max(len(rows), 1)).astype(np.float32)
