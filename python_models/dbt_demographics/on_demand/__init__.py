"""Scores for one draft or one visitor, from a model file and without the warehouse."""

from dbt_demographics.on_demand.scorer import Scorer, Shares

__all__ = ["Scorer", "Shares"]
