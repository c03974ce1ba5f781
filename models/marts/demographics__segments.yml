models:
  - name: demographics__segments
    description: One row per advertising segment, at the largest reach that meets its precision.
    config:
      contract: {enforced: true}
    columns:
      - name: segment
        data_type: string
        data_tests: [unique, not_null]
        description: "{{ doc('demographics_segment') }}"
      - name: iab_ids
        data_type: string
        description: "{{ doc('demographics_iab_ids') }}"
      - name: target_precision
        data_type: double
        description: The precision asked for.
      - name: threshold
        data_type: double
        description: The least probability of a member.
      - name: precision
        data_type: double
        description: "{{ doc('demographics_precision') }}"
      - name: visitors
        data_type: bigint
        description: "{{ doc('demographics_reach') }}"
      - name: views
        data_type: bigint
        description: Their page views.
      - name: minors
        data_type: string
        description: How minors are kept out on this site, and why.
      - name: minor_share
        data_type: double
        description: >
          The expected share of its members who are under 18, which is their mean probability of that. Null if it has no
          members, or if `demographics_adults_only` stands in for an estimate.
      - name: build_id
        data_type: string
        description: "{{ doc('demographics_build_id') }}"
      - name: inferred_visitors
        data_type: bigint
        description: "{{ doc('demographics_inferred_visitors') }}"
      - name: reading
        data_type: string
        description: What a member must have read, and how lately, in words. Null if nothing.
