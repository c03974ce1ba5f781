models:
  - name: demographics__users
    description: >
      One row per visitor. Each attribute adds three columns, as `gender` and `age_group` do, so there is no contract.
    columns:
      - name: user_id
        data_type: string
        data_tests: [unique, not_null]
        description: "{{ doc('demographics_user_id') }}"
      - name: pages_viewed
        data_type: bigint
        description: Distinct pages that the visitor viewed.
      - name: views
        data_type: bigint
        description: The visitor's page views.
      - name: gender
        data_type: string
        description: The declared value, or else the most probable class.
      - name: gender_probability
        data_type: double
        description: The probability of that value, and 1 if it was declared.
      - name: gender_source
        data_type: string
        description: Either `declared` or `inferred`.
      - name: age_group
        data_type: string
        description: The declared age group, or else the most probable one.
      - name: age_group_probability
        data_type: double
        description: The probability of that group, and 1 if it was declared.
      - name: age_group_source
        data_type: string
        description: Either `declared` or `inferred`.
      - name: model_id
        data_type: string
        description: "{{ doc('demographics_model_id') }}"
      - name: build_id
        data_type: string
        description: "{{ doc('demographics_build_id') }}"
      - name: first_viewed_at
        data_type: timestamp
        description: The visitor's first stored view, in UTC. Null if the log has no times.
      - name: last_viewed_at
        data_type: timestamp
        description: The visitor's latest view, in UTC.
