models:
  - name: demographics__categories
    description: >
      Who reads a category. One row per category at every level, attribute and class. With
      `demographics_category_periods` these come once for each period, so a query must choose a `period`.
    config:
      contract: {enforced: true}
    data_tests:
      - demographics.sums_to_one:
          name: demographics__categories_sums_to_one
          arguments: {column_name: share, by: [period, day, category, attribute]}
      - demographics.unique_not_null:
          name: demographics__categories_grain
          arguments: {key: [period, day, category, attribute, class], may_be_null: [day]}
    columns:
      - name: category
        data_type: string
        description: A path such as `Sport` or `Sport/Football`.
      - name: attribute
        data_type: string
        description: "{{ doc('demographics_attribute') }}"
      - name: class
        data_type: string
        description: "{{ doc('demographics_class') }}"
      - name: share
        data_type: double
        description: "{{ doc('demographics_share') }}"
      - name: audience_index
        data_type: double
        description: "{{ doc('demographics_audience_index') }}"
      - name: basis
        data_type: string
        description: "{{ doc('demographics_basis') }}"
      - name: readers
        data_type: bigint
        description: "{{ doc('demographics_readers') }}"
      - name: build_id
        data_type: string
        description: "{{ doc('demographics_build_id') }}"
      - name: class_order
        data_type: int
        description: "{{ doc('demographics_class_order') }}"
      - name: period
        data_type: string
        description: >
          `all` for the whole log. With `demographics_category_periods`, also `last_30_days` and the last 60 of `month`
          and of `week`.
      - name: day
        data_type: date
        description: "{{ doc('demographics_first_day') }}"
