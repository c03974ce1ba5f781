"""The HTML report, made from the Parquet exports so that it never locks the warehouse."""
