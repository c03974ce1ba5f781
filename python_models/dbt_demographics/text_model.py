"""What a pretrained text model makes of each term. Terms are embedded alone, so scoring a new page stays SQL."""

import os
from collections.abc import Callable
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from duckdb import DuckDBPyRelation as Relation

from dbt_demographics import IMPORT_LOCK, tables
from dbt_demographics.errors import CommandError
from dbt_demographics.log import step
from dbt_demographics.settings import Settings
from dbt_demographics.tables import Floats

MOST_TERMS = 50_000  # the commonest
CHECKED_TERMS = 20  # of the cache, which are embedded again to see whether the model is the same
# Their difference is one more feature. The labels decide whether it counts, and which way.
GENDERED = (("female", "male"), ("for women", "for men"), ("This is read by women.", "This is read by men."))

Encoder = Callable[[list[str]], Floats]


def with_meanings(terms: pa.Table, settings: Relation, db: DuckDBPyConnection, earlier: str) -> pa.Table:
    """Add each term's `meaning` and `leaning`, if a model is set. The table named `earlier` is the cache."""
    name = Settings.read(settings)["text_model"]
    if not name or not len(terms):
        return terms
    words, encode = terms["term"].to_pylist()[:MOST_TERMS], load(name)
    known = _cached(db, earlier, encode)
    new = [word for word in words if word not in known]
    with step(f"Embedding {len(new)} new terms of {len(words)}"):
        known |= zip(new, encode(new).astype(np.float16) if new else [], strict=True)
    meanings = np.array([known[word] for word in words])
    women, men = (encode(list(texts)).sum(axis=0) for texts in zip(*GENDERED, strict=True))
    others = [None] * (len(terms) - len(words))
    terms = terms.append_column("meaning", pa.array([row.tobytes() for row in meanings] + others, pa.binary()))
    return terms.append_column("leaning", pa.array([*(meanings @ (women - men)), *others], pa.float32()))


def read_meanings(terms: Relation) -> Floats | None:
    """Terms x dimensions, with the leaning last. A term without a meaning has zeros."""
    if "meaning" not in terms.columns:
        return None
    embedded = terms.filter("meaning is not null")
    rows, meanings = tables.read_blobs(embedded, "term_index", "meaning")
    found = np.zeros((tables.count_rows(terms), meanings.shape[1] + 1), np.float32)
    found[rows] = np.column_stack([meanings, tables.read_indexed(embedded, "term_index", "leaning")])
    return found


def load(name: str) -> Encoder:
    """A model from a folder, or from the Hugging Face hub. No code that comes with it is run."""
    os.environ |= {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_PROGRESS_BARS": "1"}
    try:
        with IMPORT_LOCK:
            from sentence_transformers import SentenceTransformer
    except ImportError:
        raise CommandError('demographics_text_model needs: pip install "dbt-demographics[text]"') from None
    folder = Path(name).expanduser()
    try:
        model = SentenceTransformer(str(folder) if folder.is_dir() else name, trust_remote_code=False)
    except (OSError, ValueError) as error:
        raise CommandError(
            f"demographics_text_model is {name}, which is neither a folder with a model nor one that the Hugging Face "
            f"hub gave: {str(error).splitlines()[0]}"
        ) from None
    return lambda texts: np.asarray(model.encode(texts, batch_size=256, normalize_embeddings=True), np.float32)


def _cached(db: DuckDBPyConnection, earlier: str, encode: Encoder) -> dict[str, Floats]:
    try:
        rows = db.sql(f"select term, meaning from {earlier} where meaning is not null").fetchall()
    except duckdb.CatalogException, duckdb.BinderException:
        return {}
    known = {term: np.frombuffer(meaning, np.float16) for term, meaning in rows}
    checked = list(known)[:CHECKED_TERMS]
    stored, fresh = np.array([known[term] for term in checked]), encode(checked)
    return dict(known) if stored.shape == fresh.shape and np.allclose(stored, fresh, atol=0.005) else {}
