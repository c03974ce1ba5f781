models:
  - name: demographics__evidence
    description: >
      Why a prediction was made. One row per inferred visitor, class and page or signal, and up to two more.
      It is a view, to be filtered by `user_id`, and is never exported.
    config:
      contract: {enforced: true}
    columns:
      - name: user_id
        data_type: string
        description: "{{ doc('demographics_user_id') }}"
      - name: attribute
        data_type: string
        description: "{{ doc('demographics_attribute') }}"
      - name: class
        data_type: string
        description: "{{ doc('demographics_class') }}"
      - name: part
        data_type: string
        description: >
          One of `page`, `signal`, `baseline` for what any history of this length starts from, and `caution` for what
          keeps the probabilities from certainty.
      - name: page_id
        data_type: string
        description: "{{ doc('demographics_page_id') }}"
      - name: contribution
        data_type: double
        description: What this part adds to the score.
      - name: title
        data_type: string
        description: The page's title.
      - name: score
        data_type: double
        description: The sum of the contributions. The softmax of an attribute's scores is its probabilities.
      - name: model_id
        data_type: string
        description: "{{ doc('demographics_model_id') }}"
      - name: signal
        data_type: string
        description: "A signal's value, as in `device: mobile`."
