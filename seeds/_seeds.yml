seeds:
  - name: demographics_demo_page_views
    description: The log of a synthetic news site. One row per view.
    config:
      <<: &demo
        # Loaded afresh, since a table of an earlier release has other columns.
        full_refresh: true
        enabled: >-
          {{ (
            (var('demographics_demo', false) is true or project_name == 'demographics')
            and not var('demographics_page_views', none) and not var('demographics_profiles', none)
            and not var('demographics_pages', none) and not var('demographics_category_examples', none)
          ) | as_bool }}
      # Guessing the types takes dbt a second.
      column_types: {user_id: string, page_id: string, viewed_at: timestamp, device: string, user_agent: string}

  - name: demographics_demo_profiles
    description: What the demo site's registered readers declared. One row per account.
    config: *demo

  - name: demographics_demo_pages
    description: The demo site's articles, most of them filed in a section. One row per page.
    config: *demo
