models:
  - name: demographics_classes
    description: >
      The classes to predict, numbered across attributes, with age groups in age order (the paper's Table 1). One row per
      attribute and class.

  - name: demographics_corpus_users
    description: >
      One row per user that training sees: a random sample of the unregistered, then the registered, then more of the
      rest, up to a cap. A hash of the id puts each in one of five folds, `outer_fold`: test, validation and three of training.

  - name: demographics_corpus_pages
    description: One row per page that training sees, the most read first, up to a cap.

  - name: demographics_corpus_clicks
    description: >
      One row per corpus user and page that they viewed: the matrix R of section 3.

  - name: demographics_corpus_labels
    description: One row per corpus user and attribute with a declared class.

  - name: demographics_corpus_documents
    description: >
      One row per corpus page, and per category example under a negative index, with the list of its words.

  - name: demographics_corpus_categories
    description: One row per corpus document and category, ancestors included.

  - name: demographics_corpus_signals
    description: >
      One row per corpus user and value of a signal, with its share of their views. Values with under 20 users, and those
      past a signal's 200 commonest, are pooled and get no weight. Empty without `demographics_signals`.

  - name: demographics_training_run
    description: >
      One row: the id, format and settings of the model being trained, and the end of its log. It comes after the whole
      corpus, so no part of that can change without a new id.

  - name: demographics_priors
    description: >
      One row per class: its smoothed share among training users, and among all labelled users.
    data_tests:
      - demographics.sums_to_one:
          name: demographics_priors_sums_to_one
          arguments: {column_name: prior, by: [attribute]}

  - name: demographics_class_errors
    description: >
      One row per attribute with too many classes, too few labels or an incomplete order. An error stops training, and a
      warning is printed.
