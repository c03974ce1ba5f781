"""The LightGBM peer as a script, from Parquet files to probabilities, for timing beside the package.

usage: python benchmarks/plain_boosted.py FOLDER OUT.parquet
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from peers import Peers
from synthetic import age_groups


def main(folder: Path, output: Path) -> None:
    peers, profiles = Peers(folder), pd.read_parquet(folder / "profiles.parquet")
    known = peers.users.get_indexer(profiles.user_id)
    wanted, frames = np.setdiff1d(np.arange(len(peers.users)), known), []
    for answers in (profiles.gender, age_groups(profiles.age)):
        labels, classes = pd.factorize(answers, sort=True)
        frames.append(pd.DataFrame(peers.boosted(labels, known, wanted), peers.users[wanted], classes))
    pd.concat(frames, axis=1).stack().rename_axis(["user_id", "class"]).reset_index(name="probability").to_parquet(
        output
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
