models:
  - name: demographics_model_classes
    description: >
      One row per model and class: its prior, its published method, and the correction for who registers. Like every
      part of a trained model, it holds the committed model and the one that is being trained, by `model_id`.
    config: &part
      meta: {is_model_part: true}

  - name: demographics_model_weights
    description: One row per model, class and page, term, category or signal value, with a weight per pooling.
    config: *part

  - name: demographics_model_head
    description: The calibration layer's intercepts and gains. One row per model, class and number of pages viewed.
    config: *part

  - name: demographics_model_pages
    description: One row per model and page that had a reader in its training corpus.
    config: *part

  - name: demographics_model_labels
    description: One row per model, user and attribute whose label it was trained on. A checksum stands for the user's id.
    config: *part

  - name: demographics_model_scores
    description: >
      Out-of-fold probabilities, from which the precision of segments is measured. One row per model, method and
      held-out user, with a column `p_<class_index>` per class.
    config: *part

  - name: demographics_model_metrics
    description: Every metric with its interval. One row per model, method, attribute, slice, class and metric.
    config: *part

  - name: demographics_model_reliability
    description: Predicted against observed rates. One row per model, method, class and probability bin.
    config: *part

  - name: demographics_model_confusion
    description: One row per model, method, true class and predicted class.
    config: *part

  - name: demographics_model_top_terms
    description: The 50 strongest terms. One row per model, method, class and term.
    config: *part

  - name: demographics_model_log
    description: >
      One row per trained model. Adding a row commits that model, and deletes the previous one from the parts. No run
      deletes a row.
    config:
      meta: {is_persistent: true, outlives_inputs: true}
