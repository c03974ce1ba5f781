models:
  - name: demographics__cookies
    description: >
      One row per cookie that is published under another id: its account's, or another spelling of its own. Any other
      cookie, such as one that several accounts share, is its own `user_id`.
    config:
      contract: {enforced: true}
    columns:
      - name: anonymous_id
        data_type: string
        data_tests: [unique, not_null]
        description: The cookie, as the log or the profiles write it.
      - name: user_id
        data_type: string
        description: "{{ doc('demographics_user_id') }}"
      - name: build_id
        data_type: string
        description: "{{ doc('demographics_build_id') }}"
