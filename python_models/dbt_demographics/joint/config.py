"""How much work a fit may take, as a function of the number of labelled users."""

from dataclasses import dataclass

import numpy as np

from dbt_demographics.joint.corpus import FOLD_COUNT

# Between these two label counts, each limit moves from its first value to its second, linearly in the logarithm.
LABEL_COUNT_RANGE = (2_500, 80_000)
TARGET_HELD_OUT_USERS = 8_000
MIN_FOLDS = 2  # each fold's calibration layer is fitted on the other held-out folds


@dataclass(frozen=True)
class SolverConfig:
    fold_count: int  # folds that are held out in turn
    tuning_group_count: int
    preconditioner_rank: int
    max_steps: int  # conjugate gradient steps from a cold start
    max_refinement_steps: int  # from the solution for another penalty or noise rate

    @classmethod
    def from_label_count(cls, label_count: int) -> SolverConfig:
        def interpolate_limit(first: int, second: int) -> int:
            return round(np.interp(np.log(max(label_count, 1)), np.log(LABEL_COUNT_RANGE), (first, second)))

        return cls(
            fold_count=int(
                np.clip(np.ceil(FOLD_COUNT * TARGET_HELD_OUT_USERS / max(label_count, 1)), MIN_FOLDS, FOLD_COUNT)
            ),
            tuning_group_count=interpolate_limit(10, 7),
            preconditioner_rank=interpolate_limit(32, 24),
            max_steps=interpolate_limit(25, 13),
            max_refinement_steps=interpolate_limit(8, 4),
        )
