models:
  - name: demographics_input_files
    description: >
      Opens each input that is a file as a view, so that no raw row is copied into the warehouse. One row per file,
      and one per input that cannot be read, which stops the run.
    config:
      enabled: "{{ (target.type == 'duckdb') | as_bool }}"
      post_hook:
        - "{{ demographics.raise_problems(this) }}"
        - "{{ demographics.check_columns(demographics.recorded_relations(ref('demographics_settings'))) }}"
