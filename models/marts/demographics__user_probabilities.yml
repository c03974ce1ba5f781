models:
  - name: demographics__user_probabilities
    description: >
      One row per visitor, attribute and class. Sum these, not the labels of `demographics__users`, to count people.
    config:
      contract: {enforced: true}
    data_tests:
      - demographics.sums_to_one:
          name: demographics__user_probabilities_sums_to_one
          arguments: {column_name: probability, by: [user_id, attribute]}
      - demographics.unique_not_null:
          name: demographics__user_probabilities_grain
          arguments: {key: [user_id, attribute, class]}
    columns:
      - name: user_id
        data_type: string
        description: "{{ doc('demographics_user_id') }}"
      - name: attribute
        data_type: string
        description: "{{ doc('demographics_attribute') }}"
      - name: class
        data_type: string
        description: "{{ doc('demographics_class') }}"
      - name: probability
        data_type: double
        description: Calibrated, or 1 and 0 for a declared value.
      - name: source
        data_type: string
        description: Either `declared` or `inferred`.
      - name: model_id
        data_type: string
        description: "{{ doc('demographics_model_id') }}"
      - name: build_id
        data_type: string
        description: "{{ doc('demographics_build_id') }}"
      - name: class_order
        data_type: int
        description: "{{ doc('demographics_class_order') }}"
