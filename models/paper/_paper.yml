models:
  - name: demographics_paper_users
    description: >
      One row per corpus user with at least 10 pages (section 5.1), or fewer where that would leave too few users.
    config: &switch
      enabled: "{{ (var('demographics_method', '') != 'joint') | as_bool }}"

  - name: demographics_paper_page_labels
    description: >
      Eq. 1. One row per class and page with at least 10 training readers: the class's share of the page's views.
    config: *switch
    data_tests:
      - demographics.sums_to_one:
          name: demographics_paper_page_labels_sums_to_one
          arguments: {column_name: share, by: [page_index, attribute]}

  - name: demographics_paper_page_grades
    description: >
      Eq. 3. One row per labelled page and attribute: its distribution grade, and its most over-indexed class.
    config: *switch

  - name: demographics_paper_term_gains
    description: >
      Information gain, in bits (section 4.1.2.2). One row per attribute and selected term. Rows with no attribute are
      the category classifier's terms.
    config: *switch

  - name: demographics_paper_category_features
    description: >
      The category distributions of section 4.1.2.2. One row per page, class and each of the page's top three
      categories: the mean of Eq. 1 over that category's pages.
    config: *switch
    data_tests:
      - demographics.sums_to_one:
          name: demographics_paper_category_features_sums_to_one
          arguments: {column_name: share, by: [page_index, place, attribute]}

  - name: demographics_paper_tendencies
    description: >
      Max-min normalisation (section 4.1.2). One row per page and class: Pr(c | w).
    config: *switch
    data_tests:
      - demographics.sums_to_one:
          name: demographics_paper_tendencies_sums_to_one
          arguments: {column_name: tendency, by: [method, page_index, attribute]}

  - name: demographics_paper_weights
    description: >
      The terms of Eq. 4. One row per page, class and stage: the log of the tendency over the average tendency.
    config: *switch

  - name: demographics_paper_page_accuracy
    description: >
      Section 5.4.1. One row per stage and attribute: the share of pages whose leading class, and its fifth of the
      scale, match those among the test users.
    config: *switch

  - name: demographics_paper_posteriors
    description: >
      Eq. 4. One row per user and class: the softmax of the log prior plus the weights of the user's pages.
    config: *switch
    data_tests:
      - demographics.sums_to_one:
          name: demographics_paper_posteriors_sums_to_one
          arguments: {column_name: probability, by: [user_index, attribute]}
