models:
  - name: demographics_tracking_parameters
    description: >
      One row per URL parameter that differs between visits and not between pages, with the run that learnt it. Such
      parameters are removed from all page ids. No run deletes a row, so that a page's id never changes back.
    config: &persistent
      meta: {is_persistent: true}

  - name: demographics_batch_events
    description: >
      The batch as it would be stored: without learnt tracking parameters, and with all but one row of each view id and
      time dropped. One row per input row.

  - name: demographics_purge_counts
    description: >
      The stored views before this load. One row per `cause` for which the load deletes them, which is null for the
      views that stay.

  - name: demographics_load_plan
    description: >
      How the batch differs from the stored views of its days and the days around them. One row per set of identical
      views that differs, plus one row per day of the batch that has only `batch_count`. If there is no history yet, it
      has one row of totals.
    columns:
      - name: event_key
        description: A hash of the account, cookie, time, page, view count and view id.
      - name: added_count
        description: Views that only the batch has.
      - name: updated_count
        description: Views of the batch that overwrite a stored view.
      - name: missing_count
        description: Stored views that the batch lacks. They are deleted if `is_changed`.
      - name: is_changed
        description: Whether the batch's rows with this key replace the stored ones.

  - name: demographics_load_errors
    description: >
      One row per reason to reject the load plan: a rewritten copy of stored rows, or a large deletion that is not
      confirmed. demographics_history raises them before it changes anything.

  - name: demographics_history
    description: >
      The user's data: every view that was ever loaded, cleaned but not stitched. One row per view, and one without
      a page per dropped row that links a cookie to an account. No run rebuilds it.
    config: *persistent

  - name: demographics_history_days
    description: >
      One row per UTC day of the history. Every row also has the end of the log, which ignores stray times in the future.

  - name: demographics_load_log
    description: >
      Every batch's settings and row counts. One row per batch, `input` and `reason`. The input `history` counts the
      views that the batch added, updated and deleted. No run deletes a row.
    config: *persistent
