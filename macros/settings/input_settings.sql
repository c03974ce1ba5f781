{# The vars that say what is read and how it is cleaned. #}
{% macro input_settings() %}
    {{ return({
        'page_views': {'default': none, 'kind': 'text', 'retrain': false},
        'profiles': {'default': none, 'kind': 'text', 'retrain': false},
        'pages': {'default': none, 'kind': 'text', 'retrain': false},
        'category_examples': {'default': none, 'kind': 'text', 'retrain': false},
        'opt_outs': {'default': none, 'kind': 'text', 'retrain': false},
        'columns': {'default': {}, 'kind': 'mapping', 'retrain': false},
        'encoding': {'default': none, 'kind': 'text', 'retrain': false},
        'date_order': {'default': none, 'kind': 'text', 'choices': ['dmy', 'mdy'], 'per_attribute': true, 'retrain': false},
        'time_zone': {'default': 'UTC', 'kind': 'text', 'retrain': false},
        'dimensions': {'default': none, 'kind': 'texts', 'retrain': false},
        'max_cookies': {'default': 50, 'kind': 'integer', 'min': 10, 'retrain': false},
        'lookback_days': {'default': 3, 'kind': 'integer', 'min': 0, 'max': 36500, 'retrain': false},
        'load_mode': {'default': none, 'kind': 'text', 'choices': ['append', 'replace'], 'retrain': false},
        'confirm_deletion': {'default': false, 'kind': 'boolean', 'retrain': false},
        'retention_days': {'default': none, 'kind': 'integer', 'min': 1, 'max': 36500, 'retrain': false},

        'demo': {'default': false, 'kind': 'boolean'},
        'preset': {'default': none, 'kind': 'text', 'choices': ['ga4', 'segment', 'snowplow']},
        'attributes': {'default': none, 'kind': 'texts'},
        'signals': {'default': [], 'kind': 'texts'},
        'age_bands': {'default': [18, 25, 35, 50], 'kind': 'list'},
        'gender_values': {'default': {}, 'kind': 'mapping'},
        'url_parameters': {'default': none, 'kind': 'texts'},
        'ignore_hosts': {'default': false, 'kind': 'boolean'},
        'excluded_urls': {'default': [], 'kind': 'texts'},
        'excluded_categories': {'default': [], 'kind': 'texts'},
        'max_daily_pages': {'default': 10000, 'kind': 'integer', 'min': 1},
        'window_days': {'default': none, 'kind': 'integer', 'min': 1, 'max': 36500},
    }) }}
{% endmacro %}
