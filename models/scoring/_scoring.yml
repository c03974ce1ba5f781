models:
  - name: demographics_model
    description: >
      One row per class of the committed model, which this run scores with. The run stops here if there is none, if it
      was trained with other settings, or if a segment or a survey names an unknown class.
    config:
      meta: {reads_settings: [method]}

  - name: demographics_page_weights
    description: >
      One row per page and class: the stored model's weights. A page that it lacks `is_new`, and is weighted by its
      words and categories. A page that nobody had read at training `is_young`, and may be learnt.

  - name: demographics_user_scores
    description: >
      Eq. 4 with the stored model. One row per visitor, with a column per class.
    data_tests:
      - demographics.sums_to_one:
          name: demographics_user_scores_sums_to_one

  - name: demographics_odds_factors
    description: >
      One row per class: the factor on every inferred visitor's odds, and the error of the share that it leads to.
      It is the correction for who registers, or else the factor that meets a survey's totals.

  - name: demographics_scorer_queries
    description: >
      What `dbt-demographics export-model` needs beside the weights. One row per SQL query of the scorer, rendered from
      the models' macros with this run's settings, and one with the checksum of each excluded page.
    config:
      enabled: "{{ (target.type == 'duckdb' and var('demographics_handoff', none) is none) | as_bool }}"
