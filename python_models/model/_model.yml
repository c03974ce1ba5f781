models:
  - name: demographics_content_weights
    description: >
      One row per class and term or category: a weight for pages published after training, if the paper's method
      is published.
    config:
      enabled: "{{ (var('demographics_method', '') != 'joint') | as_bool }}"
