"""Signals, such as the device or the hour: for each of their values, the share of a user's views that had it."""

from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp
from duckdb import DuckDBPyRelation as Relation

from dbt_demographics import tables
from dbt_demographics.tables import Flags, Floats, Integers


@dataclass(frozen=True)
class Signals:
    shares: sp.csr_array  # users x values. A signal's values are side by side, and add up to 1 or are all absent
    signal: Integers  # per value
    is_common: Flags  # per value. The one that pools a signal's rare values gets no weight

    @classmethod
    def none(cls, users: int) -> Signals:
        return cls(sp.csr_array((users, 0), dtype=np.float32), np.zeros(0, int), np.zeros(0, bool))

    def of(self, users: Integers) -> Signals:
        return replace(self, shares=self.shares[users])

    def features(self) -> list[Floats]:
        """Per signal, values x features. They are centred, so that an unknown or absent value says nothing."""
        totals, found = self.shares.sum(axis=0), list[Floats]()
        for signal in np.unique(self.signal[self.is_common]):
            own = (self.signal == signal) & self.is_common
            features = np.zeros((len(own), own.sum()), np.float32)
            features[own] = np.eye(own.sum()) - totals[own] / totals[own].sum()
            found.append(features)
        return found

    def drawn(self, views: Integers) -> sp.csr_array:
        """The shares among this many of each user's views, by systematic sampling."""
        shares = self.shares.sorted_indices()
        user = np.repeat(np.arange(len(views)), np.diff(shares.indptr))
        starts = np.random.default_rng(0).random((len(views), len(np.bincount(self.signal))))
        start, draws = starts[user, self.signal[shares.indices]], views[user]
        ends = shares.data.cumsum(dtype=float)
        counts = np.floor(ends * draws + start) - np.floor((ends - shares.data) * draws + start)
        return sp.csr_array(((counts / draws).astype(np.float32), shares.indices, shares.indptr), shares.shape)


def read_signals(rows: Relation, users: int) -> Signals:
    """From the corpus, where a value is written as `device: mobile`, and the pooled rest as `device:`."""
    values = tables.read_indexed(rows.project("signal_index, signal").distinct(), "signal_index", "signal")
    if not len(values):
        return Signals.none(users)
    user, value, share = tables.read_columns(rows, "user_index", "signal_index", "share")
    names, _, written = zip(*(each.partition(":") for each in values), strict=True)
    shares = sp.csr_array((share.astype(np.float32), (user, value)), (users, len(values)))
    return Signals(shares, np.unique(names, return_inverse=True)[1], np.array(written) != "")
