models:
  - name: demographics_experiment_baselines
    description: Section 5.3. One row per baseline, held-out user and class, calibrated on validation users.
    config:
      enabled: "{{ ('baselines' in var('demographics_experiments', []) | string) | as_bool }}"

  - name: demographics_experiment_search
    description: Section 5.6. One row per attribute, parameter and value tried.
    config:
      enabled: "{{ ('search' in var('demographics_experiments', []) | string) | as_bool }}"
