{#
    The vars of training and publishing.
    `per_attribute`: may also be a mapping from attribute to value, where `default` covers the rest.
    `retrain: false`: may change between a full build and a daily run.
#}
{% macro model_settings() %}
    {{ return({
        'method': {'default': 'auto', 'kind': 'text', 'choices': ['auto', 'joint', 'paper']},
        'corpus_users': {'default': 300000, 'kind': 'integer', 'min': 100},
        'corpus_pages': {'default': 500000, 'kind': 'integer', 'min': 100},
        'max_words': {'default': 300, 'kind': 'integer', 'min': 1},
        'stop_words': {'default': [], 'kind': 'texts'},
        'text_model': {'default': none, 'kind': 'text'},
        'class_order': {'default': {}, 'kind': 'mapping'},

        'min_pages': {'default': 10, 'kind': 'integer', 'min': 1},
        'min_readers': {'default': 10, 'kind': 'integer', 'min': 1},
        'view_cap': {'default': 10, 'kind': 'integer', 'min': 1},
        'min_grade': {'default': 0.13, 'kind': 'number', 'min': 0},
        'top_terms': {'default': 20000, 'kind': 'integer', 'min': 1},
        'category_levels': {'default': 3, 'kind': 'integer', 'min': 1},
        'category_min_examples': {'default': 40, 'kind': 'integer', 'min': 1},
        'category_min_pages': {'default': 10, 'kind': 'integer', 'min': 1},
        'features': {'default': 'both', 'kind': 'text', 'choices': ['both', 'content', 'category']},
        'svr_c': {'default': 0.1, 'kind': 'number', 'min': 0.000001},
        'svr_epsilon': {'default': 0.01, 'kind': 'number', 'min': 0},
        'tendency_floor': {'default': 0.01, 'kind': 'number', 'min': 0.000001, 'max': 1},
        'prior_correction': {'default': true, 'kind': 'boolean'},
        'fill': {'default': 0.05, 'kind': 'number', 'min': 0, 'max': 0.99},
        'normalise': {'default': 'user', 'kind': 'text', 'choices': ['user', 'page']},
        'k': {'default': 150, 'kind': 'integer', 'min': 1, 'max': 1000, 'per_attribute': true},
        'alpha0': {'default': {'gender': 0.55, 'default': 0.6}, 'kind': 'number', 'min': 0, 'max': 1, 'per_attribute': true},
        'alpha1': {'default': {'gender': 0.9, 'default': 0.85}, 'kind': 'number', 'min': 0, 'max': 1, 'per_attribute': true},
        'beta': {'default': {'gender': 0.6, 'default': 0.65}, 'kind': 'number', 'min': 0, 'max': 1, 'per_attribute': true},
        'reader_neighbours': {'default': 10, 'kind': 'integer', 'min': 1, 'max': 100, 'per_attribute': true},
        'content_neighbours': {'default': 10, 'kind': 'integer', 'min': 1, 'max': 100, 'per_attribute': true},
        'user_neighbours': {'default': 10, 'kind': 'integer', 'min': 1, 'max': 100, 'per_attribute': true},
        'page_iterations': {'default': {'gender': 11, 'default': 13}, 'kind': 'integer', 'min': 0, 'max': 1000, 'per_attribute': true},
        'user_iterations': {'default': {'gender': 10, 'default': 11}, 'kind': 'integer', 'min': 0, 'max': 1000, 'per_attribute': true},
        'experiments': {'default': [], 'kind': 'texts', 'choices': ['baselines', 'features', 'search'], 'retrain': false},

        'min_labelled': {'default': 20, 'kind': 'integer', 'min': 1, 'retrain': false},
        'registration_correction': {'default': true, 'kind': 'boolean'},
        'known_totals': {'default': {}, 'kind': 'mapping', 'retrain': false},
        'category_periods': {'default': none, 'kind': 'boolean', 'retrain': false},
        'segments': {'default': {}, 'kind': 'mapping', 'retrain': false},
        'segment_precision': {'default': 0.7, 'kind': 'number', 'min': 0, 'max': 1, 'retrain': false},
        'segment_days': {'default': none, 'kind': 'integer', 'min': 1, 'max': 36500, 'retrain': false},
        'minor_probability': {'default': 0.2, 'kind': 'number', 'min': 0, 'max': 1, 'retrain': false},
        'adults_only': {'default': false, 'kind': 'boolean', 'retrain': false},
        'max_unseen_share': {'default': 0.5, 'kind': 'number', 'min': 0, 'max': 1, 'retrain': false},
        'max_share_shift': {'default': 0.05, 'kind': 'number', 'min': 0, 'max': 1, 'retrain': false},
        'max_skill_loss': {'default': 0.05, 'kind': 'number', 'min': 0, 'retrain': false},
        'exports': {'default': none, 'kind': 'text', 'retrain': false},
        'handoff': {'default': none, 'kind': 'text', 'retrain': false},
    }) }}
{% endmacro %}
