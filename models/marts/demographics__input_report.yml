models:
  - name: demographics__input_report
    description: >
      What became of every input row. One row per input and reason. For each input, the rows read equal those kept
      plus those dropped. Notes that start with `history:` count the stored views that the latest batch changed.
    config:
      contract: {enforced: true}
    data_tests:
      - demographics.unique_not_null:
          name: demographics__input_report_grain
          arguments: {key: [input, reason]}
      - demographics.rows_add_up:
          name: demographics_input_rows_add_up
    columns:
      - name: input
        data_type: string
        description: "`page_views`, `profiles`, `pages`, `category_examples` or `opt_outs`."
      - name: reason
        data_type: string
        description: "`read`, `kept`, why rows were dropped, or what a note counts."
      - name: outcome
        data_type: string
        description: "`read`, `kept`, `dropped`, or `note` for a count that is outside that sum."
      - name: row_count
        data_type: bigint
        description: The number of rows. A note counts values, users or pages.
      - name: build_id
        data_type: string
        description: The id of the dbt run that wrote the table.
