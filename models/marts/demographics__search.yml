models:
  - name: demographics__search
    description: >
      The parameter search of section 5.6, when it is switched on. One row per attribute, parameter and value tried.
    config:
      contract: {enforced: true}
      meta: {outlives_inputs: true}
      enabled: "{{ ('search' in var('demographics_experiments', []) | string) | as_bool }}"
    data_tests:
      - demographics.unique_not_null:
          name: demographics__search_grain
          arguments: {key: [attribute, parameter, value]}
    columns:
      - name: attribute
        data_type: string
        description: "{{ doc('demographics_attribute') }}"
      - name: parameter
        data_type: string
        description: The var, without its `demographics_` prefix.
      - name: value
        data_type: string
        description: The value tried, with the earlier parameters at their best.
      - name: macro_f1
        data_type: double
        description: The macro F1 of validation users.
      - name: is_best
        data_type: boolean
        description: Whether the search kept this value.
      - name: vars
        data_type: string
        description: The vars to set, as JSON for `--vars`. The same in every row.
      - name: build_id
        data_type: string
        description: "{{ doc('demographics_build_id') }}"
