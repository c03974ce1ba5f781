models:
  - name: demographics_learnt_weights
    description: >
      One row per class and page that nobody had read at training, and that has a labelled reader now: the weights that
      replace those of its words and categories. `model_id` and `build_id` are their version. `optimism` is what labels
      that came after training have added to the log probability of their own class, summed over the attribute's users.
    config:
      meta: {reads_settings: [method]}
      enabled: "{{ (target.type == 'duckdb') | as_bool }}"
