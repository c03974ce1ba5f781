"""The exported tables, as the commands read them."""

import glob
from collections.abc import Sequence
from pathlib import Path

import duckdb

from dbt_demographics.errors import CommandError


class Exports:
    """`db` has a view of each export. Those in `needed` must be there, and this release must have written them."""

    def __init__(self, folder: Path, needed: Sequence[str]) -> None:
        targets = sorted({path.parent for path in folder.glob("*/*/demographics__*.parquet")})
        if targets and not any(folder.glob("demographics__*.parquet")):
            if len(targets) > 1:
                raise CommandError(f"Name one target's folder with --exports: {', '.join(map(str, targets))}.")
            folder = targets[0]
        paths = {path.stem.removeprefix("demographics__"): path for path in folder.glob("demographics__*.parquet")}
        if not paths:
            raise CommandError(
                f"There are no exports in {folder}. Run `dbt build` first, or name the folder with --exports."
            )
        if missing := [f"demographics__{name}.parquet" for name in needed if name not in paths]:
            raise CommandError(
                f"{folder} lacks {', '.join(missing)}. Run `dbt build` or a daily run, which writes all."
            )
        self.db, self.names = duckdb.connect(), set(paths)
        for path in paths.values():
            try:
                self.db.read_parquet(glob.escape(str(path))).create_view(path.stem)
            except (duckdb.InvalidInputException, duckdb.IOException) as error:
                raise CommandError(
                    f"{path} cannot be read. Run `dbt build` or a daily run, which writes it."
                ) from error
