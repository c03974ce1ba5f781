models:
  - name: demographics_handoff_corpus
    description: One row. Spark writes the training corpus as Parquet here, and DuckDB checks and loads it.
    config: &switch
      enabled: "{{ (var('demographics_handoff', none) is not none) | as_bool }}"

  - name: demographics_handoff_model
    description: One row. DuckDB writes the trained model as Parquet here, and Spark checks and loads it.
    config: *switch
