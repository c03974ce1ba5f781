models:
  - name: demographics__pages
    description: Who reads a page, or will. One row per page, attribute and class, for pages with and without readers.
    config:
      contract: {enforced: true}
    data_tests:
      - demographics.sums_to_one:
          name: demographics__pages_sums_to_one
          arguments: {column_name: share, by: [page_id, attribute]}
      - demographics.unique_not_null:
          name: demographics__pages_grain
          arguments: {key: [page_id, attribute, class]}
    columns:
      - name: page_id
        data_type: string
        description: "{{ doc('demographics_page_id') }}"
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
