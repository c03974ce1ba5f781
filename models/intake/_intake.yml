models:
  - name: demographics_profile_rows
    description: The profiles under our column names, with the reason, if any, for dropping a row. One row per input row.

  - name: demographics_answers
    description: All that the profiles declare, in long form, with its problem if it cannot be read. One row per value.

  - name: demographics_listed_pages
    description: The `pages` input with the rows of a page merged. One row per page.

  - name: demographics_category_examples
    description: >
      Further text to train the category classifier on, with the reason, if any, for dropping a row. One row per input
      row.

  - name: demographics_blocked_cookies
    description: >
      One-way digests of the cookies on which an opted-out user has logged in, so that their new views are still
      dropped once the login is deleted. One row per cookie and `account_group`, which is one of 65,536 and so tells
      when the account has left the list without telling who it is. One more row, with no digest, counts the listed
      ids that match nobody.

  - name: demographics_batch
    description: >
      This run's log, cleaned, with one row per input row. A dropped row has its reason and no page. All inputs are
      validated here, and an error stops the run before anything is stored.

  - name: demographics_parsed_genders
    description: >
      One row per profile with a gender: its class, or null if the value is not recognised.

  - name: demographics_parsed_ages
    description: >
      One row per birth date, birth year, age or age group in the profiles, with its form and its numbers.

  - name: demographics_profile_errors
    description: >
      One row per attribute with values that are unreadable or ambiguous. An error stops the run, and a warning is
      printed.
