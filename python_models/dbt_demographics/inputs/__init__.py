"""Open the inputs that are files, so that SQL models can read them like tables."""

from dbt_demographics.inputs.catalog import open_inputs

__all__ = ["open_inputs"]
