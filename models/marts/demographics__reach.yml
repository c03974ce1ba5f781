models:
  - name: demographics__reach
    description: Reach against precision. One row per segment and threshold, in steps of 0.01.
    config:
      contract: {enforced: true}
    data_tests:
      - demographics.unique_not_null:
          name: demographics__reach_grain
          arguments: {key: [segment, threshold]}
    columns:
      - name: segment
        data_type: string
        description: "{{ doc('demographics_segment') }}"
      - name: threshold
        data_type: double
        description: The least probability of belonging to the segment. At 1, only profiles count.
      - name: visitors
        data_type: bigint
        description: "{{ doc('demographics_reach') }}"
      - name: views
        data_type: bigint
        description: Their page views.
      - name: eligible_visitors
        data_type: bigint
        description: The same as `visitors`.
      - name: eligible_views
        data_type: bigint
        description: The same as `views`.
      - name: precision
        data_type: double
        description: "{{ doc('demographics_precision') }}"
      - name: lift
        data_type: double
        description: That precision over the share of all inferred visitors, with the segment's reading, who belong.
      - name: heldout_users
        data_type: bigint
        description: Held-out users at or above the threshold whose most probable classes are the segment's.
      - name: heldout_precision
        data_type: double
        description: The share of them who belong, and null if they are too few.
      - name: build_id
        data_type: string
        description: "{{ doc('demographics_build_id') }}"
      - name: inferred_visitors
        data_type: bigint
        description: "{{ doc('demographics_inferred_visitors') }}"
