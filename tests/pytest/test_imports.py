"""Python models run in threads, where first imports of SciPy can deadlock."""

import builtins
from contextlib import suppress
from unittest import mock

import pytest

from dbt_demographics import IMPORT_LOCK, __version__
from harness import ROOT


class Imported(Exception):
    pass


@pytest.mark.parametrize("path", sorted(ROOT.glob("python_models/*/demographics_*.py")), ids=lambda path: path.stem)
def test_a_model_imports_its_step_under_the_lock(path):
    locked = []

    def watched_import(name, *others):
        if name.startswith("dbt_demographics."):
            locked.append(IMPORT_LOCK.locked())
            raise Imported
        return builtins.__import__(name, *others)

    scope, dbt = {"__builtins__": vars(builtins) | {"__import__": watched_import}}, mock.Mock()
    dbt.ref().select().fetchall.return_value = [(__version__,)]
    exec(path.read_text(), scope)
    with suppress(Imported):
        scope["model"](dbt, None)
    assert locked == [True] and not IMPORT_LOCK.locked()
