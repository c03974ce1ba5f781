models:
  - name: demographics_joint_fits
    description: >
      The joint method's one cross-validated fit: a model without the labels of each held-out `fold`, and the published
      model, where `fold` is null. One row per model, class and page, term or category, with a weight per pooling; `content` is what a single
      view adds, judged by words and categories. A row of the kind `head` has the intercept and gains for one history
      length.
    config:
      enabled: "{{ (var('demographics_method', '') != 'paper') | as_bool }}"
