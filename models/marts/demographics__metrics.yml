models:
  - name: demographics__metrics
    description: >
      Accuracy on held-out users, scored by weights that were not fitted to their labels. One row per method,
      attribute, slice, class and metric.
    config:
      contract: {enforced: true}
    data_tests:
      - demographics.unique_not_null:
          name: demographics__metrics_grain
          arguments: {key: [method, attribute, slice, class, metric], may_be_null: [class]}
    columns:
      - name: method
        data_type: string
        description: "{{ doc('demographics_method') }}"
      - name: attribute
        data_type: string
        description: "{{ doc('demographics_attribute') }}"
      - name: slice
        data_type: string
        description: >
          `all`, or a history length in pages: 1, 2-4, 5-9, 10-29, 30+. `shortened: visitors` is what to expect for the
          unregistered, from histories cut to their lengths, and `shortened: 1` and `shortened: 2-4` for those lengths.
          A slice with too few users is left out.
      - name: class
        data_type: string
        description: The class, and null for all classes together.
      - name: metric
        data_type: string
        description: >
          Per class: `precision`, `recall`, `f1` (Eq. 12), `auc`. Overall: `skill` (the share of the prior's log loss
          removed), `log_loss`, `auc`, `micro_f1`, `macro_f1`, `macro_precision`, `macro_recall`, `calibration_error`,
          `page_accuracy` (section 5.4.1), `false_label_rate` (estimated in training).
      - name: value
        data_type: double
        description: The metric's value.
      - name: value_lower
        data_type: double
        description: The lower end of its approximate 95% interval.
      - name: value_upper
        data_type: double
        description: The upper end of its approximate 95% interval.
      - name: users
        data_type: bigint
        description: Held-out users in the slice.
      - name: is_published
        data_type: boolean
        description: Whether the attribute's predictions come from this method.
      - name: is_shortened
        data_type: boolean
        description: Whether the value is an expectation from registered users' shortened histories, not a measurement.
      - name: build_id
        data_type: string
        description: "{{ doc('demographics_build_id') }}"
