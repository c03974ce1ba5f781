"""Runs a model file's SQL on one draft or one visitor. Python only looks up the few rows that the SQL needs."""

import os
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from dbt_demographics.errors import CommandError
from dbt_demographics.on_demand.model_file import ModelFile

Shares = dict[str, dict[str, float]]
MOST_VIEWS = 100_000
MOST_CHARACTERS = 1_000_000

INPUTS = """
    create table addresses (address string);
    create table written_pages (page_id string, title string, content string, category string);
    create table clicks (page_key string, views bigint, user_key int default 1);
    create table signals (name string, value string)
"""


class Scorer:
    """Answers as the warehouse did when the model file was exported. Threads may share one."""

    def __init__(self, path: str | os.PathLike[str] = "model.parquet") -> None:
        self._file, self._lock = ModelFile(Path(path)), threading.Lock()
        classes = self._file.rows(**{"class": [""]})
        self._classes = list(zip(classes["attribute"].to_pylist(), classes["class"].to_pylist(), strict=True))
        self.model_id: str = classes["model_id"][0].as_py()
        self.signals = sorted({signal.split(":")[0] for signal in self._file.features("signal")})
        self._longest_history = len(self._file.features("head"))
        rows = self._file.rows(query=self._file.features("query"))
        queries = dict(zip(rows["feature"].to_pylist(), rows["query"].to_pylist(), strict=True))
        is_page = pc.equal(self._file.table["kind"], "page")
        rarest = pc.max(self._file.table["idf"].filter(is_page)).as_py()

        # The file's SQL can reach nothing but these tables.
        self._db = duckdb.connect(config={"threads": 1, "enable_external_access": False})
        self._db.execute(INPUTS)
        self._db.from_arrow(classes).create("classes")
        self._db.from_arrow(classes.slice(0, 0)).create("model")
        self._db.execute("create view head as from model where kind = 'head'")
        for table, query in {"pages": "cleaned", "categories": "categories", "terms": "terms"}.items():
            self._db.execute(f"create table {table} as {queries[query]}")
        self._db.execute("create table weights as select *, feature as page_key from model")
        new_weights = f"select *, {duckdb.ConstantExpression(rarest)} as idf from ({queries['new_weights']})"
        steps = {name: queries[name] for name in ("page_ids", "draft", "visitor")} | {
            "clean": f"insert into pages {queries['cleaned']}",
            "file": f"insert into categories {queries['categories']} returning category",
            "terms": f"insert into terms {queries['terms']} returning term",
            "weigh": f"insert into weights by name {new_weights}",
            "look_up": "insert into weights select *, feature from model where kind = 'page'",
        }
        # With the optimizer on, DuckDB plans a prepared statement again for each answer, which triples its time.
        self._db.execute("pragma disable_optimizer")
        for name, query in steps.items():
            self._db.execute(f"prepare {name}_step as {query}")

    def draft(self, title: str = "", content: str = "", category: str | None = None, url: str | None = None) -> Shares:
        """Who will read this page: each class's share, as `demographics__pages` has it for an unread page."""
        if not (title.strip() or content.strip() or category or url):
            raise CommandError("A draft needs a title, content, a category or a URL.")
        if max(len(title), len(content)) > MOST_CHARACTERS:
            raise CommandError(f"A draft's title and content may each have at most {MOST_CHARACTERS:,} characters.")
        with self._one_answer():
            page_ids = self._page_ids([url]) if url else [""]
            if not page_ids:
                raise CommandError("This page is excluded from all use.")
            title, content = title.strip(), content.strip()
            self._insert("written_pages", page_id=page_ids, title=[title], content=[content], category=[category])
            self._run("clean")
            self._load(**self._words_and_categories())
            self._run("weigh")
            return self._by_class(share for (share,) in self._run("draft"))

    def visitor(self, urls: Sequence[str], signals: Mapping[str, str] | None = None) -> Shares:
        """Who viewed these URLs or page ids, one for each view: per attribute, each class's probability."""
        if isinstance(urls, str) or len(urls) > MOST_VIEWS:
            raise CommandError(f"Give a list of at most {MOST_VIEWS:,} URLs, one for each view.")
        for name in set(signals or ()) - set(self.signals):
            raise CommandError(f"The model has no signal {name}. It has: {', '.join(self.signals) or 'none'}.")
        with self._one_answer():
            views = Counter(self._page_ids(urls))
            if not views:
                raise CommandError("There is no page to go on: every URL is blank or excluded.")
            self._insert("clicks", page_key=views, views=views.values(), user_key=[1] * len(views))
            needed: dict[str, Iterable[str]] = {"page": views, "head": [str(min(len(views), self._longest_history))]}
            if new := [page_id for page_id in views if page_id not in self._file.features("page")]:
                nothing = [None] * len(new)
                self._insert("pages", page_key=new, page_id=new, title=nothing, content=nothing, categories=nothing)
                needed |= self._words_and_categories()
            if signals:
                self._insert("signals", name=signals, value=[str(value).strip() for value in signals.values()])
                needed["signal"] = self._file.features("signal")
            self._load(**needed)
            if new:
                self._run("weigh")
            self._run("look_up")
            return self._by_class(self._run("visitor")[0])

    @contextmanager
    def _one_answer(self) -> Iterator[None]:
        with self._lock:
            self._db.begin()
            try:
                yield
            finally:
                self._db.rollback()

    def _page_ids(self, urls: Sequence[str]) -> list[str]:
        self._insert("addresses", address=[url.strip() for url in urls if url.strip()])
        return [page_id for page_id, digest in self._run("page_ids") if digest not in self._file.features("excluded")]

    def _words_and_categories(self) -> dict[str, Iterable[str]]:
        return {"category": [name for (name,) in self._run("file")], "term": [term for (term,) in self._run("terms")]}

    def _insert(self, table: str, **columns: Iterable[Any]) -> None:
        self._db.from_arrow(pa.table({name: list(values) for name, values in columns.items()})).insert_into(table)

    def _load(self, **features: Iterable[str]) -> None:
        self._db.from_arrow(self._file.rows(**features)).insert_into("model")

    def _run(self, step: str) -> list[tuple[Any, ...]]:
        return self._db.execute(f"execute {step}_step").fetchall()

    def _by_class(self, values: Iterable[float]) -> Shares:
        shares: Shares = {}
        for (attribute, name), value in zip(self._classes, values, strict=True):
            shares.setdefault(attribute, {})[name] = value
        return shares
