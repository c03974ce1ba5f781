models:
  - name: demographics__drift
    description: What has changed since training. One row per measure and, where they apply, attribute and class.
    config:
      contract: {enforced: true}
    data_tests:
      - demographics.unique_not_null:
          name: demographics__drift_grain
          arguments: {key: [measure, attribute, class], may_be_null: [attribute, class]}
    columns:
      - name: measure
        data_type: string
        description: >
          One of `unseen_page_share` (of the views since training), `unseen_labelled_share` (of labelled users' views),
          `predicted_share` (among visitors since training) and `new_label_skill` (on users labelled since).
      - name: attribute
        data_type: string
        description: "{{ doc('demographics_attribute') }}"
      - name: class
        data_type: string
        description: "{{ doc('demographics_class') }}"
      - name: at_training
        data_type: double
        description: The value when the model was trained. For skill, what the model's probabilities promise.
      - name: value
        data_type: double
        description: The value now, and null until there is data.
      - name: sample_size
        data_type: bigint
        description: The events, visitors or labels behind the value.
      - name: needs_retraining
        data_type: boolean
        description: Whether the value is past its limit, on a sample of at least 200.
      - name: model_id
        data_type: string
        description: "{{ doc('demographics_model_id') }}"
      - name: build_id
        data_type: string
        description: "{{ doc('demographics_build_id') }}"
