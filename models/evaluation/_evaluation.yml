models:
  - name: demographics_histories
    description: >
      One row per history to score. Every held-out registered user, and every visitor in the random sample of the
      unregistered, has their `whole` one. The registered also have three shortened ones: of `1` page, of `2-4`, and as
      long as those of the unregistered `visitors`. `fold` names the model that was not fitted to their label.

  - name: demographics_history_scores
    description: >
      Eq. 4 and the calibration, for every method. One row per method and held-out history, with a column per class.
    data_tests:
      - demographics.sums_to_one:
          name: demographics_history_scores_sums_to_one

  - name: demographics_page_leanings
    description: >
      One row per fold, page and class: what one view of the page adds to the score of a history of typical length.

  - name: demographics_method_choice
    description: >
      One row per attribute: the `method` to publish, or `prior` if none beats it, and the paper's mean lead in log
      likelihood over `joint` on the test users.

  - name: demographics_class_metrics
    description: Eq. 12 and AUC, with their variances. One row per method, slice, class and metric.

  - name: demographics_overall_metrics
    description: >
      The metrics that are not averages over classes, with their variances. One row per method, attribute, slice and
      metric.
