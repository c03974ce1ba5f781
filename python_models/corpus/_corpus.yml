models:
  - name: demographics_terms
    description: >
      The content words of section 4.1.2.2. One row per word that is in two or more documents and is no stop word, with
      its idf, those documents and its count in each. With a text model it has the word's `meaning` too, which the next
      build takes over.
    config:
      # On Spark's hand-off, the documents are there only once they are loaded.
      pre_hook: "{{ demographics.after_handoff('corpus') }}"
