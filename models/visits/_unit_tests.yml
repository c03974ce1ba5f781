unit_tests:
  - name: the_latest_profile_value_wins_and_a_conflict_gives_no_label
    description: >
      User `changed` has a newer value, `conflict` has two that are equally recent, and `withheld` has `undisclosed`
      beside another. The age range of `range` overlaps two groups.
    model: demographics_declared
    config:
      enabled: "{{ (project_name == 'demographics' and not var('demographics_page_views', none)) | as_bool }}"
    overrides:
      vars: {demographics_attributes: [gender, age_group], demographics_age_bands: [18, 25, 35, 50]}
    given:
      - input: ref('demographics_viewer_answers')
        format: sql
        rows: |
          select *, 1 as preference, cast(null as varchar) as problem
          from (values
            ('changed', 'gender', date '2026-01-01', 'male', null, null),
            ('changed', 'gender', date '2026-02-01', 'female', null, null),
            ('conflict', 'gender', null, 'male', null, null),
            ('conflict', 'gender', null, 'female', null, null),
            ('withheld', 'gender', null, 'female', null, null),
            ('withheld', 'gender', null, 'undisclosed', null, null),
            ('exact', 'age_group', null, null, 18, 18),
            ('range', 'age_group', null, null, 30, 39)
          ) as given (user_id, attribute, updated_at, class, min_age, max_age)
    expect:
      format: sql
      rows: |
        from (values
          ('changed', 'gender', 'female', 'label'),
          ('withheld', 'gender', 'undisclosed', 'kept'),
          ('exact', 'age_group', '18-24', 'label'),
          ('range', 'age_group', '25-34', 'candidate'),
          ('range', 'age_group', '35-49', 'candidate')
        ) as expected (user_id, attribute, class, kind)
