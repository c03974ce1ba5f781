models:
  - name: demographics_logins
    description: >
      Each pair of an account and a cookie, as the log or the profiles write them, and each cookie that has several
      spellings. `row_count` is the number of the pair's stored rows.

  - name: demographics_aliases
    description: >
      Who is who. One row per cookie that has logged in, and per cookie or account that is another spelling of an id,
      with the `user_id` that it stands for. A shared cookie stands for itself, and a placeholder account for nobody.

  - name: demographics_page_views
    description: >
      Views under the user that their account or cookie belongs to. One row per view event. `user_key` and `page_key`
      stand for `user_id` and `page_id` in all later joins.

  - name: demographics_clicks
    description: >
      The paper's click-through data (section 3), as views summed. One row per viewer and page.

  - name: demographics_visitors
    description: >
      One row per visitor after stitching. `is_nobody` marks a placeholder account, and a crawler that read too many
      distinct pages in a day. A viewer is anyone else with a view in the window.
      A cookie that several accounts share is never trained on.

  - name: demographics_catalog
    description: >
      Every page that is listed or viewed and not excluded, as plain text. A page with no listed title takes its
      commonest one in the log. One row per page.

  - name: demographics_page_categories
    description: >
      One row per page and category that it is filed under, or that is an ancestor of one. If `pages` gives no
      categories, they are the folders of each URL.

  - name: demographics_viewer_answers
    description: What viewers declared, with each age as the range that it allows at their last view. One row per value.

  - name: demographics_declared
    description: >
      Each viewer's latest usable answers. One row per viewer, attribute and class. `kind` is `label` for a class to
      train on, `kept` for other or undisclosed, and `candidate` for each age group that a declared range overlaps.

  - name: demographics_log_counts
    description: What became of the rows of the latest log. Rows with one reason add up.

  - name: demographics_visitor_days
    description: >
      The views that count, with their day and dimensions. One row per view event.

  - name: demographics_visitor_signals
    description: >
      One row per viewer and value of a signal, with its views.

  - name: demographics_day_periods
    description: >
      One row per day that has a view, and period that contains it. `month_bit` marks the last 30 days or one of the
      last 60 months, and `week_bit` one of the last 60 weeks.

  - name: demographics_periods
    description: >
      One row per published period. The whole log has the `period_key` 0.
