unit_tests:
  - name: a_stray_time_does_not_set_the_end_of_the_log
    description: Two days have 3 views each. One more view is months later, and one is in the future.
    model: demographics_history_days
    config:
      enabled: "{{ (project_name == 'demographics' and not var('demographics_page_views', none)) | as_bool }}"
    given:
      - input: ref('demographics_history')
        format: sql
        rows: |
          select 1 as page_key, cast(viewed_at as timestamp) as viewed_at
          from (values
            ('2026-06-01 10:00:00', 3), ('2026-06-02 11:00:00', 3), ('2026-08-01 00:00:00', 1), ('2999-01-01 00:00:00', 1)
          ) as given (viewed_at, copies)
          inner join range(3) as numbers (number) on number < copies
    expect:
      format: sql
      rows: |
        select
          cast(latest_at as date) as day, row_count, cast(latest_at as timestamp) as latest_at,
          timestamp '2026-06-02 11:00:00' as log_ends_at
        from (values
          ('2026-06-01 10:00:00', 3), ('2026-06-02 11:00:00', 3), ('2026-08-01 00:00:00', 1), ('2999-01-01 00:00:00', 1)
        ) as expected (latest_at, row_count)
