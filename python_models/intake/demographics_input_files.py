from typing import Any


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="demographics_table")
    settings = dbt.ref("demographics_settings")
    require_library(settings.select("package_version").fetchall()[0][0])

    from dbt_demographics import IMPORT_LOCK

    with IMPORT_LOCK:
        from dbt_demographics.inputs import open_inputs

    return open_inputs(session, settings, dbt.this)


def require_library(version: str) -> None:
    """This is the first Python model, and the check cannot live in the library that it looks for."""
    try:
        from dbt_demographics import __version__ as installed
    except ImportError:
        installed = ""
    if installed != version:
        found = f"version {installed} is installed" if installed else "it is not installed"
        raise RuntimeError(
            f"The dbt package demographics {version} needs the Python library dbt-demographics {version}, but {found}. "
            'In the environment of dbt, run: pip install "git+URL@REVISION", '
            "with the git URL and revision that packages.yml has for this package. In a clone, run: pip install ."
        )
